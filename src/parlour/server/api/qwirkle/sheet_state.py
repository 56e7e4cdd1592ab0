"""A score sheet as one caller may see it."""

from typing import Literal

from parlour.core.schema import Model
from parlour.qwirkle.notation import Place
from parlour.qwirkle.preview import scored_lines
from parlour.qwirkle.sheets.sheet import Row
from parlour.qwirkle.sheets.tally import Tally
from parlour.server.api.qwirkle.turns import CountedLine, codes, lines_json
from parlour.services.qwirkle.sheets.scorepad import Caller, Scorepad
from parlour.services.tables.table import Status


class SheetCounts(Model):
    """The tiles that are not on the board."""

    bag_size: int
    hand_sizes: list[int]


class SheetTurn(Model):
    """One line of a sheet."""

    seat: int
    move: str
    """`place ...`, `replace 2`, `pass`, `score 7`, `score 7 out` or `end`."""
    points: int
    lines: list[CountedLine]
    hand: list[str]
    """Empty if it is not known, and until the end for all but the keeper."""
    problem: str | None
    """Why it no longer fits. It keeps its points; its tiles are not down."""
    before: SheetCounts | None
    """Null if the board was not being followed by then."""


class SheetState(Model):
    """A score sheet."""

    code: str
    version: int
    revision: int
    """Counts edits, undos and redos. A keeper's request names the latest."""
    status: Status
    mode: Literal["points", "tiles"]
    """How the sheet was begun."""
    keeper: bool
    """Whether the caller is the keeper."""
    seat: int | None
    """The one that the caller has claimed."""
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


def sheet_state(pad: Scorepad, caller: Caller) -> SheetState:
    """Return a sheet, with no hand that this caller may not see."""
    sheet, is_keeper = pad.sheet, pad.is_kept_by(caller)
    tallies = [sheet.before(0).tally, *(row.after for row in sheet.rows)]
    *earlier, counts = (_counts(pad, each) for each in tallies)
    return SheetState(
        code=pad.code,
        version=pad.version,
        revision=len(pad.requests),
        status=pad.status,
        mode=pad.mode,
        keeper=is_keeper,
        seat=pad.seat_of(caller.player),
        names=list(sheet.names),
        claimed=[player is not None for player in pad.claims],
        first=sheet.first,
        turn=sheet.turn,
        scores=list(sheet.scores),
        turns=[
            _turn(row, before, is_keeper or sheet.is_over)
            for row, before in zip(sheet.rows, earlier, strict=True)
        ],
        counts=counts,
        ending=sheet.ending,
        winners=list(sheet.winners),
        can_undo=len(pad.done) > 1,
        can_redo=bool(pad.undone),
    )


def _counts(pad: Scorepad, tally: Tally) -> SheetCounts | None:
    if pad.mode == "points" or not tally.is_followed:
        return None
    sizes = list(tally.hand_sizes)
    return SheetCounts(bag_size=tally.bag_size, hand_sizes=sizes)


def _turn(row: Row, before: SheetCounts | None, shows_hand: bool) -> SheetTurn:
    move, lines = row.entry.move, []
    if isinstance(move, Place) and not row.problem:
        lines = scored_lines(row.after.board, [cell for cell, _ in move.tiles])
    return SheetTurn(
        seat=row.seat,
        move=row.entry.seen,
        points=row.entry.points,
        lines=lines_json(lines),
        hand=codes(row.entry.hand) if shows_hand else [],
        problem=row.problem,
        before=before,
    )
