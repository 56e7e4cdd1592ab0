"""Ways into a private server: as a member by invitation, or as a guest."""

from http import HTTPStatus

from fastapi import Request
from pydantic import StrictStr

from parlour.core.schema import Model
from parlour.server.api.access import (
    TOKEN_OPTIONAL,
    AnyVisit,
    journal_router,
    services_of,
)
from parlour.server.api.bodies import FromJson
from parlour.server.api.invites import Invite, invite
from parlour.server.api.players import NameRequest, NewPlayer, NonPupil
from parlour.server.api.request_ids import MakingRequest
from parlour.services.errors import Conflict
from parlour.services.limits import INVITATION_DAYS

router = journal_router("/api")


class Invitation(Invite):
    """A link that makes one new member."""

    days: int
    """How long it works, if it is not used."""


class MembershipRequest(Model):
    """What makes a guest a member."""

    invitation: StrictStr
    """The end of an invitation's link, after its last `/`."""


class GuestRequest(NameRequest, MakingRequest):
    """What makes a guest."""


@router.post("/me/invitations")
async def add_invitation(request: Request, player: NonPupil) -> Invitation:
    """As a member, invite one person to a private server."""
    invitation = await services_of(request).membership.invite(player.id)
    link = await invite(request, f"invitation/{invitation}")
    return Invitation(**dict(link), days=INVITATION_DAYS)


@router.post("/me/invitations/withdraw", status_code=HTTPStatus.NO_CONTENT)
async def withdraw_invitations(request: Request, player: NonPupil) -> None:
    """Void each of the caller's invitations that has not been used."""
    await services_of(request).membership.withdraw(player.id)


@router.post("/me/membership", status_code=HTTPStatus.NO_CONTENT)
async def become_member(
    request: Request, player: NonPupil, body: FromJson[MembershipRequest]
) -> None:
    """As a guest, become a member and keep all games. A repeat is harmless."""
    await services_of(request).membership.accept(player.id, body.invitation)


@router.post("/tables/{code}/guests", openapi_extra=TOKEN_OPTIONAL)
async def add_guest(visit: AnyVisit, body: FromJson[GuestRequest]) -> NewPlayer:
    """Become a player with no invitation, who is no member of the server.

    With no token, the guest takes the first free seat. A seat's token makes one
    guest, who can then claim that seat, or go on using the seat's token.
    """
    if visit.caller.player is not None:
        raise Conflict("has_player", "That is a player's token already.")
    token = await visit.services.players.add_guest(
        visit.journal, visit.token, body.name, visit.address, body.request_id
    )
    return NewPlayer(token=token)
