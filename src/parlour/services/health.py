"""Whether the store works, found out at a cost that no caller can raise."""

import asyncio
import contextlib
import time
from collections.abc import Callable
from typing import TypeVar

from parlour.core.words import Message
from parlour.core.workers import Host
from parlour.services.jobs.tasks import Tasks
from parlour.storage import probes
from parlour.storage.database import BUSY_SECONDS, Database
from parlour.storage.errors import StoreError, StoreLocked
from parlour.storage.writer import Writer

T = TypeVar("T")
_LOCK_RETRY_SECONDS = 0.02
_TRIAL_PAUSE_SECONDS = 0.5
# A scan reads the whole store. So the pause after one is this many times as
# long as the scan was, and shorter only while the store seems damaged.
_SCAN_PAUSES = 100
_DAMAGED_SCAN_PAUSES = 10
# A caller waits this long for a scan, and then gets the last scan's result.
_SCAN_WAIT_SECONDS = 1


class StoreHealth:
    """Checks the store when asked. Callers who ask together share a check."""

    def __init__(self, writer: Writer, tasks: Tasks, host: Host) -> None:
        self._writer = writer
        self._tasks = tasks
        self._scanner = host.thread()
        self._checking: asyncio.Task[Message | None] | None = None
        self._scanning: asyncio.Task[None] | None = None
        # When the last trial write and the last scan ended.
        self._tried_at = self._scanned_at = time.monotonic()
        self._scan_seconds = 0.0
        # What the last scan found wrong.
        self._damage: Message | None = None

    async def check(self) -> None:
        """Raise StoreError while the store fails."""
        if self._checking is None or self._checking.done():
            self._checking = self._tasks.start(self._find_fault())
        if fault := await asyncio.shield(self._checking):
            raise StoreError(fault)

    def stop(self) -> None:
        """Let a scan end, so that the store can be closed as one file."""
        self._scanner.stop()

    async def _find_fault(self) -> Message | None:
        try:
            with self._writer.reporting():
                is_in_doubt = await self._probe(probes.look)
                await self._scan_if_due()
                if self._damage:
                    raise StoreError(self._damage)
                if is_in_doubt:
                    await _sleep_until(self._tried_at + _TRIAL_PAUSE_SECONDS)
                    self._tried_at = time.monotonic()
                    await self._probe(probes.try_writing)
        except StoreError as error:
            return error.message
        return None

    async def _probe(self, probe: Callable[[Database], T]) -> T:
        # A lock is a fault once it lasts as long as a move would wait. The
        # waiting is done here, where no move is kept behind it.
        deadline = time.monotonic() + BUSY_SECONDS
        while time.monotonic() < deadline:
            with contextlib.suppress(StoreLocked):
                return await self._writer.call_quietly(probe)
            await asyncio.sleep(_LOCK_RETRY_SECONDS)
        return await self._writer.call_quietly(probe)

    async def _scan_if_due(self) -> None:
        if self._scanning and not self._scanning.done():
            return
        is_suspect = self._damage or self._writer.damaged_at > self._scanned_at
        pauses = _DAMAGED_SCAN_PAUSES if is_suspect else _SCAN_PAUSES
        due = self._scanned_at + pauses * self._scan_seconds
        if is_suspect or due <= time.monotonic():
            self._scanning = self._tasks.start(self._scan(due))
            await asyncio.wait([self._scanning], timeout=_SCAN_WAIT_SECONDS)

    async def _scan(self, due: float) -> None:
        await _sleep_until(due)
        began = time.monotonic()
        try:
            await self._scanner.run(probes.scan, self._writer.folder)
            self._damage = None
        except StoreError as error:
            self._damage = error.message
        self._scanned_at = time.monotonic()
        self._scan_seconds = self._scanned_at - began


async def _sleep_until(moment: float) -> None:
    await asyncio.sleep(max(0, moment - time.monotonic()))
