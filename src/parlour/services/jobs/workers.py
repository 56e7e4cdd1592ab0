"""Processes that think for the server, and can be killed when they hang."""

import asyncio
import contextlib
import heapq
import itertools
import multiprocessing
import os
import signal
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from multiprocessing.connection import Connection
from typing import Any, TypeVar

T = TypeVar("T")
# With two or more, one that hangs leaves another for the other tables.
_FEWEST, _MOST = 2, 4
# Thinking gives way to serving.
_NICENESS = 5


class WorkerFailed(Exception):
    """A worker died, overran its deadline or met an error."""


def _work(pipe: Connection, niceness: int) -> None:
    # Ctrl-C reaches the whole process group, and is the server's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if niceness and hasattr(os, "nice"):
        os.nice(niceness)
    # The pipe closes when the server dies, however it dies.
    with contextlib.suppress(EOFError, OSError):
        while True:
            function, arguments = pipe.recv()
            try:
                answer = True, function(*arguments)
            except Exception as error:
                # Only the kind, since a message could quote a hand.
                answer = False, type(error).__name__
            pipe.send(answer)


class Worker:
    """One process, started on first use and again after it is lost."""

    def __init__(self, niceness: int = _NICENESS) -> None:
        self._niceness = niceness
        # What the present process has loaded, for its users to note.
        self.ready: set[str] = set()
        self._thread = ThreadPoolExecutor(1)
        self._process: multiprocessing.context.SpawnProcess | None = None

    async def call(
        self, seconds: float, function: Callable[..., T], *arguments: Any
    ) -> T:
        """Return `function(*arguments)` in time, or raise WorkerFailed."""
        loop = asyncio.get_running_loop()
        try:
            if self._process is None:
                self._start()
            async with asyncio.timeout(seconds):
                worked, result = await loop.run_in_executor(
                    self._thread, _exchange, self._pipe, (function, arguments)
                )
        except TimeoutError:
            self.stop()
            raise WorkerFailed(f"it took over {seconds:g} s") from None
        except (EOFError, OSError):
            self.stop()
            raise WorkerFailed("its process died") from None
        except asyncio.CancelledError:
            # Its late answer must never be taken for the next job's.
            self.stop()
            raise
        if not worked:
            raise WorkerFailed(f"it raised {result}")
        return result  # type: ignore[no-any-return]

    def check(self) -> None:
        """Forget a process that died while it was idle."""
        if self._process is not None and not self._process.is_alive():
            self.stop()

    def stop(self) -> None:
        """Kill the process, if there is one."""
        if self._process is not None:
            self._process.kill()
            self._thread.submit(self._pipe.close)
            self._process = None
            self.ready.clear()

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        with theirs:
            process = context.Process(
                target=_work, args=[theirs, self._niceness], daemon=True
            )
            process.start()
        self._process = process


def _exchange(pipe: Any, job: object) -> Any:
    pipe.send(job)
    return pipe.recv()


class Workers:
    """Lends workers, to the lowest rank first and then in order of asking."""

    def __init__(
        self, count: int | None = None, niceness: int = _NICENESS
    ) -> None:
        count = count or min(_MOST, max(_FEWEST, os.cpu_count() or 1))
        self._all = [Worker(niceness) for _ in range(count)]
        # A stack, so that a quiet server only ever starts one process.
        self._idle = list(self._all)
        self._waiting: list[tuple[int, int, asyncio.Future[Worker]]] = []
        self._tickets = itertools.count()

    @contextlib.asynccontextmanager
    async def borrow(self, rank: int) -> AsyncIterator[Worker]:
        """Wait for a worker, and give it back afterwards."""
        turn = asyncio.get_running_loop().create_future()
        heapq.heappush(self._waiting, (rank, next(self._tickets), turn))
        self._lend()
        try:
            worker = await turn
            worker.check()
            yield worker
        finally:
            if not turn.cancel() and not turn.cancelled():
                self._idle.append(turn.result())
                self._lend()

    def stop(self) -> None:
        """Kill every process."""
        for worker in self._all:
            worker.stop()

    def _lend(self) -> None:
        while self._idle and self._waiting:
            *_, turn = heapq.heappop(self._waiting)
            if not turn.cancelled():
                turn.set_result(self._idle.pop())
