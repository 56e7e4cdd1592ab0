"""Running the coach's work in the workers, for reviews and puzzles alike."""

import contextlib
import logging
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from parlour.core.spec import STRONGEST
from parlour.core.words import Message
from parlour.services import limits
from parlour.services.errors import Failed
from parlour.services.jobs.lanes import Jobs
from parlour.services.jobs.system import WorkerFailed, WorkerLost
from parlour.services.limits import Limits, Quota
from parlour.services.reviews.work import TooLarge

T = TypeVar("T")
DEADLINE_SECONDS = 120
LATER = Message("Ask again in a minute.")
FAILED = "review_failed"
# Someone is waiting for the verdict on a try, so it goes before other work.
_TRY_RANK = -1
_log = logging.getLogger(__name__)


class Adviser:
    """Each method runs a function for an address, and returns its result."""

    def __init__(self, jobs: Jobs, allowed: Limits) -> None:
        self._jobs = jobs
        self._try_quota = Quota(
            "too_many_reviews",
            Message("Too many tries are in the queue."),
            limits.MAX_QUEUED_TRIES,
            allowed.share_percent,
            LATER,
        )
        # How many each address has waiting for a verdict.
        self._tries = Counter[str]()

    async def read(
        self, address: str, function: Callable[..., T], *arguments: Any
    ) -> T:
        """Run work that needs no engine."""
        with _as_refusal():
            async with self._jobs.reading.borrow(address) as worker:
                return await worker.call(DEADLINE_SECONDS, function, *arguments)

    async def study(
        self,
        address: str,
        rank: int,
        function: Callable[..., T],
        *arguments: Any,
    ) -> T:
        """Run work in the background, once `await_engine` has returned."""
        pool = self._jobs.background
        async with pool.borrow(("reviews", address), rank) as worker:
            # One lost process is no reason to give up a whole review.
            with contextlib.suppress(WorkerLost):
                return await worker.call(DEADLINE_SECONDS, function, *arguments)
            return await worker.call(DEADLINE_SECONDS, function, *arguments)

    async def judge(
        self,
        address: str,
        game: str,
        function: Callable[..., T],
        *arguments: Any,
    ) -> T:
        """Run work that needs a game's engine, and that someone waits for."""
        self._try_quota.check(self._tries.total(), self._tries[address])
        self._tries += Counter([address])
        try:
            with _as_refusal():
                await self.await_engine(game)
                return await self.study(
                    address, _TRY_RANK, function, *arguments
                )
        finally:
            self._tries -= Counter([address])

    async def is_preparing(self, game: str) -> bool:
        """Say whether a game's engine is being compiled."""
        return await self._jobs.compiler.start(game, STRONGEST) is not None

    async def await_engine(self, game: str) -> None:
        """Wait until it is not."""
        if compiling := await self._jobs.compiler.start(game, STRONGEST):
            await compiling


def report_failure(error: Exception) -> str:
    """Log why the coach stopped, and return a sentence for those who ask."""
    if isinstance(error, WorkerFailed | TooLarge):
        cause = str(error).rstrip(".")
    else:
        cause = f"it raised {type(error).__name__}"
    _log.warning("A review failed (%s).", cause)
    return f"The coach failed: {cause}."


@contextlib.contextmanager
def _as_refusal() -> Iterator[None]:
    try:
        yield
    except WorkerFailed as error:
        raise Failed(FAILED, report_failure(error)) from None
