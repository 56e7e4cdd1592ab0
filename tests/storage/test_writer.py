"""Writes that wait together share a commit, but not each other's faults."""

import asyncio
import contextlib
import threading

import pytest

from parlour.services.jobs.system import SystemHost
from parlour.storage.errors import TableGone
from parlour.storage.folder import claim
from parlour.storage.store import Change, Store
from parlour.storage.writer import Writer


def change(code, version=1):
    return Change(code, version, "playing", False, "{}")


@pytest.fixture
def store(tmp_path):
    with claim(tmp_path), contextlib.closing(Store(tmp_path)) as opened:
        yield opened


def together(store, *writes, cancel=None):
    """Queue each write while the disk is busy; return how each one ended."""

    async def scenario():
        disk, gate = Writer(store, SystemHost().thread()), threading.Event()
        busy = asyncio.create_task(disk.call(lambda _: gate.wait()))
        tasks = [asyncio.create_task(disk.append(*each)) for each in writes]
        await asyncio.sleep(0)
        if cancel is not None:
            tasks[cancel].cancel()
        gate.set()
        await busy
        ends = await asyncio.gather(*tasks, return_exceptions=True)
        disk.stop()
        return ends

    return asyncio.run(scenario())


def test_waiting_writes_share_one_commit(store):
    said = []
    store._db.set_trace_callback(said.append)
    assert together(store, *([change(code)] for code in "ABC")) == [None] * 3
    assert (said.count("COMMIT"), store.count()) == (1, 3)


def test_a_write_fails_whole_and_alone(store):
    doomed = [change("B"), change("PRUNED", 2)]
    first, fault, last = together(store, [change("A")], doomed, [change("C")])
    assert (first, type(fault), last) == (None, TableGone, None)
    assert [len(store.changes(code)) for code in "ABC"] == [1, 0, 1]


def test_a_caller_who_leaves_holds_up_no_other(store):
    assert together(store, [change("A")], [change("B")], cancel=0)[1] is None
