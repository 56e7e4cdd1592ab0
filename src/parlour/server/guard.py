"""The checks that every request passes before it reaches a route."""

import ipaddress
import time
from collections.abc import Callable, Iterable
from http import HTTPStatus

from starlette.datastructures import Headers
from starlette.requests import HTTPConnection
from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.types import Message as Event

from parlour.core.words import Message, Plural
from parlour.server import limits
from parlour.server.errors import HttpRefusal, refuse
from parlour.server.limits import Meter
from parlour.server.page_files import TOP_PATHS
from parlour.server.site import Site
from parlour.services.errors import OverLimit
from parlour.services.limits import Limits

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self' data:; connect-src 'self'; worker-src 'self'; "
    "manifest-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'"
)
_PROTECTIONS = (
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
)
# The page sends its token here, and leaves Authorization to a proxy's password.
_TOKEN_HEADER = "parlour-token"
_PASSWORD_SCHEMES = ("basic", "digest", "negotiate", "ntlm")
_MINUTE_SECONDS = 60
# The longest name and port. A link holds them, and must fit in a QR code.
_MAX_HOST = 259
# One IPv6 household has every address that shares this many leading bits.
_HOUSEHOLD_BITS = 64


class Guard:
    """Checks where a request is from, and how often its sender asks.

    A client is one token at one address, or all of the address's requests that
    have no token. A client that floods is stopped well before it has spent its
    address's allowance, so the others there play on. The token is not checked
    here: making tokens up gains no more than the address's allowance.
    """

    def __init__(
        self,
        site: Site,
        allowed: Limits,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.site = site
        self._allowed = allowed

        def meter(rate: int, seconds: int) -> Meter:
            return Meter(rate * seconds, seconds, clock)

        rate = allowed.requests_a_second
        self._address_rate = rate * limits.CLIENTS_AN_ADDRESS
        self._clients = meter(rate, limits.CLIENT_BURST_SECONDS)
        self._addresses = meter(
            self._address_rate, limits.ADDRESS_BURST_SECONDS
        )
        self._files = meter(
            rate * limits.FILES_A_REQUEST, limits.FILES_BURST_SECONDS
        )
        self._misses = Meter(
            allowed.misses_a_minute * limits.MISSES_BURST_MINUTES,
            _MINUTE_SECONDS * limits.MISSES_BURST_MINUTES,
            clock,
        )

    def protect(self, app: ASGIApp, page_version: str) -> ASGIApp:
        """Return `app` behind the checks, with the headers that protect it.

        Each answer names the page's version, so open tabs learn of an upgrade.
        """
        ours = (*_PROTECTIONS, (b"parlour-page", page_version.encode()))

        async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
            if scope["type"] == "http":
                send = _with_headers(send, scope["path"], ours)
                if _TOKEN_HEADER in Headers(scope=scope):
                    send = _without_401(send)
                if scope["method"] == "HEAD":
                    # FastAPI routes no HEAD. The server keeps the original
                    # scope, and so still leaves the body out.
                    scope = {**scope, "method": "GET"}
            answering = app
            if scope["type"] != "lifespan":
                try:
                    self._check(HTTPConnection(scope))
                    answering = self._under_prefix(scope, app)
                except (HttpRefusal, OverLimit) as refusal:
                    answering = await refuse(HTTPConnection(scope), refusal)
            await answering(scope, receive, send)

        return guarded

    def count_request(self, address: str, token: str | None) -> None:
        """Count one request, or refuse it as one too many."""
        # The meter holds a hash, since a token can be as long as a header.
        client = address, hash(token)
        if not self._clients.allows(client):
            raise _too_fast(self._allowed.requests_a_second)
        if not self._addresses.spend(address):
            raise _too_fast(self._address_rate)
        self._clients.spend(client)

    def count_lookup(self, address: str, found: bool) -> None:
        """Count a code that named no table, and stop anyone who is guessing.

        An address that has guessed too often is refused a right code too, or
        the answer would tell it when a guess was right.
        """
        if found:
            may_ask = self._misses.allows(address)
        else:
            may_ask = self._misses.spend(address)
        if not may_ask:
            raise OverLimit(
                "too_fast",
                Plural(
                    "The limit is {count:,} unknown code a minute; wait a "
                    "moment.",
                    "The limit is {count:,} unknown codes a minute; wait a "
                    "moment.",
                    count=self._allowed.misses_a_minute,
                ),
            )

    def _check(self, caller: HTTPConnection) -> None:
        path = caller.scope["path"].removeprefix(self.site.prefix)
        address = address_of(caller)
        is_file = path in TOP_PATHS or path.startswith("/static/")
        if not (is_file and self._files.spend(address)):
            self.count_request(address, sent_token(caller))
        host = caller.headers.get("host", "")
        if len(host) > _MAX_HOST or not self.site.answers_to(host):
            raise HttpRefusal(
                HTTPStatus.BAD_REQUEST,
                "bad_host",
                Message(
                    "This server does not answer to that name; its owner can "
                    "allow it with --public-url."
                ),
            )
        origin = caller.headers.get("origin")
        if origin is not None and not self.site.trusts(origin, host):
            raise HttpRefusal(
                HTTPStatus.FORBIDDEN,
                "bad_origin",
                Message(
                    "Pages from other sites cannot use this server. Behind a "
                    "proxy, its owner must give its address with --public-url."
                ),
            )

    def _under_prefix(self, scope: Scope, app: ASGIApp) -> ASGIApp:
        """Allow for a proxy that passes the public URL's path on."""
        if prefix := self.site.prefix:
            if scope["path"] == prefix and scope["type"] == "http":
                return RedirectResponse(f"{prefix}/")
            if scope["path"].startswith(f"{prefix}/"):
                scope["root_path"] = prefix
        return app


def address_of(caller: HTTPConnection) -> str:
    """Return the address that a caller's limits and shares belong to."""
    host = caller.client.host if caller.client else ""
    if ":" not in host:
        return host
    try:
        address = ipaddress.IPv6Address(host)
    except ValueError:
        # A proxy can forward anything as the address.
        return host
    if address.ipv4_mapped:
        return str(address.ipv4_mapped)
    household = int(address), _HOUSEHOLD_BITS
    return str(ipaddress.IPv6Network(household, strict=False))


def sent_token(caller: HTTPConnection) -> str | None:
    """Return the token in a request's headers; "" if it is malformed."""
    if token := caller.headers.get(_TOKEN_HEADER):
        return token
    header = caller.headers.get("authorization")
    if header is None:
        return None
    scheme, _, token = header.partition(" ")
    if scheme.lower() in _PASSWORD_SCHEMES:
        return None
    return token.strip() if scheme.lower() == "bearer" else ""


def _too_fast(rate: int) -> OverLimit:
    return OverLimit(
        "too_fast",
        Plural(
            "The limit is {count:,} request a second; wait a moment.",
            "The limit is {count:,} requests a second; wait a moment.",
            count=rate,
        ),
    )


def _without_401(send: Send) -> Send:
    """Send 403 for 401, upon which a browser forgets a proxy's password."""

    async def sending(event: Event) -> None:
        if event.get("status") == HTTPStatus.UNAUTHORIZED:
            event["status"] = HTTPStatus.FORBIDDEN.value
        await send(event)

    return sending


def _with_headers(
    send: Send, path: str, ours: Iterable[tuple[bytes, bytes]]
) -> Send:
    # Answers of the API hold hands, and are in one reader's language.
    caching = b"no-store" if "/api/" in path else b"no-cache"

    async def sending(event: Event) -> None:
        if event["type"] == "http.response.start":
            headers = event["headers"] = [*event["headers"], *ours]
            if all(name != b"cache-control" for name, _ in headers):
                headers.append((b"cache-control", caching))
        await send(event)

    return sending
