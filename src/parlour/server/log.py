"""What the log says of requests: a route's template, and never its path.

A path holds codes and links, and a refusal's sentence can quote a name.
"""

import logging
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from starlette.types import ASGIApp, Receive, Scope, Send

# The page meets these in ordinary play: another player's seat on the device, an
# old link, two moves at once, or a move that the rules forbid.
_ORDINARY = (
    HTTPStatus.UNAUTHORIZED,
    HTTPStatus.NOT_FOUND,
    HTTPStatus.CONFLICT,
    HTTPStatus.UNPROCESSABLE_ENTITY,
)
_log = logging.getLogger(__name__)


def log_refusal(scope: Mapping[str, Any], status: int, code: str) -> None:
    """Log that a request or a socket was refused."""
    level = logging.INFO if status in _ORDINARY else logging.WARNING
    _log.log(level, "Refused %s: %d %s", _describe(scope), status, code)


def log_drop(cause: str) -> None:
    """Log that a connection was closed for a `cause` that quotes nobody."""
    _log.warning("Dropped a connection: %s", cause)


def logging_faults(app: ASGIApp) -> ASGIApp:
    """Return `app`, with each error that it lets out logged with its route."""

    async def logged(scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await app(scope, receive, send)
        except Exception:
            _log.exception("Failed in %s.", _describe(scope))
            raise

    return logged


def _describe(scope: Mapping[str, Any]) -> str:
    if scope["type"] == "lifespan":
        return "starting or stopping"
    is_socket = scope["type"] == "websocket"
    # The guard refuses a request before any route is looked for.
    if "route" not in scope:
        return "a socket" if is_socket else "a request"
    method = "socket" if is_socket else scope["method"]
    return f"{method} {scope['route'].path_format}"
