"""Queues in which an address that asks for much holds up no other."""

import asyncio
import contextlib
from collections import Counter, deque
from collections.abc import AsyncIterator, Hashable, Iterator

from parlour.services.limits import Quota

_Waiting = dict[Hashable, deque[asyncio.Future[None]]]


class FairQueue:
    """Lets a few jobs run at once: by rank, and then each owner in turn."""

    def __init__(self, places: int) -> None:
        self._free = places
        # By rank, then by owner in the order of their turns.
        self._waiting: dict[int, _Waiting] = {}

    @contextlib.asynccontextmanager
    async def turn(self, owner: Hashable, rank: int = 0) -> AsyncIterator[None]:
        """Wait for a place, and hold it. The lowest rank goes first."""
        called = asyncio.get_running_loop().create_future()
        owners = self._waiting.setdefault(rank, {})
        owners.setdefault(owner, deque()).append(called)
        self._call_next()
        try:
            await called
            yield
        finally:
            # This does nothing to a future whose turn has come.
            called.cancel()
            if not called.cancelled():
                self._free += 1
                self._call_next()

    def _call_next(self) -> None:
        while self._free and self._waiting:
            called = self._take_next()
            if not called.cancelled():
                self._free -= 1
                called.set_result(None)

    def _take_next(self) -> asyncio.Future[None]:
        rank = min(self._waiting)
        owners = self._waiting[rank]
        owner = next(iter(owners))
        jobs = owners.pop(owner)
        called = jobs.popleft()
        if jobs:
            # Putting the owner back sends it to the end of the line.
            owners[owner] = jobs
        if not owners:
            del self._waiting[rank]
        return called


class Backlog:
    """Counts each address's unfinished jobs of one kind, within a quota."""

    def __init__(self, quota: Quota) -> None:
        self._quota = quota
        self._jobs = Counter[str]()

    def check(self, address: str) -> None:
        """Raise OverLimit unless an address may add a job."""
        self._quota.check(self._jobs.total(), self._jobs[address])

    @contextlib.contextmanager
    def counting(self, address: str) -> Iterator[None]:
        """Count one more job while it lasts, or raise OverLimit."""
        self.check(address)
        self._jobs += Counter([address])
        try:
            yield
        finally:
            self._jobs -= Counter([address])
