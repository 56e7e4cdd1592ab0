"""Upgrading clears what older stores kept, and loses nothing else."""

import contextlib
import json
import shutil
from dataclasses import replace

import pytest

from parlour import catalog, load
from parlour.core.record import Record
from parlour.services.players.summary import read_summary, summarise
from parlour.services.qwirkle.sheets.journal import SheetJournal
from parlour.services.reviews.subject import Subject
from parlour.services.tables import journal, seating
from parlour.storage import decks, history, pictures, players
from parlour.storage.database import FILE_NAME
from parlour.storage.store import Store
from tests.support.games import DATA
from tests.support.reviews import huge_bag_file
from tests.support.server import (
    FROZEN,
    Server,
    Table,
    database,
    good_move,
    holds,
    mismatch,
    on_disk,
    until,
)
from tests.support.tables import setup_of

# In the frozen store of version 7, A owns a deck, and Ben has played it.
OWNER, BEN = 1, 2
BENS_GAME, OWNERS_GAME, QWIRKLE = "CG25TC16", "52DB0CKD", "XWERWJH7"
DECK_TEXTS = ["Week 3", "punainen", "Something red", "JFIF"]
# The same release wrote this store. Zedekiah was forgotten in it. Two decks
# left only Ben's puzzles when their games were pruned, and one was deleted.
LEFTOVERS = json.loads((FROZEN / "table-7-leftovers.json").read_bytes())
CODES = LEFTOVERS["codes"]


def old_store(folder, *statements, name="table-7"):
    """Copy a frozen store, and change it as its own release could have."""
    shutil.copy(FROZEN / f"{name}.db", folder / FILE_NAME)
    with database(folder) as old:
        old.execute("PRAGMA foreign_keys=ON")
        for statement in statements:
            old.execute(statement)


def upgraded(folder):
    return contextlib.closing(Store(folder))


def table_in(store, code):
    return journal.rebuild(code, store.changes(code))[0]


def rows(folder, query):
    with database(folder) as store:
        return store.execute(query).fetchall()


def test_the_frozen_reviews_keep_their_ids_and_are_done_again(tmp_path):
    old_store(tmp_path, name="table-2")
    frozen = json.loads((FROZEN / "table-2.json").read_text(encoding="utf-8"))
    with Server(tmp_path) as server:
        assert rows(tmp_path, "SELECT report FROM reviews") == [(None,)] * 3
        for name, old in frozen.items():
            path = f"/api/reviews/{name}"
            found = until(lambda p=path: server.http.get(p).json()["review"])
            game = [
                {field: turn[field] for field in ("seat", "moves")}
                for turn in old["report"]["turns"]
            ]
            assert holds(found["report"]["turns"], game)
            assert found["report"]["winners"] == old["report"]["winners"]
            assert bool(found["table"]) == bool(old["table"])
            if old["table"]:
                assert found["table"] | {"words": []} == old["table"]
                table = Table(server, old["table"]["code"])
                assert table.call("/review", body={}).json() == {"id": name}


@pytest.mark.parametrize(
    "query",
    [
        "SELECT id, token_hash, name, at FROM players",
        "SELECT id, player, version, link, at, data FROM decks",
        "SELECT id, player, at FROM pictures",
        "SELECT id, code, json_extract(source, '$.record') FROM reviews",
        "SELECT code, version, status, at FROM changes",
        "SELECT * FROM player_tables",
        "SELECT player, id, misses, solved, due, "
        "json_extract(own, '$.number', '$.start', '$.better'), "
        "json_extract(json_extract(own, '$.subject'), '$.record') "
        "FROM player_puzzles",
        "SELECT * FROM picture_uses",
        "SELECT deck, player, is_reported, at, data FROM deck_results",
    ],
)
def test_what_nobody_deleted_is_kept(tmp_path, query):
    old_store(tmp_path)
    before = rows(tmp_path, query)
    with upgraded(tmp_path):
        assert before
        assert rows(tmp_path, query) == before


def test_pictures_keep_their_bytes(tmp_path):
    old_store(tmp_path)
    before = rows(tmp_path, "SELECT id, jpeg FROM pictures ORDER BY id")
    with upgraded(tmp_path):
        assert before
        assert rows(tmp_path, "SELECT * FROM jpegs ORDER BY id") == before


