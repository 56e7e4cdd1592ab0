"""Processes that work for the server, and can be killed when they hang."""

import asyncio
import contextlib
import multiprocessing
import os
import signal
from collections.abc import AsyncIterator, Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from parlour.core.errors import BadInput
from parlour.services.jobs import memory
from parlour.services.jobs.queue import FairQueue
from parlour.storage.errors import StoreError

T = TypeVar("T")
# How much of its limit on memory a worker may hold between two jobs.
_MOST_KEPT_SHARE = 1 / 6


class WorkerFailed(Exception):
    """A job gave no result. The message says why, and quotes no game."""


class WorkerLost(WorkerFailed):
    """The process died or overran its deadline, so the job may yet work."""


def _work(pipe: Connection, niceness: int, most_bytes: int | None) -> None:
    # Ctrl-C reaches the whole process group, and is the server's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)
    if most_bytes is not None:
        memory.limit(most_bytes)
    # The pipe closes when the server dies, however it dies.
    with contextlib.suppress(EOFError, OSError):
        while True:
            pipe.send(_attempt(*pipe.recv()))


def _attempt(
    function: Callable[..., object], arguments: tuple[Any, ...]
) -> tuple[object, Exception | None]:
    try:
        return function(*arguments), None
    except (BadInput, StoreError) as error:
        return None, error
    except MemoryError:
        return None, WorkerFailed("it needs too much memory")
    except Exception as error:
        # Only its type is passed on, since its message could quote a hand.
        return None, WorkerFailed(f"it raised {type(error).__name__}")


class Worker:
    """One process, started on first use and again after it is lost."""

    def __init__(
        self, niceness: int = 0, most_bytes: int | None = None
    ) -> None:
        self._niceness = niceness
        self._most_bytes = most_bytes
        # What the present process has loaded, for its users to note.
        self.loaded: set[Hashable] = set()
        self._thread = ThreadPoolExecutor(1)
        self._process: multiprocessing.context.SpawnProcess | None = None

    async def call(
        self, seconds: float, function: Callable[..., T], *arguments: Any
    ) -> T:
        """Return `function(*arguments)` in time, or raise WorkerFailed.

        BadInput and StoreError are raised as the function raised them.
        """
        loop = asyncio.get_running_loop()
        result: T
        try:
            if self._process is None:
                self._start()
            async with asyncio.timeout(seconds):
                result, error = await loop.run_in_executor(
                    self._thread, _exchange, self._pipe, (function, arguments)
                )
        except TimeoutError:
            self.stop()
            raise WorkerLost(f"it took over {seconds:g} s") from None
        except (EOFError, OSError):
            self.stop()
            raise WorkerLost("its process died") from None
        except asyncio.CancelledError:
            # Its late answer must never be taken for the next job's.
            self.stop()
            raise
        self._stop_if_grown()
        if error:
            raise error
        return result

    def forget_if_dead(self) -> None:
        """Forget a process that died while it was idle."""
        if self._process is not None and not self._process.is_alive():
            self.stop()

    def stop(self) -> None:
        """Kill the process, if there is one."""
        if self._process is not None:
            self._process.kill()
            self._thread.submit(self._pipe.close)
            self._process = None
            self.loaded.clear()

    def _stop_if_grown(self) -> None:
        # Memory that was freed is often kept, and the next job may need it all.
        if self._most_bytes and self._process and self._process.pid:
            held = memory.held_by(self._process.pid)
            if held > _MOST_KEPT_SHARE * self._most_bytes:
                self.stop()

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        with theirs:
            process = context.Process(
                target=_work,
                args=[theirs, self._niceness, self._most_bytes],
                daemon=True,
            )
            process.start()
        self._process = process


def _exchange(pipe: Any, job: object) -> Any:
    pipe.send(job)
    return pipe.recv()


class WorkerPool:
    """Lends workers in the order of a FairQueue."""

    def __init__(
        self, count: int, niceness: int = 0, most_bytes: int | None = None
    ) -> None:
        self._all = [Worker(niceness, most_bytes) for _ in range(count)]
        # A stack, so that a quiet server only ever starts one process.
        self._idle = list(self._all)
        self._queue = FairQueue(count)

    @contextlib.asynccontextmanager
    async def borrow(
        self, owner: Hashable, rank: int = 0
    ) -> AsyncIterator[Worker]:
        """Wait for a worker, and give it back afterwards."""
        async with self._queue.turn(owner, rank):
            worker = self._idle.pop()
            try:
                worker.forget_if_dead()
                yield worker
            finally:
                self._idle.append(worker)

    def stop(self) -> None:
        """Kill every process."""
        for worker in self._all:
            worker.stop()
