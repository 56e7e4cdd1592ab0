"""Bots think in worker processes, with a deadline and a legal fallback."""

import asyncio
import os
import time

import pytest

from parlour import pairs, qwirkle
from parlour.core.spec import LEVELS
from parlour.services.jobs import thinking
from parlour.services.jobs.thinking import Rank
from parlour.services.jobs.workers import Worker, WorkerFailed, Workers
from tests.support.server import PATIENCE, UNLIMITED, Server, until


def test_every_qwirkle_level_moves_without_falling_back(server):
    table = server.table("qwirkle", [], name=None, seats=list(LEVELS))
    until(lambda: len(table.look()["view"]["history"]) >= len(LEVELS))
    assert "A bot failed" not in "".join(server.log)
    # Otherwise they would play on, and load the machine for other tests.
    table.call("/seats/0/link", 0, {})


def test_a_worker_recovers_from_each_way_of_failing():
    async def scenario(worker):
        seen = {os.getpid()}
        for seconds, job, cause in (
            (0.1, (time.sleep, PATIENCE), "took over"),
            (PATIENCE, (os._exit, 1), "died"),
            (PATIENCE, (int, "R1"), "raised ValueError$"),
        ):
            pid = await worker.call(PATIENCE, os.getpid)
            assert pid not in seen
            seen.add(pid)
            with pytest.raises(WorkerFailed, match=cause):
                await worker.call(seconds, *job)
        assert await worker.call(PATIENCE, os.getpid) == pid
        worker.stop()

    asyncio.run(scenario(Worker()))


def test_moves_go_before_other_work_and_nobody_loses_a_worker():
    async def scenario(workers):
        order = []

        async def job(rank):
            async with workers.borrow(rank):
                order.append(rank)

        async with workers.borrow(Rank.MOVE):
            ranks = [*reversed(Rank), Rank.MOVE]
            jobs = [asyncio.create_task(job(rank)) for rank in ranks]
            await asyncio.sleep(0)
            jobs.pop().cancel()
        await asyncio.gather(*jobs)
        return order

    assert asyncio.run(scenario(Workers(1))) == list(Rank)


def test_the_fallback_is_legal_and_takes_the_best_score():
    game = qwirkle.new_game(["A", "B"], seed=1)
    for _ in range(10):
        view = game.view(game.turn)
        move = thinking.fallback(view)
        assert view.points(move) == max(map(view.points, view.legal_moves()))
        game = game.play(move)
    game = pairs.new_game(["A", "B"], rules="base")
    assert game.play(thinking.fallback(game.view(0))).history


def test_a_stuck_or_dead_worker_holds_up_no_other_table(tmp_path):
    def bots():
        return server.table(
            guests=[], name=None, seats=["expert"], options={"cards": 4}
        )

    def finish(table):
        until(lambda: table.look()["status"] == "over")

    with Server(tmp_path, *UNLIMITED) as server:
        finish(bots())
        (first,) = server.workers()
        first.suspend()
        stuck, free = bots(), bots()
        finish(free)
        finish(stuck)
        failures = [line for line in server.log if "A bot failed" in line]
        assert len(failures) == 1
        assert "took over 5 s" in failures[0]
        for worker in server.workers():
            worker.kill()
        finish(bots())
