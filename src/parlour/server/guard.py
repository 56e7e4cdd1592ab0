"""The checks that every request passes before it reaches a table."""

import asyncio
from http import HTTPStatus

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from parlour.core.errors import BadInput
from parlour.core.fields import parse_object
from parlour.core.protocols import Json
from parlour.server.site import Site
from parlour.services import limits
from parlour.services import tokens as keys
from parlour.services.errors import Refusal, explain, too_many
from parlour.services.limits import Limits, Meter
from parlour.services.tables.live import LiveTable
from parlour.services.tables.service import TableService

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'"
)
_PROTECTIONS = (
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
)
_MINUTE = 60
# The longest name and port. A link holds them, and must fit in a QR code.
_MAX_HOST = 259


class Guard:
    """Checks where a request is from, how often, and which table it names."""

    def __init__(
        self, service: TableService, site: Site, allowed: Limits
    ) -> None:
        self.service, self.site, self._allowed = service, site, allowed
        burst = allowed.requests_a_second * limits.BURST_SECONDS
        self._requests = Meter(burst, limits.BURST_SECONDS)
        self._misses = Meter(allowed.misses_a_minute, _MINUTE)

    def guarding(self, app: ASGIApp) -> ASGIApp:
        """Return `app` behind the checks, with the headers that protect it."""

        async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
            if scope["type"] == "http":
                send = _with_headers(send, scope["path"])
            try:
                chosen = self._admit(scope) or app
            except Refusal as refusal:
                chosen = refuse(None, refusal)
            await chosen(scope, receive, send)

        return guarded

    def count(self, caller: HTTPConnection) -> None:
        """Count one request, or refuse it as one too many."""
        if not self._requests.spend(_address(caller)):
            raise _too_fast(
                f"{self._allowed.requests_a_second:,} requests a second"
            )

    async def room(self, caller: HTTPConnection, key: str | None) -> LiveTable:
        """Return the room that a path names; refuse a wrong code or key."""
        address = _address(caller)
        room = await self.service.find(
            keys.read_code(caller.path_params["code"])
        )
        # A guesser must not learn of a hit, yet players who share its
        # address must be able to play on.
        if room and room.table.knows(key):
            return room
        if not (self._misses.allows if room else self._misses.spend)(address):
            raise _too_fast(
                f"{self._allowed.misses_a_minute:,} unknown codes a minute"
            )
        if room is None:
            raise Refusal(
                HTTPStatus.NOT_FOUND, "no_table", "No table has that code."
            )
        if key is not None:
            room.table.check_key(key)
        return room

    def _admit(self, scope: Scope) -> ASGIApp | None:
        if scope["type"] == "lifespan":
            return None
        caller = HTTPConnection(scope)
        self.count(caller)
        host = caller.headers.get("host", "")
        if len(host) > _MAX_HOST or not self.site.answers_to(host):
            raise Refusal(
                HTTPStatus.BAD_REQUEST,
                "bad_host",
                "This server does not answer to that name; its owner can "
                "allow it with --public-url.",
            )
        origin = caller.headers.get("origin")
        if origin is not None and not self.site.trusts(origin, host):
            raise Refusal(
                HTTPStatus.FORBIDDEN,
                "bad_origin",
                "Pages from other sites cannot use this server.",
            )
        # A proxy may pass the public path on, or strip it.
        if prefix := self.site.prefix:
            if scope["path"] == prefix and scope["type"] == "http":
                return RedirectResponse(f"{prefix}/")
            if scope["path"].startswith(f"{prefix}/"):
                scope["root_path"] = prefix
        return None


def refuse(_: object, error: Exception) -> Response:
    """Return the answer to a request that raised one of REFUSALS."""
    status, body = explain(error)
    headers: dict[str, str] = {}
    if isinstance(error, HTTPException):
        headers.update(error.headers or {})
    if status == HTTPStatus.UNAUTHORIZED:
        headers["WWW-Authenticate"] = "Bearer"
    return JSONResponse(body, status, headers)


def read_token(request: Request) -> str | None:
    """Return a request's token: None if it has none, empty if malformed."""
    header = request.headers.get("authorization")
    if header is None:
        return None
    scheme, _, token = header.partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def read_key(request: Request) -> str | None:
    """Return the digest of a request's token, or None if it has none."""
    token = read_token(request)
    return None if token is None else keys.digest(token)


async def read_body(request: Request) -> Json:
    """Return a request's JSON object, reading no more than the limit."""
    body = await read_bytes(request, limits.MAX_BODY_BYTES, "a body")
    try:
        return parse_object(body.decode("utf-8-sig"))
    except UnicodeDecodeError:
        why = "The body is not UTF-8."
    except BadInput as error:
        why = str(error)
    raise Refusal(HTTPStatus.BAD_REQUEST, "bad_json", why)


async def read_bytes(request: Request, most: int, what: str) -> bytes:
    """Return a request's body, or refuse `what` as too slow or too large."""
    body = b""
    try:
        # Unlike int, float takes any number of digits.
        _check_size(float(request.headers.get("content-length", 0)), most, what)
        async with asyncio.timeout(limits.PATIENCE_SECONDS):
            async for chunk in request.stream():
                body += chunk
                _check_size(len(body), most, what)
    except (TimeoutError, ClientDisconnect):
        raise Refusal(
            HTTPStatus.REQUEST_TIMEOUT,
            "too_slow",
            f"The limit on sending {what} is {limits.PATIENCE_SECONDS} s.",
        ) from None
    return body


def _check_size(size: float, most: int, what: str) -> None:
    if size > most:
        raise Refusal(
            HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
            "too_large",
            f"The limit on {what} is {most:,} bytes.",
        )


def _too_fast(limit: str) -> Refusal:
    return too_many(
        "too_fast",
        f"The limit is {limit}; wait a moment.",
    )


def _address(caller: HTTPConnection) -> str:
    return caller.client.host if caller.client else ""


def _with_headers(send: Send, path: str) -> Send:
    async def sending(message: Message) -> None:
        if message["type"] == "http.response.start":
            caching = b"no-store" if "/api/" in path else b"no-cache"
            ours = *_PROTECTIONS, (b"cache-control", caching)
            message["headers"] = [*message["headers"], *ours]
        await send(message)

    return sending
