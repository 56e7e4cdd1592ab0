"""The rule sets: every difference between them is a value here."""

from collections.abc import Sequence
from dataclasses import dataclass
from types import MappingProxyType

from parlour.qwirkle.board import Cell
from parlour.qwirkle.tiles import FULL_LINE

SEATS = range(2, 5)
HAND_SIZE = 6
QWIRKLE_POINTS = 12
FINISH_BONUS = 6
# How far from 0:0 the opening may be on a board with no edges.
OPENING_REACH = 20


@dataclass(frozen=True, kw_only=True)
class Rules:
    """One way to play Qwirkle."""

    name: str
    # How many there are of each of the 36 kinds of tile.
    copies: int
    # The side of the square board, or None if it has no edges.
    size: int | None
    # The most tiles that one turn may place or replace.
    tiles_a_turn: int
    # Whether whoever holds the largest set must open with it.
    opens_with_set: bool
    # Where `legal_moves` lists the openings.
    opening_cell: Cell
    # True: replaced tiles are shuffled in after the draw, so the bag must
    # cover them, and a player who is stuck passes. False: they join the back
    # of the bag before the draw, so replacing always works.
    shuffles_back: bool
    # The full rounds without a placement that end the game, if any do.
    idle_rounds: int | None

    def has_cell(self, cell: Cell) -> bool:
        """Say whether `cell` is on the board."""
        return self.size is None or (
            0 <= cell.row < self.size and 0 <= cell.column < self.size
        )


OFFICIAL = Rules(
    name="official",
    copies=3,
    size=None,
    tiles_a_turn=HAND_SIZE,
    opens_with_set=True,
    opening_cell=Cell(0, 0),
    shuffles_back=True,
    idle_rounds=20,
)
BASE_SIZE = 26
BASE = Rules(
    name="base",
    copies=2,
    size=BASE_SIZE,
    tiles_a_turn=1,
    opens_with_set=False,
    opening_cell=Cell(12, 12),
    shuffles_back=False,
    idle_rounds=None,
)
RULE_SETS = MappingProxyType({rules.name: rules for rules in (OFFICIAL, BASE)})


def points_for(lines: Sequence[int]) -> int:
    """Return the score for lines of these lengths."""
    return sum(lines) + (QWIRKLE_POINTS - FULL_LINE) * lines.count(FULL_LINE)
