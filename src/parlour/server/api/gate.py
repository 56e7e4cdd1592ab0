"""The gate of a private server, which keeps the API to members.

A route is for members alone unless it is listed here, so a new route starts
closed. The gate comes before the route, and so before its body is read.
"""

from collections.abc import Sequence

from fastapi import Request
from fastapi.routing import RouteContext, iter_route_contexts
from starlette.requests import HTTPConnection
from starlette.routing import BaseRoute, Match
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.types import Message as Event

from parlour.server import limits
from parlour.server.api.bodies import parse_body, read_bytes
from parlour.server.api.players import is_member_token
from parlour.server.errors import REFUSALS, refuse
from parlour.server.guard import sent_token
from parlour.services.players.membership import members_only

_PREFIX = "/api/"
# These store nothing, and use no worker process. What they show is public, or
# is named by a code or link that the caller was given.
FOR_ANYONE = frozenset(
    {
        "GET levels",
        "GET push",
        "GET device/restore",
        "POST device/remember",
        "GET lessons/{game}",
        "POST lessons/{game}/steps/{number}/try",
        "GET tables/{code}",
        "GET tables/{code}/pulse",
        "GET tables/{code}/invite",
        "GET tables/{code}/record",
        "GET tables/{code}/pictures",
        "SOCKET tables/{code}/live",
        "GET sheets/{code}",
        "GET sheets/{code}/pulse",
        "GET sheets/{code}/invite",
        "GET sheets/{code}/file",
        "SOCKET sheets/{code}/live",
        "GET decks",
        "GET decks/{id}",
        "GET decks/{link}/copy",
        "GET classes/{id}/title",
        "POST pupil/sign-in",
    }
)
# The ways in. Each needs an invitation, a free seat or a seat's token.
FOR_NEWCOMERS = frozenset(
    {"POST players", "POST tables/{code}/seats", "POST tables/{code}/guests"}
)
# Each of these refuses a caller who has no token of that table or sheet.
FOR_SEATS = frozenset(
    {
        "POST tables/{code}/moves",
        "GET tables/{code}/guide",
        "POST tables/{code}/check",
        "POST tables/{code}/hint",
        "POST tables/{code}/take-back",
        "POST tables/{code}/resign",
        "POST tables/{code}/claim",
        "POST tables/{code}/leave",
        "GET tables/{code}/link",
        "POST tables/{code}/start",
        "POST tables/{code}/close",
        "POST tables/{code}/seats/{seat}/free",
        "POST tables/{code}/seats/{seat}/link",
        "POST tables/{code}/seats/{seat}/bot",
        "GET tables/{code}/messages",
        "POST tables/{code}/messages",
        "GET tables/{code}/missed",
        "POST tables/{code}/seen",
        "POST tables/{code}/end",
        "POST sheets/{code}/turns",
        "POST sheets/{code}/remove",
        "POST sheets/{code}/names",
        "POST sheets/{code}/first",
        "POST sheets/{code}/undo",
        "POST sheets/{code}/redo",
        "POST sheets/{code}/seats/{number}/free",
    }
)
# Each of these refuses a caller who is no player, and serves a guest or pupil.
FOR_PLAYERS = frozenset(
    {
        "GET me",
        "GET me/records",
        "GET me/link",
        "POST me/name",
        "POST me/forget",
        "POST me/membership",
        "POST me/push",
        "POST me/push/stop",
        "GET me/opponents",
        "POST me/opponents/{id}/block",
        "POST me/opponents/{id}/unblock",
        "POST tables/{code}/decline",
        "POST sheets/{code}/seats/{number}/claim",
        "GET classes",
        "GET pupil",
        "POST pupil/assignments/{assignment}/play",
    }
)
# What follows from a member's table or sheet. Each of these asks `Membership`
# itself, since a seat's token or a keeper's may do in place of a member's.
FOR_SEQUELS = frozenset(
    {
        "POST tables/{code}/rematch",
        "POST tables/{code}/review",
        "POST sheets/{code}/next",
        "POST sheets/{code}/review",
        "POST sheets/{code}/preview",
        "POST sheets/{code}/advice",
        "GET reviews/{id}",
        "POST reviews/{id}/retry",
        "GET reviews/{id}/turns/{number}/guide",
        "POST reviews/{id}/turns/{number}/try",
    }
)
OPEN = FOR_ANYONE | FOR_NEWCOMERS | FOR_SEATS | FOR_PLAYERS | FOR_SEQUELS
# These are for members, whose token may be the `player` of a small body.
_PLAYER_IN_BODY = frozenset({"POST tables", "POST sheets"})


class Gate:
    """Middleware that refuses all but members, unless the route is OPEN."""

    def __init__(self, app: ASGIApp, routes: Sequence[BaseRoute]) -> None:
        self._app = app
        self._routes = [
            route
            for route in iter_route_contexts(routes)
            if str(route.path).startswith(_PREFIX)
        ]

    async def __call__(
        self, scope: Scope, receive: Receive, send: Send
    ) -> None:
        """Pass a request on to the routes, or answer it with a refusal."""
        answering = self._app
        route = self._route_of(scope)
        if route is not None and (name := _name(route, scope)) not in OPEN:
            caller = HTTPConnection(scope)
            try:
                token = sent_token(caller)
                if name in _PLAYER_IN_BODY:
                    request = Request(scope, receive)
                    body = await read_bytes(request, limits.MAX_BODY_BYTES)
                    token = _player_in(body) or token
                    receive = _starting_with(body, receive)
                if not await is_member_token(caller, token):
                    raise members_only()
            except REFUSALS as refusal:
                # The log names a refusal's route, and the router has not run.
                scope["route"] = route
                answering = await refuse(caller, refusal)
        await answering(scope, receive, send)

    def _route_of(self, scope: Scope) -> RouteContext | None:
        """Return the API's route that will answer, if any."""
        if _PREFIX not in scope.get("path", ""):
            return None
        for route in self._routes:
            match, _ = route.matches(scope)
            if match is Match.FULL:
                return route
        return None


def _name(route: RouteContext, scope: Scope) -> str:
    path = str(route.path).removeprefix(_PREFIX)
    return f"{scope.get('method', 'SOCKET')} {path}"


def _player_in(body: bytes) -> str | None:
    player = parse_body(body).get("player")
    return player if isinstance(player, str) else None


def _starting_with(body: bytes, receive: Receive) -> Receive:
    """Return a `receive` that gives the route a body which was read already."""
    unread = [{"type": "http.request", "body": body}]

    async def receive_again() -> Event:
        return unread.pop() if unread else await receive()

    return receive_again
