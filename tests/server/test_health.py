"""`/healthz` follows the store's faults, and itself stores nothing."""

import contextlib
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from parlour.storage.database import FILE_NAME
from tests.support.server import UNLIMITED, Server, database, spoil, until

LOG_NAME = f"{FILE_NAME}-wal"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("health"), *UNLIMITED) as running:
        running.table()
        yield running


def fault(server):
    """Return the sentence that /healthz refuses with, or None."""
    answer = server.http.get("/healthz")
    if answer.status_code == 200:
        assert answer.json() == {"status": "ok"}
        return None
    assert (answer.status_code, answer.json()["code"]) == (503, "store")
    assert str(server.folder) not in answer.text
    return answer.json()["error"]


@contextlib.contextmanager
def locked(server):
    with database(server.folder) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@contextlib.contextmanager
def moved(server, name=FILE_NAME):
    (server.folder / name).rename(server.folder / "elsewhere")
    yield
    (server.folder / "elsewhere").rename(server.folder / name)


def log_moved(server):
    return moved(server, LOG_NAME)


@contextlib.contextmanager
def full(server):
    if sys.platform != "linux":
        pytest.skip("Only Linux can limit another process's files.")
    process = psutil.Process(server.process.pid)
    usual = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (1_000, usual[1]))
    yield
    process.rlimit(psutil.RLIMIT_FSIZE, usual)


@contextlib.contextmanager
def damaged(server, table):
    store = server.folder / FILE_NAME
    with database(server.folder) as other:
        until(lambda: empty_log(other))
    whole = store.read_bytes()
    spoil(server.folder, table)
    yield
    store.write_bytes(whole)


def empty_log(db):
    is_busy, _, _ = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    return not is_busy


@contextlib.contextmanager
def table_lost(server):
    with database(server.folder) as other:
        other.execute("ALTER TABLE hinted_tables RENAME TO lost")
        yield
        other.execute("ALTER TABLE lost RENAME TO hinted_tables")


@pytest.mark.parametrize(
    ("cause", "words"),
    [
        (locked, "locked by another program"),
        (moved, "store was moved"),
        (log_moved, "log was moved"),
        (full, "may be full"),
        (table_lost, "damaged"),
    ],
)
def test_a_fault_shows_at_once_and_ends_with_no_move(server, cause, words):
    assert fault(server) is None
    with cause(server):
        assert words in fault(server)
        until(lambda: server.said(words))
    assert fault(server) is None
    assert server.create().is_success


def test_damage_that_no_move_has_met_shows_until_it_is_mended(server):
    # The server reads its orders every second, and its assignments only when
    # someone asks for one.
    for table in ("assignments", "orders"):
        with damaged(server, table):
            assert "damaged" in until(lambda: fault(server))
        until(lambda: fault(server) is None)
    assert server.create().is_success


def test_asking_writes_nothing_to_a_sound_store(server):
    def files():
        paths = (server.folder / name for name in (FILE_NAME, LOG_NAME))
        return [path.read_bytes() for path in paths]

    before = files()
    with ThreadPoolExecutor(4) as pool:
        assert not any(pool.map(fault, [server] * 40))
    assert files() == before


def test_a_trial_after_a_failed_move_changes_no_row(server):
    with database(server.folder) as other:
        before = list(other.iterdump())
        with full(server):
            assert server.create().status_code == 503
        assert fault(server) is None
        assert list(other.iterdump()) == before
