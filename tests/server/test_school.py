"""A school at one address, under the default limits on requests.

The guard's clock is the test's own, so the machine's speed plays no part.
"""

import asyncio
import contextlib
from collections import Counter

import pytest
from starlette.responses import Response

from parlour.core.files import PAGE_FOLDER
from parlour.server.guard import Guard
from parlour.server.site import Site
from parlour.services.errors import OverLimit
from parlour.services.limits import Limits

PUPILS = range(120)
SCHOOL, HOME = "192.0.2.1", "192.0.2.2"
# Each of these is more than a pupil's page was seen to need.
FILES = sum(file.suffix != ".ts" for file in PAGE_FOLDER.rglob("*.*"))
CALLS_TO_START = 10
CALLS_A_SECOND = 3


class Gate:
    """A guard with nothing behind it, and a clock that stands still."""

    def __init__(self):
        self.now = 0.0
        self.guard = Guard(Site(80), Limits(), lambda: self.now)
        self._app = self.guard.protect(Response(), "0")

    def ask(self, tokens, path="/api/x", address=SCHOOL):
        """Make a request with each token, and count the statuses."""
        statuses = Counter()

        async def note(event):
            if "status" in event:
                statuses[event["status"]] += 1

        async def ask_all():
            for token in tokens:
                # A proxy passes on the password that the whole school uses.
                headers = [
                    (b"host", b"localhost"),
                    (b"authorization", b"Basic YTpi"),
                ]
                if token is not None:
                    headers.append((b"parlour-token", b"%d" % token))
                scope = {"type": "http", "method": "GET", "path": path}
                scope |= {"headers": headers, "client": (address, 1)}
                await self._app(scope, None, note)

        asyncio.run(ask_all())
        return statuses


@pytest.fixture
def gate():
    return Gate()


def test_a_school_starts_in_one_instant_and_plays_on(gate):
    nobody = [None] * len(PUPILS)
    statuses = gate.ask(nobody * FILES, "/static/app/main.js")
    statuses += gate.ask([*nobody, *PUPILS] * CALLS_TO_START)
    for _ in range(60):
        gate.now += 1
        # A page whose socket is cut dials again every four seconds.
        statuses += gate.ask([*PUPILS] * CALLS_A_SECOND + nobody[::4])
    assert statuses.keys() == {200}


@pytest.mark.parametrize("token", [0, None])
def test_a_client_that_floods_leaves_its_classmates_playing(gate, token):
    assert gate.ask([token] * 3_000) == {200: 2_000, 429: 1_000}
    for _ in range(5):
        gate.now += 1
        assert gate.ask([token] * 600) == {200: 100, 429: 500}
        assert gate.ask([*PUPILS[1:]] * CALLS_A_SECOND).keys() == {200}


def test_made_up_tokens_spend_only_their_own_address_s_allowance(gate):
    assert gate.ask(range(6_000)) == {200: 5_000, 429: 1_000}
    gate.now += 1
    assert gate.ask(range(600)) == {200: 500, 429: 100}
    assert gate.ask([0, None], address=HOME) == {200: 2}


def test_every_pupil_may_mistype_but_guessing_stays_slow(gate):
    def guesses():
        made = 0
        with contextlib.suppress(OverLimit):
            while made < 1_000:
                gate.guard.count_lookup(SCHOOL, found=False)
                made += 1
        return made

    assert guesses() == 300
    gate.now += 60
    assert guesses() == 30
