"""The one authority over all tables: it stores a change, then tells of it."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable
from weakref import WeakValueDictionary

from parlour.services import tokens
from parlour.services.errors import Conflict
from parlour.services.jobs.pools import Pools
from parlour.services.jobs.queue import FairQueue
from parlour.services.limits import Limits, Quota
from parlour.services.tables import journal
from parlour.services.tables.bots import TableBots
from parlour.services.tables.journal import Answered
from parlour.services.tables.live import LiveTable
from parlour.services.tables.table import Table
from parlour.storage.errors import StoreError, TableGone
from parlour.storage.store import Change, Store
from parlour.storage.writer import Writer

IDLE_SECONDS = 30
RETRY_SECONDS = 1
# How often the store is asked whether another program has pruned it.
PRUNE_CHECK_SECONDS = 1
_REMEDY = (
    "The server's owner can raise --max-tables, or run 'parlour prune': alone "
    "for finished games, with --waiting for empty rooms, or with --unfinished "
    "for abandoned games too."
)


class TableService:
    """Opens, finds and changes tables. It knows no transport and no game.

    An `address` names the client whose share some work or space comes from.
    """

    def __init__(self, writer: Writer, pools: Pools, allowed: Limits) -> None:
        self._writer = writer
        self._pools = pools
        self._quota = Quota(
            "too_many_tables",
            "tables",
            allowed.tables,
            allowed.share_percent,
            _REMEDY,
        )
        self.bots = TableBots(pools)
        # A table stays here while a request, socket or bot holds it, or while
        # one of the two sets does. So there is never a second copy.
        self._live = WeakValueDictionary[str, LiveTable]()
        self._used_lately: set[LiveTable] = set()
        self._used_before: set[LiveTable] = set()
        # One lock for each table that is being read from the store.
        self._loading = WeakValueDictionary[str, asyncio.Lock]()
        self._reading = FairQueue(1)
        self._opening = asyncio.Lock()

    def __len__(self) -> int:
        """Return the number of tables in memory."""
        return len(self._live)

    def start(self) -> None:
        """Let bots carry on from the store, and idle tables leave memory."""
        self._pools.tasks.start(self._resume())
        self._pools.tasks.start(self._sweep())
        self._pools.tasks.start(self._watch_for_pruning())

    async def find(self, code: str, address: str | None) -> LiveTable | None:
        """Return the table with this code, from the store if need be."""
        live = self._live.get(code)
        if live is None:
            async with self._loading.setdefault(code, asyncio.Lock()):
                live = self._live.get(code) or await self._load(code, address)
        if live is not None:
            self._used_lately.add(live)
        return live

    async def open(self, table: Table, address: str) -> None:
        """Store a new table."""
        async with self._opening:
            await self._writer.append(await self._first_change(table, address))
        self._admit(LiveTable(table, {}, address))
        self.bots.warm_up(table)

    async def reseat(
        self, live: LiveTable, how: Callable[[Table], Table]
    ) -> Table:
        """Make any change but a move."""
        async with self._changing(live) as table:
            after = how(table)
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
        async with self._changing(live) as table:
            table.check_token(token_hash)
            seat = table.seat_of(token_hash)
            led_to = live.answered.get((seat, request_id))
            if led_to is None:
                if version != table.version:
                    raise Conflict("stale", "The table has moved on since.")
                after = table.play(seat, move)
                change = journal.last_move(after, request_id)
                await self._commit(live, after, change)
                live.answered[seat, request_id] = after.version
                return after
        if led_to == table.version:
            return table
        earlier, _ = await self._reread(table.code, address, led_to)
        return earlier

    async def rematch(self, live: LiveTable, address: str) -> str:
        """Return the code of a table's one rematch, opening it if need be."""
        async with self._changing(live) as table, self._opening:
            if table.rematch:
                return table.rematch
            after, fresh = table.again(tokens.new_code())
            first = await self._first_change(fresh, address)
            await self._commit(live, after, journal.seating(after), first)
            self._admit(LiveTable(fresh, {}, address))
            return fresh.code

    async def _first_change(self, table: Table, address: str) -> Change:
        self._quota.check(*await self._writer.call(Store.table_usage, address))
        return journal.seating(table)._replace(address=address)

    @contextlib.asynccontextmanager
    async def _changing(self, live: LiveTable) -> AsyncIterator[Table]:
        async with live.lock:
            if live.in_doubt:
                code = live.table.code
                table, live.answered = await self._reread(code, live.address)
                live.in_doubt = False
                if table.version != live.table.version:
                    self._publish(live, table)
            yield live.table

    async def _commit(
        self, live: LiveTable, table: Table, *changes: Change
    ) -> None:
        live.in_doubt = True
        try:
            await self._writer.append(*changes)
        except TableGone:
            self._forget(table.code)
            raise
        live.in_doubt = False
        self._publish(live, table)

    def _publish(self, live: LiveTable, table: Table) -> None:
        live.publish(table)
        self._wake_bot(live)

    def _admit(self, live: LiveTable) -> LiveTable:
        live = self._live.setdefault(live.table.code, live)
        self._used_lately.add(live)
        self._wake_bot(live)
        return live

    def _wake_bot(self, live: LiveTable) -> None:
        if live.table.bot_to_move and live.bot is None:
            live.bot = self._pools.tasks.start(self._play_bots(live))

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
            async with self._changing(live) as table:
                # The host may have given the seat back to a person.
                if table.bot_to_move and table.moves == before.moves:
                    after = table.play(table.started().turn, *thought)
                    change = journal.last_move(after, None)
                    await self._commit(live, after, change)
        except StoreError:
            await asyncio.sleep(RETRY_SECONDS)

    async def _load(self, code: str, address: str | None) -> LiveTable | None:
        stored = await self._read(code, address)
        if stored is None:
            return None
        opened_by = await self._writer.call(Store.address_of, code)
        return self._admit(LiveTable(*stored, opened_by))

    async def _read(
        self, code: str, address: str | None, version: int | None = None
    ) -> tuple[Table, Answered] | None:
        async with self._reading.turn(address):
            changes = await self._writer.call(Store.changes, code)
            if not changes:
                return None
            with self._writer.reporting():
                return await asyncio.to_thread(
                    journal.rebuild, code, changes[:version]
                )

    async def _reread(
        self, code: str, address: str | None, version: int | None = None
    ) -> tuple[Table, Answered]:
        if stored := await self._read(code, address, version):
            return stored
        self._forget(code)
        raise TableGone

    def _forget(self, code: str) -> None:
        if live := self._live.pop(code, None):
            live.close()

    async def _watch_for_pruning(self) -> None:
        seen = None
        while True:
            await asyncio.sleep(PRUNE_CHECK_SECONDS)
            with contextlib.suppress(StoreError):
                now = await self._writer.call(Store.data_version)
                if now != seen:
                    codes = list(self._live)
                    for code in await self._writer.call(Store.missing, codes):
                        self._forget(code)
                    seen = now

    async def _resume(self) -> None:
        # Any table that is missed here resumes when someone looks at it.
        with contextlib.suppress(StoreError):
            for code in await self._writer.call(Store.awaiting_bots):
                with contextlib.suppress(StoreError):
                    await self.find(code, None)

    async def _sweep(self) -> None:
        while True:
            await asyncio.sleep(IDLE_SECONDS)
            self._used_before = self._used_lately
            self._used_lately = set()


def _pause_seconds(table: Table) -> float:
    """Return how long a bot waits: half as long after a move of its own."""
    game = table.started()
    seconds = table.setup.pause_ms / 1000
    if seconds and table.moves and game.history[-1].seat == game.turn:
        return seconds / 2
    return seconds
