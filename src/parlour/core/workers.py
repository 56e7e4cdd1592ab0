"""What the services need of their host: somewhere else to run work.

A host that has no threads or processes can run each function on its event loop.
"""

import asyncio
from collections.abc import Callable
from typing import Any, Protocol, TypeVar

from parlour.core.errors import Explained

T = TypeVar("T")


class WorkerFailed(Explained):
    """A job gave no result. The message says why, and quotes no game."""

    @staticmethod
    def because_of(error: Exception) -> "WorkerFailed":
        """Name only an error's type, since its message could quote a hand."""
        if isinstance(error, MemoryError):
            return WorkerFailed("The work needs too much memory.")
        name = type(error).__name__
        return WorkerFailed("The work raised {error}.", error=name)


class WorkerLost(WorkerFailed):
    """The process died or overran its deadline, so the job may yet work."""


class Thread(Protocol):
    """Runs functions that share the server's memory, in the order of asking."""

    def run(
        self, function: Callable[..., T], *arguments: Any
    ) -> asyncio.Future[T]:
        """Queue `function(*arguments)` now, and return its future result."""

    def stop(self) -> None:
        """Finish the functions that are queued."""


class Process(Protocol):
    """Runs one function at a time. Functions, arguments and results pickle."""

    async def run(
        self, seconds: float, function: Callable[..., T], *arguments: Any
    ) -> T:
        """Return `function(*arguments)` in time, or raise WorkerFailed.

        BadInput and StoreError are raised as the function raised them.
        """

    async def load(
        self, seconds: float, function: Callable[..., object], *arguments: Any
    ) -> None:
        """Run a function that loads code, unless that code is still loaded."""

    def stop(self) -> None:
        """Abandon any function that is running, and free the memory."""


class Host(Protocol):
    """Gives the services every thread and process that they use."""

    # Whether a process costs so much that only an engine is worth one.
    is_frugal: bool

    def thread(self) -> Thread:
        """Return a new thread."""

    def process(self, niceness: int, most_bytes: int | None = None) -> Process:
        """Return a new process, with a priority and any limit on memory."""
