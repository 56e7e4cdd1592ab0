"""What a table costs in memory, and how it comes back from the store."""

import asyncio
from dataclasses import replace

import pytest

from parlour.services.journals import cache, journal
from parlour.services.journals.journal import Caller, Watcher
from parlour.services.tables.journal import TableJournal, rebuild, seating
from parlour.services.tables.seating import hand_to_bot, join, open_table
from parlour.storage.errors import StoreError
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


def with_every_field():
    table = open_table("CODE", setup_of("pairs"), [None] * 3, "A", "a", 1)
    table = join(join(table, "B", "b", 2), "C", "c", 3)
    table = hand_to_bot(table, 1, "easy").resign("c")
    return replace(
        table, rematch="NEXT", previous="LAST", first=2, counts_unplayed=True
    )


def test_a_seating_holds_all_of_a_table_but_its_moves():
    table = with_every_field()
    rebuilt, _ = rebuild("CODE", [seating(table).data])
    assert replace(rebuilt, game=table.game, version=table.version) == table


@pytest.mark.parametrize(
    ("sound", "damaged"),
    [
        ('"resigned":[2]', '"resigned":["2"]'),
        ('"what":"bot"', '"what":"bat"'),
        ('"after":0', '"later":0'),
        ('"host_key"', '"host_hey"'),
    ],
)
def test_a_damaged_seating_is_reported(sound, damaged):
    data = seating(with_every_field()).data
    with pytest.raises(StoreError, match="Table CODE is damaged"):
        rebuild("CODE", [data.replace(sound, damaged)])


def test_a_client_that_stops_reading_is_owed_only_the_newest_versions():
    table, stalled = seated("pairs"), Watcher(Caller(), ADDRESS)
    watched = TableJournal(table, {}, watchers={stalled})
    while not table.game.is_over:
        table = table.play(0, good_move(table.game))
        watched.publish(table)
    assert len(stalled.unsent) == journal.BACKLOG < table.moves
    assert stalled.unsent[-1] is table
