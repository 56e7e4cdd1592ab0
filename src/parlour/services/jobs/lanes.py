"""Everywhere that the server can run work, each lane with its own queue."""

import contextlib
import os
from collections.abc import AsyncIterator, Callable, Hashable
from typing import Any, NamedTuple, TypeVar

from parlour import catalog
from parlour.core.errors import BadInput
from parlour.core.files import MEGABYTE
from parlour.core.workers import Host, Process, WorkerFailed
from parlour.services.jobs.compiler import Compiler
from parlour.services.jobs.queue import FairQueue
from parlour.services.jobs.tasks import Tasks
from parlour.storage.errors import StoreError

T = TypeVar("T")
# Loading a level may mean compiling it, where no cache can be written.
LOADING_SECONDS = 120
# With two or more, one that hangs leaves another for the other tables.
_FEWEST_FOR_PEOPLE = 2
_MOST_FOR_PEOPLE = 4
# The system runs the server itself first, and the background last.
_NICENESS = 5
_BACKGROUND_NICENESS = 10
# An address gets one reader of files at a time, which leaves one for others.
_FILE_READERS = 2
# With the code that it has loaded, a reader stays under 400 MB.
_FILE_READER_BYTES = 370 * MEGABYTE


class Level(NamedTuple):
    """A level of one game's bots, whose code a job needs."""

    game: str
    name: str

    @property
    def needs_engine(self) -> bool:
        """Whether the level's code is a compiled engine."""
        engine = catalog.spec(self.game).engine
        return engine is not None and engine.is_needed_by(self.name)


class ProcessLane:
    """Shares some processes between owners, in the order of a FairQueue."""

    def __init__(
        self,
        host: Host,
        count: int,
        niceness: int,
        most_bytes: int | None = None,
    ) -> None:
        self._all = [host.process(niceness, most_bytes) for _ in range(count)]
        # A stack, so that a quiet server only ever starts one process.
        self._idle = list(self._all)
        self._queue = FairQueue(count)

    async def run(
        self,
        owner: Hashable,
        seconds: float,
        function: Callable[..., T],
        *arguments: Any,
        rank: int = 0,
        level: Level | None = None,
    ) -> T:
        """Return `function(*arguments)`, or raise WorkerFailed.

        The `seconds` start once it is `owner`'s turn and `level` is loaded.
        """
        async with self._borrow(owner, rank, level) as process:
            return await process.run(seconds, function, *arguments)

    async def warm_up(self, level: Level, rank: int = 0) -> None:
        """Load a level ahead of need. A failure is left to the next job."""
        with contextlib.suppress(WorkerFailed):
            async with self._borrow(None, rank, level):
                pass

    def stop(self) -> None:
        """End every process."""
        for process in self._all:
            process.stop()

    @contextlib.asynccontextmanager
    async def _borrow(
        self, owner: Hashable, rank: int, level: Level | None
    ) -> AsyncIterator[Process]:
        async with self._queue.turn(owner, rank):
            process = self._idle.pop()
            try:
                if level:
                    await process.load(LOADING_SECONDS, _rehearse, level)
                yield process
            finally:
                self._idle.append(process)


class ThreadLane:
    """Shares a thread between owners, for work that needs no deadline."""

    def __init__(self, host: Host) -> None:
        self._thread = host.thread()
        self._queue = FairQueue(1)

    async def run(
        self, owner: Hashable, function: Callable[..., T], *arguments: Any
    ) -> T:
        """Return `function(*arguments)`, when it is `owner`'s turn."""
        async with self._queue.turn(owner):
            return await self._thread.run(function, *arguments)


class FrugalLane(ProcessLane):
    """Has one process for jobs that need an engine, and a thread for others."""

    def __init__(self, host: Host, niceness: int) -> None:
        super().__init__(host, 1, niceness)
        self._thread = ThreadLane(host)

    async def run(
        self,
        owner: Hashable,
        seconds: float,
        function: Callable[..., T],
        *arguments: Any,
        rank: int = 0,
        level: Level | None = None,
    ) -> T:
        """Do as a ProcessLane does, with no deadline unless for an engine."""
        if level and level.needs_engine:
            return await super().run(
                owner, seconds, function, *arguments, rank=rank, level=level
            )
        result: T
        result, error = await self._thread.run(
            owner, attempt, function, arguments
        )
        if error:
            raise error
        return result

    async def warm_up(self, level: Level, rank: int = 0) -> None:
        """Load a level ahead of need, if it needs an engine."""
        if level.needs_engine:
            await super().warm_up(level, rank)


class Jobs:
    """Kinds of work are kept apart, so that a flood of one delays no other."""

    def __init__(self, host: Host) -> None:
        cores = os.cpu_count() or 1
        count = min(_MOST_FOR_PEOPLE, max(_FEWEST_FOR_PEOPLE, cores))
        self.is_frugal = host.is_frugal
        # Bots' moves and hints at tables where a person plays.
        self.for_people = _lane(host, count, _NICENESS)
        # The coach, and tables where only bots play.
        self.background = _lane(host, 1, _BACKGROUND_NICENESS)
        # Replaying uploads and stored reviews, which needs no engine.
        self.reading = _lane(host, 1, _NICENESS)
        # Lists and photos, whose size says little of what reading them costs.
        self.files = _lane(host, _FILE_READERS, _NICENESS, _FILE_READER_BYTES)
        # Short work whose result is needed in this process.
        self.thread = ThreadLane(host)
        # Rebuilding what the store holds from its events.
        self.replaying = ThreadLane(host)
        self.tasks = Tasks()
        self.compiler = Compiler(host, self.tasks)

    async def stop(self) -> None:
        """End every task and process."""
        await self.tasks.stop()
        for lane in self.for_people, self.background, self.reading, self.files:
            lane.stop()


def attempt(
    function: Callable[..., object], arguments: tuple[Any, ...]
) -> tuple[Any, Exception | None]:
    """Run a job, and return its result or the error that its caller gets."""
    try:
        return function(*arguments), None
    except (BadInput, StoreError) as error:
        return None, error
    except Exception as error:
        return None, WorkerFailed.because_of(error)


def _lane(
    host: Host, count: int, niceness: int, most_bytes: int | None = None
) -> ProcessLane:
    if host.is_frugal:
        return FrugalLane(host, niceness)
    return ProcessLane(host, count, niceness, most_bytes)


def _rehearse(level: Level) -> None:
    spec = catalog.spec(level.game)
    game = spec.new_game(["A", "B"], seed=0)
    spec.bot(level.name, think_ms=1).choose(game.view(game.turn))
