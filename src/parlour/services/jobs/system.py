"""The host that has threads, and processes that are killed when they hang.

No other module of the server starts either.
"""

import asyncio
import contextlib
import logging
import mmap
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, TypeVar

from parlour.core.workers import Process, Thread, WorkerLost
from parlour.services.jobs.lanes import attempt

T = TypeVar("T")
# How much of its limit on memory a process may hold between two jobs.
_MOST_KEPT_SHARE = 1 / 6
_STATM_DATA_FIELD = 5


class SystemHost:
    """Starts each thread and process when it is first used."""

    is_frugal = False

    def thread(self) -> Thread:
        """Return a new thread."""
        return _Thread()

    def process(self, niceness: int, most_bytes: int | None = None) -> Process:
        """Return a new process. Only Linux enforces its limit on memory."""
        return _Process(niceness, most_bytes)


class _Thread:
    def __init__(self) -> None:
        self._executor = ThreadPoolExecutor(1)

    def run(
        self, function: Callable[..., T], *arguments: Any
    ) -> asyncio.Future[T]:
        return asyncio.wrap_future(self._executor.submit(function, *arguments))

    def stop(self) -> None:
        self._executor.shutdown()


class _Process:
    """A child process, which is started again after it is lost."""

    def __init__(self, niceness: int, most_bytes: int | None) -> None:
        self._niceness = niceness
        self._most_bytes = most_bytes
        # The calls of `load` that the present child has run.
        self._loaded: set[Hashable] = set()
        self._pipe_thread = _Thread()
        self._child: multiprocessing.context.SpawnProcess | None = None

    async def run(
        self, seconds: float, function: Callable[..., T], *arguments: Any
    ) -> T:
        result: T
        self._forget_if_dead()
        try:
            if self._child is None:
                self._start()
            async with asyncio.timeout(seconds):
                result, error = await self._pipe_thread.run(
                    _exchange, self._pipe, (function, arguments)
                )
        except TimeoutError:
            self.stop()
            raise WorkerLost(
                "The work took over {seconds} s.", seconds=seconds
            ) from None
        except (EOFError, OSError):
            self.stop()
            raise WorkerLost("The worker's process died.") from None
        except asyncio.CancelledError:
            # Its late answer must never be taken for the next job's.
            self.stop()
            raise
        self._stop_if_grown()
        if error:
            raise error
        return result

    async def load(
        self, seconds: float, function: Callable[..., object], *arguments: Any
    ) -> None:
        self._forget_if_dead()
        if (function, arguments) not in self._loaded:
            await self.run(seconds, function, *arguments)
            self._loaded.add((function, arguments))

    def stop(self) -> None:
        if self._child is not None:
            self._child.kill()
            self._pipe_thread.run(self._pipe.close)
            self._child = None
            self._loaded.clear()

    def _forget_if_dead(self) -> None:
        if self._child is not None and not self._child.is_alive():
            self.stop()

    def _stop_if_grown(self) -> None:
        # Memory that was freed is often kept, and the next job may need it all.
        if self._most_bytes and self._child and self._child.pid:
            held = _bytes_held_by(self._child.pid)
            if held > _MOST_KEPT_SHARE * self._most_bytes:
                self.stop()

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        with theirs:
            child = context.Process(
                target=_serve,
                args=[theirs, self._niceness, self._most_bytes],
                daemon=True,
            )
            child.start()
        self._child = child


def _exchange(pipe: Any, job: object) -> Any:
    pipe.send(job)
    return pipe.recv()


def _serve(pipe: Connection, niceness: int, most_bytes: int | None) -> None:
    # Ctrl-C reaches the whole process group, and is the server's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Only the server writes the log, which has times and quotes no file.
    logging.captureWarnings(True)
    logging.disable()
    if hasattr(os, "nice"):
        os.nice(niceness)
    if most_bytes is not None:
        _limit_memory(most_bytes)
    # The pipe closes when the server dies, however it dies.
    with contextlib.suppress(EOFError, OSError):
        while True:
            pipe.send(attempt(*pipe.recv()))


def _limit_memory(most_bytes: int) -> None:
    if sys.platform == "linux":
        import resource

        # NumPy, if a reader loads it, would reserve memory for every core.
        os.environ["OPENBLAS_NUM_THREADS"] = "1"
        # This fails if a stricter limit is in force already.
        with contextlib.suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_DATA, (most_bytes, most_bytes))


def _bytes_held_by(process: int) -> int:
    """Return the bytes that count against a process's limit, or else 0."""
    try:
        pages = Path(f"/proc/{process}/statm").read_text().split()
    except OSError:
        return 0
    return int(pages[_STATM_DATA_FIELD]) * mmap.PAGESIZE
