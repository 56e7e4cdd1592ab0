"""Faults of the disk, the store and the workers, under a real server.

Each must get a clear message and lose nothing, and play must resume when its
cause goes. The same goes for backing up and pruning while people play.
"""

import contextlib
import ctypes
import os
import random
import re
import resource
import shutil
import subprocess
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from parlour.services.tables import journal
from parlour.services.tables.seating import join, open_table
from parlour.services.tokens import hash_token, new_code
from parlour.storage.database import FILE_NAME
from parlour.storage.errors import StoreError
from parlour.storage.folder import claim
from parlour.storage.store import Store
from tests.support.server import (
    PARLOUR,
    UNLIMITED,
    Server,
    Table,
    database,
    good_move,
    parlour,
    until,
)
from tests.support.tables import setup_of, shown

_PR_CAPBSET_DROP, _CAP_DAC_OVERRIDE = 24, 1
_WAITING_TABLES = 30
_DAMAGES = 2_000
_OLD_TABLES = 10_000
_BIG = {"options": {"cards": 100}}


def _obey_permissions() -> None:
    # Root writes wherever it likes, until it gives up this capability.
    if os.geteuid() == 0:
        ctypes.CDLL(None).prctl(_PR_CAPBSET_DROP, _CAP_DAC_OVERRIDE, 0, 0, 0)


def _refuses_to_start(folder: Path, words: str, **popen) -> None:
    flags = ["--port", 0, "--data-dir", folder]
    ended = parlour("serve", *flags, **popen)
    assert (ended.returncode, ended.stdout) == (1, "")
    assert words in ended.stderr, ended.stderr
    assert len(ended.stderr.splitlines()) == 1, ended.stderr


def _played(folder: Path) -> tuple[Table, dict]:
    """Store a table in play; return it, and its state for the first seat."""
    setup, tokens = setup_of("qwirkle"), ["a", "b"]
    host, guest = map(hash_token, tokens)
    table = open_table(new_code(), setup, [None] * 2, "A", host)
    changes = [journal.seating(table)]
    table = join(table, "B", guest)
    changes.append(journal.seating(table))
    for number in range(4):
        table = table.play(table.game.turn, good_move(table.game))
        changes.append(journal.last_move(table, str(number)))
    with claim(folder), contextlib.closing(Store(folder)) as store:
        store.append(changes)
    return Table(None, table.code, tokens), shown(table, host)


def _resumes(table: Table, state: dict, folder: Path, **popen) -> None:
    with Server(folder, **popen) as server:
        table.server = server
        assert table.look(0) == state
        table.play(1)
    # After a clean stop, one file holds everything.
    assert not (folder / f"{FILE_NAME}-wal").exists()


def _interrupted(server: Server, fault, words: str) -> None:
    """Play through a fault that lasts for as long as its context."""
    table = server.table(**_BIG)
    game, state = table.truth(), table.look()
    bots = server.table(
        guests=[], name=None, seats=["easy"], pause_ms=99, **_BIG
    )
    with fault:
        while True:
            move, version = good_move(game), state["version"]
            request = (game.turn, move, version, f"tap {version}")
            answer = table.move(*request)
            if not answer.is_success:
                break
            game, state = game.play(move), answer.json()
        assert answer.status_code == 503, answer.text
        assert words in answer.json()["error"], answer.text
        assert table.look()["version"] == state["version"]
        assert server.create().status_code == 503
        until(lambda: server.said(words))
        stopped_at = bots.look()["version"]
    answer = table.move(*request)
    assert answer.json()["version"] == state["version"] + 1
    until(lambda: bots.look()["version"] > stopped_at)
    server.kill()
    assert table.truth() == game.play(move)


def size_limit(folder: Path) -> None:
    """The store may not grow, as under a quota."""

    @contextlib.contextmanager
    def limited(pid: int) -> Iterator[None]:
        usual = resource.prlimit(pid, resource.RLIMIT_FSIZE)
        size = (folder / f"{FILE_NAME}-wal").stat().st_size + 30_000
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (size, usual[1]))
        yield
        resource.prlimit(pid, resource.RLIMIT_FSIZE, usual)

    with Server(folder, *UNLIMITED) as server:
        _interrupted(server, limited(server.process.pid), "may be full")


