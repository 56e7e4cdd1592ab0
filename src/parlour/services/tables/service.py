"""The one authority over all tables: it stores a change, then tells of it."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from dataclasses import replace
from typing import TypeVar

from parlour.core.schema import Setup
from parlour.core.words import Message
from parlour.services import tokens
from parlour.services.errors import Conflict
from parlour.services.jobs.lanes import Jobs
from parlour.services.jobs.moves import Thought
from parlour.services.journals.cache import JournalCache
from parlour.services.journals.journal import LiveTable
from parlour.services.limits import Limits, Quota
from parlour.services.tables import journal, seating
from parlour.services.tables.bots import TableBots
from parlour.services.tables.table import Table
from parlour.storage.errors import StoreError, TableGone
from parlour.storage.store import Change, Store, Write
from parlour.storage.writer import Writer

T = TypeVar("T")
# It is given a table before and after each change (before is None for a new
# table), and returns what it has to store in the same commit.
Listener = Callable[[Table | None, Table], Write | None]
RETRY_SECONDS = 1
_REMEDY = Message(
    "The server's owner can raise --max-tables, or run 'parlour prune': alone "
    "for finished games, with --waiting for empty rooms, or with --unfinished "
    "for abandoned games too."
)


class TableService:
    """Opens, finds and changes tables. It knows no transport and no game.

    An `address` names the client whose share some work or space comes from.
    """

    def __init__(
        self,
        writer: Writer,
        jobs: Jobs,
        allowed: Limits,
        listeners: Sequence[Listener],
    ) -> None:
        self._listeners = listeners
        self._writer = writer
        self._jobs = jobs
        self._quota = Quota(
            "too_many_tables",
            Message("There is no room for another table."),
            allowed.tables,
            allowed.share_percent,
            _REMEDY,
        )
        self.bots = TableBots(jobs)
        self.loaded = JournalCache(writer, jobs, self._wake_bot)
        self._opening = asyncio.Lock()

    def start(self) -> None:
        """Let bots carry on from the store, and keep memory in step with it."""
        self._jobs.tasks.start(self._resume())
        self._jobs.tasks.start(self.loaded.sweep())
        self._jobs.tasks.start(self.loaded.follow_store())

    async def open(self, table: Table, address: str) -> None:
        """Store a new table."""
        async with self._opening:
            mark = await self._writer.call(Store.mark, address)
            await self._writer.append(await self._first_change(table, address))
            self.loaded.admit(LiveTable(table, {}, mark))
        self.bots.warm_up(table)

    async def store_new(self, change: Change, address: str) -> None:
        """Store the first change of something else that counts as a table."""
        async with self._opening:
            await self._check_room(address)
            await self._writer.append(change._replace(address=address))

    async def reseat(
        self, live: LiveTable, how: Callable[[Table], Table]
    ) -> Table:
        """Make any change that leaves the moves as they are."""
        async with self.holding(live) as table:
            after = how(table)
            if after is not table:
                await self._commit(live, after, journal.seating(after))
            return after

    async def move(
        self,
        live: LiveTable,
        token_hash: str | None,
        move: str,
        version: int,
        request_id: str,
        address: str,
    ) -> Table:
        """Play a person's move once, and return the table that it led to."""
        async with self.holding(live) as table:
            table.check_token(token_hash)
            seat = table.seat_of(token_hash)
            led_to = live.answered.get((seat, request_id))
            if led_to is None:
                if version != table.version:
                    raise _stale()
                after = table.play(table.seat_played_by(token_hash), move)
                change = journal.last_move(after, request_id)
                await self._commit(live, after, change)
                live.answered[seat, request_id] = after.version
                return after
        if led_to == table.version:
            return table
        earlier, _ = await self.loaded.reread(table.code, address, led_to)
        return earlier

    async def take_back(
        self,
        live: LiveTable,
        token_hash: str | None,
        take_backs: int,
        address: str,
    ) -> Table:
        """Take back a move, if there have been just `take_backs` so far."""
        async with self.holding(live) as table:
            table.check_token(token_hash)
            if take_backs != table.take_backs:
                raise _stale()
            seat = table.seat_played_by(token_hash)
            after = await self._jobs.thread.run(address, table.take_back, seat)
            await self._commit(live, after, journal.take_back(after))
            return after

    async def hint(
        self, live: LiveTable, seat: int | None, address: str
    ) -> tuple[int, Thought]:
        """Return a version and its hint, once the table is marked as hinted."""
        answer = await self.bots.hint(live, seat, address)
        async with self.holding(live) as table:
            if not table.hinted and table.status == "playing":
                await self._writer.call(Store.mark_hinted, table.code)
                # A new version would make the hinted move stale.
                live.table = replace(table, hinted=True)
        return answer

    async def rematch(
        self,
        live: LiveTable,
        token_hash: str,
        redraw: Callable[[Table, str], Awaitable[Setup]],
        address: str,
    ) -> str:
        """Return the code of a table's one rematch, opening it if need be."""
        async with self._opening, self.holding(live) as table:
            if table.rematch:
                return table.rematch
            table.check_over()
            code, setup = tokens.new_code(), await redraw(table, token_hash)
            after, fresh = seating.again(table, code, setup, token_hash)
            first = await self._first_change(fresh, address)
            mark = await self._writer.call(Store.mark, address)
            await self._commit(live, after, journal.seating(after), first)
            self.loaded.admit(LiveTable(fresh, {}, mark))
            return code

    @contextlib.asynccontextmanager
    async def holding(self, live: LiveTable) -> AsyncIterator[Table]:
        """Lend a table's latest version, and let nothing else change it."""
        async with live.lock:
            await self._settle_doubt(live)
            yield live.table

    @contextlib.asynccontextmanager
    async def rewriting(
        self, tables_of: Callable[[Store, T], set[str]], owner: T
    ) -> AsyncIterator[tuple[set[str], list[Table]]]:
        """Hold a player's or a deck's tables still while their rows change.

        It lends their codes, and the tables that are in memory. Those stay
        held until every erasure is done, and are then read again.
        """
        async with contextlib.AsyncExitStack() as locks:
            async with self._opening:
                codes = await self._writer.call(tables_of, owner)
                held = await locks.enter_async_context(
                    self.loaded.locked(codes)
                )
                await self._settle_doubts(held)
                try:
                    yield codes, [t.table for t in held if not t.in_doubt]
                finally:
                    for live in held:
                        live.in_doubt = True
            # This can take seconds, so new tables do not wait for it.
            await self._writer.tidy()
            await self._settle_doubts(held)

    def completed(
        self, change: Change, before: Table | None, after: Table
    ) -> Change:
        """Return a change with what each listener stores beside it."""
        writes = (listener(before, after) for listener in self._listeners)
        return change._replace(writes=tuple(filter(None, writes)))

    async def _check_room(self, address: str) -> None:
        self._quota.check(*await self._writer.call(Store.table_usage, address))

    async def _first_change(self, table: Table, address: str) -> Change:
        await self._check_room(address)
        first = self.completed(journal.seating(table), None, table)
        return first._replace(address=address)

    async def _settle_doubts(self, held: list[LiveTable]) -> None:
        for live in held:
            with contextlib.suppress(StoreError, TableGone):
                await self._settle_doubt(live)

    async def _settle_doubt(self, live: LiveTable) -> None:
        if live.in_doubt:
            code = live.table.code
            table, live.answered = await self.loaded.reread(code, live.address)
            live.in_doubt = False
            if table.version != live.table.version:
                self._publish(live, table)

    async def _commit(
        self, live: LiveTable, table: Table, change: Change, *others: Change
    ) -> None:
        change = self.completed(change, live.table, table)
        live.in_doubt = True
        try:
            await self._writer.append(change, *others)
        except TableGone:
            self.loaded.forget(table.code)
            raise
        live.in_doubt = False
        self._publish(live, table)
        if any(write.may_erase for write in change.writes):
            live.in_doubt = True
            await self._settle_doubts([live])

    def _publish(self, live: LiveTable, table: Table) -> None:
        live.publish(table)
        self._wake_bot(live)

    def _wake_bot(self, live: LiveTable) -> None:
        if live.table.bot_to_move and live.bot is None:
            live.bot = self._jobs.tasks.start(self._play_bots(live))

    async def _play_bots(self, live: LiveTable) -> None:
        try:
            with contextlib.suppress(TableGone):
                while level := live.table.bot_to_move:
                    await self._play_bot(live, level)
        finally:
            live.bot = None

    async def _play_bot(self, live: LiveTable, level: str) -> None:
        before = live.table
        thought, _ = await asyncio.gather(
            self.bots.move(live, before, level),
            asyncio.sleep(_pause_seconds(before)),
        )
        try:
            async with self.holding(live) as table:
                # A person may have the seat again, or have taken a move back.
                if table.bot_to_move and table.game is before.game:
                    after = table.play(table.started().turn, *thought)
                    change = journal.last_move(after, None)
                    await self._commit(live, after, change)
        except StoreError:
            await asyncio.sleep(RETRY_SECONDS)

    async def _resume(self) -> None:
        # Any table that is missed here resumes when someone looks at it.
        with contextlib.suppress(StoreError):
            for code in await self._writer.call(Store.awaiting_bots):
                with contextlib.suppress(StoreError):
                    await self.loaded.find(code, None)


def _stale() -> Conflict:
    return Conflict("stale", "The table has moved on since.")


def _pause_seconds(table: Table) -> float:
    """Return how long a bot waits: half as long after a move of its own."""
    game = table.started()
    seconds = table.setup.pause_ms / 1000
    if seconds and table.moves and game.history[-1].seat == game.turn:
        return seconds / 2
    return seconds
