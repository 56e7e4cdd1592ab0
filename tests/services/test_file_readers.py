"""One sender's costly file holds up nobody else, and takes bounded memory."""

import asyncio
import os
import sys

import pytest

from parlour.core.files import MEGABYTE
from parlour.services.jobs.lanes import Jobs
from parlour.services.jobs.system import WorkerFailed
from parlour.services.limits import Limits
from parlour.services.pairs.files import DeckFiles

ON_LINUX = pytest.mark.skipif(sys.platform != "linux", reason="Linux's limit")


def run(scenario):
    async def with_jobs():
        jobs = Jobs()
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
            return files.read_list(content, "", None, None, 1, address)

        slow = [jobs.tasks.start(read(Endless(), "one")) for _ in range(4)]
        await asyncio.sleep(0)
        reading = await read(b"cat\tkissa", "other")
        assert reading.deck.pairs == (("cat", "kissa"),)
        async with jobs.reading.borrow("one"):
            assert not any(task.done() for task in slow)

    run(scenario)


@ON_LINUX
def test_a_reader_cannot_take_400_mb():
    async def scenario(jobs):
        async with jobs.files.borrow("one") as worker:
            with pytest.raises(WorkerFailed, match="too much memory"):
                await worker.call(60, bytes, 400 * MEGABYTE)

    run(scenario)


@ON_LINUX
def test_only_a_reader_that_keeps_much_memory_is_replaced():
    keep = f"import sys; sys.kept = bytes({100 * MEGABYTE})"

    async def scenario(jobs):
        async with jobs.files.borrow("one") as worker:
            first = await worker.call(60, os.getpid)
            assert await worker.call(60, os.getpid) == first
            await worker.call(60, exec, keep)
            assert await worker.call(60, os.getpid) != first

    run(scenario)
