"""Cards, players, and the shape in which the cards lie."""

from math import isqrt
from numbers import Integral
from typing import NamedTuple

from parlour.core.errors import BadInput
from parlour.core.words import Plural

MAX_CARDS = 10_000
MOST_CARDS_ON_A_SERVER = 100
SEATS = range(1, 101)
HIDDEN = "#"
REMOVED = "."


class Card(NamedTuple):
    """A card; exactly one other has the same face."""

    face: str


class Player(NamedTuple):
    """A player, and the number of pairs that they have found."""

    name: str
    pairs: int = 0


def check_count(cards: int) -> int:
    """Check the size of a game.

    :param cards: the number of cards wanted.
    :return: `cards`; BadInput is raised unless it is even and in range.
    """
    if not isinstance(cards, Integral) or cards <= 0 or cards % 2:
        raise BadInput("The number of cards must be even and above 0.")
    if cards > MAX_CARDS:
        raise BadInput(
            Plural(
                "The limit is {count:,} card.",
                "The limit is {count:,} cards.",
                count=MAX_CARDS,
            )
        )
    return int(cards)


def layout(cards: int) -> tuple[int, int]:
    """Find the rectangle that is nearest to a square.

    :param cards: the number of cards.
    :return: its rows and columns; there are never more rows than columns.
    """
    rows = next(n for n in range(isqrt(cards), 0, -1) if cards % n == 0)
    return rows, cards // rows