def test_addresses_leave_the_disk_and_keep_their_shares(tmp_path):
    address = "203.0.113.9"
    kinds = ("players", "decks", "pictures", "table_addresses")
    old_store(
        tmp_path,
        *(f"UPDATE {kind} SET address = '{address}'" for kind in kinds),
        f"INSERT INTO upload_addresses SELECT id, '{address}' FROM reviews",
    )
    assert on_disk(tmp_path, address)
    with upgraded(tmp_path) as store:
        assert not on_disk(tmp_path, address)
        assert store.table_usage(address).by_address == 2
        assert players.usage(store, address).by_address == 2


def test_a_deck_that_was_deleted_leaves_its_games(tmp_path):
    old_store(tmp_path, "DELETE FROM decks")
    assert on_disk(tmp_path, "Something red")
    with upgraded(tmp_path) as store:
        assert not on_disk(tmp_path, *DECK_TEXTS)
        over = table_in(store, BENS_GAME)
        assert (over.setup.theme, over.game.scores) == ("letters", (4,))
        assert table_in(store, OWNERS_GAME).status == "playing"


def test_a_photo_that_was_taken_out_leaves_finished_games(tmp_path):
    old_store(tmp_path, "DELETE FROM picture_uses WHERE code IS NULL")
    with upgraded(tmp_path) as store:
        assert not pictures.of_table(store, BENS_GAME)
        assert pictures.of_table(store, OWNERS_GAME)
        assert "Something red" not in str(store.changes(BENS_GAME))
        assert "Something red" in str(store.changes(OWNERS_GAME))


def test_a_forgotten_player_s_own_games_go(tmp_path):
    old_store(tmp_path, f"DELETE FROM players WHERE id = {BEN}")
    assert on_disk(tmp_path, '"Ben"')
    with upgraded(tmp_path) as store:
        assert not on_disk(tmp_path, '"Ben"')
        assert store.missing([BENS_GAME, OWNERS_GAME, QWIRKLE]) == [BENS_GAME]


def test_a_forgotten_player_s_name_leaves_shared_games(tmp_path):
    old_store(tmp_path, f"DELETE FROM players WHERE id = {OWNER}")
    with upgraded(tmp_path) as store:
        assert not on_disk(tmp_path, '"A"', *DECK_TEXTS)
        assert table_in(store, QWIRKLE).game.names == ("Former player", "B")
        assert len(history.newest(store, BEN, 0, 10)) == 1


def test_an_older_store_s_player_can_be_forgotten_whole(tmp_path):
    old_store(tmp_path)
    token = json.loads((FROZEN / "table-7.json").read_bytes())["token"]
    with Server(tmp_path) as server:
        assert server.me(token, "/forget", {}).is_success
        until(lambda: not on_disk(tmp_path, '"A"', *DECK_TEXTS))
        assert Table(server, BENS_GAME).look()["theme"] == "letters"


def test_a_puzzle_of_a_sound_turn_of_pairs_goes(tmp_path):
    # Its moves 2 and 3 win a pair, and moves 4 and 5 do not.
    subject = Subject(Record(load(DATA / "review" / "pairs.json"))).to_text()
    turns = {
        "won": (2, "Missed a pair: cards 2 and 6 had both been shown."),
        "missed": (4, "Missed a pair: cards 2 and 6 had both been shown."),
        "guessed": (4, "Cards 13 and 1 were both new."),
    }
    old_store(tmp_path)
    with database(tmp_path) as old:
        for name, (start, reason) in turns.items():
            own = {
                "v": 1,
                "subject": subject,
                "number": 1,
                "start": start,
                "better": ["flip 1", "flip 5"],
                "reason": reason,
            }
            old.execute(
                "INSERT INTO player_puzzles VALUES (?, ?, 0, 0, 0, ?)",
                [OWNER, name, json.dumps(own)],
            )
    query = "SELECT id FROM player_puzzles"
    before = set(rows(tmp_path, query))
    with upgraded(tmp_path):
        assert before - set(rows(tmp_path, query)) == {("won",), ("guessed",)}


def test_sheets_results_and_puzzles_lose_what_was_deleted(tmp_path):
    old_store(tmp_path, name="table-7-leftovers")
    texts = ["Zedekiah", "Quokka", "Keepme"]
    assert on_disk(tmp_path, *texts) == texts
    with upgraded(tmp_path) as store:
        assert on_disk(tmp_path, *texts) == ["Keepme"]
        gone = store.missing(list(CODES.values()))
        assert gone == [CODES["alone"], CODES["own_sheet"]]
        code = CODES["shared_sheet"]
        sheet = SheetJournal.replay(store.journal(code))[0].sheet
        assert sheet.names == ("Ann", "Former player")
        decks.delete(store, decks.find(store, LEFTOVERS["kept_deck"]), ())
    assert not on_disk(tmp_path, "Keepme")


