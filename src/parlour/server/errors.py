"""Each way of saying no, as an HTTP status and a body."""

from collections.abc import Mapping
from http import HTTPStatus
from types import MappingProxyType
from typing import Any

from fastapi.exceptions import RequestValidationError
from pydantic import ValidationError
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse, Response

from parlour.core.errors import BadInput, Explained, IllegalMove
from parlour.core.schema import Model
from parlour.core.words import Language, Message
from parlour.server.language import language_of
from parlour.server.validation import sentence
from parlour.services import errors
from parlour.storage.errors import DeckGone, PlayerGone, StoreError, TableGone

# A socket that is refused closes with this plus the HTTP status.
CLOSE_BASE = 4000
_STATUSES: Mapping[type, HTTPStatus] = MappingProxyType(
    {
        errors.BadToken: HTTPStatus.UNAUTHORIZED,
        errors.Forbidden: HTTPStatus.FORBIDDEN,
        errors.NotFound: HTTPStatus.NOT_FOUND,
        errors.Conflict: HTTPStatus.CONFLICT,
        errors.OverLimit: HTTPStatus.TOO_MANY_REQUESTS,
        errors.Failed: HTTPStatus.SERVICE_UNAVAILABLE,
    }
)
_CODES: Mapping[int, str] = MappingProxyType(
    {
        400: "`bad_json` or `bad_host`.",
        401: "`bad_token`.",
        403: "`bad_origin`, `not_host`, `not_keeper` or `no_hints`.",
        404: "`no_table`, `no_review`, `no_lesson`, `no_puzzle`, `no_deck`, "
        "`no_picture` or `no_route`.",
        408: "`too_slow`.",
        409: "`stale`, `full`, `started`, `not_lost`, `no_seat`, `resigned`, "
        "`no_claim`, `no_take_back`, `no_step`, `not_over` or "
        "`not_reviewed`.",
        413: "`too_large`.",
        422: "`bad_input`, `not_started`, `not_your_turn`, `game_over`, "
        "`bad_position`, `no_hand`, `no_hand_sizes`, or the code "
        "of a game's rule.",
        429: "`too_fast`, `too_many_tables`, `too_many_players`, "
        "`too_many_sockets`, `too_many_reviews`, `too_many_uploads`, "
        "`too_many_analyses`, `too_many_decks`, `too_many_pictures` or "
        "`too_many_files`.",
        503: "`store`, `review_failed` or `analysis_failed`.",
    }
)
# Everything that `explain` takes.
REFUSALS = (
    errors.Refusal,
    BadInput,
    StoreError,
    TableGone,
    PlayerGone,
    DeckGone,
    HTTPException,
    RequestValidationError,
)


class Error(Model):
    """Why a request was refused."""

    error: str
    """A sentence for people."""
    code: str
    """A word for programs."""
    cell: list[int] | int | None = None
    """For an illegal move: the row and column, or the card, at fault."""


class HttpRefusal(HTTPException):
    """A request that is wrong as HTTP, before any service sees it."""

    def __init__(self, status: HTTPStatus, code: str, message: Message) -> None:
        super().__init__(status)
        self.message = message
        self.code = code


def documented(*statuses: HTTPStatus) -> dict[int | str, dict[str, Any]]:
    """Return a route's refusals, for OpenAPI."""
    return {
        int(status): {
            "model": Error,
            "description": f"The `code` is {_CODES[status]}",
        }
        for status in statuses
    }


def explain(error: Exception, language: Language) -> tuple[int, Error]:
    """Return the status and body that answer one of REFUSALS."""
    status, code = HTTPStatus.UNPROCESSABLE_ENTITY, "bad_input"
    match error:
        case RequestValidationError() | ValidationError():
            error = BadInput(sentence(error.errors()[0]))
        case HttpRefusal():
            status, code = HTTPStatus(error.status_code), error.code
            error = Explained(error.message)
        case HTTPException():
            status, code = HTTPStatus(error.status_code), "no_route"
            error = BadInput(
                "This server has no such path, or not with that method."
            )
        case IllegalMove(cell=cell):
            at = list(cell) if isinstance(cell, tuple) else cell
            text = error.say(language)
            return status, Error(error=text, code=error.code, cell=at)
        case errors.Refusal():
            status, code = _STATUSES[type(error)], error.code
        case TableGone():
            status, code = HTTPStatus.NOT_FOUND, "no_table"
        case PlayerGone():
            status, code = HTTPStatus.UNAUTHORIZED, "bad_token"
        case DeckGone():
            status, code = HTTPStatus.NOT_FOUND, "no_deck"
        case StoreError():
            status, code = HTTPStatus.SERVICE_UNAVAILABLE, "store"
    assert isinstance(error, Explained)
    return status, Error(error=error.say(language), code=code)


async def refuse(connection: HTTPConnection, error: Exception) -> Response:
    """Return the answer to a request that raised one of REFUSALS."""
    status, body = explain(error, await language_of(connection))
    headers: dict[str, str] = {}
    if isinstance(error, HTTPException):
        headers.update(error.headers or {})
    if status == HTTPStatus.UNAUTHORIZED:
        headers["WWW-Authenticate"] = "Bearer"
    return JSONResponse(body.model_dump(exclude_unset=True), status, headers)
