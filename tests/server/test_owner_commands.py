"""The owner lists and deletes things, whether or not the server runs."""

import json
import os
import re
import shutil
from contextlib import closing

import pytest
from websockets.exceptions import ConnectionClosed

from parlour.cli import deletion
from parlour.core.errors import BadInput
from parlour.storage import orders
from parlour.storage.database import FILE_NAME, Database
from parlour.storage.errors import StoreError
from parlour.storage.folder import claim
from parlour.storage.orders import Order
from parlour.storage.store import Store
from tests.support.decks import add_photo, alone_with, as_player
from tests.support.server import (
    FROZEN,
    UNLIMITED,
    Server,
    Table,
    database,
    on_disk,
    parlour,
    receive,
)

KNOWN = json.loads((FROZEN / "table-11.json").read_bytes())
DAY_SECONDS = 86_400
OTHER_USER = 54_321


@pytest.fixture
def folder(tmp_path):
    """Return a data folder with Ann (1), Ben (2) and a teacher (3)."""
    shutil.copy(FROZEN / "table-11.db", tmp_path / FILE_NAME)
    Store(tmp_path).close()
    return tmp_path


def run(folder, *arguments):
    done = parlour(*arguments, "--data-dir", folder)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def rows(folder):
    with database(folder) as db:
        return list(db.iterdump())


def change(folder, statement, *parameters):
    with database(folder) as db:
        db.execute(statement, parameters)


def rehearse_and_delete(folder, *arguments):
    """Return what a deletion says, which its dry run must have foretold."""
    before = rows(folder)
    foretold = run(folder, *arguments, "--dry-run")
    assert rows(folder) == before
    said = run(folder, *arguments)
    plan = foretold.replace("Would delete", "Deleted").rpartition("This was")[0]
    assert plan
    assert said.startswith(plan)
    return said


def until_state(socket, condition):
    while not condition(state := receive(socket)):
        pass
    return state


def test_the_lists_show_each_thing_and_no_control_character(folder):
    change(folder, "INSERT INTO guests VALUES (2, 'seat')")
    change(folder, "UPDATE players SET name = ? WHERE id = 3", "T\x1b[2J")
    change(folder, "UPDATE decks SET title = ?", "Week\n3")
    change(
        folder, "UPDATE changes SET data = '{' WHERE code = ?", KNOWN["over"]
    )
    said = "".join(run(folder, c) for c in ("players", "decks", "tables"))
    for line in (
        r" +1 +3 .* member  Ann",
        r" +2 +3 .* guest   Ben",
        rf"{KNOWN['deck']} +4 .* Week\\n3 \(T\\x1b\[2J, player 3\)",
        rf"{KNOWN['playing']}  qwirkle +playing .* Ann, Ben",
        rf"{KNOWN['sheet']}  sheet +playing .* Ann, Ben",
        rf"{KNOWN['over']}  damaged +over .*",
    ):
        assert re.search(f"^{line}$", said, re.MULTILINE), said
    assert "\x1b" not in said


def test_a_running_server_deletes_and_tells_the_open_pages(folder):
    with Server(folder, *UNLIMITED) as server:
        playing = Table(server, KNOWN["playing"])
        with playing.socket(KNOWN["ann"]) as socket:
            receive(socket)
            said = rehearse_and_delete(folder, "players", "--delete", "ben")
            state = until_state(socket, lambda s: "Former" in json.dumps(s))
        assert f"Tables and sheets deleted (1): {KNOWN['waiting']}\n" in said
        assert f"that they leave (1): {KNOWN['playing']}\n" in said
        assert (state["status"], "Ben" in json.dumps(state)) == ("over", False)
        assert server.me(KNOWN["ben"]).status_code == 401
        assert Table(server, KNOWN["waiting"]).call().status_code == 404

        teacher, deck = KNOWN["teacher"], KNOWN["deck"]
        dealt = alone_with(server, deck, teacher, cards=8)
        draft = add_photo(server, teacher, "blue", size=(16, 16))
        said = run(folder, "decks", "--delete", "week 3")
        assert "Photos deleted: 1\n  Results deleted: 1\n" in said
        assert as_player(server, teacher, f"decks/{deck}").status_code == 404
        dealt.play()
        assert "kissa" not in dealt.call("", 0).text
        with database(folder) as db:
            assert db.execute("SELECT id FROM jpegs").fetchall() == [
                (draft["picture"],)
            ]

        with playing.socket() as socket:
            receive(socket)
            run(folder, "tables", "--delete", playing.code.lower())
            with pytest.raises(ConnectionClosed, match="4404"):
                until_state(socket, lambda _: False)
        assert playing.call().status_code == 404
    assert not on_disk(folder, "kissa")


