"""One ordered `map` that runs here, on this machine's cores or on Dask."""

import contextlib
import io
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import partial
from typing import Any, Protocol, TypeVar

from parlour.core.errors import BadInput
from parlour.core.text import quote

T = TypeVar("T")
R = TypeVar("R")
Hook = Callable[[], object]
# The most that Python's process pool takes on Windows.
MAX_JOBS = 61 if os.name == "nt" else 1024
# Items handed out ahead for each worker, so that one slow item idles nobody.
_AHEAD = 4
_CONNECT_SECONDS = 10
_WORKER_SECONDS = 60


class LostWorker(OSError):
    """A worker process died in the middle of its work."""


class Map(Protocol):
    """Like `map`: results come in order, and items are drawn as needed."""

    def __call__(
        self, function: Callable[[T], R], items: Iterable[T], /
    ) -> Iterator[R]:
        """Yield `function(item)` for each item; both must pickle."""


def job_count(jobs: int | None) -> int:
    """Return `jobs` checked, or for None the cores that we may use."""
    if jobs is None:
        if hasattr(os, "sched_getaffinity"):
            return min(len(os.sched_getaffinity(0)), MAX_JOBS)
        return min(os.cpu_count() or 1, MAX_JOBS)
    if not 1 <= jobs <= MAX_JOBS:
        raise BadInput(f"The number of jobs must be from 1 to {MAX_JOBS:,}.")
    return jobs


def _nothing(*_: object) -> None:
    pass


def mapper(
    jobs: int | None = None,
    scheduler: str | None = None,
    *,
    start: Hook = _nothing,
    stop: Hook = _nothing,
) -> contextlib.AbstractContextManager[Map]:
    """Return a context that yields a `Map` and leaves no worker behind.

    It runs on the Dask cluster at `scheduler` if one is given, or else in
    `jobs` processes: None is one for each core, and 1 is this process. Each
    worker has run `start` by the time the context is entered, and runs `stop`
    when it is left, perhaps in the middle of an item. A lost worker or
    cluster is an OSError.
    """
    count = job_count(jobs)
    if scheduler is not None:
        return _on_cluster(scheduler, start, stop)
    return _here(start, stop) if count == 1 else _on_cores(count, start, stop)


def _ordered(
    submit: Callable[..., Any],
    workers: int,
    function: Callable[[T], R],
    items: Iterable[T],
) -> Iterator[R]:
    pending: deque[Any] = deque()
    for item in items:
        pending.append(submit(function, item))
        if len(pending) >= _AHEAD * workers:
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()


@contextlib.contextmanager
def _here(start: Hook, stop: Hook) -> Iterator[Map]:
    try:
        start()
        yield map
    finally:
        stop()


@contextlib.contextmanager
def _on_cores(count: int, start: Hook, stop: Hook) -> Iterator[Map]:
    # Forking is unsafe beside threads, such as a progress bar's.
    context = multiprocessing.get_context("spawn")
    lifeline, held = context.Pipe(duplex=False)
    arguments = (lifeline, context.Barrier(count), start, stop)
    pool = ProcessPoolExecutor(count, context, _begin_worker, arguments)
    try:
        # Workers inherit this, so Ctrl-C cannot catch one half started.
        _hold_interrupts(True)
        try:
            # The pool adds a process for each task that finds all busy.
            started = [pool.submit(_nothing) for _ in range(count)]
        finally:
            _hold_interrupts(False)
        for ready in started:
            ready.result()
        yield partial(_ordered, pool.submit, count)
    except BrokenExecutor:
        raise LostWorker("A worker process ended unexpectedly.") from None
    finally:
        held.close()
        pool.shutdown()
        lifeline.close()


def _hold_interrupts(hold: bool) -> None:
    if sys.platform != "win32":
        how = signal.SIG_BLOCK if hold else signal.SIG_UNBLOCK
        signal.pthread_sigmask(how, [signal.SIGINT])


def _begin_worker(lifeline: Any, barrier: Any, start: Hook, stop: Hook) -> None:
    def watch() -> None:
        # The pipe ends when the parent closes it, and also when it is killed.
        with contextlib.suppress(EOFError, OSError):
            lifeline.recv()
        try:
            stop()
        finally:
            os._exit(0)

    if isinstance(sys.stdout, io.TextIOWrapper):
        # A worker ends without flushing, which would lose what a bot printed.
        sys.stdout.reconfigure(line_buffering=True)
    # Only the lifeline ends a worker, so that `stop` always runs.
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), _nothing)
    _hold_interrupts(False)
    # Not a daemon: a worker that the pool dismisses still waits for it.
    threading.Thread(target=watch).start()
    # The same fault meets the first item, which can report it properly.
    with contextlib.suppress(Exception):
        start()
    barrier.wait()


@contextlib.contextmanager
def _on_cluster(address: str, start: Hook, stop: Hook) -> Iterator[Map]:
    client = _connect(address)
    from distributed import KilledWorker
    from distributed.client import FutureCancelledError

    with contextlib.closing(client):
        try:
            client.wait_for_workers(1, timeout=_WORKER_SECONDS)
        except TimeoutError:
            raise OSError("The Dask cluster has no workers.") from None
        submit = partial(client.submit, pure=False)
        threads = client.nthreads()
        try:
            client.gather([submit(start, workers=[w]) for w in threads])
            yield partial(_ordered, submit, sum(threads.values()))
        except (KilledWorker, FutureCancelledError):
            raise OSError("The Dask cluster lost the work.") from None
        finally:
            if client.status == "running":
                with contextlib.suppress(OSError):
                    client.run(stop)


def _connect(address: str) -> Any:
    try:
        import distributed
    except ImportError:
        raise BadInput(
            "A scheduler needs Dask: install Parlour with its 'cluster' extra."
        ) from None
    # Given no address, Dask would start a cluster of its own.
    if not address.strip():
        raise BadInput("The scheduler's address is empty.")
    client: Any = distributed.Client
    try:
        return client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except ValueError:
        raise BadInput(
            f"{quote(address)} is not an address like tcp://HOST:8786."
        ) from None
    except OSError:
        raise OSError(
            f"No Dask scheduler answers at {quote(address)}."
        ) from None
