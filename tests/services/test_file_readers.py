"""One sender's costly file holds up nobody else, and takes bounded memory."""

import asyncio
import os
import sys
from functools import partial

import pytest

from parlour.core.files import MEGABYTE
from parlour.core.workers import WorkerFailed
from parlour.pairs.decks.choices import Choices
from parlour.services.jobs.lanes import Jobs
from parlour.services.jobs.system import SystemHost
from parlour.services.limits import Limits
from parlour.services.pairs.deck_files import DeckFiles

ON_LINUX = pytest.mark.skipif(sys.platform != "linux", reason="Linux's limit")


def run(scenario):
    async def with_jobs():
        jobs = Jobs(SystemHost())
        try:
            async with asyncio.timeout(120):
                await scenario(jobs)
        finally:
            await jobs.stop()

    asyncio.run(with_jobs())


class Endless:
    """A file that the process which receives it never finishes reading."""

    def __reduce__(self):
        return exec, ("import time; time.sleep(3600)",)


def test_endless_files_of_one_address_delay_no_other_file_or_review():
    async def scenario(jobs):
        files = DeckFiles(None, jobs, Limits())

        def read(content, address):
            return files.read_list(content, "", Choices(), 1, address)

        slow = [jobs.tasks.start(read(Endless(), "one")) for _ in range(4)]
        await asyncio.sleep(0)
        reading = await read(b"cat\tkissa", "other")
        assert reading.deck.pairs == (("cat", "kissa"),)
        assert await jobs.reading.run("one", 60, abs, -1) == 1
        assert not any(task.done() for task in slow)

    run(scenario)


@ON_LINUX
def test_a_reader_cannot_take_400_mb():
    async def scenario(jobs):
        with pytest.raises(WorkerFailed, match="too much memory"):
            await jobs.files.run("one", 60, bytes, 400 * MEGABYTE)

    run(scenario)


@ON_LINUX
def test_only_a_reader_that_keeps_much_memory_is_replaced():
    keep = f"import sys; sys.kept = bytes({100 * MEGABYTE})"

    async def scenario(jobs):
        read = partial(jobs.files.run, "one", 60)
        first = await read(os.getpid)
        assert await read(os.getpid) == first
        await read(exec, keep)
        assert await read(os.getpid) != first

    run(scenario)