def full_disk(folder: Path) -> bool:
    """A small disk fills up; return False if none can be mounted."""
    mount = ["mount", "-t", "tmpfs", "-o", "size=2m", "tmpfs", folder]
    if subprocess.run(mount, capture_output=True).returncode:
        return False

    @contextlib.contextmanager
    def filled() -> Iterator[None]:
        (folder / "filler").write_bytes(bytes(shutil.disk_usage(folder).free))
        yield
        (folder / "filler").unlink()

    try:
        with Server(folder / "a", *UNLIMITED) as server:
            _interrupted(server, filled(), "the disk is full")
        table, state = _played(folder / "b")
        with filled():
            _refuses_to_start(folder / "b", "full")
            for data in ("a", "b"):
                copy = [folder / "copy", "--data-dir", folder / data]
                assert "full" in parlour("backup", *copy).stderr
        assert sorted(each.name for each in folder.iterdir()) == ["a", "b"]
        _resumes(table, state, folder / "b")
    finally:
        subprocess.run(["umount", "--lazy", folder], check=True)
    return True


def locked(folder: Path) -> None:
    """Another program holds the store, while many tables want to write."""

    @contextlib.contextmanager
    def held() -> Iterator[None]:
        with database(folder) as other, ThreadPoolExecutor(len(crowd)) as pool:
            other.execute("BEGIN IMMEDIATE")
            start = time.monotonic()
            answers = list(pool.map(lambda t: t.move(0, "flip 0", 2), crowd))
            assert {answer.status_code for answer in answers} == {503}
            # Each would otherwise wait out its own second, one after another.
            assert time.monotonic() - start < len(crowd) - 1
            yield

    with Server(folder, *UNLIMITED) as server:
        crowd = [server.table() for _ in range(_WAITING_TABLES)]
        _interrupted(server, held(), "locked by another program")
        assert server.said("locked") == 1


def moved(folder: Path) -> None:
    """The store is taken from under the server, and put back."""

    @contextlib.contextmanager
    def away() -> Iterator[None]:
        (folder / FILE_NAME).rename(folder / "elsewhere")
        yield
        (folder / "elsewhere").rename(folder / FILE_NAME)

    with Server(folder, *UNLIMITED) as server:
        _interrupted(server, away(), "moved or removed")


def read_only(folder: Path) -> None:
    """The folder, and then each file in it, cannot be written."""
    table, state = _played(folder)
    for path in (folder, *folder.iterdir()):
        mode = path.stat().st_mode
        path.chmod(mode & ~0o222)
        _refuses_to_start(
            folder, "Permission denied", preexec_fn=_obey_permissions
        )
        path.chmod(mode)
    _resumes(table, state, folder, preexec_fn=_obey_permissions)


