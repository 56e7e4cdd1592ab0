"""The expert's advice on a position of Qwirkle.

Each position gets the same fixed budget, so the advice is what
`parlour analyse` gives.
"""

import asyncio

from parlour.core.protocols import Json
from parlour.qwirkle import Game, View, analyse
from parlour.qwirkle.analysis import USUAL_SEED, choice_to_json
from parlour.services.jobs.adviser import Adviser, Purpose
from parlour.services.jobs.tasks import Tasks


class AnalysisService:
    """Queues positions for the expert, each address in turn."""

    def __init__(self, tasks: Tasks, adviser: Adviser) -> None:
        self._tasks = tasks
        self._adviser = adviser
        self._warming: asyncio.Task[None] | None = None

    async def choices(
        self, view: View, including: str | None, address: str
    ) -> list[Json]:
        """Return the expert's leading moves and `including`, best first."""
        if including is not None:
            view.points(including)
        return await self._adviser.ask(
            Purpose.ANALYSIS, address, Game.name, _analyse, view, including
        )

    def warm_up(self) -> None:
        """Load the engine now, since advice is likely to be asked for soon."""
        if self._warming is None:
            self._warming = self._tasks.start(self._adviser.warm_up(Game.name))


def _analyse(view: View, including: str | None) -> list[Json]:
    choices = analyse(view, seed=USUAL_SEED, including=including)
    return [choice_to_json(choice) for choice in choices]
