"""The server's own API, called by the page's messages instead of a network."""

import asyncio
import json
import random
from collections.abc import Callable
from http import HTTPStatus
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from fastapi import FastAPI
from fastapi.routing import iter_route_contexts
from starlette.types import ASGIApp, Receive
from starlette.types import Message as Event

from parlour.browser import routes
from parlour.browser.host import BrowserHost, Disk, EngineWorker, JsBytes
from parlour.browser.store import MemoryStore
from parlour.core.names import look_alike
from parlour.server.app import build_api, connect
from parlour.server.guard import Guard
from parlour.server.log import logging_faults
from parlour.server.site import Site
from parlour.services.limits import Limits
from parlour.services.wiring import Services
from parlour.storage.errors import StoreError

_HOST = "localhost"
_PORT = 80
# Only this device's own people call, so there is nobody to be fair to. They
# have no flag to raise a limit by, so only the device's room limits them.
_ANY_NUMBER = 1_000_000
_ALLOWED = Limits(
    requests_a_second=_ANY_NUMBER,
    misses_a_minute=_ANY_NUMBER,
    tables=_ANY_NUMBER,
    players=_ANY_NUMBER,
    share_percent=100,
)


class Bridge:
    """Turns calls from JavaScript into ASGI's."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def request(
        self, method: str, address: str, headers: str, body: JsBytes
    ) -> tuple[int, list[tuple[str, str]], bytes]:
        """Return an answer's status, headers and body. `headers` is JSON."""
        sent: list[Event] = []

        async def send(event: Event) -> None:
            sent.append(event)

        scope = _scope("http", address, json.loads(headers))
        receive = _telling({"type": "http.request", "body": body.to_bytes()})
        try:
            await self._app(scope | {"method": method}, receive, send)
        except Exception:
            # The fault is in the log, and the page words this status itself.
            return HTTPStatus.INTERNAL_SERVER_ERROR.value, [], b""
        start, *parts = sent
        return (
            int(start["status"]),
            [(n.decode(), v.decode("latin-1")) for n, v in start["headers"]],
            b"".join(part.get("body", b"") for part in parts),
        )

    def listen(
        self, address: str, greeting: str, tell: Callable[[str | None], None]
    ) -> Callable[[], object]:
        """Open a socket, and return a function that closes it.

        `tell` gets each message, and then None.
        """

        async def send(event: Event) -> None:
            if event["type"] == "websocket.send":
                tell(event["text"])

        receive = _telling(
            {"type": "websocket.connect"},
            {"type": "websocket.receive", "text": greeting},
        )
        scope = _scope("websocket", address, {})
        task = asyncio.ensure_future(self._app(scope, receive, send))
        task.add_done_callback(lambda _: tell(None))
        return task.cancel


def prepare() -> FastAPI:
    """Return an API for `start`, with the slow work of a first turn done.

    The page keeps Python's memory as it then is, and starts from it many times.
    So nothing here may touch the store, the clock or chance.
    """
    api = build_api()
    api.include_router(routes.router)
    # FastAPI builds a route, and `names` its table, when each is first needed.
    list(iter_route_contexts(api.routes))
    look_alike("", "")
    return api


async def start(
    folder: str,
    disk: Disk,
    spawn: Callable[[], EngineWorker],
    version: str,
    api: FastAPI,
) -> Bridge | str:
    """Open the store and start the app; or else return why that failed."""
    # Each start from kept memory would otherwise give the same numbers.
    random.seed()
    try:
        store = MemoryStore(Path(folder))
    except StoreError as error:
        return str(error)
    # An upgrade is saved with the first change, so a full device still opens.
    disk.defer()
    host = BrowserHost(disk, spawn)
    services = Services(store, _ALLOWED, host, has_pillow=False)
    guard = Guard(Site(_PORT), _ALLOWED)
    connect(api, services, guard)
    services.start_play()
    return Bridge(logging_faults(guard.protect(api, version)))


def _scope(kind: str, address: str, headers: dict[str, str]) -> dict[str, Any]:
    path, _, query = address.partition("?")
    return {
        "type": kind,
        "path": f"/{unquote(path)}",
        "query_string": query.encode(),
        "client": (_HOST, _PORT),
        "headers": [
            (name.lower().encode(), value.encode())
            for name, value in (headers | {"host": _HOST}).items()
        ],
    }


def _telling(*events: Event) -> Receive:
    """Return a `receive` that gives these events, and then waits for ever."""
    queue = asyncio.Queue[Event]()
    for event in events:
        queue.put_nowait(event)
    return queue.get
