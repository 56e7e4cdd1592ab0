"""The one authority over all journals: it stores a change, then tells of it."""

import asyncio
import contextlib
from collections.abc import (
    AsyncIterator,
    Awaitable,
    Callable,
    Mapping,
    Sequence,
)
from typing import Any, NamedTuple, TypeVar

from parlour.core.words import Message
from parlour.services import tokens
from parlour.services.errors import Conflict
from parlour.services.jobs.lanes import Jobs
from parlour.services.journals.cache import AnyJournal, JournalCache
from parlour.services.journals.journal import Caller, Journal, S
from parlour.services.limits import Limits, Quota
from parlour.storage import players
from parlour.storage.errors import StoreError, TableGone
from parlour.storage.store import Change, Store, Write
from parlour.storage.writer import Writer

T = TypeVar("T")
# How long to wait before trying the store again after a fault.
RETRY_SECONDS = 1
# A listener is given the versions before and after each change (before is None
# for a new journal), and returns what it has to store in the same commit.
Listener = Callable[[S | None, S], Write | None]
_REMEDY = Message(
    "The server's owner can raise --max-tables, or run 'parlour prune': alone "
    "for finished games, with --waiting for empty rooms, or with --unfinished "
    "for abandoned games too."
)


class Attempt(NamedTuple):
    """One sending of a change that must count once, however often it comes."""

    caller: Caller
    request_id: str
    # The journal's revision when the caller chose the change.
    seen: int


