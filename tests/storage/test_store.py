"""What is acknowledged is kept: through kills, faults, backups and pruning."""

import contextlib
import json
import shutil
import threading

import httpx
import psutil
import pytest

from parlour.services.tables import journal
from parlour.storage.database import FILE_NAME
from parlour.storage.errors import StoreError
from parlour.storage.folder import claim
from parlour.storage.migrations import MIGRATIONS
from parlour.storage.store import Change, Store
from tests.support.server import (
    FROZEN,
    PARLOUR,
    UNLIMITED,
    Server,
    Table,
    database,
    faceless,
    good_move,
    holds,
    parlour,
    until,
)


def play_until_cut_off(table, acknowledged):
    game, version = table.truth(), table.look()["version"]
    with contextlib.suppress(httpx.HTTPError, RuntimeError):
        while not game.is_over:
            request = (game.turn, good_move(game), version, f"tap {version}")
            acknowledged.append((request, table.move(*request).json()))
            game, version = game.play(request[1]), version + 1


def test_acknowledged_moves_survive_a_kill_and_bots_carry_on(tmp_path):
    with Server(tmp_path, *UNLIMITED, command=PARLOUR) as server:
        waiting = server.table("qwirkle", [])
        resting = server.table("qwirkle")
        resting.play(5)
        before = [waiting.look(0), resting.look(1)]
        bots = server.table(
            guests=[],
            name=None,
            seats=["easy"] * 2,
            pause_ms=300,
            options={"cards": 100},
        )
        until(lambda: bots.look()["view"]["history"])
        busy, acknowledged = server.table(options={"cards": 100}), []
        player = threading.Thread(
            target=play_until_cut_off, args=[busy, acknowledged]
        )
        player.start()
        until(lambda: len(acknowledged) >= 10)
        workers = psutil.Process(server.process.pid).children()
        server.kill()
        player.join()
        reached = len(bots.truth().history)
        server.start()
        assert [waiting.look(0), resting.look(1)] == before
        kept = [str(step.move) for step in busy.truth().history]
        assert kept[: len(acknowledged)] == [r[1] for r, _ in acknowledged]
        assert len(kept) - len(acknowledged) in (0, 1)
        request, answer = acknowledged[5]
        assert faceless(busy.move(*request).json()) == faceless(answer)
        # Read from the disk, since a request would itself wake the bots.
        until(lambda: len(bots.truth().history) > reached)
        until(lambda: not any(map(is_alive, workers)))


def is_alive(process):
    with contextlib.suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


def test_a_move_that_cannot_be_stored_is_not_told_and_can_be_retried(tmp_path):
    with Server(tmp_path) as server:
        table = server.table()
        with database(tmp_path) as other:
            other.execute("BEGIN IMMEDIATE")
            refused = table.move(0, "flip 0", 2, "tap")
            assert refused.status_code == 503
            assert "locked by another program" in refused.json()["error"]
            assert table.look()["version"] == 2
        assert table.move(0, "flip 0", 2, "tap").json()["version"] == 3
        until(lambda: "locked by another program" in "".join(server.log))


def test_a_full_store_says_so_and_keeps_what_it_had(tmp_path):
    with claim(tmp_path), contextlib.closing(Store(tmp_path)) as store:
        assert store._db.execute("PRAGMA synchronous").fetchone() == (2,)
        store.append([Change("A", 1, "waiting", False, "first")])
        big = [Change("A", 2, "waiting", False, "x" * 100_000)]
        store._db.execute("PRAGMA max_page_count=1")
        with pytest.raises(StoreError, match="disk is full"):
            store.append(big)
        assert store.changes("A") == ["first"]
        store._db.execute("PRAGMA max_page_count=1000")
        store.append(big)
        assert len(store.changes("A")) == 2


def test_a_damaged_or_newer_store_is_refused_and_left_alone(tmp_path):
    with database(tmp_path) as newer:
        newer.execute(f"PRAGMA user_version={len(MIGRATIONS) + 1}")
    with pytest.raises(StoreError, match="upgrade"):
        Store(tmp_path)
    (tmp_path / FILE_NAME).write_text("not a database " * 100)
    with pytest.raises(StoreError, match="damaged"):
        Store(tmp_path)
    assert (tmp_path / FILE_NAME).read_text() == "not a database " * 100


