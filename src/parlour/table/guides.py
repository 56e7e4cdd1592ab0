"""Listing a seat's legal moves for the page, away from the server's loop."""

from parlour import catalog
from parlour.core.protocols import Json, View
from parlour.table.workers import WorkerFailed, Workers

_DEADLINE_SECONDS = 10


class Guides:
    """A process of its own, so that a person never waits behind a bot.

    A guide costs many times what a move does, and a rich hand far more.
    """

    def __init__(self) -> None:
        self._workers = Workers(1, niceness=0)

    async def get(self, game: str, view: View) -> Json:
        """Return the guide to `view`, even if the process has failed."""
        try:
            async with self._workers.borrow(0) as worker:
                return await worker.call(_DEADLINE_SECONDS, _guide, game, view)
        except WorkerFailed:
            return _guide(game, view)

    def stop(self) -> None:
        """Kill the process."""
        self._workers.stop()


def _guide(game: str, view: View) -> Json:
    return catalog.entry(game).guide(view)
