"""The tables that are in memory: read on first use, and dropped when idle."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable, Iterable
from dataclasses import replace
from weakref import WeakValueDictionary

from parlour.services.jobs.lanes import Jobs
from parlour.services.jobs.queue import FairQueue
from parlour.services.journals.journal import LiveTable
from parlour.services.tables import journal
from parlour.services.tables.journal import Answered
from parlour.services.tables.table import Table
from parlour.storage import players
from parlour.storage.errors import StoreError, TableGone
from parlour.storage.store import Store
from parlour.storage.writer import Writer

IDLE_SECONDS = 30
# How often the store is asked whether another program has written to it.
CHECK_SECONDS = 1


class JournalCache:
    """Holds one copy of each table in use, and never a second."""

    def __init__(
        self, writer: Writer, jobs: Jobs, on_admit: Callable[[LiveTable], None]
    ) -> None:
        self._writer = writer
        self._jobs = jobs
        self._on_admit = on_admit
        # A table stays here while a request, socket or bot holds it, or while
        # one of the two sets does.
        self._live = WeakValueDictionary[str, LiveTable]()
        self._used_lately: set[LiveTable] = set()
        self._used_before: set[LiveTable] = set()
        # One lock for each table that is being read from the store.
        self._loading = WeakValueDictionary[str, asyncio.Lock]()
        self._reading = FairQueue(1)

    def __len__(self) -> int:
        """Return the number of tables in memory."""
        return len(self._live)

    async def find(self, code: str, address: str | None) -> LiveTable | None:
        """Return the table with this code, from the store if need be."""
        live = self._live.get(code)
        if live is None:
            async with self._loading.setdefault(code, asyncio.Lock()):
                live = self._live.get(code) or await self._load(code, address)
        if live is not None:
            self._used_lately.add(live)
        return live

    def admit(self, live: LiveTable) -> LiveTable:
        """Hold a table, unless a copy is held; return the one that is."""
        live = self._live.setdefault(live.table.code, live)
        self._used_lately.add(live)
        self._on_admit(live)
        return live

    @contextlib.asynccontextmanager
    async def locked(
        self, codes: Iterable[str]
    ) -> AsyncIterator[list[LiveTable]]:
        """Keep some tables from loading or changing; lend those in memory."""
        async with contextlib.AsyncExitStack() as locks:
            held = []
            for code in codes:
                loading = self._loading.setdefault(code, asyncio.Lock())
                await locks.enter_async_context(loading)
                if live := self._live.get(code):
                    await locks.enter_async_context(live.lock)
                    held.append(live)
            yield held

    def forget(self, code: str) -> None:
        """Drop a table that is no longer in the store."""
        if live := self._live.pop(code, None):
            live.close()

    async def reread(
        self, code: str, address: str | None, version: int | None = None
    ) -> tuple[Table, Answered]:
        """Return a table as the store has it, at some version or its latest."""
        if stored := await self._read(code, address, version):
            return stored
        self.forget(code)
        raise TableGone

    async def drop_void_watchers(self) -> None:
        """Stop sending to anyone whose player's token no longer works."""
        watchers = [w for live in self._live.values() for w in live.watchers]
        for watcher in watchers:
            held = watcher.player_hash
            if held and not await self._writer.call(players.holder, held):
                watcher.is_void = True
                watcher.has_news.set()

    async def sweep(self) -> None:
        """Let idle tables leave memory, for as long as the server runs."""
        while True:
            await asyncio.sleep(IDLE_SECONDS)
            self._used_before = self._used_lately
            self._used_lately = set()

    async def follow_store(self) -> None:
        """Act on what the operator prunes or voids, while the server runs."""
        seen = None
        while True:
            await asyncio.sleep(CHECK_SECONDS)
            with contextlib.suppress(StoreError):
                now = await self._writer.call(Store.data_version)
                if now != seen:
                    codes = list(self._live)
                    for code in await self._writer.call(Store.missing, codes):
                        self.forget(code)
                    await self.drop_void_watchers()
                    seen = now

    async def _load(self, code: str, address: str | None) -> LiveTable | None:
        stored = await self._read(code, address)
        if stored is None:
            return None
        opened_by = await self._writer.call(Store.opener_of, code)
        return self.admit(LiveTable(*stored, opened_by))

    async def _read(
        self, code: str, address: str | None, version: int | None = None
    ) -> tuple[Table, Answered] | None:
        async with self._reading.turn(address):
            changes = await self._writer.call(Store.changes, code)
            if not changes:
                return None
            with self._writer.reporting():
                table, answered = await self._jobs.replaying.run(
                    address, journal.rebuild, code, changes[:version]
                )
            hinted = await self._writer.call(Store.is_hinted, code)
            return replace(table, hinted=hinted), answered
