"""Compiling games' engines once, in a process that no table waits for."""

import asyncio
import logging

from parlour import catalog
from parlour.core.spec import CompiledEngine
from parlour.services.jobs.system import Worker, WorkerFailed
from parlour.services.jobs.tasks import Tasks

DEADLINE_SECONDS = 600
_NICENESS = 5
_log = logging.getLogger(__name__)


class Compiler:
    """Compiles an engine whenever the disk has no sound copy of it."""

    def __init__(self, tasks: Tasks) -> None:
        self._tasks = tasks
        self._checking = asyncio.Lock()
        self._compiling: dict[str, asyncio.Task[None]] = {}
        # Games whose engine could not be kept. Each worker compiles its own.
        self._given_up: set[str] = set()

    async def start(self, game: str, level: str) -> asyncio.Future[None] | None:
        """Return the compiling that `level` must wait for, if there is any."""
        engine = catalog.spec(game).engine
        if not engine or not engine.is_needed_by(level):
            return None
        async with self._checking:
            if game not in self._compiling:
                if game in self._given_up or await _is_ready(engine):
                    return None
                compiling = self._compile(game, engine)
                self._compiling[game] = self._tasks.start(compiling)
            # One who stops waiting must not stop it for the others.
            return asyncio.shield(self._compiling[game])

    async def _compile(self, game: str, engine: CompiledEngine) -> None:
        worker = Worker(_NICENESS)
        try:
            await worker.call(DEADLINE_SECONDS, engine.prepare)
            if not await _is_ready(engine):
                self._given_up.add(game)
        except WorkerFailed as error:
            _log.warning("The engine could not be compiled (%s).", error)
            self._given_up.add(game)
        finally:
            worker.stop()
            del self._compiling[game]


async def _is_ready(engine: CompiledEngine) -> bool:
    return await asyncio.to_thread(engine.is_ready)
