"""Bots think in worker processes, with a deadline and a legal fallback."""

import asyncio
import os
import time

import pytest

from parlour import catalog, pairs
from parlour.core.spec import LEVELS
from parlour.core.workers import WorkerFailed
from parlour.services.jobs.system import SystemHost
from tests.support.games import random_game
from tests.support.server import PARLOUR, PATIENCE, UNLIMITED, Server, until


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
            (PATIENCE, (int, "R1"), r"raised ValueError\.$"),
        ):
            pid = await worker.run(PATIENCE, os.getpid)
            assert pid not in seen
            seen.add(pid)
            with pytest.raises(WorkerFailed, match=cause):
                await worker.run(seconds, *job)
        assert await worker.run(PATIENCE, os.getpid) == pid
        worker.stop()

    asyncio.run(scenario(SystemHost().process(niceness=0)))


@pytest.mark.parametrize("rules", ["official", "base"])
def test_a_stand_in_is_legal_and_takes_the_best_score(rules):
    stand_in = catalog.spec("qwirkle").stand_in
    for game in list(random_game("qwirkle", rules, 2, seed=1))[:-1]:
        view = game.view(game.turn)
        best = max(map(view.points, view.legal_moves()))
        assert game.play(stand_in(view)).history[-1].points == best
    game = pairs.new_game(["A", "B"], rules="base")
    assert game.play(catalog.spec("pairs").stand_in(game.view(0))).history


def test_a_stuck_or_dead_worker_holds_up_no_other_table(tmp_path):
    def against_a_bot():
        seats = ["expert", "human"]
        return server.table(guests=[], seats=seats, options={"cards": 100})

    def reply(table):
        until(lambda: table.look()["view"]["turn"] == 1)
        return table.look()["stand_ins"]

    with Server(tmp_path, *UNLIMITED, command=PARLOUR) as server:
        assert reply(against_a_bot()) == []
        (first,) = server.workers()
        first.suspend()
        stuck, free = against_a_bot(), against_a_bot()
        assert reply(free) == []
        assert reply(stuck) == [0]
        until(lambda: server.said("A bot failed"))
        failures = [line for line in server.log if "A bot failed" in line]
        assert len(failures) == 1
        assert "took over 5 s" in failures[0]
        for worker in server.workers():
            worker.kill()
        reply(against_a_bot())
        server.kill()
        server.start()
        assert reply(stuck) == [0]
