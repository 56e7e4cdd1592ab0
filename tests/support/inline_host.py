"""A host with no thread or process: all its work runs on the event loop.

It keeps no deadline and no limit on memory.
"""

import asyncio
import pickle

import httpx

from parlour.server.app import build_app
from parlour.server.guard import Guard
from parlour.server.site import Site
from parlour.services.jobs.lanes import attempt
from tests.support.server import PATIENCE
from tests.support.tables import NO_LIMITS

SITE = Site(8000, None, None)


class InlineHost:
    is_frugal = False

    def thread(self):
        return InlineThread()

    def process(self, niceness, most_bytes=None):
        return InlineProcess()


class InlineThread:
    def run(self, function, *arguments):
        future = asyncio.get_running_loop().create_future()

        def settle():
            if future.cancelled():
                return
            try:
                future.set_result(function(*arguments))
            except Exception as error:
                future.set_exception(error)

        future.get_loop().call_soon(settle)
        return future

    def stop(self):
        pass


class InlineProcess:
    async def run(self, seconds, function, *arguments):
        await asyncio.sleep(0)
        result, error = _piped(attempt(*_piped((function, arguments))))
        if error:
            raise error
        return result

    async def load(self, seconds, function, *arguments):
        """With no deadline to keep, each job can load its own code."""

    def stop(self):
        pass


def _piped(value):
    """Copy a value as a pipe would, so that what cannot pickle fails here."""
    return pickle.loads(pickle.dumps(value))


async def calling(services, scenario):
    """Run a scenario that calls the API of services in this process."""
    app = build_app(services, Guard(SITE, NO_LIMITS))
    client = httpx.AsyncClient(
        transport=httpx.ASGITransport(app), base_url=SITE.own_url
    )

    async def call(path, body=None, token=None, content=None):
        response = await client.request(
            "GET" if body is None and content is None else "POST",
            f"/api/{path}",
            headers={"Authorization": f"Bearer {token}"} if token else {},
            json=body,
            content=content,
        )
        assert response.is_success, response.text
        return response.content and response.json()

    async with services.running(), client, asyncio.timeout(PATIENCE):
        await scenario(call)
