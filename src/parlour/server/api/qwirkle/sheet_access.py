"""Which score sheet a call names, and who is calling."""

from dataclasses import dataclass
from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Depends, Request

from parlour.server.api.access import Token, guard_of, services_of
from parlour.server.api.bodies import BodyRoute
from parlour.server.api.qwirkle.sheet_state import SheetState, sheet_state
from parlour.server.errors import documented
from parlour.server.guard import address_of
from parlour.services import tokens
from parlour.services.errors import BadToken, NotFound
from parlour.services.qwirkle.sheets.scorepad import Caller, Scorepad
from parlour.services.wiring import Services


def sheet_router() -> APIRouter:
    """Return a router for calls to sheets."""
    return APIRouter(
        prefix="/api/sheets",
        route_class=BodyRoute,
        responses=documented(
            HTTPStatus.UNAUTHORIZED,
            HTTPStatus.NOT_FOUND,
            HTTPStatus.CONFLICT,
            HTTPStatus.UNPROCESSABLE_ENTITY,
            HTTPStatus.SERVICE_UNAVAILABLE,
        ),
    )


@dataclass(frozen=True)
class SheetVisit:
    """A call to a sheet that exists, with no token or with a known one."""

    services: Services
    address: str
    pad: Scorepad
    caller: Caller

    async def state(self, pad: Scorepad) -> SheetState:
        """Return a version of the sheet as the caller may see it."""
        thread = self.services.jobs.thread
        return await thread.run(self.address, sheet_state, pad, self.caller)


async def _visit(request: Request, code: str, token: Token) -> SheetVisit:
    services, address = services_of(request), address_of(request)
    pad = await services.sheets.find(tokens.read_code(code), address)
    caller = Caller()
    if pad and token is not None:
        player = await services.players.find(token)
        caller = Caller(tokens.hash_token(token), player.id if player else None)
    # A keeper must be able to write on while someone at their address guesses.
    if pad is None or not pad.is_kept_by(caller):
        guard_of(request).count_lookup(address, found=pad is not None)
    if pad is None:
        raise NotFound("no_table", "No score sheet has that code.")
    is_known = caller.player is not None or pad.is_kept_by(caller)
    if token is not None and not is_known:
        raise BadToken("bad_token", "That is no keeper's or player's token.")
    return SheetVisit(services, address, pad, caller)


AnyVisit = Annotated[SheetVisit, Depends(_visit)]


async def _keeper_visit(visit: AnyVisit) -> SheetVisit:
    if visit.caller.token_hash is None:
        raise BadToken(
            "bad_token", "That needs the token of the sheet's keeper."
        )
    visit.pad.check_keeper(visit.caller)
    return visit


KeeperVisit = Annotated[SheetVisit, Depends(_keeper_visit)]