class JournalService:
    """Opens, finds and changes journals. It knows no kind and no transport.

    An `address` names the client whose share some work or space comes from.
    """

    def __init__(
        self,
        writer: Writer,
        jobs: Jobs,
        allowed: Limits,
        listeners: Mapping[type[AnyJournal], Sequence[Listener[Any]]],
    ) -> None:
        self._writer = writer
        self._tasks = jobs.tasks
        self._listeners = listeners
        self._quota = Quota(
            "too_many_tables",
            Message("There is no room for another table."),
            allowed.tables,
            allowed.share_percent,
            _REMEDY,
        )
        self.cache = JournalCache(writer, jobs, self._notify)
        # Each is called when a journal is loaded, or has a new stored version.
        self.observers: list[Callable[[AnyJournal], None]] = []
        # Held while a journal is made. Take it before any journal's own lock.
        self.opening = asyncio.Lock()
        # Held throughout an erasure, and taken before `opening`. So the next
        # erasure waits here, where it keeps no new journal waiting.
        self._erasing = asyncio.Lock()

    async def identify(self, journal: AnyJournal, token: str | None) -> Caller:
        """Return who sent a token. The journal has yet to judge them."""
        if token is None:
            return Caller()
        sent = tokens.hash_token(token)
        if journal.latest.knows(sent):
            return Caller(sent)
        holder = await self._writer.call(players.holder, sent)
        if holder is None:
            return Caller(None, sent)
        if holder.seat_hash:
            return Caller(holder.seat_hash, sent)
        held = journal.latest.token_hash_of(holder.player)
        return Caller(held, sent, holder.player)

    async def open(
        self,
        kind: type[Journal[S]],
        first: S,
        change: Change,
        address: str,
        needs_share: bool = True,
    ) -> None:
        """Store a new journal, given its first version and change."""
        making = self.making(kind, first, change, address, needs_share)
        async with self.opening, making as ready:
            await self._writer.append(ready)

    @contextlib.asynccontextmanager
    async def making(
        self,
        kind: type[Journal[S]],
        first: S,
        change: Change,
        address: str,
        needs_share: bool = True,
    ) -> AsyncIterator[Change]:
        """Check the quota, and yield the change that stores a new journal.

        The caller must hold the lock `opening`, and store the change inside
        the `with` block. The journal is then put in memory.
        """
        if needs_share:
            usage = await self._writer.call(Store.table_usage, address)
            self._quota.check(*usage)
        mark = await self._writer.call(Store.mark, address)
        change = self.with_writes(kind, None, first, change)
        yield change._replace(address=address, kind=kind.kind)
        self.cache.admit(kind(first, {}, mark))

    @contextlib.asynccontextmanager
    async def holding(self, journal: Journal[S]) -> AsyncIterator[S]:
        """Lock a journal against other changes; yield its latest version."""
        async with journal.lock:
            await self._settle_doubt(journal)
            yield journal.latest

    async def write_once(
        self,
        journal: Journal[S],
        attempt: Attempt,
        rule: Callable[[S], Awaitable[tuple[S, Change]]],
    ) -> tuple[S, int]:
        """Apply `rule` to the latest version, and store the change it returns.

        A repeat of a request that was already stored changes nothing. This
        returns the latest version, and the number of the version that the
        request made, which for a repeat may be an older one.
        """
        async with self.holding(journal) as before:
            request = journal.check_writer(attempt.caller), attempt.request_id
            if led_to := journal.answered.get(request):
                return before, led_to
            if attempt.seen != journal.revision:
                raise Conflict("stale", journal.stale)
            after, change = await rule(before)
            await self.commit(journal, after, change)
            journal.answered[request] = after.version
            return after, after.version

    async def commit(
        self, journal: Journal[S], after: S, change: Change, *others: Change
    ) -> None:
        """Store the next version of a journal that is held, then publish it."""
        change = self.with_writes(type(journal), journal.latest, after, change)
        # If the write fails, only the store knows whether it took effect.
        journal.in_doubt = True
        try:
            await self._writer.append(change, *others)
        except TableGone:
            self.cache.forget(after.code)
            raise
        journal.in_doubt = False
        self._publish(journal, after)
        if any(write.may_erase for write in change.writes):
            journal.in_doubt = True
            await self._settle_doubts([journal])

    def with_writes(
        self, kind: type[Journal[S]], before: S | None, after: S, change: Change
    ) -> Change:
        """Return a change with what each listener stores beside it."""
        writes = (listener(before, after) for listener in self._listeners[kind])
        return change._replace(writes=(*change.writes, *filter(None, writes)))

    @contextlib.asynccontextmanager
    async def rewriting(
        self, codes_of: Callable[[Store, T], set[str]], owner: T
    ) -> AsyncIterator[tuple[set[str], list[AnyJournal]]]:
        """Hold a player's or a deck's journals still while their rows change.

        It yields their codes, and the journals that are in memory. Those stay
        locked until every erasure is done, and are then read again.
        """
        async with self._erasing, contextlib.AsyncExitStack() as locks:
            async with self.opening:
                codes = await self._writer.call(codes_of, owner)
                held = await locks.enter_async_context(self.cache.locked(codes))
                await self._settle_doubts(held)
                try:
                    yield codes, [each for each in held if not each.in_doubt]
                finally:
                    for journal in held:
                        journal.in_doubt = True
            # This can take seconds, so new journals do not wait for it.
            if not await self._writer.tidy():
                self._tasks.start(self._reread_once_erased(codes))
            await self._settle_doubts(held)

    async def _reread_once_erased(self, codes: set[str]) -> None:
        while not await self._writer.tidy():
            await asyncio.sleep(RETRY_SECONDS)
        async with self._erasing, self.cache.locked(codes) as held:
            for journal in held:
                journal.in_doubt = True
            await self._settle_doubts(held)

    async def _settle_doubts(self, held: list[AnyJournal]) -> None:
        for journal in held:
            with contextlib.suppress(StoreError, TableGone):
                await self._settle_doubt(journal)

    async def _settle_doubt(self, journal: Journal[S]) -> None:
        if journal.in_doubt:
            stored = await self.cache.reread(journal, journal.opener_mark)
            journal.answered, journal.in_doubt = stored.answered, False
            if stored.latest.version != journal.latest.version:
                self._publish(journal, stored.latest)

    def _publish(self, journal: Journal[S], snapshot: S) -> None:
        journal.publish(snapshot)
        self._notify(journal)

    def _notify(self, journal: AnyJournal) -> None:
        for observer in self.observers:
            observer(journal)
