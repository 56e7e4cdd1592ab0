"""Score sheets: opening one, watching it, and what follows its game."""

import hashlib
from typing import Annotated

from fastapi import Query, Request, Response, WebSocket
from pydantic import Field, StrictStr

from parlour import catalog
from parlour.core import record, record_json
from parlour.core.fields import MAX_NUMBER
from parlour.core.names import numbered
from parlour.core.protocols import Json
from parlour.core.schema import Model, WholeNumber
from parlour.core.seats import check_seat
from parlour.core.words import Message
from parlour.qwirkle.sheets.sheet import ScoreSheet
from parlour.server import limits
from parlour.server.api.access import (
    TOKEN_OPTIONAL,
    Token,
    journal_router,
    services_of,
)
from parlour.server.api.bodies import FromJson, Name, read_bytes
from parlour.server.api.invites import Invite, invite
from parlour.server.api.players import Caller as PlayerCaller
from parlour.server.api.players import maker_token
from parlour.server.api.qwirkle.sheet_state import (
    AnyVisit,
    KeeperVisit,
    SheetState,
    SheetVisit,
)
from parlour.server.api.request_ids import MakingRequest, SecretIdInQuery
from parlour.server.api.reviews import FILE_BODY, ReviewId
from parlour.server.api.socket import follow
from parlour.server.api.state import Pulse, as_json
from parlour.server.guard import address_of
from parlour.services.journals.journal import Caller
from parlour.services.limits import MAX_NAME, MAX_SEATS
from parlour.services.qwirkle.sheets.events import Mode
from parlour.services.receipts import Making

router = journal_router("/api/sheets")
_EXPECTED = Message(
    "A picture, a PDF or any other such file is no saved game. Choose a score "
    "sheet that Parlour saved."
)


class SheetRequest(MakingRequest):
    """What opens a score sheet."""

    names: list[Name] = Field(max_length=MAX_SEATS)
    """2 to 4, in turn order. One that looks like another gains a number."""
    first: WholeNumber = 0
    mode: Mode = "tiles"
    player: StrictStr | None = None
    """The keeper's token as a player, which then works at this sheet too."""
    seat: WholeNumber | None = None
    """The seat that this player claims."""


class SheetTicket(Model):
    """A new sheet, and its keeper's token."""

    code: str
    token: str


class NextSheet(Model):
    """The sheet for the next game."""

    code: str


@router.post("")
async def open_sheet(
    request: Request, body: FromJson[SheetRequest]
) -> SheetTicket:
    """Open a score sheet of Qwirkle, and become its keeper."""
    body = body.model_copy(update={"player": maker_token(request, body.player)})
    sheet = ScoreSheet(numbered(body.names, MAX_NAME), body.first)
    seat = check_seat(body.seat, len(sheet.names))
    async with services_of(request).receipts.making(
        body.request_id, "sheet", body.details()
    ) as making:
        return await _open(request, making, sheet, body.mode, body.player, seat)


@router.post("/file", openapi_extra=FILE_BODY | TOKEN_OPTIONAL)
async def open_saved_sheet(
    request: Request, token: Token, request_id: SecretIdInQuery = None
) -> SheetTicket:
    """Open a saved sheet under a new code; as a player, if there is a token."""
    content = await read_bytes(request, limits.MAX_UPLOAD_BYTES, _EXPECTED)
    sheets = services_of(request).sheets
    sheet, mode = await sheets.read_file(content, address_of(request))
    async with services_of(request).receipts.making(
        request_id, "saved sheet", token, hashlib.sha256(content).hexdigest()
    ) as making:
        return await _open(request, making, sheet, mode, token, None)


async def _open(
    request: Request,
    making: Making,
    sheet: ScoreSheet,
    mode: Mode,
    player_token: str | None,
    seat: int | None,
) -> SheetTicket:
    services, player = services_of(request), None
    if player_token is not None:
        player = (await services.players.identify(player_token)).id
    keeper = Caller(making.token_hash, player=player)
    code = making.made or await services.sheets.open(
        sheet, mode, keeper, seat, address_of(request), making.receipt
    )
    return SheetTicket(code=code, token=making.token)


@router.get(
    "/{code}", response_model=SheetState | None, openapi_extra=TOKEN_OPTIONAL
)
async def get_sheet(
    visit: AnyVisit,
    known: Annotated[
        int,
        Query(
            ge=0, le=MAX_NUMBER, description="A version that the caller has."
        ),
    ] = 0,
) -> Response:
    """See a sheet; null if the `known` version is still the latest."""
    if visit.pad.version == known:
        return as_json("null")
    return await visit.answer(visit.pad)


@router.get("/{code}/pulse", response_model=Pulse, openapi_extra=TOKEN_OPTIONAL)
async def get_sheet_pulse(visit: AnyVisit) -> Response:
    """See a sheet's version, and which claimed seats are watching."""
    return visit.answer_poll()


@router.websocket("/{code}/live")
async def follow_sheet(socket: WebSocket, code: str) -> None:
    """Follow a sheet."""
    await follow(socket, SheetVisit, code)


@router.get("/{code}/invite", openapi_extra=TOKEN_OPTIONAL)
async def get_sheet_invite(request: Request, visit: AnyVisit) -> Invite:
    """Get the link that others watch by."""
    return await invite(request, f"sheet/{visit.pad.code}")


@router.post("/{code}/seats/{number}/claim", response_model=SheetState)
async def claim_sheet_seat(
    visit: AnyVisit, player: PlayerCaller, number: int
) -> Response:
    """As a player, claim a seat, which lists the sheet among their games."""
    pad = await visit.services.sheets.reseat(
        visit.journal, lambda pad: pad.claim(number, player.id), visit.address
    )
    return await visit.answer(pad)


@router.post("/{code}/seats/{number}/free", response_model=SheetState)
async def free_sheet_seat(visit: AnyVisit, number: int) -> Response:
    """Free the caller's own seat. The keeper can free any seat."""
    pad = await visit.services.sheets.reseat(
        visit.journal, lambda pad: pad.free(number, visit.caller), visit.address
    )
    return await visit.answer(pad)


@router.get("/{code}/file", response_model=Json, openapi_extra=TOKEN_OPTIONAL)
async def get_sheet_file(visit: AnyVisit) -> Response:
    """Download a sheet. Until the end, only its keeper can."""
    if not visit.pad.sheet.is_over:
        visit.pad.check_keeper(visit.caller)
    sheet = catalog.to_json(record.Record(visit.pad.sheet))
    answer = as_json(record_json.to_text(sheet))
    name = f"qwirkle-sheet-{visit.pad.code}.json"
    answer.headers["Content-Disposition"] = f'attachment; filename="{name}"'
    return answer


@router.post("/{code}/next")
async def open_next_sheet(visit: KeeperVisit) -> NextSheet:
    """Open one sheet for the next game, with the same keeper and claims."""
    await visit.check_member()
    sheets = visit.services.sheets
    return NextSheet(code=await sheets.open_next(visit.journal, visit.address))


@router.post("/{code}/review", openapi_extra=TOKEN_OPTIONAL)
async def review_sheet(visit: AnyVisit) -> ReviewId:
    """Have a finished sheet reviewed, as if its file were uploaded."""
    await visit.check_member()
    services, address = visit.services, visit.address
    # The sheet is held, so that the review copies nothing that is being erased.
    async with services.journals.holding(visit.journal) as pad:
        pad.check_over()
        game = record.Record(pad.sheet)
        return ReviewId(
            id=await services.reviews.of_sheet(pad.code, game, address)
        )
