"""How reviews share the workers, with the workers' processes left out."""

import asyncio
import json

import pytest

from parlour import catalog, pairs
from parlour.core.words import ENGLISH
from parlour.core.workers import WorkerFailed, WorkerLost
from parlour.services import limits
from parlour.services.errors import Failed, OverLimit, Refusal
from parlour.services.limits import Limits
from parlour.services.reviews import service, worker_calls
from tests.support.inline_host import InlineHost, InlineProcess
from tests.support.reviews import as_file, missed_pair
from tests.support.server import PATIENCE, database, mismatch
from tests.support.tables import ADDRESS, NO_LIMITS, services_in

FILES = [as_file(missed_pair([name])) for name in "ABC"]
TRY = 1, ["flip 0", "flip 1"]


def long_file(turns):
    game = pairs.new_game(["Long"], rules="base", cards=8, seed=1)
    miss = "flip {} {}".format(*mismatch(game))
    for _ in range(turns):
        game = game.play(miss)
    return as_file(game)


class Bench:
    """Stands in for the processes: each task waits to be let through."""

    def __init__(self):
        self.gate = asyncio.Semaphore(0)
        self.started = 0
        # What the next tasks raise.
        self.faults = []

    async def run(self, _seconds, function, *arguments):
        if function in (worker_calls.run_task, worker_calls.judge):
            self.started += 1
            await self.gate.acquire()
            if self.faults:
                raise self.faults.pop()
        return function(*arguments)

    def let_through(self, count):
        for _ in range(count):
            self.gate.release()

    async def reach(self, started):
        while self.started < started:
            await asyncio.sleep(0.005)

    async def add(self, content, address=ADDRESS):
        return await self.reviews.of_file(content, address)

    async def show(self, name):
        return await self.reviews.show(name, ADDRESS, ENGLISH)

    async def finish(self, name, tasks=1):
        self.let_through(tasks)
        while not (found := (await self.show(name)).layout):
            await asyncio.sleep(0.005)
        return found


@pytest.fixture
def run(tmp_path, monkeypatch):
    bench = Bench()
    monkeypatch.setattr(InlineProcess, "run", bench.run)

    async def within(services, scenario):
        bench.reviews, bench.jobs = services.reviews, services.jobs
        async with services.running(), asyncio.timeout(PATIENCE):
            await scenario(bench)

    def run(scenario, allowed=NO_LIMITS):
        with services_in(tmp_path, allowed, InlineHost()) as (services, _):
            asyncio.run(within(services, scenario))

    return run


def test_asking_twice_does_the_work_once_however_the_file_is_spaced(run):
    async def scenario(bench):
        one, two = await asyncio.gather(*map(bench.add, FILES[:1] * 2))
        found = await bench.finish(one)
        respaced = json.dumps(json.loads(FILES[0]), indent=3).encode() + b"  "
        assert one == two == await bench.add(respaced)
        assert (await bench.show(one)).layout == found
        assert bench.started == 1

    run(scenario)


def test_a_done_review_is_replayed_once_but_goes_when_pruned(
    run, monkeypatch, tmp_path
):
    async def scenario(bench):
        name = await bench.add(FILES[0])
        found = await bench.finish(name)
        assert await bench.reviews.guide(name, 1, ADDRESS)
        monkeypatch.delattr(catalog, "replay")
        monkeypatch.delattr(catalog, "from_json")
        assert (await bench.show(name)).layout == found
        with database(tmp_path) as store:
            store.execute("DELETE FROM reviews")
        with pytest.raises(Refusal, match="no such review"):
            await bench.show(name)

    run(scenario)


def test_reviews_and_tries_leave_the_workers_of_tables_free(run):
    async def scenario(bench):
        names = [await bench.add(content) for content in FILES]
        await bench.reach(1)
        assert [(await bench.show(n)).ahead for n in names] == [0, 1, 2]
        with pytest.raises(Refusal, match="not done yet"):
            await bench.reviews.guide(names[0], 1, ADDRESS)
        at_tables = [
            bench.jobs.for_people.run(ADDRESS, PATIENCE, abs, -n)
            for n in (1, 2)
        ]
        assert await asyncio.gather(*at_tables) == [1, 2]
        assert bench.started == 1

    run(scenario)


