"""Tables: opening one, looking at it, and what follows its game."""

from fastapi import Request, Response

from parlour import catalog
from parlour.core import record_json
from parlour.core.protocols import Json
from parlour.core.schema import Model
from parlour.server.api.access import (
    TOKEN_OPTIONAL,
    AnyVisit,
    TableVisit,
    Token,
    TokenVisit,
    journal_router,
    services_of,
)
from parlour.server.api.bodies import FromJson
from parlour.server.api.players import is_member_token, maker_token
from parlour.server.api.reviews import ReviewId
from parlour.server.api.seats import Level, Ticket, ticket, ticket_again
from parlour.server.api.state import Brief, Pulse, State, as_json
from parlour.server.api.table_request import AnyTableRequest, TableRequest
from parlour.server.guard import address_of
from parlour.services import tokens
from parlour.services.errors import Forbidden
from parlour.services.players.membership import members_only
from parlour.services.tables import seating
from parlour.services.tables.table import Table
from parlour.services.wiring import Services

router = journal_router("/api/tables")


class RematchRequest(Model):
    """What is to be different in a rematch."""

    level: Level | None = None
    """The level of every bot. It is ignored if the rematch is open already."""


_AS_BEFORE = RematchRequest()


class Rematch(Model):
    """A new table, where the same tokens hold the seats of those who stay."""

    code: str


@router.get("/{code}", response_model=State, openapi_extra=TOKEN_OPTIONAL)
async def get_table(visit: AnyVisit, brief: Brief = False) -> Response:
    """See a table; as a spectator, if there is no token."""
    return await visit.answer(visit.table, brief)


@router.get("/{code}/pulse", response_model=Pulse, openapi_extra=TOKEN_OPTIONAL)
async def get_pulse(visit: AnyVisit) -> Response:
    """See who is connected. The caller counts as connected for 10 s."""
    return visit.answer_poll()


@router.post("")
async def open_table(
    request: Request, body: FromJson[AnyTableRequest]
) -> Ticket:
    """Open a table, and become its host."""
    wanted, services = body.root, services_of(request)
    maker, player = maker_token(request, wanted.player), None
    wanted = wanted.model_copy(update={"player": maker})
    if wanted.player is not None:
        player = (await services.players.identify(wanted.player)).id
    address = address_of(request)
    async with services.receipts.making(
        wanted.request_id, "table", wanted.details()
    ) as making:
        if making.made is not None:
            table = await services.tables.as_stored(making.made, address)
            return ticket_again(table, making)
        table = await _new_table(services, wanted, making.token_hash, player)
        await services.tables.open(table, address, making.receipt)
    return ticket(table, table.host_hash, making.token)


async def _new_table(
    services: Services, wanted: TableRequest, host_hash: str, player: int | None
) -> Table:
    invitees = await services.opponents.invitees(player, wanted.invited)
    dealer = services.dealers[wanted.game]
    setup = await dealer.first_setup(wanted.setup(), player)
    return seating.open_table(
        tokens.new_code(),
        setup,
        wanted.bots(),
        wanted.name,
        host_hash,
        player,
        invitees,
    )


@router.post("/{code}/rematch")
async def rematch(
    visit: TokenVisit, body: FromJson[RematchRequest] = _AS_BEFORE
) -> Rematch:
    """Open a finished table's one rematch, or find it.

    The same tokens hold seats there, and the next seat starts. A player who was
    forgotten is left out. So is one who resigned, or who has blocked someone
    at the table, unless they are the caller. Seat numbers can therefore shift.
    If one player remains, the table waits for another. If the host is left
    out, the caller becomes the host.

    On a private server only a member opens it, or a pupil at their own game.
    """
    if not visit.table.rematch:
        await _check_may_open_rematch(visit)
    dealer = visit.services.dealers[visit.table.setup.game]
    code = await visit.services.tables.rematch(
        visit.journal,
        str(visit.token_hash),
        dealer.next_setup,
        visit.address,
        body.level,
    )
    return Rematch(code=code)


async def _check_may_open_rematch(visit: TableVisit) -> None:
    table = visit.table
    player = table.player_of(visit.token_hash)
    # A pupil plays again what is set, and keeps only the latest such tables.
    if table.setup.is_reported and player is not None and not table.has_guest:
        return
    if not await visit.services.membership.may_make(player):
        raise Forbidden(
            "invite_only",
            "This server is private, so only a member can start a rematch. "
            "You can join it once they have.",
        )


@router.get("/{code}/record", response_model=Json, openapi_extra=TOKEN_OPTIONAL)
async def get_record(visit: AnyVisit) -> Response:
    """Download a finished table's game, as a record."""
    table = visit.table
    if "record" not in table.texts:
        table.texts["record"] = record_json.to_text(
            catalog.to_json(table.record())
        )
    answer = as_json(table.texts["record"])
    name = f"{table.setup.game}-{table.code}.json"
    answer.headers["Content-Disposition"] = f'attachment; filename="{name}"'
    return answer


@router.post("/{code}/review", openapi_extra=TOKEN_OPTIONAL)
async def review_table(request: Request, code: str, token: Token) -> ReviewId:
    """Have a finished table's game reviewed.

    A private server needs a member's token, or a token of this table.
    """
    services = services_of(request)
    if services.membership.is_private:
        if token is None:
            raise members_only()
        # A member who has only watched has no token of the table.
        if await is_member_token(request, token):
            token = None
    visit = await TableVisit.begin(request, code, token)
    # The table is held, so that the review copies nothing that is being erased.
    async with services.journals.holding(visit.journal) as table:
        return ReviewId(
            id=await services.reviews.of_table(table, visit.address)
        )
