"""A call to a score sheet, and the sheet as that caller may see it."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from fastapi import Depends

from parlour.core.schema import Model
from parlour.core.words import Language
from parlour.qwirkle.notation import Place
from parlour.qwirkle.preview import scored_lines
from parlour.qwirkle.rules import FINISH_BONUS, OFFICIAL, QWIRKLE_POINTS
from parlour.qwirkle.sheets.sheet import Row
from parlour.qwirkle.sheets.tally import Tally
from parlour.server.api.access import Visit, Visitor
from parlour.server.api.qwirkle.turns import CountedLine, codes, lines_json
from parlour.server.language import language_of
from parlour.services.journals.snapshot import Status
from parlour.services.qwirkle.sheets.events import Mode
from parlour.services.qwirkle.sheets.journal import SheetJournal
from parlour.services.qwirkle.sheets.scorepad import Scorepad, Writing

# How many undos, and how many redos, a keeper's state looks ahead.
STEPS_AHEAD = 8


class SheetCounts(Model):
    """The tiles that are not on the board, and what the mover may do."""

    bag_size: int
    hand_sizes: list[int]
    replace_limit: int
    """The most tiles that can be swapped."""
    can_pass: bool
    """Whether a player who has no tile that fits must pass."""


class SheetTurn(Model):
    """One line of a sheet."""

    seat: int
    move: str
    """`place ...`, `replace 2`, `pass`, `score 7`, `score 7 out` or `end`."""
    points: int
    lines: list[CountedLine]
    hand: list[str]
    """Empty if unknown. Until the end, only the keeper is shown a hand."""
    problem: str | None
    """Why the turn no longer fits. It keeps its points, but not its tiles."""
    before: SheetCounts | None
    """The counts before this turn; null if the board was not followed."""


class WrittenTurn(Model):
    """A turn as it would be written on paper."""

    move: str
    points: int


class SheetStep(Model):
    """The sheet that undos or redos lead to, for a page that is offline."""

    names: list[str]
    first: int
    kept: int
    """How many of the present turns it begins with."""
    added: list[WrittenTurn]
    """The turns that follow those."""


class SheetState(Model):
    """A score sheet."""

    code: str
    version: int
    revision: int
    """Counts edits, undos and redos. A keeper's request names the latest."""
    status: Status
    mode: Mode
    """How the sheet was begun."""
    keeper: bool
    """Whether the caller is the keeper."""
    seat: int | None
    """The seat that the caller has claimed."""
    names: list[str]
    claimed: list[bool]
    first: int
    turn: int
    scores: list[int]
    turns: list[SheetTurn]
    counts: SheetCounts | None
    """Null in points, where the board is not followed."""
    ending: str | None
    """`went_out`, `nothing_fits`, `idle` or `stopped`."""
    winners: list[int]
    can_undo: bool
    can_redo: bool
    undos: list[SheetStep]
    """For the keeper: where each of the next few undos leads."""
    redos: list[SheetStep]
    next: str | None
    """The code of the sheet for the same players' next game, once begun."""
    bonus: int
    """What going out adds. A page that is offline shows totals with it."""
    qwirkle_points: int
    copies: int
    """How many there are of each tile."""


class _Reader(NamedTuple):
    """All that makes one caller's SheetState differ from another's."""

    is_keeper: bool
    seat: int | None
    language: Language


class SheetVisit(Visit[Scorepad]):
    """A call to a score sheet."""

    kind = SheetJournal

    @property
    def pad(self) -> Scorepad:
        """The sheet's latest version."""
        return self.journal.latest

    async def check_member(self) -> None:
        """On a private server, refuse all but members and their own sheets."""
        is_keeper = self.pad.knows(self.caller.token_hash)
        player = self.pad.keeper if is_keeper else self.caller.player
        await self.services.membership.check(player)

    async def state_text(self, snapshot: Scorepad, brief: bool) -> str:
        """Return a SheetState as JSON. A sheet has no brief form."""
        reader = _Reader(
            snapshot.knows(self.caller.token_hash),
            snapshot.seat_of(self.caller.player),
            await language_of(self.connection),
        )

        def write() -> str:
            if reader not in snapshot.texts:
                state = _state(snapshot, reader)
                snapshot.texts[reader] = state.model_dump_json()
            return snapshot.texts[reader]

        return await self.services.jobs.thread.run(self.address, write)


AnyVisit = Annotated[SheetVisit, Depends(Visitor(SheetVisit, to_write=False))]
KeeperVisit = Annotated[SheetVisit, Depends(Visitor(SheetVisit, to_write=True))]


def _state(pad: Scorepad, reader: _Reader) -> SheetState:
    sheet = pad.sheet
    shows_hands = reader.is_keeper or sheet.is_over
    tallies = [sheet.before(0).tally, *(row.after for row in sheet.rows)]
    *earlier, counts = (_counts(pad, each) for each in tallies)
    return SheetState(
        code=pad.code,
        version=pad.version,
        revision=pad.revision,
        status=pad.status,
        mode=pad.mode,
        keeper=reader.is_keeper,
        seat=reader.seat,
        names=list(sheet.names),
        claimed=[player is not None for player in pad.claims],
        first=sheet.first,
        turn=sheet.turn,
        scores=list(sheet.scores),
        turns=[
            _turn(row, before, shows_hands, reader.language)
            for row, before in zip(sheet.rows, earlier, strict=True)
        ],
        counts=counts,
        ending=sheet.ending,
        winners=list(sheet.winners),
        can_undo=len(pad.done) > 1,
        can_redo=bool(pad.undone),
        undos=_steps(pad, pad.done[:-1]) if reader.is_keeper else [],
        redos=_steps(pad, pad.undone) if reader.is_keeper else [],
        next=pad.next,
        bonus=FINISH_BONUS,
        qwirkle_points=QWIRKLE_POINTS,
        copies=OFFICIAL.copies,
    )


def _steps(pad: Scorepad, stack: Sequence[Writing]) -> list[SheetStep]:
    present, steps = pad.sheet.entries, []
    for names, first, entries in reversed(stack[-STEPS_AHEAD:]):
        kept, most = 0, min(len(present), len(entries))
        while kept < most and present[kept] == entries[kept]:
            kept += 1
        added = [
            WrittenTurn(move=entry.seen, points=entry.points)
            for entry in entries[kept:]
        ]
        steps.append(
            SheetStep(names=list(names), first=first, kept=kept, added=added)
        )
    return steps


def _counts(pad: Scorepad, tally: Tally) -> SheetCounts | None:
    if pad.mode == "points" or not tally.is_followed:
        return None
    return SheetCounts(
        bag_size=tally.bag_size,
        hand_sizes=list(tally.hand_sizes),
        replace_limit=tally.most_swapped(),
        can_pass=tally.can_pass(),
    )


def _turn(
    row: Row, before: SheetCounts | None, shows_hand: bool, language: Language
) -> SheetTurn:
    move, lines = row.entry.move, []
    if isinstance(move, Place) and row.after.is_followed and not row.problem:
        lines = scored_lines(row.after.board, [cell for cell, _ in move.tiles])
    return SheetTurn(
        seat=row.seat,
        move=row.entry.seen,
        points=row.entry.points,
        lines=lines_json(lines),
        hand=codes(row.entry.hand) if shows_hand else [],
        problem=row.problem.say(language) if row.problem else None,
        before=before,
    )
