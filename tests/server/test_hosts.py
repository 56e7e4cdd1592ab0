"""The whole app runs on a host that has no threads or processes."""

import asyncio
import inspect
import multiprocessing.process
import subprocess
import threading

import pytest
from fastapi.routing import APIRoute, iter_route_contexts

from parlour import catalog
from parlour.server.app import build_api
from tests.support.inline_host import InlineHost, calling
from tests.support.reviews import BLUNDER, LINE_SAVE, as_file
from tests.support.tables import services_in


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Return a runner of scenarios, in which nothing else can be started."""

    def refuse(*_, **__):
        raise RuntimeError("This host has no threads or processes.")

    def run(scenario):
        with (
            services_in(tmp_path, host=InlineHost()) as (services, _),
            monkeypatch.context() as patch,
        ):
            patch.setattr(threading.Thread, "start", refuse)
            patch.setattr(multiprocessing.process.BaseProcess, "start", refuse)
            patch.setattr(subprocess.Popen, "__init__", refuse)
            asyncio.run(calling(services, scenario))

    return run


def test_a_bot_answers_a_move(run, caplog):
    async def scenario(call):
        seats = ["human", "medium"]
        ticket = await call(
            "tables", {"game": "qwirkle", "name": "A", "seats": seats}
        )
        table, token = f"tables/{ticket['code']}", ticket["token"]
        while (state := await call(table, token=token))["view"]["turn"]:
            await asyncio.sleep(0.01)
        guide = await call(f"{table}/guide", token=token)
        move = next(iter(guide["guide"]["placements"]))
        body = {"move": move, "version": state["version"], "request_id": "r"}
        moved = await call(f"{table}/moves", body, token)
        while (state := await call(table))["version"] == moved["version"]:
            await asyncio.sleep(0.01)
        assert [step["seat"] for step in state["view"]["history"][-2:]] == [
            0,
            1,
        ]
        assert "A bot failed" not in caplog.text

    run(scenario)


def test_a_sheet_is_kept(run):
    async def scenario(call):
        ticket = await call("sheets", {"names": ["A", "B"]})
        sheet = f"sheets/{ticket['code']}"
        revision = (await call(sheet))["revision"]
        move = "place R1@0:0 R2@0:1"
        body = {"move": move, "revision": revision, "request_id": "r"}
        await call(f"{sheet}/turns", body, ticket["token"])
        assert (await call(sheet))["scores"] == [2, 0]

    run(scenario)


def test_a_game_is_reviewed_and_a_turn_tried_again(run):
    async def scenario(call):
        game = catalog.parse(LINE_SAVE).game.play(BLUNDER)
        made = await call("reviews", content=as_file(game))
        review = f"reviews/{made['id']}"
        while not (found := (await call(review))["review"]):
            await asyncio.sleep(0.01)
        assert found["report"]["turns"][0]["verdict"] == "blunder"
        tried = await call(f"{review}/turns/1/try", {"moves": [BLUNDER]})
        assert tried["finding"]["verdict"] == "blunder"

    run(scenario)


def test_no_route_or_dependency_needs_one_of_fastapi_s_threads():
    def functions(dependant):
        yield dependant.call
        for dependency in dependant.dependencies:
            yield from functions(dependency)

    called = [
        function
        for route in iter_route_contexts(build_api().routes)
        if isinstance(route.original_route, APIRoute)
        for function in functions(route.dependant)
    ]
    assert len(called) > 100
    for function in called:
        call = function if inspect.isroutine(function) else function.__call__
        assert inspect.iscoroutinefunction(call), function
