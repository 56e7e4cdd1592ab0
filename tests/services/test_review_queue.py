"""How reviews share the workers, with the workers' processes left out."""

import asyncio
import contextlib

import pytest

from parlour import catalog
from parlour.services import limits
from parlour.services.errors import Refusal
from parlour.services.jobs import thinking
from parlour.services.jobs.thinking import Rank
from parlour.services.jobs.workers import Worker, WorkerFailed, Workers
from parlour.services.tables.service import TableService
from parlour.storage.folder import claim
from parlour.storage.store import Store
from tests.support.reviews import as_file, missed_pair
from tests.support.server import PATIENCE, database

FILES = [as_file(missed_pair([name])) for name in "ABC"]


class Bench:
    """Stands in for the processes: each task waits to be let through."""

    def __init__(self):
        self.workers, self.gate = Workers(2), asyncio.Semaphore(0)
        self.started = self.failures = 0

    async def call(self, _seconds, function, *arguments):
        if function is thinking._rehearse:
            return None
        self.started += 1
        await self.gate.acquire()
        if self.failures:
            self.failures -= 1
            raise WorkerFailed("its process died")
        return function(*arguments)

    async def reach(self, started):
        while self.started < started:
            await asyncio.sleep(0.005)

    async def finish(self, name):
        self.gate.release()
        while not (found := (await self.reviews.show(name))["review"]):
            await asyncio.sleep(0.005)
        return found


@pytest.fixture
def run(tmp_path, monkeypatch):
    bench = Bench()
    monkeypatch.setattr(Worker, "call", bench.call)

    async def within(service, scenario):
        async with service.running(), asyncio.timeout(PATIENCE):
            bench.reviews = service.reviews
            await scenario(bench, service.reviews)

    with claim(tmp_path), contextlib.closing(Store(tmp_path)) as store:
        service = TableService(store, bench.workers, 10)
        yield lambda scenario: asyncio.run(within(service, scenario))


def test_asking_twice_does_the_work_once(run):
    async def scenario(bench, reviews):
        one, two = await asyncio.gather(*map(reviews.of_file, FILES[:1] * 2))
        found = await bench.finish(one)
        assert one == two == await reviews.of_file(FILES[0])
        assert (await reviews.show(one))["review"] == found
        assert bench.started == 1

    run(scenario)


def test_a_done_review_is_replayed_once_but_goes_when_pruned(
    run, monkeypatch, tmp_path
):
    async def scenario(bench, reviews):
        name = await reviews.of_file(FILES[0])
        found = await bench.finish(name)
        monkeypatch.delattr(catalog, "replay")
        monkeypatch.delattr(catalog, "from_json")
        assert (await reviews.show(name))["review"] == found
        assert await reviews.guide(name, "1")
        with database(tmp_path) as store:
            store.execute("DELETE FROM reviews")
        with pytest.raises(Refusal, match="no such review"):
            await reviews.show(name)

    run(scenario)


def test_reviews_and_tries_leave_a_worker_free(run):
    async def scenario(bench, reviews):
        names = [await reviews.of_file(content) for content in FILES]
        await bench.reach(1)
        assert [(await reviews.show(n))["ahead"] for n in names] == [0, 1, 2]
        with pytest.raises(Refusal, match="not done yet"):
            await reviews.guide(names[0], "1")
        await bench.finish(names[0])
        await bench.reach(2)
        moves = ["flip 0", "flip 1"]
        tried = asyncio.create_task(reviews.attempt(names[0], "1", moves))
        while not reviews._tries:
            await asyncio.sleep(0.005)
        async with bench.workers.borrow(Rank.MOVE):
            assert bench.started == 2
        bench.gate.release()
        bench.gate.release()
        assert (await tried)["finding"]

    run(scenario)


def test_a_hint_goes_before_a_review_that_asked_first(run):
    async def scenario(bench, reviews):
        borrow = bench.workers.borrow

        async def hint():
            async with borrow(Rank.HINT):
                return bench.started

        async with borrow(Rank.MOVE):
            async with borrow(Rank.MOVE):
                name = await reviews.of_file(FILES[0])
                while not bench.workers._waiting:
                    await asyncio.sleep(0.005)
                hinted = asyncio.create_task(hint())
                await asyncio.sleep(0)
            assert await hinted == 0
            assert await bench.finish(name)

    run(scenario)


def test_progress_is_the_share_of_tasks_done(run):
    async def scenario(bench, reviews):
        # An unfinished game has two: its turns, and its position.
        unfinished = FILES[0][: FILES[0].rindex(b"},")] + b"}]}"
        name = await reviews.of_file(unfinished)
        assert (await reviews.show(name))["progress"] == 0
        bench.gate.release()
        await bench.reach(2)
        assert (await reviews.show(name))["progress"] == 0.5

    run(scenario)


def test_a_lost_worker_is_survived_and_a_failure_is_told(run):
    async def scenario(bench, reviews):
        bench.failures = 1
        bench.gate.release()
        assert await bench.finish(await reviews.of_file(FILES[0]))
        bench.failures = 2
        bench.gate.release()
        name = await reviews.of_file(FILES[1])
        with pytest.raises(Refusal, match="its process died"):
            await bench.finish(name)
        assert await bench.finish(name)

    run(scenario)


@pytest.mark.parametrize(
    ("limit", "words"),
    [("MAX_QUEUED_REVIEWS", "2 reviews"), ("MAX_UPLOADS", "2 uploaded")],
)
def test_a_limit_refuses_only_what_is_new(run, monkeypatch, limit, words):
    async def scenario(_, reviews):
        names = [await reviews.of_file(content) for content in FILES[:2]]
        with pytest.raises(Refusal, match=words) as refused:
            await reviews.of_file(FILES[2])
        assert refused.value.status == 429
        assert await reviews.of_file(FILES[1]) == names[1]

    monkeypatch.setattr(limits, limit, 2)
    run(scenario)


def test_tries_are_limited_too(run, monkeypatch):
    async def scenario(bench, reviews):
        name = await reviews.of_file(FILES[0])
        await bench.finish(name)
        attempt = (name, "1", ["flip 0", "flip 1"])
        first = asyncio.create_task(reviews.attempt(*attempt))
        await bench.reach(2)
        with pytest.raises(Refusal, match="1 tries"):
            await reviews.attempt(*attempt)
        bench.gate.release()
        assert (await first)["finding"]

    monkeypatch.setattr(limits, "MAX_QUEUED_TRIES", 1)
    run(scenario)
