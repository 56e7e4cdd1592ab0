"""Players' own puzzles from a store of version 8 lose only their English."""

import contextlib
import json
import shutil

from parlour.storage.database import FILE_NAME
from parlour.storage.store import Store
from tests.support.languages import (
    HEADERS,
    is_translated,
    use_folder,
    write_bracketed,
)
from tests.support.server import FROZEN, Server, database, holds

# Ann erred twice at Qwirkle and twice at Pairs. She gave up two of those
# puzzles and a shipped one, and solved another shipped one.
STORE = FROZEN / "table-8-puzzles.db"
RELEASED = json.loads(STORE.with_suffix(".json").read_bytes())


def rows(folder):
    query = (
        "SELECT id, own, player, misses, solved, due FROM player_puzzles "
        "ORDER BY rowid"
    )
    with database(folder) as store:
        return store.execute(query).fetchall()


def upgrade(folder):
    with contextlib.closing(Store(folder)):
        return rows(folder)


def test_misses_and_due_dates_stay_and_the_sentence_goes(tmp_path):
    shutil.copy(STORE, tmp_path / FILE_NAME)
    old, new = rows(tmp_path), upgrade(tmp_path)
    assert sum(misses for _, _, _, misses, _, _ in old) == 3
    assert [(r[0], *r[2:]) for r in new] == [(r[0], *r[2:]) for r in old]
    assert [bool(json.loads(r[1])["reason"]) for r in old if r[1]] == [True] * 4
    assert ["reason" in json.loads(r[1]) for r in new if r[1]] == [False] * 4


def test_a_damaged_puzzle_stops_no_other_from_being_upgraded(tmp_path):
    shutil.copy(STORE, tmp_path / FILE_NAME)
    with database(tmp_path) as store:
        store.execute("UPDATE player_puzzles SET own = '{' WHERE rowid = 1")
    damaged, *others = (own for _, own, *_ in upgrade(tmp_path) if own)
    assert damaged == "{"
    assert ["reason" in json.loads(own) for own in others] == [False] * 3


def test_they_read_as_they_did_in_english_and_whole_in_another_language(
    tmp_path, tmp_path_factory
):
    shutil.copy(STORE, tmp_path / FILE_NAME)
    locale = tmp_path_factory.mktemp("locale")
    write_bracketed(locale)
    english = {"Authorization": f"Bearer {RELEASED['token']}"}

    def read(server, puzzle, headers):
        path = f"/api/puzzles/{puzzle}"
        seen = server.http.get(path, headers=headers).json()
        shown = server.http.post(f"{path}/give-up", headers=headers).json()
        texts = [fact["text"] for fact in shown["facts"]]
        return {"puzzle": seen, "answer": shown["moves"], "texts": texts}

    with Server(tmp_path, before=use_folder(locale)) as server:
        for puzzle, released in RELEASED["own"].items():
            assert holds(read(server, puzzle, english), released)
            seen, answer, texts = read(
                server, puzzle, english | HEADERS
            ).values()
            assert answer == released["answer"]
            assert len(texts) == len(released["texts"])
            assert all(
                map(is_translated, [seen["title"], seen["task"], *texts])
            )
