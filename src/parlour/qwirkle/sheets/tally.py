"""What onlookers know of a game between two turns, and what a move does."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from parlour.core.errors import IllegalMove
from parlour.core.text import counted
from parlour.qwirkle.board import Board, Cell
from parlour.qwirkle.judge import judge
from parlour.qwirkle.moves import fits_somewhere
from parlour.qwirkle.notation import Pass, Place, Replace, tiles_of
from parlour.qwirkle.positions.verification import left_beside, one_too_many
from parlour.qwirkle.rules import FINISH_BONUS, HAND_SIZE, OFFICIAL, points_for
from parlour.qwirkle.sheets.entries import End, Exchange, Points, SheetMove
from parlour.qwirkle.tiles import TILES, Tile

# With no hand in sight, nobody can tell whether an opening was the largest.
_UNSEEN_HANDS = replace(OFFICIAL, opens_with_set=False)


@dataclass(frozen=True)
class Tally:
    """A game with no hand or bag in it, but the count of each."""

    turn: int
    scores: tuple[int, ...]
    board: Board
    hand_sizes: tuple[int, ...]
    bag_size: int
    # False after a turn in points; the board and the counts then stand still.
    is_followed: bool = True
    idle: int = 0
    # As for a game, or 'stopped'; None while play goes on.
    ending: str | None = None

    @staticmethod
    def at_the_start(seats: int, first: int) -> Tally:
        """Return how things stand once the hands are dealt."""
        bag_size = OFFICIAL.copies * len(TILES) - seats * HAND_SIZE
        sizes = (HAND_SIZE,) * seats
        return Tally(first, (0,) * seats, Board(), sizes, bag_size)

    def left(self) -> Counter[Tile]:
        """Return the tiles that are not on the board."""
        return left_beside(OFFICIAL, self.board.values())

    def after(self, move: SheetMove) -> Tally:
        """Return how things stand after `move`, or raise IllegalMove."""
        if self.ending:
            raise IllegalMove("game_over", "The game is over.")
        if isinstance(move, End):
            return replace(self, ending="stopped")
        if isinstance(move, Points):
            ending = "went_out" if move.goes_out else None
            blind = replace(self, is_followed=False, ending=ending)
            return blind.scoring(move.points + FINISH_BONUS * move.goes_out)
        if isinstance(move, Place):
            return self._placing(move)
        if not self.is_followed:
            return self.scoring(0)
        self._check_idling(move)
        most = (OFFICIAL.idle_rounds or 0) * len(self.scores)
        ending = "idle" if self.idle + 1 >= most else None
        return replace(self, idle=self.idle + 1, ending=ending).scoring(0)

    def scoring(self, points: int) -> Tally:
        """Return it with `points` for the mover, and the next seat to move."""
        scores = _with(self.scores, self.turn, self.scores[self.turn] + points)
        return replace(self, scores=scores, turn=(self.turn + 1) % len(scores))

    def _placing(self, move: Place) -> Tally:
        if not self.is_followed:
            raise IllegalMove(
                "not_followed",
                "The board is not followed after a turn in points.",
            )
        size, left = self.hand_sizes[self.turn], self.left()
        _check_copies(move.tiles, left)
        if len(move.tiles) > size:
            raise IllegalMove(
                "too_many_tiles", f"This hand has only {counted(size, 'tile')}."
            )
        tiles = tiles_of(move)
        lines = judge(_UNSEEN_HANDS, self.board, tiles, self.bag_size, move)
        board, drawn = (
            self.board.adding(move.tiles),
            min(len(tiles), self.bag_size),
        )
        size += drawn - len(tiles)
        ending = None
        if not size:
            ending = "went_out"
        elif not fits_somewhere(OFFICIAL, board, left - Counter(tiles)):
            ending = "nothing_fits"
        return replace(
            self,
            board=board,
            hand_sizes=_with(self.hand_sizes, self.turn, size),
            bag_size=self.bag_size - drawn,
            idle=0,
            ending=ending,
        ).scoring(points_for(lines) + (0 if size else FINISH_BONUS))

    def _check_idling(self, move: Exchange | Replace | Pass) -> None:
        if not self.board:
            raise IllegalMove("short_opening", "The game opens with tiles.")
        if isinstance(move, Pass):
            judge(OFFICIAL, self.board, (), self.bag_size, move)
            return
        count = move.count if isinstance(move, Exchange) else len(move.tiles)
        if not 1 <= count <= HAND_SIZE:
            raise IllegalMove(
                "too_many_tiles", f"A swap is of 1 to {HAND_SIZE} tiles."
            )
        # Only their number can be judged, so any tiles will do.
        some = TILES[:count]
        judge(OFFICIAL, self.board, some, self.bag_size, Replace(some))


def _check_copies(
    tiles: Sequence[tuple[Cell, Tile]], left: Counter[Tile]
) -> None:
    used = Counter[Tile]()
    for cell, tile in tiles:
        used[tile] += 1
        if used[tile] > left[tile]:
            message = f"That {tile} {one_too_many(OFFICIAL)}."
            raise IllegalMove("fourth_copy", message, cell)


def _with(values: tuple[int, ...], seat: int, value: int) -> tuple[int, ...]:
    return (*values[:seat], value, *values[seat + 1 :])
