"""What onlookers know of a game between two turns, and what a move does."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from parlour.core.errors import IllegalMove
from parlour.core.seats import next_seat, with_seat
from parlour.core.words import Message, Plural
from parlour.qwirkle.board import Board, Cell
from parlour.qwirkle.ending import WENT_OUT, bonus_for, ending_of, game_over
from parlour.qwirkle.judge import judge
from parlour.qwirkle.moves import most_replaced
from parlour.qwirkle.notation import Pass, Place, Replace, tiles_of
from parlour.qwirkle.rules import HAND_SIZE, OFFICIAL, points_for
from parlour.qwirkle.sheets.entries import End, Exchange, Points, SheetMove
from parlour.qwirkle.start import left_beside
from parlour.qwirkle.tiles import TILES, Tile

# The players chose to stop, which ends a sheet but never a game.
STOPPED = "stopped"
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
    # As for a game, or STOPPED; None while play goes on.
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

    def most_swapped(self) -> int:
        """Return the most tiles that the mover can swap."""
        hand = TILES[: self.hand_sizes[self.turn]]
        return most_replaced(OFFICIAL, self.board, hand, self.bag_size)

    def can_pass(self) -> bool:
        """Say whether a mover with no tile that fits would pass, not swap."""
        return bool(self.board) and not self.most_swapped()

    def after(self, move: SheetMove) -> Tally:
        """Return how things stand after `move`, or raise IllegalMove."""
        if self.ending:
            raise game_over()
        if isinstance(move, End):
            return replace(self, ending=STOPPED)
        if isinstance(move, Points):
            ending = WENT_OUT if move.goes_out else None
            blind = replace(self, is_followed=False, ending=ending)
            return blind.scoring(move.points + bonus_for(move.goes_out))
        if isinstance(move, Place):
            return self._placing(move)
        if not self.is_followed:
            return self.scoring(0)
        self._check_idling(move)
        return replace(self, idle=self.idle + 1)._with_ending().scoring(0)

    def scoring(self, points: int) -> Tally:
        """Return the tally with `points` for the mover, and the turn passed."""
        seat, scores = self.turn, self.scores
        return replace(
            self,
            scores=with_seat(scores, seat, scores[seat] + points),
            turn=next_seat(seat, len(scores)),
        )

    def _with_ending(self) -> Tally:
        ending = ending_of(
            OFFICIAL, self.board, self.hand_sizes, self.idle, [self.left()]
        )
        return replace(self, ending=ending)

    def _placing(self, move: Place) -> Tally:
        if not self.is_followed:
            raise IllegalMove(
                "not_followed",
                "The board is not followed after a turn in points.",
            )
        size, tiles = self.hand_sizes[self.turn], tiles_of(move)
        _check_copies(move.tiles, self.left())
        if len(tiles) > size:
            raise IllegalMove(
                "too_many_tiles",
                Plural(
                    "This hand has only {count} tile.",
                    "This hand has only {count} tiles.",
                    count=size,
                ),
            )
        lines = judge(_UNSEEN_HANDS, self.board, tiles, self.bag_size, move)
        drawn = min(len(tiles), self.bag_size)
        size += drawn - len(tiles)
        placed = replace(
            self,
            board=self.board.adding(move.tiles),
            hand_sizes=with_seat(self.hand_sizes, self.turn, size),
            bag_size=self.bag_size - drawn,
            idle=0,
        )
        points = points_for(lines) + bonus_for(not size)
        return placed._with_ending().scoring(points)

    def _check_idling(self, move: Exchange | Replace | Pass) -> None:
        if not self.board:
            raise IllegalMove("short_opening", "The game opens with tiles.")
        if isinstance(move, Pass):
            judge(OFFICIAL, self.board, (), self.bag_size, move)
            return
        count = move.count if isinstance(move, Exchange) else len(move.tiles)
        if not 1 <= count <= HAND_SIZE:
            raise IllegalMove(
                "too_many_tiles",
                Plural(
                    "A swap is of 1 to {count} tile.",
                    "A swap is of 1 to {count} tiles.",
                    count=HAND_SIZE,
                ),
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
            message = Message(
                "That {tile_code} is one copy too many: the game has {copies} "
                "of each tile.",
                tile_code=tile,
                copies=OFFICIAL.copies,
            )
            raise IllegalMove("fourth_copy", message, cell)
