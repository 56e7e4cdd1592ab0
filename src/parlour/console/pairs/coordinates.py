"""Checking typed coordinates, and naming cards by them."""

from collections.abc import Sequence

from parlour.console.pairs.numbers import read_number
from parlour.core.errors import BadInput
from parlour.core.words import Listed
from parlour.pairs.cards import layout
from parlour.pairs.notation import Flip


def read_flip(words: Sequence[str], wanted: int, count: int) -> Flip:
    """Turn coordinates into a move, which the rules have yet to judge.

    :param words: x and y for each card, both counted from 1.
    :param wanted: how many cards a move names.
    :param count: the number of cards that were dealt.
    :return: the move; BadInput is raised unless each place is on the board.
    """
    if len(words) != 2 * wanted:
        raise BadInput(
            f"A move is {2 * wanted} numbers: a column and then a row"
            f"{' for each card' if wanted > 1 else ''}."
        )
    rows, columns = layout(count)
    numbers = [read_number(word) for word in words]
    cards = []
    for x, y in zip(numbers[::2], numbers[1::2], strict=True):
        if not (1 <= x <= columns and 1 <= y <= rows):
            raise BadInput(
                f"That card is off the board: x runs from 1 to {columns}, "
                f"and y from 1 to {rows}."
            )
        cards.append((y - 1) * columns + x - 1)
    return Flip(tuple(cards))


def locate(card: int, count: int) -> tuple[int, int]:
    """Find a card on the board.

    :param card: its number.
    :param count: the number of cards that were dealt.
    :return: its x and y, both counted from 1.
    """
    row, column = divmod(card, layout(count)[1])
    return column + 1, row + 1


def name_cards(cards: Sequence[int], count: int) -> str:
    """Name cards as a player would type them.

    :param cards: their numbers.
    :param count: the number of cards that were dealt.
    :return: text such as '(1, 2) and (4, 1)'.
    """
    return str(Listed(locate(card, count) for card in cards))
