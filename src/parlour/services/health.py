"""Whether the store works, found out at a cost that no caller can raise.

Anyone may ask, so the dear part, reading the whole file for damage, follows the
server's own clock and never a request.
"""

import asyncio
import contextlib
import math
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
_LOCK_RETRY_SECONDS = 0.05
_TRIAL_PAUSE_SECONDS = 0.5
_WATCH_SECONDS = 0.5
_SCAN_EVERY_SECONDS = 3_600
# The pause after a scan is at least this many times as long as the scan was.
_SCAN_PAUSES = 10
# A large store's first scan goes on while people play.
_FIRST_SCAN_WAIT_SECONDS = 1


class StoreHealth:
    """Watches the store for damage, and looks for other faults when asked."""

    def __init__(self, writer: Writer, host: Host) -> None:
        self._writer = writer
        self._scanner = host.thread()
        self._trying = asyncio.Lock()
        # When the last trial write and the last scan began, and what each
        # found wrong.
        self._tried_at = self._scanned_at = -math.inf
        self._write_fault: Message | None = None
        self._damage: Message | None = None
        self._has_scanned = asyncio.Event()

    async def start(self, tasks: Tasks) -> None:
        """Begin to watch for damage."""
        tasks.start(self._watch())
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_FIRST_SCAN_WAIT_SECONDS):
                await self._has_scanned.wait()

    def stop(self) -> None:
        """Let a scan end, so that the store can be closed as one file."""
        self._scanner.stop()

    async def check(self) -> None:
        """Raise StoreError while the store fails."""
        with self._writer.reporting():
            is_in_doubt = await self._probe(probes.look)
            if self._damage:
                raise StoreError(self._damage)
            if is_in_doubt and (fault := await self._try_writing()):
                raise StoreError(fault)

    async def _try_writing(self) -> Message | None:
        asked_at = time.monotonic()
        async with self._trying:
            # Callers who waited together share one trial.
            if self._tried_at <= asked_at:
                due = self._tried_at + _TRIAL_PAUSE_SECONDS
                await asyncio.sleep(max(0, due - time.monotonic()))
                self._tried_at = time.monotonic()
                try:
                    await self._probe(probes.try_writing)
                    self._write_fault = None
                except StoreError as error:
                    self._write_fault = error.message
            return self._write_fault

    async def _probe(self, probe: Callable[[Database], T]) -> T:
        # A lock is a fault once it lasts as long as a move would wait. The
        # waiting is done here, where no move is kept behind it.
        deadline = time.monotonic() + BUSY_SECONDS
        while time.monotonic() < deadline:
            with contextlib.suppress(StoreLocked):
                return await self._writer.call_quietly(probe)
            await asyncio.sleep(_LOCK_RETRY_SECONDS)
        return await self._writer.call_quietly(probe)

    async def _watch(self) -> None:
        seen = None
        while True:
            # While the files are away, `check` says so and no scan can be made.
            with contextlib.suppress(StoreError):
                stamp = await self._writer.call_quietly(probes.stamp)
                if seen is None or self._is_scan_due(seen, stamp):
                    await self._scan()
                seen = stamp
            await asyncio.sleep(_WATCH_SECONDS)

    def _is_scan_due(self, before: probes.Stamp, now: probes.Stamp) -> bool:
        has_own_write = now.own_write != before.own_write
        return (
            (now.file != before.file and not has_own_write)
            or self._damage is not None
            or self._writer.damaged_at > self._scanned_at
            or time.monotonic() > self._scanned_at + _SCAN_EVERY_SECONDS
        )

    async def _scan(self) -> None:
        self._scanned_at = time.monotonic()
        try:
            with self._writer.reporting():
                await self._scanner.run(probes.scan, self._writer.folder)
            self._damage = None
        except StoreError as error:
            self._damage = error.message
        self._has_scanned.set()
        await asyncio.sleep(
            _SCAN_PAUSES * (time.monotonic() - self._scanned_at)
        )
