"""Running the coach and the expert, for analyses, tries and reviews alike."""

import contextlib
import logging
from collections.abc import Callable
from enum import Enum, auto
from functools import partial
from typing import Any, TypeVar

from parlour.core.errors import Explained
from parlour.core.spec import STRONGEST
from parlour.core.words import Message
from parlour.core.workers import WorkerFailed, WorkerLost
from parlour.services import limits
from parlour.services.errors import Failed
from parlour.services.jobs.lanes import Jobs, Level
from parlour.services.jobs.queue import Backlog
from parlour.services.limits import Limits, Quota

T = TypeVar("T")
COACH_SECONDS = 120
ANALYSIS_SECONDS = 20
_log = logging.getLogger(__name__)


class Purpose(Enum):
    """What the engine's work is for. Each purpose has its own quota."""

    ANALYSIS = auto()
    # The verdict on a move that is tried in a review or a puzzle.
    TRY = auto()
    # A review asks for one task at a time, so it counts as one job.
    REVIEW = auto()


class Adviser:
    """Runs a function for an address, and turns a failure into a refusal."""

    def __init__(self, jobs: Jobs, allowed: Limits) -> None:
        self._jobs = jobs
        self._backlogs = {
            purpose: Backlog(_quota(purpose, allowed.share_percent))
            for purpose in Purpose
        }

    async def ask(
        self,
        purpose: Purpose,
        address: str,
        game: str,
        function: Callable[..., T],
        *arguments: Any,
    ) -> T:
        """Run work that needs a game's engine, in the background lane."""
        level = Level(game, STRONGEST)
        run = partial(
            self._jobs.background.run,
            address,
            ANALYSIS_SECONDS if purpose is Purpose.ANALYSIS else COACH_SECONDS,
            # Someone is waiting for an analysis or a try, so those go first.
            rank=0 if purpose is Purpose.REVIEW else -1,
            level=level,
        )
        with self._backlogs[purpose].counting(address):
            await self._jobs.compiler.wait(*level)
            try:
                # One lost process is no reason to give up.
                with contextlib.suppress(WorkerLost):
                    return await run(function, *arguments)
                return await run(function, *arguments)
            except WorkerFailed as error:
                raise refusal(purpose, error) from error

    async def read(
        self, address: str, function: Callable[..., T], *arguments: Any
    ) -> T:
        """Run work of the coach's that needs no engine."""
        try:
            return await self._jobs.reading.run(
                address, COACH_SECONDS, function, *arguments
            )
        except WorkerFailed as error:
            raise refusal(Purpose.REVIEW, error) from error

    def check_room(self, purpose: Purpose, address: str) -> None:
        """Raise OverLimit if `ask` would."""
        self._backlogs[purpose].check(address)

    async def is_preparing(self, game: str) -> bool:
        """Say whether a game's engine is being compiled."""
        return await self._jobs.compiler.start(game, STRONGEST) is not None

    async def warm_up(self, game: str) -> None:
        """Load a game's engine ahead of need."""
        await self._jobs.compiler.wait(game, STRONGEST)
        await self._jobs.background.warm_up(Level(game, STRONGEST))


def refusal(purpose: Purpose, error: Explained) -> Failed:
    """Log why some work failed, and return what to tell its caller."""
    cause = error.message
    if purpose is Purpose.ANALYSIS:
        code = "analysis_failed"
        message = Message("The expert failed; ask again. {cause}", cause=cause)
    else:
        code = "review_failed"
        message = Message("The coach failed. {cause}", cause=cause)
    _log.warning("%s", message)
    return Failed(code, message)


def _quota(purpose: Purpose, share_percent: int) -> Quota:
    match purpose:
        case Purpose.ANALYSIS:
            return Quota(
                "too_many_analyses",
                Message("Too many positions are in the queue."),
                limits.MAX_QUEUED_ANALYSES,
                share_percent,
                Message("Ask again in a moment."),
            )
        case Purpose.TRY:
            return Quota(
                "too_many_reviews",
                Message("Too many tries are in the queue."),
                limits.MAX_QUEUED_TRIES,
                share_percent,
                Message("Ask again in a minute."),
            )
        case Purpose.REVIEW:
            return Quota(
                "too_many_reviews",
                Message("Too many reviews are in the queue."),
                limits.MAX_QUEUED_REVIEWS,
                share_percent,
                Message("Ask again in a minute."),
            )
