"""A score sheet: an immutable value, like a game, with no hand or bag."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import ClassVar

from parlour.core.errors import BadInput, IllegalMove
from parlour.core.heading import heading
from parlour.core.protocols import Step
from parlour.core.seats import check_seat, leaders
from parlour.core.words import Plural
from parlour.qwirkle import drawing
from parlour.qwirkle.ending import WENT_OUT, bonus_for, game_over
from parlour.qwirkle.game import View
from parlour.qwirkle.notation import Move, Place
from parlour.qwirkle.positions.parser import read_hand
from parlour.qwirkle.positions.verification import unseen_beside
from parlour.qwirkle.rules import OFFICIAL
from parlour.qwirkle.sheets.entries import (
    MAX_POINTS,
    End,
    Entry,
    Points,
    parse_entry,
)
from parlour.qwirkle.sheets.tally import Tally
from parlour.qwirkle.sight import Seen
from parlour.qwirkle.start import check_players
from parlour.qwirkle.tiles import TILES, Tile

MAX_TURNS = 2_000
Hand = str | Iterable[object]


@dataclass(frozen=True)
class Row:
    """An entry, and what came of it."""

    entry: Entry
    seat: int
    after: Tally
    # Why the entry no longer fits. Its points count; its tiles are not down.
    problem: IllegalMove | None = field(default=None, compare=False)


@dataclass(frozen=True, init=False, repr=False)
class ScoreSheet:
    """The score of a game of Qwirkle that is played from the box."""

    name: ClassVar[str] = "qwirkle"
    rules: ClassVar[str] = OFFICIAL.name
    names: tuple[str, ...]
    first: int
    rows: tuple[Row, ...]
    # What the seat to move is known to hold.
    next_hand: tuple[Tile, ...]

    def __init__(
        self,
        names: Iterable[str],
        first: int = 0,
        *,
        rows: tuple[Row, ...] = (),
        next_hand: tuple[Tile, ...] = (),
    ) -> None:
        players = check_players(names)
        first = check_seat(first, len(players)) or 0
        # A frozen class allows no plain assignment.
        vars(self).update(
            names=players, first=first, rows=rows, next_hand=next_hand
        )

    @property
    def tally(self) -> Tally:
        """How things stand now."""
        if self.rows:
            return self.rows[-1].after
        return Tally.at_the_start(len(self.names), self.first)

    @property
    def turn(self) -> int:
        """The seat to move."""
        return self.tally.turn

    @property
    def scores(self) -> tuple[int, ...]:
        """The scores, by seat."""
        return self.tally.scores

    @property
    def ending(self) -> str | None:
        """As for a game, or 'stopped'; None while play goes on."""
        return self.tally.ending

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return self.ending is not None

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats with the top score; none until the game is over."""
        return leaders(self.scores) if self.is_over else ()

    @property
    def entries(self) -> tuple[Entry, ...]:
        """All that is written on the sheet."""
        return tuple(row.entry for row in self.rows)

    @property
    def history(self) -> tuple[Step, ...]:
        """The turns so far, oldest first."""
        return tuple(
            Step(row.seat, row.entry.move, row.entry.points)
            for row in self._turns()
        )

    def play(self, move: object, hand: Hand | None = None) -> ScoreSheet:
        """Return the sheet after a move or its notation; else IllegalMove.

        An exchange may give only its size, as 'replace 2'. A turn whose `hand`
        is given is checked against it, and can be reviewed.
        """
        parsed = parse_entry(move)
        before = self if hand is None else self.holding(hand)
        if before.next_hand and isinstance(parsed, Move):
            before.view(self.turn).points(parsed)
        return self._adding(Entry(parsed, before.next_hand))

    def score(self, points: int, out: bool = False) -> ScoreSheet:
        """Return the sheet after a turn of which only the score is known.

        The board is not followed after this. Going `out` adds the bonus, and
        ends the game.
        """
        return self._adding(Entry(Points(points, bool(out))))

    def end(self) -> ScoreSheet:
        """Return the sheet of a game that stops here, with nobody out."""
        return self._adding(Entry(End()))

    def holding(self, hand: Hand) -> ScoreSheet:
        """Return the sheet with the mover's hand known, or raise BadInput."""
        tiles, now = read_hand(hand), self.tally
        if self.is_over:
            raise game_over()
        if not now.is_followed:
            raise BadInput("A hand is of no use after a turn in points.")
        unseen_beside(OFFICIAL, now.board, tiles)
        if len(tiles) != (size := now.hand_sizes[now.turn]):
            raise BadInput(
                Plural(
                    "{name} holds {count} tile, not {given}.",
                    "{name} holds {count} tiles, not {given}.",
                    count=size,
                    name=self.names[now.turn],
                    given=len(tiles),
                )
            )
        return replace(self, next_hand=tiles)

    def correct(
        self, index: int, move: object, hand: Hand | None = None
    ) -> ScoreSheet:
        """Return the sheet with another move for the turn `index`, from 0.

        Later turns are scored again. One that no longer fits keeps its place
        and its points, and is named in `problems`.
        """
        if index not in range(len(self.rows)):
            raise BadInput(
                "This sheet has no turn at index {index}.", index=repr(index)
            )
        return self.resumed(self.before(index).play(move, hand), index + 1)

    def resumed(self, start: ScoreSheet, index: int) -> ScoreSheet:
        """Return `start`, and after it this sheet's entries from `index` on."""
        later = self.entries[index:]
        sheet = start.extended(later)
        is_ending_lost = self.is_over and not sheet.is_over
        if not (later and is_ending_lost) or sheet.tally.is_followed:
            return sheet
        # Only the board showed that the game was over, so write that down.
        if self.ending != WENT_OUT:
            return sheet.end()
        points = max(0, later[-1].points - bonus_for(True))
        return sheet.before(-1).score(min(points, MAX_POINTS), out=True)

    @property
    def problems(self) -> dict[int, str]:
        """Why each turn that no longer fits does not, by its index."""
        rows = enumerate(self.rows)
        return {index: str(row.problem) for index, row in rows if row.problem}

    def before(self, index: int) -> ScoreSheet:
        """Return the sheet as it was before the entry `index`."""
        return replace(self, rows=self.rows[:index], next_hand=())

    def extended(self, entries: Iterable[Entry]) -> ScoreSheet:
        """Return the sheet with more entries, whether they fit or not.

        After a turn in points, a turn in tiles keeps the points that it had.
        """
        rows, now = list(self.rows), self.tally
        for entry in entries:
            # A correction may have ended the game before the players did.
            if now.ending and isinstance(entry.move, End):
                continue
            _check_length(len(rows))
            rows.append(_kept_row(now, entry))
            now = rows[-1].after
        return replace(self, rows=tuple(rows), next_hand=())

    def replay(self) -> Iterator[ScoreSheet]:
        """Yield the sheet before each turn, with any hand; then as it is."""
        for index, row in enumerate(self.rows):
            if isinstance(row.entry.move, End):
                continue
            past = self.before(index)
            if row.entry.hand and not row.problem:
                # A correction may have made the hand impossible.
                with contextlib.suppress(BadInput):
                    past = past.holding(row.entry.hand)
            yield past
        yield self

    def legal_moves(self) -> list[Move]:
        """Return the mover's moves; there are none unless the hand is known."""
        return self.view(self.turn).legal_moves()

    def view(self, seat: int | None, recall: bool = True) -> View:
        """Return a seat's view if its hand is known, else a spectator's."""
        now, seat = self.tally, check_seat(seat, len(self.names))
        hand = self.next_hand if seat == now.turn else ()
        unseen = unseen_beside(OFFICIAL, now.board, hand)
        return View(
            rules=self.rules,
            finish_bonus=True,
            seat=seat if hand else None,
            turn=now.turn,
            is_over=self.is_over,
            scores=now.scores,
            board=now.board,
            hand=hand,
            hand_sizes=now.hand_sizes,
            bag_size=now.bag_size,
            unseen=tuple(unseen[tile] for tile in TILES),
            history=tuple(
                Seen(row.seat, row.entry.seen, row.entry.points)
                for row in self._turns()
            ),
        )

    def __repr__(self) -> str:
        now = self.tally
        board = drawing.as_text(now.board) if now.is_followed else []
        return "\n".join([*heading(self), *board])

    def _turns(self) -> list[Row]:
        return [row for row in self.rows if not isinstance(row.entry.move, End)]

    def _adding(self, entry: Entry) -> ScoreSheet:
        _check_length(len(self.rows))
        rows = (*self.rows, _row(self.tally, entry))
        return replace(self, rows=rows, next_hand=())


def _row(now: Tally, entry: Entry) -> Row:
    after = now.after(entry.move)
    points = after.scores[now.turn] - now.scores[now.turn]
    return Row(entry._replace(points=points), now.turn, after)


def _kept_row(now: Tally, entry: Entry) -> Row:
    problem = None
    if now.ending or now.is_followed or not isinstance(entry.move, Place):
        try:
            return _row(now, entry)
        except IllegalMove as error:
            problem = error.with_traceback(None)
    return Row(entry, now.turn, now.scoring(entry.points), problem)


def _check_length(turns: int) -> None:
    if turns >= MAX_TURNS:
        raise BadInput(
            Plural(
                "A sheet holds at most {count:,} turn.",
                "A sheet holds at most {count:,} turns.",
                count=MAX_TURNS,
            )
        )
