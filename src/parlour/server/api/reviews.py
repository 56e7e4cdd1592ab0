"""Reviews: uploading a game, seeing its review, and trying a turn again."""

import gzip
from http import HTTPStatus
from typing import Annotated, Final

from fastapi import Depends, Request, Response
from pydantic import StrictStr

from parlour.core.protocols import Json
from parlour.core.schema import Model
from parlour.core.words import Message
from parlour.review.findings import Finding
from parlour.review.forfeits import Ending
from parlour.review.report import Report
from parlour.server import limits
from parlour.server.api.access import TOKEN_OPTIONAL, Token, services_of
from parlour.server.api.bodies import (
    FromJson,
    api_router,
    read_bytes,
)
from parlour.server.api.games import AnyGuide, AnyPosition, AnyStep, AnyView
from parlour.server.api.players import is_member_token
from parlour.server.api.state import as_json
from parlour.server.guard import address_of
from parlour.server.language import ReadersLanguage
from parlour.services.players.membership import members_only
from parlour.services.tables.journal import TableJournal
from parlour.services.tables.setup import AnyExtras

router = api_router(
    "/api/reviews",
    HTTPStatus.NOT_FOUND,
    HTTPStatus.CONFLICT,
    HTTPStatus.SERVICE_UNAVAILABLE,
)
# Higher levels take several times as long, and save little more.
_GZIP_LEVEL = 5
_EXPECTED = Message(
    "A picture, a PDF or any other such file is no saved game. Choose a game "
    "that Parlour saved."
)
# For `openapi_extra`: the route takes a file.
FILE_BODY: Final[Json] = {
    "requestBody": {
        "description": "A saved file's own bytes.",
        "required": True,
        "content": {
            "application/octet-stream": {
                "schema": {"type": "string", "format": "binary"}
            }
        },
    }
}


class ReviewId(Model):
    """Names a review. Whoever has it can see the review."""

    id: str


class ReviewedTable(Model):
    """The table at which a reviewed game was played."""

    code: str
    theme: str
    """The table's own `theme`, so that the review shows the same cards."""


class Review(AnyExtras):
    """All that a screen needs to show a review."""

    report: Report
    ending: Ending | None
    """Null unless someone's giving up, or a bot's fault, settled the result."""
    table: ReviewedTable | None
    """Null for an upload."""
    bots: list[str | None]
    warnings: list[str]
    """Notes to show: who left a seat and when, and oddities in the file."""
    history: list[AnyStep]
    views: list[AnyPosition]
    """The mover's view before each move, and after the last."""


class ReviewProgress(Model):
    """How far a review has come."""

    ahead: int
    """How many of the reviews in the queue came before this one."""
    progress: float
    """From 0 to 1."""
    preparing: bool = False
    """Sent only while the engine is being compiled. A try waits for it too."""
    review: Review | None
    """Null until it is done."""


class TurnGuide(Model):
    """What was legal at a turn."""

    guide: AnyGuide


class TryRequest(Model):
    """Moves to play in place of a turn."""

    moves: list[StrictStr]


class Attempt(Model):
    """What came of playing a turn differently."""

    view: AnyView
    """The mover's view after the moves."""
    finding: Finding | None
    """Null while the turn is incomplete."""


async def _may_study(request: Request, id: str, token: Token) -> bool:
    """Say whether the caller may have work done on a review.

    On a private server that takes a member, or a seat at the review's table.
    """
    services = services_of(request)
    if not services.membership.is_private:
        return True
    if token is None:
        return False
    if await is_member_token(request, token):
        return True
    code = await services.reviews.code_of(id)
    cache, address = services.journals.cache, address_of(request)
    journal = await cache.find(TableJournal, code, address) if code else None
    if journal is None:
        return False
    caller = await services.journals.identify(journal, token)
    return journal.latest.knows(caller.token_hash)


_MayStudy = Annotated[bool, Depends(_may_study)]


async def _check_may_study(may_study: _MayStudy) -> None:
    if not may_study:
        raise members_only()


_STUDY: Final = (Depends(_check_may_study),)


@router.post("", openapi_extra=FILE_BODY)
async def upload_game(request: Request) -> ReviewId:
    """Have a saved game reviewed. The same game gets the same id."""
    content = await read_bytes(request, limits.MAX_UPLOAD_BYTES, _EXPECTED)
    reviews = services_of(request).reviews
    return ReviewId(id=await reviews.of_file(content, address_of(request)))


@router.get(
    "/{id}", response_model=ReviewProgress, openapi_extra=TOKEN_OPTIONAL
)
async def get_review(
    request: Request, id: str, language: ReadersLanguage, may_study: _MayStudy
) -> Response:
    """See a review's progress, and the review once it is done.

    On a private server, send the token of a member or of a seat at the game.
    Anyone else sees only a review that was made or read lately.
    """
    services, address = services_of(request), address_of(request)
    if may_study:
        found = await services.reviews.show(id, address, language)
    else:
        found = await services.reviews.show_if_ready(id)
    text = ReviewProgress(
        ahead=found.ahead,
        progress=found.share_done,
        preparing=found.preparing,
        review=None,
    ).model_dump_json(exclude_defaults=True)
    if found.layout is None:
        return as_json(text)
    # A review can be megabytes, so it is not parsed here to be written again.
    text = text.replace('"review":null', f'"review":{found.layout}')
    takes_gzip = "gzip" in request.headers.get("accept-encoding", "")
    if not (takes_gzip and may_study):
        return as_json(text)
    packed = await services.jobs.thread.run(
        address, gzip.compress, text.encode(), _GZIP_LEVEL
    )
    headers = {"Content-Encoding": "gzip", "Vary": "Accept-Encoding"}
    return Response(packed, headers=headers, media_type="application/json")


@router.post(
    "/{id}/retry",
    status_code=HTTPStatus.NO_CONTENT,
    dependencies=_STUDY,
    openapi_extra=TOKEN_OPTIONAL,
)
async def retry_review(request: Request, id: str) -> None:
    """Queue a review once more, if it failed."""
    await services_of(request).reviews.restart(id, address_of(request))


@router.get(
    "/{id}/turns/{number}/guide",
    dependencies=_STUDY,
    openapi_extra=TOKEN_OPTIONAL,
)
async def get_turn_guide(request: Request, id: str, number: int) -> TurnGuide:
    """Say what was legal at a turn, counted from 1."""
    reviews = services_of(request).reviews
    return TurnGuide(guide=await reviews.guide(id, number, address_of(request)))


@router.post(
    "/{id}/turns/{number}/try",
    dependencies=_STUDY,
    openapi_extra=TOKEN_OPTIONAL,
)
async def try_turn(
    request: Request,
    id: str,
    number: int,
    body: FromJson[TryRequest],
    language: ReadersLanguage,
) -> Attempt:
    """Play a turn differently, and have it judged. Nothing is stored."""
    view, finding = await services_of(request).reviews.attempt(
        id, number, body.moves, address_of(request), language
    )
    return Attempt(view=view, finding=finding)
