"""A deck that is saved as CSV reads back as the same pairs."""

import pytest

from parlour import pairs
from parlour.pairs.decks.deck import MAX_PAIRS, Deck, Picture
from parlour.pairs.decks.shipped import SHIPPED
from parlour.services.pairs.decks import as_csv

ODD_SIDES = [
    *["-ing", "=", "+1", "@home", "'tis", "'=x", "007", "1/2", "1.50", "'"],
    *["a, b", "a; b", "a = b", "a - b", "a: b", "a | b", '"a"', '5" nail'],
    *["#1", "# note", "<b>", "&amp;", "1. first", "• dot", "sep=;", "猫"],
]
DECKS = {
    "odd first sides": [(side, f"w{n}") for n, side in enumerate(ODD_SIDES)],
    "odd second sides": [(f"w{n}", side) for n, side in enumerate(ODD_SIDES)],
    "a first pair like a header": [("English", "Finnish"), ("cat", "kissa")],
    "a first pair of columns' names": [("Front", "Back"), ("left", "right")],
    "another separator in every row": [
        ("a;b", "c"),
        ("d;e", "f"),
        ("g;h", "i"),
    ],
    "sums": [(f"{n} + 1 = ?", f"{n + 1}") for n in range(9)],
    "numbered": [(f"{n}", word) for n, word in enumerate("abcdef", 1)],
    "ordinals": [(f"{n}. Mai", f"May {n}") for n in range(1, 9)],
    "languages": [("German", "Deutsch"), ("French", "français")],
    "all like headers": [("Question", "Answer"), ("Word", "Meaning")],
    "twins": [("cat", "cat"), ("dog", "dog")],
    "a photo": [(Picture("0" * 32, "A cat"), "kissa")],
    "the longest": [(f"word {n}", f"sana {n}") for n in range(MAX_PAIRS)],
    **{f"only {side}": [(side, side)] for side in ODD_SIDES},
    **{name: deck.pairs for name, deck in SHIPPED.items()},
}


@pytest.mark.filterwarnings("ignore:.*both cards show the same text")
@pytest.mark.parametrize("name", DECKS)
def test_a_deck_s_csv_reads_back_as_its_pairs(tmp_path, name):
    path = tmp_path / "Week 3.csv"
    path.write_bytes(as_csv(Deck("Week 3", tuple(DECKS[name]))))
    texts = tuple((str(first), str(second)) for first, second in DECKS[name])
    assert pairs.read_deck(path).pairs == texts
