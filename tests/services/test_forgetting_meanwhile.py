"""What else may happen while a player is being forgotten."""

import asyncio
from functools import partial

import pytest

from parlour.services.journals import service
from parlour.storage.errors import StoreError
from parlour.storage.store import Store
from tests.support.inline_host import InlineHost, calling
from tests.support.tables import services_in

NAME = "Quilla"
FOR_TWO = {"game": "pairs", "seats": ["human"] * 2}


@pytest.fixture
def run(tmp_path):
    """Run a scenario, given the services and a way to call their API."""
    with services_in(tmp_path, host=InlineHost()) as (services, _):
        yield lambda scenario: asyncio.run(
            calling(services, partial(scenario, services))
        )


async def finished_table(call):
    """Return the path of a table that two players finished, and the tokens."""
    host = (await call("players", {"name": NAME}))["token"]
    guest = (await call("players", {"name": "Bo"}))["token"]
    table = await call("tables", FOR_TWO | {"name": NAME, "player": host})
    path = f"tables/{table['code']}"
    await call(f"{path}/seats", {"player": guest})
    await call(f"{path}/resign", {}, host)
    return path, (host, guest)


def test_screens_lose_a_name_whose_erasure_a_fault_put_off(run, monkeypatch):
    monkeypatch.setattr(service, "RETRY_SECONDS", 0.01)

    def fail(_):
        raise StoreError("The disk did not answer.")

    async def scenario(services, call):
        path, (leaver, other) = await finished_table(call)

        async def first_name():
            return (await call(path, token=other))["players"][0]["name"]

        with monkeypatch.context() as patch:
            patch.setattr(Store, "tidy", fail)
            await call("me/forget", {}, leaver)
        while await first_name() == NAME:
            await asyncio.sleep(0.01)
        assert await first_name() == "Former player"

    run(scenario)


@pytest.mark.parametrize("waiting", ["{table}/rematch", "me/forget"])
def test_no_new_table_waits_behind_a_call_that_waits_for_an_erasure(
    run, monkeypatch, waiting
):
    async def scenario(services, call):
        path, (leaver, other) = await finished_table(call)
        writer, may_tidy = services.writer, asyncio.Event()
        tidy = writer.tidy

        async def tidy_when_allowed():
            await may_tidy.wait()
            return await tidy()

        monkeypatch.setattr(writer, "tidy", tidy_when_allowed)
        forgetting = asyncio.create_task(call("me/forget", {}, leaver))
        while await services.players.find(leaver):
            pass
        held_up = asyncio.create_task(
            call(waiting.format(table=path), {}, other)
        )
        for _ in range(5):
            await call("tables", FOR_TWO)
        assert not held_up.done()
        may_tidy.set()
        await asyncio.gather(forgetting, held_up)

    run(scenario)
