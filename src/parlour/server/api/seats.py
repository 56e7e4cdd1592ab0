"""Seats at a table: taking one, links to them, and handing one to a bot."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated

import segno
from fastapi import Response

from parlour.core.schema import Model
from parlour.core.spec import LEVELS
from parlour.server.api.access import (
    TOKEN_OPTIONAL,
    AnyVisit,
    TokenVisit,
    Visit,
    guard_of,
    table_router,
)
from parlour.server.api.bodies import BODY_REFUSALS, FROM_JSON, Name, one_of
from parlour.server.api.state import State, as_json, state_text
from parlour.services import tokens
from parlour.services.tables.table import Table

router = table_router()
if TYPE_CHECKING:
    Level = str
else:
    Level = one_of(LEVELS, "level")


class JoinRequest(Model):
    """Who wants a seat."""

    name: Name


class BotRequest(Model):
    """Which computer player is to have a seat."""

    level: Level


class Ticket(Model):
    """A place at a table, and the secret that holds it."""

    code: str
    seat: int | None
    """Null for a host who does not play."""
    name: str | None
    """As the table knows it: a name that is taken gains a number."""
    token: str


class Invite(Model):
    """A link to a table."""

    link: str
    qr: list[str]
    """The link as a QR code, in rows of 0 and 1."""
    shared: bool
    """Whether other devices can reach the server."""


class SeatLink(Ticket, Invite):
    """A seat's new token, and the link that carries it."""


def ticket(table: Table, token: str) -> Ticket:
    """Return what the holder of a new token is told."""
    seat = table.seat_of(tokens.hash_token(token))
    name = None if seat is None else table.seats[seat].name
    return Ticket(code=table.code, seat=seat, name=name, token=token)


@router.post(
    "/{code}/seats", responses=BODY_REFUSALS, openapi_extra=TOKEN_OPTIONAL
)
async def take_seat(
    visit: AnyVisit, body: Annotated[JoinRequest, *FROM_JSON]
) -> Ticket:
    """Take the first free seat. Play starts when the last one fills."""
    token = tokens.new_token()
    table = await visit.services.tables.reseat(
        visit.live,
        lambda table: table.join(body.name, tokens.hash_token(token)),
    )
    return ticket(table, token)


@router.get("/{code}/invite", openapi_extra=TOKEN_OPTIONAL)
async def get_invite(visit: AnyVisit) -> Invite:
    """Get the link by which others join or watch."""
    return await _invite(visit, None)


@router.get("/{code}/link")
async def get_own_link(visit: TokenVisit) -> Invite:
    """Get a link that gives the caller's own token to another device."""
    return await _invite(visit, visit.token)


@router.post("/{code}/seats/{seat}/link")
async def reissue_seat(visit: TokenVisit, seat: int) -> SeatLink:
    """As the host, give a seat a new token, and void the old one."""
    token = tokens.new_token()
    table = await _as_host(
        visit, lambda table: table.reissue(seat, tokens.hash_token(token))
    )
    invite = await _invite(visit, token)
    return SeatLink(**dict(ticket(table, token)), **dict(invite))


@router.post(
    "/{code}/seats/{seat}/bot", response_model=State, responses=BODY_REFUSALS
)
async def hand_seat_to_bot(
    visit: TokenVisit, seat: int, body: Annotated[BotRequest, *FROM_JSON]
) -> Response:
    """As the host, let a bot play a seat, and void the seat's token."""
    table = await _as_host(
        visit, lambda table: table.hand_to_bot(seat, body.level)
    )
    visit.services.tables.bots.warm_up(table)
    return as_json(state_text(table, visit.token_hash, brief=False))


@router.post("/{code}/start", response_model=State)
async def start_table(visit: TokenVisit) -> Response:
    """As the host, drop the free seats and start. Seat numbers can shift."""
    table = await _as_host(visit, Table.start)
    return as_json(state_text(table, visit.token_hash, brief=False))


async def _as_host(visit: Visit, how: Callable[[Table], Table]) -> Table:
    visit.table.check_host(visit.token_hash)
    return await visit.services.tables.reseat(visit.live, how)


async def _invite(visit: Visit, token: str | None) -> Invite:
    site, code = guard_of(visit.connection).site, visit.table.code
    # A browser never sends what follows the #, so no log can hold a token.
    fragment = f"{code}/{token}" if token else code
    link = f"{site.link_base(visit.connection.headers['host'])}#{fragment}"
    rows = await visit.services.pools.thread.run(visit.address, _draw_qr, link)
    return Invite(link=link, qr=rows, shared=site.shared_url is not None)


def _draw_qr(link: str) -> list[str]:
    return ["".join(map(str, row)) for row in segno.make_qr(link).matrix]
