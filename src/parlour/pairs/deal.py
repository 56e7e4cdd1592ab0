"""The two ways to deal: the course's, and a uniform shuffle."""

from collections.abc import Iterator
from types import MappingProxyType

from parlour.core.chance import check_seed, make_shuffle_key, shuffled
from parlour.core.text import letters
from parlour.pairs.cards import Card

COURSE_MODULUS = 2_147_483_647
_COURSE_MULTIPLIER = 16_807


def _pack(count: int) -> list[Card]:
    """Make an unshuffled pack.

    :param count: the number of cards.
    :return: the cards A, A, B, B and so on.
    """
    return [Card(letters(index // 2)) for index in range(count)]


def _course_draws(count: int, seed: int) -> Iterator[int]:
    """Draw cells as the C++ library's default generator does.

    :param count: the number of cells.
    :param seed: any whole number.
    :return: an endless stream of cells below `count`.
    """
    state = seed % COURSE_MODULUS or 1
    bucket = (COURSE_MODULUS - 2) // count
    while True:
        state = state * _COURSE_MULTIPLIER % COURSE_MODULUS
        if (cell := (state - 1) // bucket) < count:
            yield cell


def course_deal(count: int, seed: int | None) -> tuple[Card, ...]:
    """Deal as the course's program does, which is not a fair shuffle.

    :param count: the number of cards.
    :param seed: the seed, or None for a secret one.
    :return: the cards, row by row.
    """
    if seed is None:
        seed = int.from_bytes(make_shuffle_key(None))
    draws = _course_draws(count, check_seed(seed))
    next(draws)
    cells: dict[int, Card] = {}
    for card, cell in zip(_pack(count), draws, strict=False):
        while cell in cells:
            cell = (cell + 1) % count
        cells[cell] = card
    return tuple(cells[cell] for cell in range(count))


def fair_deal(count: int, seed: int | None) -> tuple[Card, ...]:
    """Deal with every order equally likely.

    :param count: the number of cards.
    :param seed: the seed, or None for a secret one.
    :return: the cards, row by row.
    """
    return tuple(shuffled(_pack(count), make_shuffle_key(seed), "deal"))


DEALS = MappingProxyType({"fair": fair_deal, "course": course_deal})
