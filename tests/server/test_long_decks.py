"""Long decks: the largest one, and asking for some of its rows."""

import json

import pytest

from parlour.pairs.decks.deck import MAX_PAIRS, MAX_TEXT
from tests.support.decks import (
    WORDS,
    add_deck,
    add_photo,
    alone_with,
    as_player,
    share,
)

LONG = [[f"word {n}", f"sana {n}"] for n in range(MAX_PAIRS)]


@pytest.fixture
def teacher(server):
    return server.player("Teacher")


def test_the_largest_deck_is_saved_exported_and_read_again(server, teacher):
    side = add_photo(server, teacher) | {"description": "🐈" * MAX_TEXT}
    largest = {"title": "Cats", "pairs": [[side, side]] * MAX_PAIRS}
    # This spells each character as two escapes, which is the longest way.
    escaped = json.dumps(largest).encode()
    saved = as_player(server, teacher, "decks", content=escaped).json()
    assert saved["pairs"] == largest["pairs"]
    file = as_player(server, teacher, f"decks/{saved['id']}/file").content
    read = as_player(server, teacher, "lists", content=file).json()
    kept = {side["description"] for pair in read["pairs"] for side in pair}
    assert kept == {side["description"]}
    as_player(server, teacher, f"decks/{saved['id']}/delete", {})


@pytest.mark.parametrize(
    ("pairs", "status", "words"),
    [
        (b"[" + b"0," * 300_000 + b"0]", 422, "10,000 pairs"),
        (b" " * 600_000 + b'[["a", ""]]', 422, "Pair 1: The side is empty"),
        (b" " * 600_000 + b"[", 400, "JSON is broken"),
    ],
    ids=["too many", "empty side", "broken"],
)
def test_a_long_body_is_refused_as_a_short_one_is(
    server, teacher, pairs, status, words
):
    body = b'{"title": "T", "pairs": %s}' % pairs
    answer = as_player(server, teacher, "decks", content=body)
    assert answer.status_code == status
    assert words in answer.json()["error"]


def test_a_link_gives_all_rows_or_some_and_follows_a_change(server, teacher):
    deck = add_deck(server, teacher, LONG)
    link = share(server, teacher, deck)
    for query, wanted in (
        ("", LONG),
        ("?count=0", []),
        ("?start=30&count=2", LONG[30:32]),
        ("?start=9999&count=30", LONG[-1:]),
    ):
        found = as_player(server, None, f"decks/{link}{query}").json()
        assert (found["pairs"], found["size"]) == (wanted, MAX_PAIRS)
    assert as_player(server, None, f"decks/{link}?start=-1").status_code == 422
    change = {"title": "Short", "pairs": WORDS, "version": 1}
    as_player(server, teacher, f"decks/{deck}", change)
    dealt = alone_with(server, link, server.player("Ann")).look()["deck"]
    assert sorted(dealt["pairs"]) == WORDS