@pytest.mark.parametrize("address", [ADDRESS, "10.0.0.2"])
def test_a_short_review_takes_turns_with_a_long_one(run, address):
    async def scenario(bench):
        long = await bench.add(long_file(400))
        await bench.reach(1)
        short = await bench.add(FILES[0], address)
        assert await bench.finish(short, tasks=5)
        assert 0 < (await bench.show(long)).share_done < 0.25

    run(scenario)


def test_progress_is_the_share_of_tasks_done(run):
    async def scenario(bench):
        # An unfinished game has two: its turns, and its position.
        name = await bench.add(long_file(2))
        assert (await bench.show(name)).share_done == 0
        bench.let_through(1)
        await bench.reach(2)
        assert (await bench.show(name)).share_done == 0.5

    run(scenario)


def test_one_lost_worker_is_survived_and_two_are_tried_again_later(
    run, monkeypatch
):
    async def scenario(bench):
        lost = WorkerLost("process died")
        bench.faults = [lost]
        assert await bench.finish(await bench.add(FILES[0]), tasks=2)
        bench.faults = [lost, lost]
        name = await bench.add(FILES[1])
        with pytest.raises(Failed, match="process died"):
            await bench.finish(name, tasks=2)
        await asyncio.sleep(service.RETRY_SECONDS)
        assert await bench.finish(name)

    monkeypatch.setattr(service, "RETRY_SECONDS", 1)
    run(scenario)


@pytest.mark.parametrize(
    "fault", [WorkerFailed("The work raised KeyError."), KeyError("a secret")]
)
def test_an_unexpected_error_fails_once_until_a_retry(run, monkeypatch, fault):
    async def scenario(bench):
        bench.faults = [fault]
        name = await bench.add(FILES[0])
        with pytest.raises(Failed, match=r"work raised KeyError\.$"):
            await bench.finish(name)
        for _ in range(3):
            with pytest.raises(Failed):
                await bench.show(name)
        assert await bench.add(FILES[0]) == name
        assert bench.started == 1
        await bench.reviews.restart(name, ADDRESS)
        assert await bench.finish(name)

    monkeypatch.setattr(service, "RETRY_SECONDS", 0)
    run(scenario)


@pytest.mark.parametrize(
    ("limit", "things"),
    [("MAX_QUEUED_REVIEWS", "reviews"), ("MAX_UPLOADS", "uploaded")],
)
def test_a_limit_and_a_share_refuse_only_what_is_new(
    run, monkeypatch, limit, things
):
    async def scenario(bench):
        name = await bench.add(FILES[0])
        with pytest.raises(OverLimit, match=f"{things}.* its share"):
            await bench.add(FILES[1])
        await bench.add(FILES[1], "10.0.0.2")
        with pytest.raises(OverLimit, match=rf"{things}.* limit of 2\."):
            await bench.add(FILES[2], "10.0.0.3")
        assert await bench.add(FILES[0]) == name

    monkeypatch.setattr(limits, limit, 2)
    run(scenario, Limits())


def test_tries_are_limited_too(run, monkeypatch):
    async def scenario(bench):
        name = await bench.add(FILES[0])
        await bench.finish(name)
        first = asyncio.create_task(
            bench.reviews.attempt(name, *TRY, ADDRESS, ENGLISH)
        )
        await bench.reach(2)
        with pytest.raises(OverLimit, match=r"many tries .* limit of 1\."):
            await bench.reviews.attempt(name, *TRY, ADDRESS, ENGLISH)
        bench.let_through(1)
        _, finding = await first
        assert finding.verdict

    monkeypatch.setattr(limits, "MAX_QUEUED_TRIES", 1)
    run(scenario)
