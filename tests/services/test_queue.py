"""The order in which a FairQueue lets jobs run."""

import asyncio

from parlour.services.jobs.queue import FairQueue


def order_of(jobs, cancelled=()):
    """Queue jobs named by owner and number behind a busy place; run them."""
    queue, ran = FairQueue(1), []

    async def job(name, rank):
        async with queue.turn(name[0], rank):
            ran.append(name)
            await asyncio.sleep(0)

    async def scenario():
        async with queue.turn("busy"):
            tasks = {
                name: asyncio.create_task(job(name, rank))
                for name, rank in jobs.items()
            }
            await asyncio.sleep(0)
            assert ran == []
            for name in cancelled:
                tasks[name].cancel()
        async with asyncio.timeout(60):
            await asyncio.gather(*tasks.values(), return_exceptions=True)

    asyncio.run(scenario())
    return " ".join(ran)


def test_owners_take_turns_however_much_each_asked_for():
    jobs = dict.fromkeys(["a1", "a2", "a3", "b1", "c1", "b2"], 0)
    assert order_of(jobs) == "a1 b1 c1 a2 b2 a3"


def test_a_lower_rank_goes_first_though_it_asked_last():
    assert order_of({"a1": 1, "b1": 2, "a2": 0}) == "a2 a1 b1"


def test_a_job_that_gives_up_keeps_no_place():
    jobs = dict.fromkeys(["a1", "b1", "c1"], 0)
    assert order_of(jobs, cancelled=["a1", "b1"]) == "c1"
