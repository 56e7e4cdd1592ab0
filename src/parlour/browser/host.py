"""Threads and processes, made of a browser's event loop and its Web Workers.

The protocols here are met by objects from the page's `browser/` folder.
"""

import asyncio
import math
import pickle
from collections.abc import Awaitable, Callable, Hashable
from typing import Any, NamedTuple, Protocol, TypeVar

from parlour.core.workers import Process, Thread, WorkerLost
from parlour.services.jobs.tasks import Tasks
from parlour.storage.errors import StoreError

T = TypeVar("T")
_TICK_SECONDS = 1


class JsBytes(Protocol):
    """A Uint8Array."""

    def to_bytes(self) -> bytes:
        """Return a copy that Python owns."""


class Disk(Protocol):
    """Keeps the store's file, which is in memory, in the browser's storage."""

    def changed(self) -> bool:
        """Say whether the file was written since the last `save`."""

    def defer(self) -> None:
        """Leave the changes so far to the next `save`, and never undo them."""

    def save(self) -> Awaitable[str]:
        """Keep the changes and return "", or undo them and name the fault."""


class EngineWorker(Protocol):
    """Another Python in a Web Worker, with NumPy and the engine."""

    def downloaded(self) -> Awaitable[None]:
        """Wait until the device has the worker's files."""

    def call(self, job: bytes) -> Awaitable[JsBytes | None]:
        """Return what `engine_jobs.run` does, or None if the worker died."""

    def terminate(self) -> None:
        """End the worker."""


class BrowserHost:
    """Runs threads' work on the event loop, and starts a worker when used."""

    is_frugal = True

    def __init__(self, disk: Disk, spawn: Callable[[], EngineWorker]) -> None:
        self._disk = disk
        self._spawn = spawn
        # A worker holds 75 MB, so the processes share those that are idle. The
        # coach then takes over the expert's, unless both are needed at once.
        self._idle: list[_Worker] = []

    def thread(self) -> Thread:
        """Return a thread whose writes are kept before its results come."""
        return _Thread(self._disk)

    def process(self, niceness: int, most_bytes: int | None = None) -> Process:
        """Return a process. A browser has no priority or limit to set."""
        return _Process(self._spawn, self._idle)


class _Thread:
    def __init__(self, disk: Disk) -> None:
        self._disk = disk
        self._turn = asyncio.Lock()
        self._tasks = Tasks()

    def run(
        self, function: Callable[..., T], *arguments: Any
    ) -> asyncio.Future[T]:
        # A caller that stops waiting must not let the next function read or
        # write while the last one's changes may yet be undone.
        return asyncio.shield(self._tasks.start(self._run(function, arguments)))

    def stop(self) -> None:
        """Do nothing, since a closing tab gives no time to finish."""

    async def _run(
        self, function: Callable[..., T], arguments: tuple[Any, ...]
    ) -> T:
        async with self._turn:
            try:
                return function(*arguments)
            finally:
                # Nothing is awaited before this, so only the thread that wrote
                # can find changes.
                if self._disk.changed():
                    await self._save()

    async def _save(self) -> None:
        fault = await self._disk.save()
        if fault == "QuotaExceededError":
            raise StoreError(
                "That is not saved, because this device is full. Free some "
                "space on it."
            )
        if fault:
            raise StoreError(
                "That is not saved, because the browser's storage failed "
                "({fault}).",
                fault=fault,
            )


class _Worker(NamedTuple):
    engine: EngineWorker
    # The calls of `load` that it has run.
    loaded: set[Hashable]


class _Process:
    """Runs each job in the worker that was used last, or else in a new one."""

    def __init__(
        self, spawn: Callable[[], EngineWorker], idle: list[_Worker]
    ) -> None:
        self._spawn = spawn
        self._idle = idle

    async def run(
        self, seconds: float, function: Callable[..., T], *arguments: Any
    ) -> T:
        result: T
        job = pickle.dumps((function, arguments))
        idle = self._idle
        worker = idle.pop() if idle else _Worker(self._spawn(), set())
        try:
            # A slow line is no reason to let a simple move stand in.
            await worker.engine.downloaded()
            answer = await _within(seconds, worker.engine.call(job))
            if not answer:
                raise WorkerLost("The worker's process died.")
        except (WorkerLost, asyncio.CancelledError):
            # Its late answer must never be taken for the next job's.
            worker.engine.terminate()
            raise
        idle.append(worker)
        result, error = pickle.loads(answer.to_bytes())
        if error:
            raise error
        return result

    async def load(
        self, seconds: float, function: Callable[..., object], *arguments: Any
    ) -> None:
        call = function, arguments
        if not (self._idle and call in self._idle[-1].loaded):
            await self.run(seconds, function, *arguments)
            self._idle[-1].loaded.add(call)

    def stop(self) -> None:
        while self._idle:
            self._idle.pop().engine.terminate()


async def _within(seconds: float, work: Awaitable[T]) -> T:
    # A phone suspends a page that is out of sight. Counted in ticks, and not by
    # the clock, that time is not held against the worker.
    answer = asyncio.ensure_future(work)
    for _ in range(math.ceil(seconds / _TICK_SECONDS)):
        await asyncio.wait([answer], timeout=_TICK_SECONDS)
        if answer.done():
            return answer.result()
    raise WorkerLost("The work took over {seconds} s.", seconds=seconds)
