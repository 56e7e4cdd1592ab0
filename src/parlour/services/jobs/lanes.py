"""Everywhere that the server can run work, each place with its own queue."""

import os

from parlour.core.files import MEGABYTE
from parlour.services.jobs.compiler import Compiler
from parlour.services.jobs.queue import FairThread
from parlour.services.jobs.system import WorkerPool
from parlour.services.jobs.tasks import Tasks

# With two or more, one that hangs leaves another for the other tables.
_FEWEST_FOR_PEOPLE = 2
_MOST_FOR_PEOPLE = 4
# The system runs the server itself first, and the background last.
_NICENESS = 5
_BACKGROUND_NICENESS = 10
# An address gets one reader of files at a time, which leaves one for others.
_FILE_READERS = 2
# With the code that it has loaded, a reader stays under 400 MB.
_FILE_READER_BYTES = 370 * MEGABYTE


class Jobs:
    """Kinds of work are kept apart, so that a flood of one delays no other."""

    def __init__(self) -> None:
        cores = os.cpu_count() or 1
        count = min(_MOST_FOR_PEOPLE, max(_FEWEST_FOR_PEOPLE, cores))
        # Bots' moves and hints at tables where a person plays.
        self.for_people = WorkerPool(count, _NICENESS)
        # The coach, and tables where only bots play.
        self.background = WorkerPool(1, _BACKGROUND_NICENESS)
        # Replaying uploads and stored reviews, which needs no engine.
        self.reading = WorkerPool(1, _NICENESS)
        # Lists and photos, whose size says little of what reading them costs.
        self.files = WorkerPool(_FILE_READERS, _NICENESS, _FILE_READER_BYTES)
        # Short work whose result is needed in this process.
        self.thread = FairThread()
        self.tasks = Tasks()
        self.compiler = Compiler(self.tasks)

    async def stop(self) -> None:
        """End every task and process."""
        await self.tasks.stop()
        for pool in (
            self.for_people,
            self.background,
            self.reading,
            self.files,
        ):
            pool.stop()
