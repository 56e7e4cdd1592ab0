"""The one authority over all tables: it stores a change, then tells of it."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable, Coroutine
from http import HTTPStatus
from typing import Any
from weakref import WeakValueDictionary

from parlour.core.spec import LEVELS
from parlour.services import tokens as keys
from parlour.services.errors import Refusal, conflict, too_many
from parlour.services.jobs import thinking
from parlour.services.jobs.thinking import Rank
from parlour.services.jobs.workers import Workers
from parlour.services.reviews.service import ReviewService
from parlour.services.tables import journal
from parlour.services.tables.live import LiveTable
from parlour.services.tables.table import Table
from parlour.storage.errors import StoreError, TableGone
from parlour.storage.store import Change, Store
from parlour.storage.writer import Writer

IDLE_SECONDS = 30
RETRY_SECONDS = 1


class TableService:
    """Opens, finds and changes tables. It knows no transport and no game."""

    def __init__(self, store: Store, workers: Workers, most: int) -> None:
        self._writer, self._workers, self._most = Writer(store), workers, most
        self.reviews = ReviewService(self._writer, workers, self._spawn)
        # A room lives while a request, socket or bot holds it, or while it
        # is among those used lately. So there is never a second copy.
        self._rooms: WeakValueDictionary[str, LiveTable] = WeakValueDictionary()
        self._recent: tuple[set[LiveTable], set[LiveTable]] = set(), set()
        self._loading = asyncio.Lock()
        self._opening = asyncio.Lock()
        self._tasks: set[asyncio.Task[None]] = set()

    def __len__(self) -> int:
        """Return the number of tables in memory."""
        return len(self._rooms)

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Let bots carry on from the store, and stop them at the end."""
        self._spawn(self._resume())
        self._spawn(self._sweep())
        try:
            yield
        finally:
            for task in self._tasks:
                task.cancel()
            await asyncio.gather(*self._tasks, return_exceptions=True)
            self._workers.stop()
            self._writer.stop()

    async def find(self, code: str) -> LiveTable | None:
        """Return the room with this code, from the store if need be."""
        room = self._rooms.get(code)
        if room is None:
            async with self._loading:
                room = self._rooms.get(code)
                if room is None and (stored := await self._read(code)):
                    room = self._admit(LiveTable(*stored))
        if room is not None:
            self._recent[0].add(room)
        return room

    async def open(self, table: Table) -> None:
        """Store a new table."""
        async with self._opening:
            await self._check_space()
            await self._writer.append(journal.seating(table))
        self._admit(LiveTable(table, {}))
        has_bots = any(seat.bot for seat in table.seats)
        if (has_bots or table.setup.hints) and not table.bot_to_move:
            self._spawn(thinking.warm_up(self._workers, table.setup.game))

    async def reseat(
        self, room: LiveTable, how: Callable[[Table], Table]
    ) -> Table:
        """Make any change but a move."""
        async with self._changing(room) as table:
            after = how(table)
            await self._commit(room, after, journal.seating(after))
            return after

    async def move(
        self,
        room: LiveTable,
        key: str | None,
        move: str,
        version: int,
        request: str,
    ) -> Table:
        """Play a person's move, once however often `request` is repeated."""
        async with self._changing(room) as table:
            table.check_key(key)
            seat = table.seat_of(key)
            first = None if seat is None else room.answered.get((seat, request))
            if first is None:
                if version != table.version:
                    raise conflict("stale", "The table has moved on since.")
                after = table.play(seat, move)
                await self._commit(
                    room, after, journal.last_move(after, request)
                )
                room.answered[table.started().turn, request] = after.version
                return after
        if first == table.version:
            return table
        return (await self._reread(table.code, first))[0]

    async def rematch(self, room: LiveTable) -> str:
        """Return the code of a table's one rematch, opening it if need be."""
        async with self._changing(room) as table, self._opening:
            if table.rematch:
                return table.rematch
            after, fresh = table.again(keys.new_code())
            await self._check_space()
            await self._commit(
                room, after, journal.seating(after), journal.seating(fresh)
            )
            self._admit(LiveTable(fresh, {}))
            return fresh.code

    async def hint(self, table: Table, seat: int | None) -> str:
        """Return the best bot's move, from what the person's screen shows."""
        if not table.setup.hints:
            raise Refusal(
                HTTPStatus.FORBIDDEN, "no_hints", "This table has no hints."
            )
        game = table.turn_of(seat)
        view = game.view(seat, recall=False)
        return await thinking.choose(
            self._workers, game, view, LEVELS[-1], Rank.HINT
        )

    @contextlib.asynccontextmanager
    async def _changing(self, room: LiveTable) -> AsyncIterator[Table]:
        async with room.lock:
            if room.in_doubt:
                table, room.answered = await self._reread(room.table.code)
                room.in_doubt = False
                if table.version != room.table.version:
                    self._publish(room, table)
            yield room.table

    async def _commit(
        self, room: LiveTable, table: Table, *changes: Change
    ) -> None:
        room.in_doubt = True
        try:
            await self._writer.append(*changes)
        except TableGone:
            self._rooms.pop(table.code, None)
            raise
        room.in_doubt = False
        self._publish(room, table)

    def _publish(self, room: LiveTable, table: Table) -> None:
        room.publish(table)
        self._wake_bot(room)

    def _admit(self, room: LiveTable) -> LiveTable:
        room = self._rooms.setdefault(room.table.code, room)
        self._recent[0].add(room)
        self._wake_bot(room)
        return room

    def _wake_bot(self, room: LiveTable) -> None:
        if room.table.bot_to_move and room.bot is None:
            room.bot = self._spawn(self._play_bots(room))

    async def _play_bots(self, room: LiveTable) -> None:
        try:
            with contextlib.suppress(TableGone):
                while level := room.table.bot_to_move:
                    await self._play_bot(room, level)
        finally:
            room.bot = None

    async def _play_bot(self, room: LiveTable, level: str) -> None:
        game = room.table.started()
        view, history = game.view(game.turn), game.history
        carries_on = bool(history) and history[-1].seat == game.turn
        pause = room.table.setup.pause_ms / 1000 / (2 if carries_on else 1)
        move, _ = await asyncio.gather(
            thinking.choose(self._workers, game, view, level, Rank.MOVE),
            asyncio.sleep(pause),
        )
        try:
            async with self._changing(room) as table:
                # The host may have given the seat back to a person.
                if table.bot_to_move and table.moves == len(history):
                    after = table.play(game.turn, move)
                    change = journal.last_move(after, None)
                    await self._commit(room, after, change)
        except StoreError:
            await asyncio.sleep(RETRY_SECONDS)

    async def _check_space(self) -> None:
        if await self._writer.call(Store.count) >= self._most:
            raise too_many(
                "too_many_tables",
                f"This server is at its limit of {self._most:,} tables. Its "
                "owner can run 'parlour prune' or raise --max-tables.",
            )

    async def _read(
        self, code: str, version: int | None = None
    ) -> tuple[Table, journal.Answered] | None:
        if changes := await self._writer.call(Store.changes, code):
            wanted = changes[:version]
            with self._writer.reporting():
                return await asyncio.to_thread(journal.rebuild, code, wanted)
        return None

    async def _reread(
        self, code: str, version: int | None = None
    ) -> tuple[Table, journal.Answered]:
        if stored := await self._read(code, version):
            return stored
        self._rooms.pop(code, None)
        raise TableGone

    async def _resume(self) -> None:
        # Any table that is missed here resumes when someone looks at it.
        with contextlib.suppress(StoreError):
            for code in await self._writer.call(Store.awaiting_bots):
                with contextlib.suppress(StoreError):
                    await self.find(code)

    async def _sweep(self) -> None:
        while True:
            await asyncio.sleep(IDLE_SECONDS)
            self._recent = set(), self._recent[0]

    def _spawn(self, job: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(job)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task
