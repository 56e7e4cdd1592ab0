"""The expert's advice on a position of Qwirkle, in the background worker.

That process runs behind those of live games, and each position gets the same
fixed budget, so the advice is that of `parlour analyse`.
"""

import asyncio
import contextlib
from collections import Counter

from parlour.core.protocols import Json
from parlour.core.spec import STRONGEST
from parlour.core.words import Message
from parlour.qwirkle import Game, View, analyse
from parlour.qwirkle.analysis import USUAL_SEED, choice_to_json
from parlour.services import limits
from parlour.services.errors import Failed
from parlour.services.jobs import moves
from parlour.services.jobs.lanes import Jobs
from parlour.services.jobs.system import WorkerFailed
from parlour.services.limits import Limits, Quota

DEADLINE_SECONDS = 20
# Someone is waiting for it, so it goes before the tasks of reviews.
_RANK = -1


class AnalysisService:
    """Queues positions for the expert, each address in turn."""

    def __init__(self, jobs: Jobs, allowed: Limits) -> None:
        self._jobs = jobs
        self._quota = Quota(
            "too_many_analyses",
            Message("Too many positions are in the queue."),
            limits.MAX_QUEUED_ANALYSES,
            allowed.share_percent,
            Message("Ask again in a moment."),
        )
        self._waiting = Counter[str]()
        self._warming: asyncio.Task[None] | None = None

    async def choices(
        self, view: View, including: str | None, address: str
    ) -> list[Json]:
        """Return the expert's leading moves and `including`, best first."""
        if including is not None:
            view.points(including)
        self._quota.check(self._waiting.total(), self._waiting[address])
        self._waiting += Counter([address])
        try:
            await self._await_engine()
            async with self._jobs.background.borrow(address, _RANK) as worker:
                await moves.load(worker, Game.name, STRONGEST)
                return await worker.call(
                    DEADLINE_SECONDS, _analyse, view, including
                )
        except WorkerFailed as error:
            message = f"The expert failed ({error}); ask again."
            raise Failed("analysis_failed", message) from None
        finally:
            self._waiting -= Counter([address])

    def warm_up(self) -> None:
        """Load the engine now, since advice is likely to be asked for soon."""
        if self._warming is None:
            self._warming = self._jobs.tasks.start(self._warm_up())

    async def _warm_up(self) -> None:
        await self._await_engine()
        with contextlib.suppress(WorkerFailed):
            async with self._jobs.background.borrow(None) as worker:
                await moves.load(worker, Game.name, STRONGEST)

    async def _await_engine(self) -> None:
        if compiling := await self._jobs.compiler.start(Game.name, STRONGEST):
            await compiling


def _analyse(view: View, including: str | None) -> list[Json]:
    choices = analyse(view, seed=USUAL_SEED, including=including)
    return [choice_to_json(choice) for choice in choices]
