"""Who is calling, and which table they name."""

from dataclasses import dataclass
from http import HTTPStatus
from typing import Annotated, Final

from fastapi import APIRouter, Depends, Request
from fastapi.openapi.models import HTTPBearer
from fastapi.security.base import SecurityBase
from starlette.requests import HTTPConnection

from parlour.core.protocols import Json
from parlour.server.api.bodies import BodyRoute
from parlour.server.errors import documented
from parlour.server.guard import Guard, address_of
from parlour.services import tokens
from parlour.services.errors import NotFound
from parlour.services.journals.journal import LiveTable
from parlour.services.tables.table import Table
from parlour.services.wiring import Services

# For `openapi_extra`: the route also answers a caller who has no token.
TOKEN_OPTIONAL: Final[Json] = {"security": [{}]}


def table_router() -> APIRouter:
    """Return a router for calls to one table."""
    return APIRouter(
        prefix="/api/tables",
        route_class=BodyRoute,
        responses=documented(
            HTTPStatus.UNAUTHORIZED,
            HTTPStatus.NOT_FOUND,
            HTTPStatus.CONFLICT,
            HTTPStatus.UNPROCESSABLE_ENTITY,
            HTTPStatus.SERVICE_UNAVAILABLE,
        ),
    )


def services_of(connection: HTTPConnection) -> Services:
    """Return the services of the server that `connection` reached."""
    services: Services = connection.app.state.services
    return services


def guard_of(connection: HTTPConnection) -> Guard:
    """Return the guard that `connection` passed."""
    guard: Guard = connection.app.state.guard
    return guard


def _bearer_token(connection: HTTPConnection) -> str | None:
    header = connection.headers.get("authorization")
    if header is None:
        return None
    scheme, _, token = header.partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


class _TokenScheme(SecurityBase):
    """Tells OpenAPI that a dependency reads the caller's token."""

    model = HTTPBearer()
    scheme_name = "token"


class _Bearer(_TokenScheme):
    """Reads a token. FastAPI's own would take a malformed one for none."""

    async def __call__(self, request: Request) -> str | None:
        return _bearer_token(request)


Token = Annotated[str | None, Depends(_Bearer())]


@dataclass(frozen=True)
class Visit:
    """A call to a table that exists, with no token or with a right one."""

    connection: HTTPConnection
    services: Services
    address: str
    live: LiveTable
    token: str | None
    # That of the table's own token, which the caller's is or stands for.
    token_hash: str | None
    # That of the caller's token, if it is a player's or a link of theirs.
    player_hash: str | None

    @property
    def table(self) -> Table:
        """The table's latest version."""
        return self.live.table

    def seat(self) -> int | None:
        """Return the seat that the caller plays; refuse one with no token."""
        self.table.check_token(self.token_hash)
        return self.table.seat_played_by(self.token_hash)


async def visit(
    connection: HTTPConnection,
    code: str,
    token: str | None,
) -> Visit:
    """Find the table that a path names; refuse a wrong code or token."""
    services, address = services_of(connection), address_of(connection)
    token_hash = None if token is None else tokens.hash_token(token)
    player_hash = None
    live = await services.tables.loaded.find(tokens.read_code(code), address)
    if live and token_hash and not live.table.knows(token_hash):
        player_hash = token_hash
        token_hash = await services.players.stands_for(player_hash, live.table)
    # Players must be able to play on while someone at their address guesses.
    if live is None or not live.table.knows(token_hash):
        guard_of(connection).count_lookup(address, found=live is not None)
    if live is None:
        raise NotFound("no_table", "No table has that code.")
    if token is not None:
        live.table.check_token(token_hash)
    return Visit(
        connection, services, address, live, token, token_hash, player_hash
    )


class _Visitor(_TokenScheme):
    """Reads the token itself, as each nested dependency slows every move."""

    def __init__(self, needs_token: bool) -> None:
        self._needs_token = needs_token

    async def __call__(self, request: Request, code: str) -> Visit:
        found = await visit(request, code, _bearer_token(request))
        if self._needs_token:
            found.table.check_token(found.token_hash)
        return found


AnyVisit = Annotated[Visit, Depends(_Visitor(needs_token=False))]
TokenVisit = Annotated[Visit, Depends(_Visitor(needs_token=True))]
