"""What tables and score sheets get alike from being journals."""

import asyncio
import sqlite3

import pytest

from parlour.qwirkle.sheets.sheet import ScoreSheet
from parlour.services.errors import Conflict
from parlour.services.journals import cache
from parlour.services.journals.journal import Caller
from parlour.services.journals.service import Attempt
from parlour.services.qwirkle.sheets.journal import SheetJournal
from parlour.services.tables.journal import TableJournal
from parlour.services.tables.seating import open_table
from parlour.storage import history
from parlour.storage.errors import StoreError
from parlour.storage.store import Store
from tests.support.server import PATIENCE, database
from tests.support.tables import ADDRESS, services_in, setup_of

CALLER = Caller("a")


class AtTable:
    kind = TableJournal

    def __init__(self, services):
        self.services = services

    async def open(self, player):
        table = open_table("CODE", setup_of("pairs"), [None], "A", "a", player)
        await self.services.tables.open(table, ADDRESS)
        return table.code

    async def write(self, journal, attempt):
        await self.services.tables.move(journal, attempt, "flip 0", ADDRESS)


class AtSheet(AtTable):
    kind = SheetJournal

    async def open(self, player):
        sheet, keeper = ScoreSheet(["A", "B"]), CALLER._replace(player=player)
        sheets = self.services.sheets
        return await sheets.open(sheet, "points", keeper, None, ADDRESS)

    async def write(self, journal, attempt):
        def edit(pad):
            return pad.edit(pad.sheet.play("score 1"), attempt.request_id)

        await self.services.sheets.write(journal, attempt, edit, ADDRESS)


@pytest.fixture(params=[AtTable, AtSheet])
def run(request, tmp_path):
    """Run a scenario that can find one journal, and count its changes."""

    def stored():
        with database(tmp_path) as db:
            return db.execute("SELECT count(*) FROM changes").fetchone()[0]

    async def begin(scenario, services):
        at = request.param(services)
        async with services.running(), asyncio.timeout(PATIENCE):
            token = await services.players.add("A", ADDRESS)
            code = await at.open((await services.players.find(token)).id)

            def find(kind=at.kind):
                return services.journals.cache.find(kind, code, ADDRESS)

            await scenario(at, find, stored)

    with services_in(tmp_path) as (services, _):
        yield lambda scenario: asyncio.run(begin(scenario, services))


def test_a_write_that_failed_but_was_stored_counts_once(run, monkeypatch):
    append = Store.append

    def append_and_fail(store, changes):
        append(store, changes)
        raise StoreError("The disk did not answer.")

    async def scenario(at, find, stored):
        journal = await find()
        attempt = Attempt(CALLER, "r", journal.revision)
        with monkeypatch.context() as patch:
            patch.setattr(Store, "append", append_and_fail)
            with pytest.raises(StoreError):
                await at.write(journal, attempt)
        assert journal.latest.version == 1
        await at.write(journal, attempt)
        assert journal.latest.version == stored() == 2

    run(scenario)


def test_a_change_is_not_stored_if_its_listener_fails(run, monkeypatch):
    def fail(*_):
        raise sqlite3.OperationalError("database or disk is full")

    async def scenario(at, find, stored):
        journal = await find()
        monkeypatch.setattr(history, "write", fail)
        with pytest.raises(StoreError):
            await at.write(journal, Attempt(CALLER, "r", journal.revision))
        assert journal.latest.version == stored() == 1

    run(scenario)


def test_an_idle_journal_comes_back_as_its_own_kind_with_its_requests(
    run, monkeypatch
):
    monkeypatch.setattr(cache, "IDLE_SECONDS", 0.01)

    async def scenario(at, find, stored):
        attempt = Attempt(CALLER, "r", (await find()).revision)
        await at.write(await find(), attempt)
        while len(at.services.journals.cache):
            await asyncio.sleep(0.01)
        (other,) = {TableJournal, SheetJournal} - {at.kind}
        assert await find(other) is None
        await at.write(await find(), attempt)
        assert stored() == 2
        with pytest.raises(Conflict):
            await at.write(await find(), attempt._replace(request_id="s"))

    run(scenario)