def test_old_results_stand_and_games_in_play_follow_the_new_rules(tmp_path):
    old_store(tmp_path, name="table-7-leftovers")
    ratings = "SELECT code, player, mu, sigma FROM player_tables"
    before = rows(tmp_path, ratings)
    with upgraded(tmp_path) as store:
        assert rows(tmp_path, ratings) == before
        assert table_in(store, CODES["resigned_unplayed"]).counts
        assert table_in(store, CODES["declined_by_one"]).declined == (2,)
        assert not table_in(store, CODES["relinked"]).counts
        listed = {r.code: r.summary for r in history.newest(store, 1, 0, 20)}
    seats = json.loads(listed[CODES["handed_to_bot"]])["seats"]
    assert [seat["name"] for seat in seats] == ["Ann", "Level 3 bot"]


def test_old_results_and_reviews_learn_who_left_and_when(tmp_path):
    setup = setup_of("pairs", rules="base", options={"cards": 8})
    table = seating.open_table("LEFT", setup, [None] * 3, "Mum", "a", OWNER)
    table = seating.join(seating.join(table, "Kid", "b"), "Dad", "c")
    changes = [journal.seating(table)._replace(version=1)]
    for _ in range(3):
        miss = "flip {} {}".format(*mismatch(table.game))
        table = table.play(table.game.turn, miss)
        changes.append(journal.last_move(table, None))
    table = seating.hand_to_bot(table.resign("a"), 1, "5")
    changes.append(journal.seating(table))
    while not table.ending:
        table = table.play(0, good_move(table.game))
        changes.append(journal.last_move(table, None))
    # Version 7 knew the seats only as they were at the end.
    bare = replace(table, resigned=(), resigned_after=(), takeovers=())
    subject = json.loads(Subject(bare.record()).to_text())
    source = json.dumps(subject | {"warnings": ["Mum resigned."]})
    old_store(tmp_path, "INSERT INTO tables VALUES ('LEFT')")
    with database(tmp_path) as old:
        for version, change in enumerate(changes, 1):
            event = json.loads(change.data)
            event.pop("resigned_after", None)
            event.pop("takeovers", None)
            old.execute(
                "INSERT INTO changes VALUES ('LEFT', ?, ?, 0, ?, 0)",
                [version, change.status, json.dumps(event, separators=",:")],
            )
        old.execute(
            "INSERT INTO reviews VALUES ('left', 'LEFT', 0, ?, '{}')", [source]
        )
        old.execute(
            "INSERT INTO player_tables VALUES "
            "(99, ?, 'LEFT', 0, 'pairs', 'over', 0, ?, NULL, NULL)",
            [OWNER, summarise(bare).model_dump_json()],
        )
    assert summarise(bare).seats[0].best_turn == 4
    with upgraded(tmp_path) as store:
        wanted = json.loads(Subject(table.record()).to_text())
        assert json.loads(store.review("left").source) == wanted
        record = catalog.to_json(table_in(store, "LEFT").record())
        assert record == wanted["record"]
        (row,) = history.newest(store, OWNER, 0, 1)
    mum = read_summary(row.summary).seats[0]
    assert (mum.score, mum.best_turn) == (0, 0)


def test_a_review_too_large_to_do_again_keeps_its_report(tmp_path):
    old_store(tmp_path)
    saved = catalog.parse(huge_bag_file(tiles=400, exchanges=1))
    with database(tmp_path) as old:
        query = "INSERT INTO reviews VALUES ('large', NULL, 0, ?, '{}')"
        old.execute(query, [Subject(saved).to_text()])
    with upgraded(tmp_path) as store:
        assert store.review("large").report == "{}"


def test_damaged_rows_stop_no_upgrade(tmp_path):
    old_store(
        tmp_path,
        "DELETE FROM decks",
        f"UPDATE changes SET data = x'ff' WHERE code = '{QWIRKLE}'",
        "UPDATE reviews SET source = '[]'",
        "UPDATE player_puzzles SET own = '{}'",
    )
    with upgraded(tmp_path) as store:
        assert table_in(store, BENS_GAME).setup.drawn is None
