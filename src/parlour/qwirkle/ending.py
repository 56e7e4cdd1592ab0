"""When a game ends, and what going out is worth.

A game, a view and a score sheet know different things, and all ask here.
"""

from collections.abc import Iterable, Sequence

from parlour.core.errors import IllegalMove
from parlour.qwirkle.board import Board
from parlour.qwirkle.moves import fits_somewhere
from parlour.qwirkle.rules import FINISH_BONUS, Rules
from parlour.qwirkle.tiles import Tile

# Programs rely on these words.
WENT_OUT = "went_out"
IDLE = "idle"
NOTHING_FITS = "nothing_fits"


def ending_of(
    rules: Rules,
    board: Board,
    hand_sizes: Sequence[int],
    idle: int,
    piles: Iterable[Iterable[Tile]],
) -> str | None:
    """Return why the game is over, or None while play goes on.

    `idle` counts the turns since a tile was placed, and `piles` hold all the
    tiles that are not on the board.
    """
    if not all(hand_sizes):
        return WENT_OUT
    if 0 < idle_limit(rules, len(hand_sizes)) <= idle:
        return IDLE
    if any(fits_somewhere(rules, board, pile) for pile in piles):
        return None
    return NOTHING_FITS


def game_over() -> IllegalMove:
    """Return the refusal of any move after the end."""
    return IllegalMove("game_over", "The game is over.")


def idle_limit(rules: Rules, seats: int) -> int:
    """Return the turns with no placement that end a game, or 0 if none do."""
    return (rules.idle_rounds or 0) * seats


def goes_out(hand_size: int, placed: int, bag_size: int) -> bool:
    """Say whether placing so many tiles leaves the hand empty for good."""
    return placed >= hand_size and not bag_size


def bonus_for(went_out: bool, finish_bonus: bool = True) -> int:
    """Return what a turn scores besides its lines."""
    return FINISH_BONUS if went_out and finish_bonus else 0
