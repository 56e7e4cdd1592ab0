"""The bytes of deleted rows leave the store's files."""

import asyncio
import contextlib
import random
import time
from types import SimpleNamespace

from parlour.storage import players, tidying
from parlour.storage.store import Store
from tests.support.server import database, on_disk
from tests.support.tables import ADDRESS, services_in

NAMES = [f"<name {number}>" for number in range(1_000)]


def delete_most(store):
    """Delete players whose rows have moved between pages, by growing."""
    rng = random.Random(2)
    names = rng.sample(NAMES, len(NAMES))
    add = "INSERT INTO players VALUES (NULL, ?, ?, '', 0)"
    grow = "UPDATE players SET name = name || ? WHERE token_hash = ?"
    with store.writing() as db:
        db.executemany(add, [(n, "x" * rng.randrange(400)) for n in NAMES])
        db.executemany(grow, [("y" * rng.randrange(200), n) for n in names])
    with store.writing() as db:
        query = "DELETE FROM players WHERE token_hash = ?"
        db.executemany(query, [(name,) for name in names[300:]])
    return names[300:]


def test_no_copy_of_a_row_stays_in_a_page_s_free_space(tmp_path):
    with services_in(tmp_path) as (_, store):
        deleted = delete_most(store)
        store.tidy()
        assert not on_disk(tmp_path, *deleted)
        assert players.usage(store, ADDRESS).total == 300


def test_what_a_reader_held_up_is_cleared_after_a_restart(tmp_path):
    with services_in(tmp_path) as (_, store), database(tmp_path) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM players").fetchall()
        deleted = delete_most(store)
        store.tidy()
        reader.execute("COMMIT")
        assert on_disk(tmp_path, *deleted)
        with contextlib.closing(Store(tmp_path)) as restarted:
            restarted.tidy()
        assert not on_disk(tmp_path, *deleted)


def test_a_large_store_is_rebuilt_in_a_pause_in_play(tmp_path, monkeypatch):
    monkeypatch.setattr(tidying, "SMALL_BYTES", 0)
    with services_in(tmp_path) as (_, store):
        deleted = delete_most(store)
        store.tidy()
        assert store.number("PRAGMA freelist_count")
        monkeypatch.setattr(tidying, "QUIET_SECONDS", 0)
        store.tidy()
        assert not on_disk(tmp_path, *deleted)


def test_a_large_store_with_no_pause_is_rebuilt_a_day_after_the_deletion(
    tmp_path, monkeypatch
):
    def tidy_after(hours):
        now = time.monotonic() + hours * 60 * 60
        clock = SimpleNamespace(monotonic=lambda: now)
        monkeypatch.setattr(tidying, "time", clock)
        store.written_at = now
        store.tidy()

    monkeypatch.setattr(tidying, "SMALL_BYTES", 0)
    with services_in(tmp_path) as (_, store):
        tidy_after(hours=100)
        deleted = delete_most(store)
        tidy_after(hours=123)
        assert on_disk(tmp_path, *deleted)
        tidy_after(hours=125)
        assert not on_disk(tmp_path, *deleted)


def test_a_large_store_with_no_pause_is_rebuilt_at_the_stop(
    tmp_path, monkeypatch
):
    async def serve(services):
        async with services.running():
            deleted = await services.writer.call(delete_most)
            await services.writer.tidy()
            assert on_disk(tmp_path, *deleted)
        return deleted

    monkeypatch.setattr(tidying, "SMALL_BYTES", 0)
    with services_in(tmp_path) as (services, _):
        assert not on_disk(tmp_path, *asyncio.run(serve(services)))
