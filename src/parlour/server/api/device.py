"""The cookie that restores its players to a browser which lost its storage.

Safari clears a site's storage after some days unused, but not a cookie that
the server set. The cookie opens nothing by itself: one route reads it.
"""

from http import HTTPStatus

from fastapi import Request, Response
from pydantic import Field, StrictStr

from parlour.core.schema import Model
from parlour.server.api.access import services_of
from parlour.server.api.bodies import FromJson, api_router

router = api_router("/api/device", HTTPStatus.SERVICE_UNAVAILABLE)
MAX_PLAYERS = 40
# The longest that browsers allow. The page renews it on each visit.
_LIFE_SECONDS = 400 * 24 * 60 * 60
_SEPARATOR = "."


class RememberRequest(Model):
    """The players who use a browser."""

    tokens: list[StrictStr] = Field(max_length=MAX_PLAYERS)


class DevicePlayer(Model):
    """A player who uses a browser."""

    id: int
    token: str
    name: str
    class_id: str | None
    """For a pupil, their class."""
    teaches: bool
    """Whether they have classes, which pupils must be kept out of."""
    member: bool
    """False for a pupil, and for a guest, who came by a table's link."""


class DevicePlayers(Model):
    """The players of a browser whose tokens still work, in the same order."""

    players: list[DevicePlayer]
    private: bool = False
    """Sent only by a private server, where only members make things."""


@router.post("/remember", response_model_exclude_defaults=True)
async def remember_players(
    request: Request, response: Response, body: FromJson[RememberRequest]
) -> DevicePlayers:
    """Put some players' tokens in the cookie, in place of any that it had.

    A pupil is left out of the cookie, since their code brings them back.
    """
    found = await _working(request, body.tokens)
    kept = [each.token for each in found.players if each.class_id is None]
    response.set_cookie(
        _cookie_name(request),
        _SEPARATOR.join(kept),
        max_age=_LIFE_SECONDS if kept else 0,
        # With no path, a browser sends it to this folder of routes alone,
        # under whichever path a proxy serves them.
        path=None,
        secure=request.headers.get("origin", "").startswith("https:"),
        httponly=True,
        samesite="strict",
    )
    return found


@router.get("/restore", response_model_exclude_defaults=True)
async def restore_players(request: Request) -> DevicePlayers:
    """Get the players in the cookie. No other route reads the cookie."""
    tokens = request.cookies.get(_cookie_name(request), "").split(_SEPARATOR)
    return await _working(request, tokens[:MAX_PLAYERS])


def _cookie_name(request: Request) -> str:
    # A host's servers share its cookies, whatever their ports.
    _, _, port = request.headers["host"].rpartition(":")
    return f"parlour-{port}" if port.isdecimal() else "parlour"


async def _working(request: Request, tokens: list[str]) -> DevicePlayers:
    services = services_of(request)
    found = [
        DevicePlayer(
            id=player.id,
            token=token,
            name=player.name,
            class_id=player.class_id,
            teaches=bool(await services.classes.of_teacher(player.id)),
            member=await services.membership.is_member(player.id),
        )
        for token in dict.fromkeys(tokens)
        if (player := await services.players.find(token))
    ]
    return DevicePlayers(players=found, private=services.membership.is_private)