@pytest.mark.parametrize("changes", [["{"], ["[]"], ["{}"], ['{"step": 1}']])
def test_a_damaged_table_gets_a_message(changes):
    with pytest.raises(StoreError, match="damaged"):
        journal.rebuild("CODE", changes)


def test_a_backup_of_a_live_store_serves(server, tmp_path):
    table = server.table("qwirkle")
    table.play(4)
    command = ["backup", tmp_path / FILE_NAME, "--data-dir", server.folder]
    assert parlour(*command).stdout.startswith("Copied ")
    assert "exists already" in parlour(*command).stderr
    with Server(tmp_path) as copy:
        twin = Table(copy, table.code, table.tokens)
        assert twin.look(1) == table.look(1)
        assert len(twin.play(1).history) == 5


def test_pruning_takes_only_what_it_is_asked_to(tmp_path):
    with Server(tmp_path) as server:
        old, new, abandoned = [
            server.table(options={"cards": 2}) for _ in range(3)
        ]
        old.play(), new.play()
        with database(tmp_path) as store:
            store.execute("UPDATE changes SET at=0 WHERE code!=?", [new.code])
        said = parlour("prune", "--data-dir", tmp_path).stdout
        assert (
            said == "Removed 1 finished table not used for 30 days; kept 2.\n"
        )
        said = parlour("prune", "--unfinished", "--data-dir", tmp_path).stdout
        assert said == "Removed 1 table not used for 30 days; kept 1.\n"
        assert not abandoned.move(0, "flip 0", 2).is_success
        assert abandoned.move(0, "flip 0", 2).status_code == 404
        with database(tmp_path) as store:
            left = store.execute("SELECT DISTINCT code FROM changes").fetchall()
        assert left == [(new.code,)]


def frozen_answers(name):
    """Return what a release answered, with a table's words as its deck."""

    def upgrade(fields):
        if words := fields.pop("words", None):
            fields["deck"] = {"pairs": [[word, word] for word in words]}
        return fields

    return json.loads((FROZEN / name).read_bytes(), object_hook=upgrade)


def test_the_frozen_store_opens_whole(tmp_path):
    shutil.copy(FROZEN / "table-1.db", tmp_path / FILE_NAME)
    frozen = frozen_answers("table-1.json")
    with Server(tmp_path) as server:
        for seat in frozen:
            table = Table(server, seat["state"]["code"], [seat["token"]])
            assert holds(table.look(0), seat["state"])
    with contextlib.closing(Store(tmp_path)) as store:
        assert store.count() == len({seat["state"]["code"] for seat in frozen})


@pytest.mark.parametrize(
    "name",
    ["table-5", "table-7", "table-8-journals"],
    ids=["sheets", "puzzles and decks", "a sheet beside a table"],
)
def test_a_frozen_store_gives_the_answers_that_it_gave(tmp_path, name):
    shutil.copy(FROZEN / f"{name}.db", tmp_path / FILE_NAME)
    frozen = frozen_answers(f"{name}.json")
    with Server(tmp_path) as server:
        for path, answer in frozen["answers"].items():
            bearer = {"Authorization": f"Bearer {frozen['token']}"}
            assert holds(server.http.get(path, headers=bearer).json(), answer)


@pytest.mark.parametrize("name", sorted(p.name for p in FROZEN.glob("*.db")))
def test_a_store_with_any_kind_of_content_can_be_backed_up(tmp_path, name):
    shutil.copy(FROZEN / name, tmp_path / FILE_NAME)
    done = parlour("backup", tmp_path / "copy.db", "--data-dir", tmp_path)
    assert (done.returncode, done.stderr) == (0, "")


def test_the_frozen_store_with_players_opens_whole(tmp_path):
    shutil.copy(FROZEN / "table-4.db", tmp_path / FILE_NAME)
    frozen = frozen_answers("table-4.json")
    with Server(tmp_path) as server:
        for seat in frozen["seats"]:
            table = Table(server, seat["state"]["code"], [seat["token"]])
            assert holds(table.look(0), seat["state"])
        for player in frozen["players"]:
            token = player["token"]
            assert holds(server.me(token).json()["tables"], player["tables"])
            assert holds(server.me(token, "/records").json(), player["records"])
