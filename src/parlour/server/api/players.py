"""Players: making one, their own tables and record, and being forgotten."""

from http import HTTPStatus
from typing import Annotated, cast

from fastapi import Depends, Query, Request
from pydantic import StrictStr
from starlette.requests import HTTPConnection

from parlour import catalog
from parlour.core.fields import MAX_NUMBER
from parlour.core.schema import Model
from parlour.core.spec import NUMBERED_LEVELS
from parlour.server.api.access import Token, services_of
from parlour.server.api.bodies import FromJson, Name, api_router
from parlour.server.api.invites import Invite, invite
from parlour.server.api.request_ids import MakingRequest
from parlour.server.api.state import Player
from parlour.server.guard import address_of, sent_token
from parlour.services.errors import Forbidden
from parlour.services.journals.snapshot import Status
from parlour.services.players import rating as ratings
from parlour.services.players.stats import Stats
from parlour.services.players.summary import KeptSeat, read_summary
from parlour.storage.history import HistoryRow
from parlour.storage.players import StoredPlayer

router = api_router(
    "/api", HTTPStatus.UNAUTHORIZED, HTTPStatus.SERVICE_UNAVAILABLE
)


async def _caller(request: Request, token: Token) -> StoredPlayer:
    return await services_of(request).players.identify(token)


async def _caller_if_any(request: Request, token: Token) -> StoredPlayer | None:
    return None if token is None else await _caller(request, token)


async def _caller_not_pupil(request: Request, token: Token) -> StoredPlayer:
    player = await _caller(request, token)
    if player.class_id is not None:
        raise Forbidden(
            "is_pupil",
            "A pupil cannot do that. Ask your teacher, or sign out of the "
            "class first.",
        )
    return player


Caller = Annotated[StoredPlayer, Depends(_caller)]
# A pupil's name and data are in their teacher's hands.
NonPupil = Annotated[StoredPlayer, Depends(_caller_not_pupil)]
AnyCaller = Annotated[StoredPlayer | None, Depends(_caller_if_any)]


async def is_member_token(
    connection: HTTPConnection, token: str | None
) -> bool:
    """Say whether a token is a member's own."""
    services = services_of(connection)
    player = await services.players.find(token) if token else None
    return player is not None and await services.membership.is_member(player.id)


def maker_token(request: Request, in_body: str | None) -> str | None:
    """Return the token of the player who opens a table or a sheet, if any.

    On a private server each belongs to a member, so that it makes no sequels
    once that member has been deleted.
    """
    if services_of(request).membership.is_private:
        return in_body or sent_token(request)
    return in_body


class NameRequest(Model):
    """What a player is called."""

    name: Name


class PlayerRequest(NameRequest, MakingRequest):
    """What makes a player."""

    invitation: StrictStr | None = None
    """The end of an invitation's link. A private server needs one."""


class NewPlayer(Model):
    """A player's secret, which is their whole identity."""

    token: str


class ListedTable(Model):
    """A table in a player's list."""

    code: str
    game: str
    rules: str
    status: Status
    seat: int | None
    """Null if the caller only hosts, is invited, or lost the seat."""
    host: bool
    """Whether the caller hosts it, or keeps the sheet; false once pruned."""
    players: list[Player]
    invited: list[KeptSeat]
    """The players who have been asked, and have yet to answer."""
    scores: list[int]
    turn: int | None
    """The seat to move, while the game is in play."""
    winners: list[int]
    ending: str | None
    resigned: list[int]
    declined: list[int]
    counts: bool
    at: float
    """When it last changed, or ended, in seconds since 1970."""
    kept: bool
    """False once the table was pruned, and only this result is left."""
    sheet: bool
    """Whether it is a score sheet, which is under /api/sheets."""


class Me(Model):
    """The caller, as a player."""

    id: int
    name: str
    tables: list[ListedTable]
    """Newest first, 100 at most. Unfinished ones get their places first."""
    more: bool
    """Whether more tables follow these."""
    levels: dict[str, str]
    """For each game, the level that suits the caller."""


class Records(Model):
    """The caller's record at each game, from the results that count."""

    games: list[Stats]


class Ladder(Model):
    """A game's levels."""

    first: str
    """The level for someone who has no results yet."""
    ratings: dict[str, int]
    """Each level's fixed rating."""


@router.post("/players")
async def add_player(
    request: Request, body: FromJson[PlayerRequest]
) -> NewPlayer:
    """Be remembered. The token works at every seat that is taken with it.

    The token stops working at a seat that the host gives a new link or a bot.
    """
    token = await services_of(request).players.add(
        body.name, address_of(request), body.request_id, body.invitation
    )
    return NewPlayer(token=token)


@router.get("/me")
async def get_me(
    request: Request,
    player: Caller,
    skip: Annotated[
        int,
        Query(ge=0, le=MAX_NUMBER, description="How many tables to pass over."),
    ] = 0,
) -> Me:
    """See the caller's own name and tables."""
    players = services_of(request).players
    page = await players.tables(player, skip)
    return Me(
        id=player.id,
        name=player.name,
        tables=[_listed(row) for row in page.rows],
        more=page.has_more,
        levels=await players.levels(player),
    )


@router.get("/me/records")
async def get_records(request: Request, player: Caller) -> Records:
    """See the caller's wins, bests and ratings, from up to 10,000 games."""
    players, address = services_of(request).players, address_of(request)
    games = [await players.stats(player, g, address) for g in catalog.GAMES]
    return Records(games=games)


@router.get("/me/link", dependencies=[Depends(_caller_not_pupil)])
async def get_player_link(request: Request, token: Token) -> Invite:
    """Get the link that brings the caller, whole, to another device."""
    return await invite(request, f"player/{token}")


@router.post("/me/name", status_code=HTTPStatus.NO_CONTENT)
async def rename_player(
    request: Request, player: NonPupil, body: FromJson[NameRequest]
) -> None:
    """Change the caller's name. Tables keep the name that they have."""
    await services_of(request).players.rename(player.id, body.name)


@router.post("/me/forget", status_code=HTTPStatus.NO_CONTENT)
async def forget_player(request: Request, player: NonPupil) -> None:
    """Erase the caller, their decks and classes, and games of theirs alone.

    They leave any game in play, and other games call them "Former player".
    Each table that they host is closed if it is still waiting.
    """
    await services_of(request).players.forget([player.id], address_of(request))


@router.get("/levels")
async def get_levels() -> dict[str, Ladder]:
    """See each game's numbered levels."""
    return {game: _ladder(game) for game in catalog.GAMES}


def _ladder(game: str) -> Ladder:
    return Ladder(
        first=ratings.suggested_level(game, ratings.NEWCOMER),
        ratings={
            level: ratings.shown(ratings.of_level(game, level))
            for level in NUMBERED_LEVELS
        },
    )


def _listed(row: HistoryRow) -> ListedTable:
    summary = read_summary(row.summary)
    return ListedTable(
        **summary.model_dump(exclude={"v", "seats"}),
        code=row.code,
        status=cast(Status, row.status),
        seat=row.seat,
        host=row.is_host,
        players=[Player(name=s.name, bot=s.bot) for s in summary.seats],
        scores=[seat.score for seat in summary.seats],
        at=row.at,
        kept=row.is_kept,
    )
