"""All that can happen at a table, each as a change to the table's journal."""

import asyncio
import contextlib
import time
from collections.abc import Awaitable, Callable
from dataclasses import replace

from parlour.core.schema import Setup
from parlour.services import tokens
from parlour.services.errors import Conflict
from parlour.services.jobs.lanes import Jobs
from parlour.services.jobs.moves import Thought
from parlour.services.journals.cache import AnyJournal
from parlour.services.journals.journal import Caller
from parlour.services.journals.service import (
    RETRY_SECONDS,
    Attempt,
    JournalService,
)
from parlour.services.tables.bots import TableBots
from parlour.services.tables.journal import (
    TableJournal,
    last_move,
    seating,
    take_back,
)
from parlour.services.tables.reported import ReportedTables
from parlour.services.tables.seating import again
from parlour.services.tables.table import Table
from parlour.storage import opponents
from parlour.storage.errors import StoreError, TableGone
from parlour.storage.receipts import Receipt
from parlour.storage.store import Change, Store
from parlour.storage.writer import Writer


class TableService:
    """Seats people, and plays their moves and the bots'. It knows no game.

    An `address` names the client whose share some work or space comes from.
    """

    def __init__(
        self, writer: Writer, jobs: Jobs, journals: JournalService
    ) -> None:
        self._writer = writer
        self._jobs = jobs
        self._journals = journals
        self._reported = ReportedTables(writer, journals.cache)
        self.bots = TableBots(jobs)
        journals.observers.append(self._wake_bot)

    async def find(self, code: str, address: str | None) -> TableJournal | None:
        """Return the journal of the table with this code, if there is one."""
        return await self._journals.cache.find(TableJournal, code, address)

    async def open(
        self, table: Table, address: str, receipt: Receipt | None = None
    ) -> None:
        """Store a new table, and the receipt of the request that opened it."""
        change, needs_share = await self._reported.listed(
            table, seating(table)._replace(receipt=receipt)
        )
        await self._journals.open(
            TableJournal, table, change, address, needs_share
        )
        self.bots.warm_up(table)
        await self._reported.trim(table)

    async def as_stored(self, code: str, address: str) -> Table:
        """Return a table's latest stored version, or raise TableGone."""
        journal = await self.find(code, address)
        if journal is None:
            raise TableGone
        async with self._journals.holding(journal) as table:
            return table

    async def reseat(
        self,
        journal: TableJournal,
        how: Callable[[Table], Table],
        receipt: Receipt | None = None,
    ) -> Table:
        """Make any change that leaves the moves as they are."""
        async with self._journals.holding(journal) as table:
            after = how(table)
            if after is not table:
                change = seating(after)._replace(receipt=receipt)
                await self._journals.commit(journal, after, change)
            return after

    async def move(
        self, journal: TableJournal, attempt: Attempt, move: str, address: str
    ) -> Table:
        """Play a person's move once, and return the table that it led to."""

        async def play(table: Table) -> tuple[Table, Change]:
            seat = table.seat_played_by(attempt.caller.token_hash)
            after = table.play(seat, move)
            return after, last_move(after, attempt.request_id)

        journals = self._journals
        table, led_to = await journals.write_once(journal, attempt, play)
        if led_to == table.version:
            return table
        return (await journals.cache.reread(journal, address, led_to)).latest

    async def take_back(
        self,
        journal: TableJournal,
        caller: Caller,
        take_backs: int,
        address: str,
    ) -> Table:
        """Take back a move, unless the table's count of take-backs differs."""
        async with self._journals.holding(journal) as table:
            journal.check_writer(caller)
            if take_backs != table.take_backs:
                raise Conflict("stale", journal.stale)
            seat = table.seat_played_by(caller.token_hash)
            after = await self._jobs.thread.run(address, table.take_back, seat)
            await self._journals.commit(journal, after, take_back(after))
            return after

    async def end_wait(
        self, journal: TableJournal, caller: Caller, version: int
    ) -> Table:
        """Resign for the person to move, if they have left the game."""

        def resign_mover(table: Table) -> Table:
            if version != table.version:
                raise Conflict("stale", journal.stale)
            if not journal.is_left(caller):
                raise Conflict(
                    "not_left",
                    "Only a player who has waited two weeks for someone's "
                    "move can end the wait.",
                )
            return table.resign_mover()

        return await self.reseat(journal, resign_mover)

    async def seconds_since_move(
        self, journal: TableJournal, seat: int | None
    ) -> float:
        """Return how long ago a person last moved, or else the game began."""
        own = (to for (by, _), to in journal.answered.items() if by == seat)
        code, version = journal.latest.code, max(own, default=0)
        at = await self._writer.call(Store.played_at, code, version)
        return time.time() - at

    async def hint(
        self, journal: TableJournal, seat: int | None, address: str
    ) -> tuple[int, Thought]:
        """Return a version and its hint, once the table is marked as hinted."""
        answer = await self.bots.hint(journal, seat, address)
        async with self._journals.holding(journal) as table:
            if not table.hinted and table.status == "playing":
                await self._writer.call(Store.mark_hinted, table.code)
                # A new version would make the hinted move stale.
                journal.latest = replace(table, hinted=True)
        return answer

    async def rematch(
        self,
        journal: TableJournal,
        token_hash: str,
        redraw: Callable[[Table, str], Awaitable[Setup]],
        address: str,
        level: str | None = None,
    ) -> str:
        """Return the code of a table's one rematch, opening it if need be.

        If this opens the rematch, its bots all play at `level`, if given.
        """
        journals = self._journals
        # An erasure can hold the table for seconds. That wait comes first, so
        # that no new table waits behind it for `opening`.
        async with journals.holding(journal) as table:
            table.check_over()
        async with journals.opening, journals.holding(journal) as table:
            if table.rematch:
                return table.rematch
            code, setup = tokens.new_code(), await redraw(table, token_hash)
            present = {table.host_player, *(s.player for s in table.seats)}
            unwilling = await self._writer.call(
                opponents.blockers_among, present - {None}
            )
            after, fresh = again(
                table, code, setup, token_hash, level, unwilling
            )
            change, needs_share = await self._reported.listed(
                fresh, seating(fresh)
            )
            async with journals.making(
                TableJournal, fresh, change, address, needs_share
            ) as first:
                await journals.commit(journal, after, seating(after), first)
        self.bots.warm_up(fresh)
        await self._reported.trim(fresh)
        return code

    async def resume_bots(self) -> None:
        """Load each table where a bot is to move, which wakes that bot."""
        # Any table that is missed here resumes when someone looks at it.
        with contextlib.suppress(StoreError):
            for code in await self._writer.call(Store.awaiting_bots):
                with contextlib.suppress(StoreError):
                    await self.find(code, None)

    def _wake_bot(self, journal: AnyJournal) -> None:
        if not isinstance(journal, TableJournal):
            return
        if journal.latest.bot_to_move and journal.bot is None:
            journal.bot = self._jobs.tasks.start(self._play_bots(journal))

    async def _play_bots(self, journal: TableJournal) -> None:
        try:
            with contextlib.suppress(TableGone):
                while level := journal.latest.bot_to_move:
                    await self._play_bot(journal, level)
        finally:
            journal.bot = None

    async def _play_bot(self, journal: TableJournal, level: str) -> None:
        before = journal.latest
        thought, _ = await asyncio.gather(
            self.bots.move(journal, before, level),
            asyncio.sleep(_pause_seconds(before)),
        )
        try:
            async with self._journals.holding(journal) as table:
                # A person may have the seat again, or have taken a move back.
                if table.bot_to_move and table.game is before.game:
                    after = table.play(table.started().turn, *thought)
                    change = last_move(after, None)
                    await self._journals.commit(journal, after, change)
        except StoreError:
            await asyncio.sleep(RETRY_SECONDS)


def _pause_seconds(table: Table) -> float:
    """Return how long a bot waits: half as long after a move of its own."""
    game = table.started()
    seconds = table.setup.pause_ms / 1000
    if seconds and table.moves and game.history[-1].seat == game.turn:
        return seconds / 2
    return seconds
