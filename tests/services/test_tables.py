"""What a table costs in memory, while it idles or a client stops reading."""

import asyncio
import contextlib

from parlour.services.jobs.workers import Workers
from parlour.services.tables import live as room
from parlour.services.tables import service
from parlour.services.tables.live import LiveTable, Watcher
from parlour.services.tables.service import TableService
from parlour.services.tables.setup import read_setup
from parlour.services.tables.table import open_table
from parlour.storage.store import Store, claim
from tests.support.server import PATIENCE, good_move, seated


def test_idle_tables_leave_memory_and_come_back_whole(tmp_path, monkeypatch):
    monkeypatch.setattr(service, "IDLE_SECONDS", 0.01)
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
        asyncio.run(scenario(TableService(store, Workers(), 10)))


def test_a_client_that_stops_reading_is_owed_only_the_newest_versions():
    table, stalled = seated("pairs"), Watcher(None)
    watched = LiveTable(table, {}, watchers={stalled})
    while not table.game.is_over:
        table = table.play(0, good_move(table.game))
        watched.publish(table)
    assert len(stalled.unsent) == room.BACKLOG < table.moves
    assert stalled.unsent[-1] is table
