"""Chosen rows stay the same pairs when their deck is changed."""

import pytest

from parlour.pairs.decks.deck import Deck
from parlour.pairs.decks.selection import follow, rows_in, write_rows


def deck(text):
    return Deck("Week 3", tuple(tuple(pair) for pair in text.split()))


@pytest.mark.parametrize(
    ("changed", "rows"),
    [
        ("a1 b2 c3 d4", "2-3"),
        ("x9 a1 b2 y8 c3 d4", "3,5"),
        ("d4 c3 a1 b2", "2,4"),
        ("a1 b7 x3 d4", "2-3"),
        ("a1 x9 c3 d4", "2-3"),
        ("1a 2b 3c 4d", "2-3"),
        ("a1 c3 d4", "2"),
        ("a1 d4 x9", ""),
    ],
)
def test_rows_follow_their_pairs(changed, rows):
    chosen = follow(deck("a1 b2 c3 d4"), deck(changed), {"set": "2-3"})
    assert chosen == {"set": rows}


def test_written_rows_are_never_taken_for_thousands():
    deck = Deck("Long", tuple((f"{n}", "x") for n in range(600)))
    numbers = [*range(1, 11), 500]
    assert rows_in(deck, write_rows(numbers)) == numbers
