"""Compiling games' engines once, in a process that no table waits for."""

import asyncio
import logging

from parlour import catalog
from parlour.core.spec import CompiledEngine
from parlour.core.workers import Host, WorkerFailed
from parlour.services.jobs.tasks import Tasks

DEADLINE_SECONDS = 600
_NICENESS = 5
_log = logging.getLogger(__name__)


class Compiler:
    """Compiles an engine whenever the disk has no sound copy of it."""

    def __init__(self, host: Host, tasks: Tasks) -> None:
        self._host = host
        self._thread = host.thread()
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
                if game in self._given_up or await self._is_ready(engine):
                    return None
                compiling = self._compile(game, engine)
                self._compiling[game] = self._tasks.start(compiling)
            # A caller that stops waiting must not stop the compiling.
            return asyncio.shield(self._compiling[game])

    async def wait(self, game: str, level: str) -> None:
        """Wait until `level` has any engine that it needs."""
        if compiling := await self.start(game, level):
            await compiling

    async def _compile(self, game: str, engine: CompiledEngine) -> None:
        worker = self._host.process(_NICENESS)
        title = catalog.spec(game).title
        _log.info("Compiling the %s engine, which is done once.", title)
        try:
            await worker.run(DEADLINE_SECONDS, engine.prepare)
            if await self._is_ready(engine):
                _log.info("The %s engine is ready.", title)
            else:
                _log.warning("No cache folder can keep the compiled engine.")
                self._given_up.add(game)
        except WorkerFailed as error:
            _log.warning("The engine could not be compiled. %s", error)
            self._given_up.add(game)
        finally:
            worker.stop()
            del self._compiling[game]

    async def _is_ready(self, engine: CompiledEngine) -> bool:
        return await self._thread.run(engine.is_ready)
