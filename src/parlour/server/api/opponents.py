"""Earlier opponents: who can be asked to a table, declining, and blocking."""

from http import HTTPStatus
from typing import Annotated

from fastapi import Path, Request
from pydantic import StrictBool, StrictStr

from parlour.core.fields import MAX_NUMBER
from parlour.core.schema import Model
from parlour.server.api.access import (
    TableVisit,
    Token,
    journal_router,
    services_of,
)
from parlour.server.api.bodies import FromJson
from parlour.server.api.players import Caller
from parlour.server.guard import address_of
from parlour.services.tables import seating

router = journal_router("/api")
PlayerId = Annotated[int, Path(ge=0, le=MAX_NUMBER)]


class KnownPlayer(Model):
    """Another player."""

    id: int
    name: str


class Opponents(Model):
    """The players that the caller has sat with."""

    opponents: list[KnownPlayer]
    """Those who can be `invited` to a table, the latest first."""
    blocked: list[KnownPlayer]
    """Those whom the caller has blocked."""


class DeclineRequest(Model):
    """How an invitation to a table is declined."""

    player: StrictStr | None = None
    """The invited player's token, if it is not sent in the header."""
    block: StrictBool = False
    """Whether to block the table's host too."""


_PLAINLY = DeclineRequest()


@router.get("/me/opponents")
async def get_opponents(request: Request, player: Caller) -> Opponents:
    """List the players that the caller has sat with."""
    opponents = services_of(request).opponents
    askable = await opponents.sat_with(player.id)
    blocked = await opponents.blocked_by(player.id)
    return Opponents(
        opponents=[KnownPlayer(**each._asdict()) for each in askable],
        blocked=[KnownPlayer(**each._asdict()) for each in blocked],
    )


@router.post("/me/opponents/{id}/block", status_code=HTTPStatus.NO_CONTENT)
async def block_player(request: Request, player: Caller, id: PlayerId) -> None:
    """Keep a player from asking the caller, or seating them at a rematch."""
    opponents = services_of(request).opponents
    await opponents.block(player.id, id, address_of(request))


@router.post("/me/opponents/{id}/unblock", status_code=HTTPStatus.NO_CONTENT)
async def unblock_player(
    request: Request, player: Caller, id: PlayerId
) -> None:
    """Let a player ask the caller again."""
    await services_of(request).opponents.unblock(player.id, id)


@router.post("/tables/{code}/decline", status_code=HTTPStatus.NO_CONTENT)
async def decline_seat(
    request: Request,
    code: str,
    token: Token,
    body: FromJson[DeclineRequest] = _PLAINLY,
) -> None:
    """As a player who was invited to a table, give up the seat that is kept."""
    services = services_of(request)
    player = await services.players.identify(body.player or token)
    visit = await TableVisit.begin(request, code, None)
    host = visit.table.host_player
    # The block comes first, so that it is never lost while the decline stands.
    if body.block and host is not None and visit.table.is_invited(player.id):
        await services.opponents.block(player.id, host, visit.address)
    else:
        await services.tables.reseat(
            visit.journal, lambda table: seating.decline(table, player.id)
        )
