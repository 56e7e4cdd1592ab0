"""Tables that a release stored with every game's fields, and with `words`."""

import contextlib
import json
import shutil
from types import SimpleNamespace

import pytest

from parlour.storage.database import FILE_NAME
from parlour.storage.store import Store
from tests.support.decks import WORDS, as_player, rematch
from tests.support.server import FROZEN, Server, Table, database, until

# The third word drew nothing, and the fifth face had no word.
SHOWN = {"A": "火车站", "B": "tea & cake", "C": "C", "D": "<b>", "E": "E"}
SPICES = {"A": "salt", "B": "pepper", "C": "mint"}


@pytest.fixture(scope="module", params=["table-7-words", "table-8-words"])
def old(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("words")
    shutil.copy(FROZEN / f"{request.param}.db", folder / FILE_NAME)
    frozen = json.loads((FROZEN / f"{request.param}.json").read_bytes())
    with Server(folder) as server:
        tables = {
            name: Table(server, code, [frozen["token"]])
            for name, code in frozen["codes"].items()
        }
        yield SimpleNamespace(server=server, tables=tables, **frozen)


def pairs_of(texts):
    return [[text, text] for text in texts]


@pytest.mark.parametrize("name", ["over", "rematch"])
def test_each_card_shows_the_word_that_it_showed(old, name):
    table, faces = old.tables[name], old.cards[name].split()
    game, state = table.truth(), table.look(0)
    shown = [game.look_of(card) for card in range(len(faces))]
    assert shown == [SHOWN[face] for face in faces]
    assert state["deck"]["pairs"] == pairs_of(SHOWN.values())
    assert ("words" in state, state["reported"]) == (False, False)


def test_a_waiting_table_deals_the_words_that_it_would_have(old):
    old.tables["waiting"].join("Ben")
    dealt = old.tables["waiting"].look()["deck"]["pairs"]
    assert sorted(dealt) == sorted(pairs_of(f"word {n}" for n in range(12)))


def test_a_repeated_word_costs_a_table_no_cards(tmp_path):
    shutil.copy(FROZEN / "table-8-words.db", tmp_path / FILE_NAME)
    frozen = json.loads((FROZEN / "table-8-words.json").read_bytes())
    with database(tmp_path) as db:
        db.execute("UPDATE changes SET data = replace(data, 'd 3', 'd 2')")
    words = [f"word {2 if n == 3 else n}" for n in range(12)]
    with Server(tmp_path) as server:
        table = Table(server, frozen["codes"]["waiting"], [frozen["token"]])
        table.join("Ben")
        table.play()
        for each in (table, rematch(table)):
            state = each.look(0)
            assert len(state["view"]["cards"]) == 24
            assert sorted(state["deck"]["pairs"]) == sorted(pairs_of(words))


def test_a_review_and_puzzles_show_the_words(old):
    path = f"/api/reviews/{old.review}"
    review = until(lambda: old.server.http.get(path).json()["review"])
    assert review["deck"]["pairs"] == pairs_of(SHOWN.values())
    assert review["table"].keys() == {"code", "theme"}
    for name, texts in (("over", SHOWN), ("pruned", SPICES)):
        path = f"puzzles/{old.puzzles[name]}"
        puzzle = as_player(old.server, old.token, path).json()
        assert puzzle["deck"]["pairs"] == pairs_of(texts.values())
        assert puzzle["table"]["code"] == old.codes[name]
        assert puzzle["table"].keys() == {"code", "theme"}


def test_a_new_rematch_has_the_words_too(old):
    old.tables["rematch"].play()
    dealt = rematch(old.tables["rematch"]).look()["deck"]["pairs"]
    assert sorted(dealt) == sorted(pairs_of(SHOWN.values()))


def test_a_table_keeps_its_deck_and_its_link(old):
    for name in ("private", "class", "shipped"):
        for table in (old.tables[name], rematch(old.tables[name])):
            state = table.look(0)
            (pair,) = state["deck"]["pairs"]
            assert "+" in pair[0] if name == "shipped" else pair in WORDS
            assert state["reported"] == (name == "class")


def test_a_table_of_qwirkle_keeps_its_own_choices(old):
    state = old.tables["qwirkle"].look(0)
    assert (state["show_unseen"], state["counts"]) == (True, False)
    assert (state["deck"], state["view"]["scores"]) == (None, [12, 9])


def test_a_damaged_row_stops_no_upgrade_and_no_other_keeps_words(tmp_path):
    shutil.copy(FROZEN / "table-8-words.db", tmp_path / FILE_NAME)
    damaged = '{"event":"seated","setup":{"words":7'
    with database(tmp_path) as db:
        db.execute("UPDATE changes SET data = ? WHERE rowid = 1", [damaged])
    with contextlib.closing(Store(tmp_path)) as store, store.reading() as db:
        texts = db.execute(
            "SELECT data FROM changes UNION ALL SELECT source FROM reviews "
            "UNION ALL SELECT own FROM player_puzzles"
        )
        assert [text for (text,) in texts if "words" in text] == [damaged]
