"""What a table costs in memory, while it idles or a client stops reading."""

import asyncio

from parlour.services.journals import cache, journal
from parlour.services.journals.journal import Caller, Watcher
from parlour.services.tables.journal import TableJournal
from parlour.services.tables.seating import open_table
from tests.support.server import PATIENCE, good_move
from tests.support.tables import ADDRESS, seated, services_in, setup_of


def test_idle_tables_leave_memory_and_come_back_whole(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "IDLE_SECONDS", 0.01)
    setup = setup_of("qwirkle")
    tables = [open_table(c, setup, [None] * 2, "A", "a") for c in "XYZ"]

    async def scenario(services):
        served = services.tables
        async with services.running(), asyncio.timeout(PATIENCE):
            for table in tables:
                await services.tables.open(table, ADDRESS)
            in_use = await served.find("X", ADDRESS)
            while len(services.journals.cache) > 1:
                await asyncio.sleep(0.01)
            assert await served.find("X", ADDRESS) is in_use
            assert (await served.find("Y", ADDRESS)).latest == tables[1]

    with services_in(tmp_path) as (services, _):
        asyncio.run(scenario(services))


def test_a_client_that_stops_reading_is_owed_only_the_newest_versions():
    table, stalled = seated("pairs"), Watcher(Caller(), ADDRESS)
    watched = TableJournal(table, {}, watchers={stalled})
    while not table.game.is_over:
        table = table.play(0, good_move(table.game))
        watched.publish(table)
    assert len(stalled.unsent) == journal.BACKLOG < table.moves
    assert stalled.unsent[-1] is table
