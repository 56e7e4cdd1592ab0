"""The journals that are in memory: read on first use, and dropped when idle."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable, Iterable
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from parlour.services.jobs.lanes import Jobs
from parlour.services.jobs.queue import FairQueue
from parlour.services.journals.journal import Journal
from parlour.storage import players
from parlour.storage.errors import StoreError, TableGone
from parlour.storage.store import Store
from parlour.storage.writer import Writer

AnyJournal = Journal[Any]
J = TypeVar("J", bound=AnyJournal)
IDLE_SECONDS = 30
# How often the store is asked whether another program has written to it.
CHECK_SECONDS = 1


class JournalCache:
    """Holds one copy of each journal in use, and never a second."""

    def __init__(
        self,
        writer: Writer,
        jobs: Jobs,
        on_admit: Callable[[AnyJournal], None],
    ) -> None:
        self._writer = writer
        self._jobs = jobs
        self._on_admit = on_admit
        # A journal stays here while a request, a socket or a bot refers to it,
        # or while one of the two sets does.
        self._held = WeakValueDictionary[str, AnyJournal]()
        self._used_lately: set[AnyJournal] = set()
        self._used_before: set[AnyJournal] = set()
        # One lock for each code that is being read from the store.
        self._loading = WeakValueDictionary[str, asyncio.Lock]()
        self._reading = FairQueue(1)

    def __len__(self) -> int:
        """Return the number of journals in memory."""
        return len(self._held)

    async def find(
        self, kind: type[J], code: str, address: str | None
    ) -> J | None:
        """Return the journal with this code, if it is of this kind."""
        journal = self._held.get(code)
        if journal is None:
            async with self._loading.setdefault(code, asyncio.Lock()):
                found = self._held.get(code)
                found = found or await self._read(kind, code, address)
                journal = found and self.admit(found)
        if not isinstance(journal, kind):
            return None
        self._used_lately.add(journal)
        return journal

    def admit(self, journal: AnyJournal) -> AnyJournal:
        """Hold a journal, unless a copy is held; return the one that is."""
        journal = self._held.setdefault(journal.latest.code, journal)
        self._used_lately.add(journal)
        self._on_admit(journal)
        return journal

    @contextlib.asynccontextmanager
    async def locked(
        self, codes: Iterable[str]
    ) -> AsyncIterator[list[AnyJournal]]:
        """Keep some journals from loading or changing; lend those in memory."""
        async with contextlib.AsyncExitStack() as locks:
            held = []
            for code in codes:
                loading = self._loading.setdefault(code, asyncio.Lock())
                await locks.enter_async_context(loading)
                if journal := self._held.get(code):
                    await locks.enter_async_context(journal.lock)
                    held.append(journal)
            yield held

    def forget(self, code: str) -> None:
        """Drop a journal that is no longer in the store."""
        if journal := self._held.pop(code, None):
            journal.close()

    async def reread(
        self, journal: J, address: str | None, version: int | None = None
    ) -> J:
        """Return a copy from the store, up to a version or to its end."""
        code = journal.latest.code
        if copy := await self._read(type(journal), code, address, version):
            return copy
        self.forget(code)
        raise TableGone

    async def drop_void_watchers(self) -> None:
        """Stop sending to anyone whose player's token no longer works."""
        watchers = [w for each in self._held.values() for w in each.watchers]
        for watcher in watchers:
            sent = watcher.caller.player_hash
            if sent and not await self._writer.call(players.holder, sent):
                watcher.is_void = True
                watcher.has_news.set()

    async def sweep(self) -> None:
        """Let idle journals leave memory, for as long as the server runs."""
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
                    codes = list(self._held)
                    for code in await self._writer.call(Store.missing, codes):
                        self.forget(code)
                    await self.drop_void_watchers()
                    seen = now

    async def _read(
        self,
        kind: type[J],
        code: str,
        address: str | None,
        version: int | None = None,
    ) -> J | None:
        async with self._reading.turn(address):
            stored = await self._writer.call(Store.journal, code, version)
            if stored is None or stored.kind != kind.kind:
                return None
            with self._writer.reporting():
                latest, answered = await self._jobs.replaying.run(
                    address, kind.replay, stored
                )
            return kind(
                latest,
                answered,
                stored.opener,
                stored.changed_at,
                stored.last_message,
            )
