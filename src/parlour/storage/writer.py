"""The store as the server's loop uses it: on a thread, with faults printed."""

import asyncio
import contextlib
import itertools
import logging
import math
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeVar

from parlour.core.workers import Thread
from parlour.storage import upgrade_copies
from parlour.storage.errors import StoreDamaged, StoreError
from parlour.storage.store import Change, Store

T = TypeVar("T")
_REPEAT_SECONDS = 60
_TIDY_SECONDS = 0.5
_TIDYINGS_A_SWEEP = 7_200
_log = logging.getLogger(__name__)


class _Write(NamedTuple):
    changes: Sequence[Change]
    stored: asyncio.Future[None]


class Writer:
    """Runs a store's methods one at a time, in the order of asking."""

    def __init__(self, store: Store, thread: Thread) -> None:
        self._store = store
        self.folder = store.folder
        # When a read or a write last met damage, by the monotonic clock.
        self.damaged_at = -math.inf
        self._thread = thread
        self._waiting: deque[_Write] = deque()
        # When each fault was last printed.
        self._reported: dict[str, float] = {}

    async def call(self, method: Callable[..., T], *arguments: Any) -> T:
        """Return `method(store, *arguments)`, run on the store's thread."""
        with self.reporting():
            return await self.call_quietly(method, *arguments)

    async def call_quietly(
        self, method: Callable[..., T], *arguments: Any
    ) -> T:
        """Do as `call` does, but print no fault."""
        return await self._thread.run(method, self._store, *arguments)

    async def append(self, *changes: Change) -> None:
        """Store all of `changes` or none.

        Writes that wait together share a commit, so the time that the disk
        takes to sync sets no limit on moves a second.
        """
        write = _Write(changes, asyncio.get_running_loop().create_future())
        self._waiting.append(write)
        batch: list[_Write] = []
        flushed = self._thread.run(self._flush, batch)
        flushed.add_done_callback(partial(_settle, batch))
        with self.reporting():
            await write.stored

    async def tidy(self) -> bool:
        """Clear the disk of what was deleted; False if a fault put that off."""
        with contextlib.suppress(StoreError):
            # Other tables' reads and writes take their turns between steps.
            while await self.call(Store.tidy):
                pass
            return True
        return False

    async def keep_clean(self) -> None:
        """Tidy, and drop old marks and copies, while the server runs."""
        for turn in itertools.count():
            if turn % _TIDYINGS_A_SWEEP == 0:
                await self.call(upgrade_copies.remove_old, time.time())
                if turn == 0:
                    await self.call(upgrade_copies.announce)
                with contextlib.suppress(StoreError):
                    await self.call(Store.drop_old_marks, time.time())
            await self.tidy()
            await asyncio.sleep(_TIDY_SECONDS)

    @contextlib.contextmanager
    def reporting(self) -> Iterator[None]:
        """Print a StoreError that passes, unless it was printed lately."""
        try:
            yield
        except StoreError as error:
            now, last = time.monotonic(), self._reported.get(str(error))
            if isinstance(error, StoreDamaged):
                self.damaged_at = now
            if last is None or now - last > _REPEAT_SECONDS:
                self._reported[str(error)] = now
                fault = error.for_log()
                _log.error("%s Play resumes when that is mended.", fault)
            raise

    def stop(self) -> None:
        """Finish the waiting reads and writes, and end the thread."""
        self._thread.stop()

    def _flush(self, batch: list[_Write]) -> list[Exception | None]:
        """Move the waiting writes into `batch`, and return each one's fault."""
        batch += [self._waiting.popleft() for _ in range(len(self._waiting))]
        return self._commit(batch) if batch else []

    def _commit(self, batch: list[_Write]) -> list[Exception | None]:
        try:
            self._store.append([c for write in batch for c in write.changes])
        except Exception as error:
            if len(batch) == 1:
                return [error]
        else:
            return [None] * len(batch)
        # One table's fault must not fail the others.
        return [fault for write in batch for fault in self._commit([write])]


def _settle(
    batch: list[_Write], flushed: asyncio.Future[list[Exception | None]]
) -> None:
    # A browser's thread fails as a whole if it cannot keep what was written.
    unkept = flushed.exception()
    faults = [unkept] * len(batch) if unkept else flushed.result()
    for (_, stored), fault in zip(batch, faults, strict=True):
        if stored.cancelled():
            continue
        if fault:
            stored.set_exception(fault)
        else:
            stored.set_result(None)
