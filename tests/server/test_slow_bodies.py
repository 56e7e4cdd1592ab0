"""A body may come slowly but not stall, and files wait for their turn."""

import asyncio
import contextlib
from concurrent.futures import ThreadPoolExecutor

import pytest
from starlette.requests import Request

from parlour.server.api.bodies import read_bytes
from parlour.server.errors import HttpRefusal
from parlour.services.errors import OverLimit
from parlour.services.limits import Limits
from parlour.services.pairs.deck_files import DeckFiles
from tests.support.decks import add_photo


async def settle():
    for _ in range(5):
        await asyncio.sleep(0)


def receive(pieces):
    """Read a body of (seconds, bytes) pieces, by a clock that they move."""
    clock, left = 0, list(pieces)

    async def next_piece():
        nonlocal clock
        seconds, size = left.pop(0)
        clock += seconds
        await settle()
        return {"type": "http.request", "body": bytes(size), "more_body": left}

    async def read():
        asyncio.get_running_loop().time = lambda: clock
        request = Request({"type": "http", "headers": []}, next_piece)
        return await read_bytes(request, 10_000_000)

    return asyncio.run(read())


def test_a_large_body_may_take_many_minutes():
    assert len(receive([(10, 50_000)] * 112)) == 5_600_000


@pytest.mark.parametrize(
    "pieces",
    [[(0, 5_000_000), (21, 1)], [(1, 1_000)] * 30],
    ids=["stalls", "drips"],
)
def test_a_body_that_hardly_moves_is_refused(pieces):
    with pytest.raises(HttpRefusal) as refused:
        receive(pieces)
    assert refused.value.code == "too_slow"


def test_thirty_photos_at_once_from_one_address_all_arrive(server):
    owner = server.player("Owner")

    def send(number):
        return add_photo(server, owner, size=(100 + number, 80))["picture"]

    with ThreadPoolExecutor(30) as pool:
        assert len(set(pool.map(send, range(30)))) == 30


def test_few_files_are_held_at_once_and_no_address_has_every_place():
    async def scenario():
        files, done = DeckFiles(None, None, Limits()), asyncio.Event()
        received = []

        async def send(address):
            with contextlib.suppress(OverLimit):
                async with files.receiving(address):
                    received.append(address)
                    await done.wait()

        senders = ["school"] * 251 + [f"home {n}" for n in range(20)]
        sending = asyncio.gather(*map(send, senders))
        await settle()
        assert (len(received), received.count("school")) == (16, 4)
        done.set()
        await sending
        assert (len(received), received.count("school")) == (270, 250)

    asyncio.run(scenario())