def damaged(folder: Path) -> None:
    """The store is overwritten or cut short, and then restored."""
    table, state = _played(folder)
    store = folder / FILE_NAME
    whole = store.read_bytes()
    for ruin in (b"junk" + whole[4:], whole[: len(whole) // 2]):
        store.write_bytes(ruin)
        _refuses_to_start(folder, "damaged; restore it from a backup")
        assert store.read_bytes() == ruin
    store.write_bytes(whole)
    (folder / "server.lock").write_text("junk" * 200)
    _refuses_to_start(folder, "server.lock")
    (folder / "server.lock").unlink()
    _resumes(table, state, folder)


def one_table_damaged(folder: Path) -> None:
    """A table loses one of its rows; the others play on."""
    (hurt, state), (sound, _) = _played(folder), _played(folder)
    move_row = "UPDATE changes SET code=? WHERE code=? AND version=1"
    with Server(folder) as server, database(folder) as store:
        hurt.server = sound.server = server
        store.execute(move_row, ["elsewhere", hurt.code])
        for _ in range(2):
            assert "damaged" in hurt.call().json()["error"]
        sound.play(1)
        store.execute(move_row, [hurt.code, "elsewhere"])
        assert hurt.look(0) == state
    assert server.said("damaged") == 1


def scrambled(folder: Path, count: int = _DAMAGES) -> None:
    """Bytes of the store change at random: it reads, or says why not."""
    table, _ = _played(folder)
    whole, chance = (folder / FILE_NAME).read_bytes(), random.Random(1)
    used, refused = [at for at, byte in enumerate(whole) if byte], 0
    for _ in range(count):
        ruin = bytearray(whole)
        for at in chance.sample(used, chance.randint(1, 3)):
            ruin[at] = chance.randrange(256)
        (folder / FILE_NAME).write_bytes(ruin)
        try:
            with contextlib.closing(Store(folder)) as store:
                store.count(), store.awaiting_bots()
                if changes := store.changes(table.code):
                    read, _ = journal.rebuild(table.code, changes)
                    shown(read, read.host_hash), read.bot_to_move
        except StoreError:
            refused += 1
    assert 0 < refused < count


def killed_workers(folder: Path) -> None:
    """Every worker is killed again and again, busy or idle."""
    with Server(folder, *UNLIMITED, command=PARLOUR) as server:
        people = server.table()
        bots = server.table(guests=[], name=None, seats=["easy"] * 2, **_BIG)

        def kill_workers() -> int:
            for worker in server.workers():
                worker.kill()
            return server.said("process died")

        until(kill_workers)
        reached = bots.look()["version"]
        assert people.call("/guide", 0).json()["guide"] == {"cards_a_move": 1}
        kill_workers()
        assert people.call("/guide", 0).json()["guide"] == {"cards_a_move": 1}
        until(lambda: bots.look()["version"] > reached + 10)
        assert server.said("A bot failed") < 10


def second_server(folder: Path) -> None:
    """A second server is kept out until the first dies."""
    with Server(folder) as server:
        table = server.table()
        (folder / "alias").symlink_to(folder)
        _refuses_to_start(folder / "alias", "Another Parlour server")
        table.play(1)
        state = table.look(0)
        server.kill()
    _resumes(table, state, folder)


def stock(folder: Path, code: str, count: int) -> list[str]:
    """Store `count` copies of a table, all long unused; return their codes."""
    codes = [f"{number:08}" for number in range(count)]
    with database(folder) as store:
        store.execute("BEGIN")
        for each in codes:
            store.execute("INSERT INTO tables (code) VALUES (?)", [each])
            store.execute(
                "INSERT INTO changes SELECT ?, version, status, bot_to_move, "
                "data, 0 FROM changes WHERE code = ?",
                [each, code],
            )
        store.execute("COMMIT")
    return codes


@contextlib.contextmanager
def _writing(server: Server) -> Iterator[list[tuple[Table, int]]]:
    """Play without pause, and list each version that is acknowledged."""
    told, stop = [], threading.Event()

    def play() -> None:
        while not stop.is_set():
            table = server.table()
            for version in (2, 3):
                answer = table.move(0, f"flip {version}", version)
                assert answer.status_code == 200, answer.text
                told.append((table, version + 1))

    with ThreadPoolExecutor(1) as pool:
        playing = pool.submit(play)
        try:
            until(lambda: told or playing.done())
            yield told
        finally:
            stop.set()
            playing.result()


def _said_number(output: str, pattern: str) -> int:
    return int(re.search(pattern, output)[1].replace(",", ""))


def backup_and_prune(folder: Path, old: int = _OLD_TABLES) -> None:
    """Both commands run on a store that is being written."""
    live, copy = folder / "live", folder / "copy"
    copy.mkdir()
    with Server(live, *UNLIMITED, "--max-tables", "999999") as server:
        finished = server.table()
        finished.play()
        pruned = Table(
            server, stock(live, finished.code, old)[0], finished.tokens
        )
        assert pruned.look()["status"] == "over"
        with database(live) as store:
            store.execute("INSERT INTO reviews VALUES ('a', NULL, 0, '', '')")
        with _writing(server) as told:
            before = list(told)
            copied = parlour("backup", copy / FILE_NAME, "--data-dir", live)
            removed = parlour("prune", "--data-dir", live)
        assert _said_number(removed.stdout, r"Removed (\S+) finished") == old
        assert "Removed 1 uploaded game" in removed.stdout
        assert pruned.call("/rematch", 0, {}).status_code == 404
        assert pruned.call().status_code == 404
        assert finished.look()["status"] == "over"
        assert all(table.look()["version"] >= n for table, n in told)
        assert not server.said("The store"), server.log
    with contextlib.closing(Store(copy)) as store:
        assert _said_number(copied.stdout, r"Copied (\S+)") == store.count()
    with Server(copy, *UNLIMITED) as server:
        for table, version in [*before, (pruned, 2)]:
            table.server = server
            assert table.look(0)["version"] >= version
        before[0][0].play(1)


FAULTS: tuple[Callable[[Path], object], ...] = (
    size_limit,
    locked,
    moved,
    read_only,
    damaged,
    one_table_damaged,
    killed_workers,
)
