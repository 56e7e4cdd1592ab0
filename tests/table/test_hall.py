"""What a table costs in memory, while it idles or a client stops reading."""

import asyncio
import contextlib

from parlour.table import hall, room
from parlour.table.hall import Hall
from parlour.table.model import open_table
from parlour.table.room import Room, Watcher
from parlour.table.setup import read_setup
from parlour.table.store import Store, claim
from parlour.table.workers import Workers
from tests.table.harness import PATIENCE, good_move
from tests.table.test_secrecy import seated


def test_idle_tables_leave_memory_and_come_back_whole(tmp_path, monkeypatch):
    monkeypatch.setattr(hall, "IDLE_SECONDS", 0.01)
    setup = read_setup({"game": "qwirkle"})
    tables = [open_table(c, setup, [None] * 2, "A", "a") for c in "XYZ"]

    async def scenario(served):
        async with served.running(), asyncio.timeout(PATIENCE):
            for table in tables:
                await served.open(table)
            in_use = await served.find("X")
            while len(served) > 1:
                await asyncio.sleep(0.01)
            assert await served.find("X") is in_use
            assert (await served.find("Y")).table == tables[1]

    with claim(tmp_path), contextlib.closing(Store(tmp_path)) as store:
        asyncio.run(scenario(Hall(store, Workers(), 10)))


def test_a_client_that_stops_reading_is_owed_only_the_newest_versions():
    table, stalled = seated("pairs"), Watcher(None)
    watched = Room(table, {}, watchers={stalled})
    while not table.game.is_over:
        table = table.play(0, good_move(table.game))
        watched.publish(table)
    assert len(stalled.unsent) == room.BACKLOG < table.moves
    assert stalled.unsent[-1] is table
