"""Who is calling, and which table or score sheet their code names."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from http import HTTPStatus
from typing import Annotated, ClassVar, Final, Generic, Self

from fastapi import APIRouter, Depends, Request, Response
from fastapi.openapi.models import HTTPBearer
from fastapi.security.base import SecurityBase
from starlette.requests import HTTPConnection

from parlour.core.protocols import Json
from parlour.server.api.bodies import api_router
from parlour.server.api.state import as_json, pulse_for, pulse_text, state_text
from parlour.server.guard import Guard, address_of, sent_token
from parlour.services import tokens
from parlour.services.errors import NotFound
from parlour.services.journals.cache import AnyJournal
from parlour.services.journals.journal import Caller, Journal, S
from parlour.services.tables.journal import TableJournal
from parlour.services.tables.table import Table
from parlour.services.wiring import Services

# For `openapi_extra`: the route also answers a caller who has no token.
TOKEN_OPTIONAL: Final[Json] = {"security": [{}]}


def journal_router(prefix: str) -> APIRouter:
    """Return a router for calls to one kind of journal."""
    return api_router(
        prefix,
        HTTPStatus.UNAUTHORIZED,
        HTTPStatus.NOT_FOUND,
        HTTPStatus.CONFLICT,
        HTTPStatus.SERVICE_UNAVAILABLE,
    )


def services_of(connection: HTTPConnection) -> Services:
    """Return the services of the server that `connection` reached."""
    services: Services = connection.app.state.services
    return services


def guard_of(connection: HTTPConnection) -> Guard:
    """Return the guard that `connection` passed."""
    guard: Guard = connection.app.state.guard
    return guard


class _TokenScheme(SecurityBase):
    """Tells OpenAPI that a dependency reads the caller's token."""

    model = HTTPBearer()
    scheme_name = "token"


class _Bearer(_TokenScheme):
    """Reads a token. FastAPI's reader takes a malformed token for no token."""

    async def __call__(self, request: Request) -> str | None:
        return sent_token(request)


Token = Annotated[str | None, Depends(_Bearer())]


@dataclass(frozen=True)
class Visit(ABC, Generic[S]):
    """A call to a journal that exists, with no token or with a working one.

    Each kind of journal has a subclass, which writes that kind's state.
    """

    kind: ClassVar[type[AnyJournal]]

    connection: HTTPConnection
    services: Services
    address: str
    journal: Journal[S]
    token: str | None
    caller: Caller

    @classmethod
    async def begin(
        cls, connection: HTTPConnection, typed_code: str, token: str | None
    ) -> Self:
        """Find the journal that a path names; refuse a wrong code or token."""
        services, address = services_of(connection), address_of(connection)
        journals, code = services.journals, tokens.read_code(typed_code)
        journal = await journals.cache.find(cls.kind, code, address)
        if journal is None:
            guard_of(connection).count_lookup(address, found=False)
            raise NotFound("no_table", cls.kind.missing)
        caller = await journals.identify(journal, token)
        # This refuses even a right code from an address that has guessed too
        # many wrong ones. A caller with one of the journal's own tokens is
        # spared, so that players can play on beside someone who guesses.
        if not journal.latest.knows(caller.token_hash):
            guard_of(connection).count_lookup(address, found=True)
        if token is not None:
            journal.check_reader(caller)
        return cls(connection, services, address, journal, token, caller)

    @abstractmethod
    async def state_text(self, snapshot: S, brief: bool) -> str:
        """Return a version as JSON, with only what the caller may see."""

    async def answer(self, snapshot: S, brief: bool = False) -> Response:
        """Return the answer that shows the caller a version."""
        return as_json(await self.state_text(snapshot, brief))

    def answer_poll(self) -> Response:
        """Count the caller as connected, and return the journal's Pulse."""
        self.journal.note_poll(self.caller)
        return as_json(pulse_text(pulse_for(self.journal, self.caller)))


class Visitor(_TokenScheme, Generic[S]):
    """The dependency that begins a visit.

    It reads the token itself, as each nested dependency slows every move.
    """

    def __init__(self, visit: type[Visit[S]], to_write: bool) -> None:
        self._visit = visit
        self._to_write = to_write

    async def __call__(self, request: Request, code: str) -> Visit[S]:
        """Return the visit; with `to_write`, refuse one who may only watch."""
        visit = await self._visit.begin(request, code, sent_token(request))
        if self._to_write:
            visit.journal.check_writer(visit.caller)
        return visit


class TableVisit(Visit[Table]):
    """A call to a table."""

    kind = TableJournal
    journal: TableJournal

    @property
    def table(self) -> Table:
        """The table's latest version."""
        return self.journal.latest

    @property
    def token_hash(self) -> str | None:
        """The hash of the token of the caller's seat, or of the host's."""
        return self.caller.token_hash

    def seat(self) -> int | None:
        """Return the seat that the caller plays; refuse one with no token."""
        self.table.check_token(self.token_hash)
        return self.table.seat_played_by(self.token_hash)

    async def state_text(self, snapshot: Table, brief: bool) -> str:
        """Return a version as JSON, from the view of the caller's seat."""
        return state_text(snapshot, self.token_hash, brief)


AnyVisit = Annotated[TableVisit, Depends(Visitor(TableVisit, to_write=False))]
TokenVisit = Annotated[TableVisit, Depends(Visitor(TableVisit, to_write=True))]
