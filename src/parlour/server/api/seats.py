"""Seats at a table: taking and leaving one, links, and handing it on."""

from collections.abc import Callable
from http import HTTPStatus
from typing import Annotated

from fastapi import Response
from pydantic import StrictStr

from parlour.core.errors import BadInput
from parlour.core.fields import missing
from parlour.core.schema import Model
from parlour.core.spec import LEVELS, NUMBERED_LEVELS
from parlour.core.words import Listed, Message
from parlour.server.api.access import (
    TOKEN_OPTIONAL,
    AnyVisit,
    TableVisit,
    TokenVisit,
    journal_router,
)
from parlour.server.api.bodies import FromJson, Name, one_of
from parlour.server.api.invites import Invite, invite
from parlour.server.api.request_ids import MakingRequest
from parlour.server.api.state import State
from parlour.services import tokens
from parlour.services.receipts import Making, spent
from parlour.services.tables import seating
from parlour.services.tables.table import Table

router = journal_router("/api/tables")


def _no_level(name: str, choices: Listed) -> Message:
    return Message(
        "There is no level called {name}; choose {choices}.",
        name=name,
        choices=choices,
    )


Level = Annotated[StrictStr, *one_of([*NUMBERED_LEVELS, *LEVELS], _no_level)]


class JoinRequest(MakingRequest):
    """Who wants a seat."""

    name: Name | None = None
    """With a `player` it can be left out, and the player's name is used."""
    player: StrictStr | None = None
    """A player's token, which then works as the seat's own."""


class ClaimRequest(Model):
    """The player who is to have a seat."""

    player: StrictStr
    """A player's token."""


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


class SeatLink(Ticket, Invite):
    """A seat's new token, and the link that carries it."""


def ticket(table: Table, token_hash: str, token: str) -> Ticket:
    """Return the ticket of the seat that `token_hash` holds, with `token`."""
    seat = table.seat_of(token_hash)
    name = None if seat is None else table.seats[seat].name
    return Ticket(code=table.code, seat=seat, name=name, token=token)


def ticket_again(table: Table, repeat: Making) -> Ticket:
    """Return the ticket that a request got before, unless it is void."""
    if not table.knows(repeat.token_hash):
        raise spent()
    return ticket(table, repeat.token_hash, repeat.token)


@router.post("/{code}/seats", openapi_extra=TOKEN_OPTIONAL)
async def take_seat(visit: AnyVisit, body: FromJson[JoinRequest]) -> Ticket:
    """Take the seat kept for the player, or the first free one.

    Play starts when the last seat fills. A player who has a seat here already
    is given that seat again.
    """
    players, name, player = visit.services.players, body.name, None
    if body.player is not None:
        player, own_name, _ = await players.identify(body.player)
        name = name or own_name
    if name is None:
        raise BadInput(missing("name"))
    tables, code = visit.services.tables, visit.table.code
    async with visit.services.receipts.making(
        body.request_id, "seat", code, body.details()
    ) as making:
        token, token_hash = making.token, making.token_hash
        if making.made is not None:
            table = await tables.as_stored(code, visit.address)
            return ticket_again(table, making)
        table = await tables.reseat(
            visit.journal,
            lambda table: seating.join(table, name, token_hash, player),
            making.receipt,
        )
    if body.player and player is not None and not table.knows(token_hash):
        token_hash = table.token_hash_of(player) or token_hash
        token = await players.seat_token(body.player, token_hash)
    return ticket(table, token_hash, token)


@router.post("/{code}/claim", status_code=HTTPStatus.NO_CONTENT)
async def claim_seat(visit: TokenVisit, body: FromJson[ClaimRequest]) -> None:
    """Give the caller's seat to a player, as if that player had taken it."""
    player = await visit.services.players.identify(body.player)
    await visit.services.tables.reseat(
        visit.journal,
        lambda table: seating.claim(table, visit.token_hash, player.id),
    )


@router.post("/{code}/leave", status_code=HTTPStatus.NO_CONTENT)
async def leave_seat(visit: TokenVisit) -> None:
    """Give up the caller's seat before the start. A host stays the host.

    A guest's token stops working.
    """
    await visit.services.tables.reseat(
        visit.journal, lambda table: seating.leave(table, visit.token_hash)
    )


@router.post("/{code}/seats/{seat}/free", response_model=State)
async def free_seat(visit: TokenVisit, seat: int) -> Response:
    """As the host, open a seat to others before the start."""
    table = await _as_host(visit, lambda table: seating.free_seat(table, seat))
    return await visit.answer(table)


@router.get("/{code}/invite", openapi_extra=TOKEN_OPTIONAL)
async def get_invite(visit: AnyVisit) -> Invite:
    """Get the link by which others join or watch."""
    return await invite(visit.connection, visit.table.code)


@router.get("/{code}/link")
async def get_own_link(visit: TokenVisit) -> Invite:
    """Get a link that gives the caller's seat, and no more, to a device."""
    players = visit.services.players
    token = await players.seat_token(str(visit.token), str(visit.token_hash))
    return await invite(visit.connection, f"{visit.table.code}/{token}")


@router.post("/{code}/seats/{seat}/link")
async def reissue_seat(visit: TokenVisit, seat: int) -> SeatLink:
    """As the host, give a seat a new token, and void the old one."""
    token = tokens.new_token()
    token_hash = tokens.hash_token(token)
    table = await _as_host(
        visit, lambda table: seating.reissue(table, seat, token_hash)
    )
    link = await invite(visit.connection, f"{table.code}/{token}")
    return SeatLink(**dict(ticket(table, token_hash, token)), **dict(link))


@router.post("/{code}/seats/{seat}/bot", response_model=State)
async def hand_seat_to_bot(
    visit: TokenVisit, seat: int, body: FromJson[BotRequest]
) -> Response:
    """As the host, let a bot play a seat, and void the seat's token.

    The seat has the bot's name until a new link gives the seat back.
    """
    table = await _as_host(
        visit, lambda table: seating.hand_to_bot(table, seat, body.level)
    )
    visit.services.tables.bots.warm_up(table)
    return await visit.answer(table)


@router.post("/{code}/start", response_model=State)
async def start_table(visit: TokenVisit) -> Response:
    """As the host, drop the free seats and start. Seat numbers can shift."""
    table = await _as_host(visit, seating.start)
    return await visit.answer(table)


@router.post("/{code}/close", response_model=State)
async def close_table(visit: TokenVisit) -> Response:
    """As the host, end a table that is still waiting. A repeat is harmless.

    The table is then over, with the ending `closed` and no view.
    """
    table = await _as_host(visit, seating.close)
    return await visit.answer(table)


async def _as_host(visit: TableVisit, how: Callable[[Table], Table]) -> Table:
    visit.table.check_host(visit.token_hash)
    return await visit.services.tables.reseat(visit.journal, how)