def test_with_no_server_the_command_deletes_and_clears_the_disk(folder):
    if is_root := os.geteuid() == 0:
        os.chown(folder / FILE_NAME, OTHER_USER, OTHER_USER)
    said = rehearse_and_delete(folder, "players", "--delete", "3")
    for line in ("Decks deleted (1): Week 3", "Pupils deleted (2): ", "5B"):
        assert line in said
    assert "before-upgrade" in said
    rehearse_and_delete(folder, "tables", "--delete", KNOWN["sheet"])
    assert not on_disk(folder, "Teacher", "kissa", "Week 3", KNOWN["sheet"])
    made = [p for p in folder.iterdir() if p.name in (FILE_NAME, "server.lock")]
    owners = {path.stat().st_uid for path in made}
    assert owners == {OTHER_USER if is_root else os.geteuid()}
    assert not list(folder.glob("*-wal"))


def test_an_order_that_no_server_takes_is_withdrawn(folder, monkeypatch):
    monkeypatch.setattr(deletion, "_WAIT_SECONDS", -1)
    with claim(folder), closing(Database(folder)) as store:
        with pytest.raises(StoreError, match="has not finished"):
            deletion.delete(store, Order("player", "1"))
        assert orders.waiting(store) == []


@pytest.mark.parametrize(
    ("wanted", "words"),
    [
        ("ANN", "give an id: 1 or 2"),
        ("1", "give id:1 or id:3"),
        ("id:9", "No player"),
        ("", "No player"),
    ],
)
def test_a_name_must_fit_just_one_thing(wanted, words):
    names = {"1": "Ann", "2": "ann", "3": "1", "4": "id:1"}
    with pytest.raises(BadInput, match=words):
        deletion.choose(names, wanted, "player")
    assert deletion.choose(names, "id:1", "player") == "1"


def test_a_second_thing_to_delete_is_refused(folder):
    both = "--delete", "Ann", "--delete", "Ben"
    assert "once" in parlour("players", *both, "--data-dir", folder).stderr
    assert "Ben" in run(folder, "players")


def test_no_command_upgrades_a_store_to_delete_from_it(tmp_path):
    shutil.copy(FROZEN / "table-11.db", tmp_path / FILE_NAME)
    done = parlour("players", "--delete", "Ann", "--data-dir", tmp_path)
    assert "earlier Parlour" in done.stderr
    assert "Ann" in run(tmp_path, "players")


def test_pruning_spares_a_slow_game_for_90_days(folder):
    def idle_for(days):
        ago = "UPDATE changes SET at = strftime('%s') - ?"
        change(folder, ago, days * DAY_SECONDS)

    idle_for(13)
    assert "Removed 0 waiting rooms" in run(folder, "prune", "--waiting")
    # Ann is invited to Ben's waiting table, so it is in her list.
    change(
        folder,
        "INSERT INTO player_tables (player, code, game, status, at, summary) "
        "SELECT 1, code, game, status, at, summary FROM player_tables "
        "WHERE code = ?",
        KNOWN["waiting"],
    )
    idle_for(89)
    said = run(folder, "prune", "--unfinished", "--days=1")
    assert "kept 2.\nSpared 2 slow games" in said
    assert "parlour tables --delete" in said
    said = run(folder, "prune", "--unfinished", "--days=0", "--dry-run")
    assert "and keep 0." in said
    idle_for(91)
    assert "kept 0" in run(folder, "prune", "--unfinished")


def test_pruning_spares_a_player_whom_something_waits_for(folder):
    with database(folder) as db:
        db.executescript(f"""
            INSERT INTO players VALUES (11, 'a', 'Alerted', '', 0),
                (12, 'b', 'Inviter', '', 0), (13, 'c', 'Unused', '', 0);
            INSERT INTO subscriptions
                (id, player, endpoint, public_key, secret, service, language)
                VALUES (1, 11, '', '', '', '', ''), (2, 13, '', '', '', '', '');
            INSERT INTO alerts (code, subscription, service, kind, version, due)
                VALUES ('{KNOWN["over"]}', 1, '', 'end', 1, 0);
            INSERT INTO invitations (token_hash, inviter, expires)
                VALUES ('x', 12, 1e12), ('y', 13, 0);
        """)
        run(folder, "prune", "--players")
        left = db.execute("SELECT name FROM players WHERE id > 10").fetchall()
    assert left == [("Alerted",), ("Inviter",)]
