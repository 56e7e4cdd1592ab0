"""A queue in which those who ask for much cannot hold up those who do not."""

import asyncio
import contextlib
from collections import deque
from collections.abc import AsyncIterator, Callable, Hashable
from typing import Any, TypeVar

T = TypeVar("T")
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


class FairThread:
    """Runs work that is too long for the event loop, one piece at a time."""

    def __init__(self) -> None:
        self._queue = FairQueue(1)

    async def run(
        self, owner: Hashable, function: Callable[..., T], *arguments: Any
    ) -> T:
        """Return `function(*arguments)`, when it is `owner`'s turn."""
        async with self._queue.turn(owner):
            return await asyncio.to_thread(function, *arguments)
