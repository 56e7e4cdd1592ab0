"""Each way of saying no, as an HTTP status and a body."""

from collections.abc import Mapping
from http import HTTPStatus
from types import MappingProxyType
from typing import Any, Final

from fastapi.exceptions import RequestValidationError
from pydantic import Field, ValidationError
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse, Response

from parlour.core.errors import BadInput, Explained, IllegalMove
from parlour.core.schema import Model
from parlour.core.words import Language, Message
from parlour.server.language import language_of
from parlour.server.log import log_refusal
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
# What each code means, by its status.
_CODES: Final = {
    400: {
        "bad_json": "The body is not a JSON object in UTF-8.",
        "bad_host": "The server does not answer to that `Host`.",
    },
    401: {"bad_token": "The token is missing, or does not work here."},
    403: {
        "bad_origin": "The `Origin` is another site.",
        "invite_only": "That needs a member, or an invitation that works.",
        "not_host": "Only the table's host may do that.",
        "is_pupil": "A pupil's token cannot do that.",
        "not_pupil": "Only a pupil's token can do that.",
        "not_keeper": "Only the sheet's keeper may do that.",
        "not_opponent": "An `invited` id is not one of the host's opponents.",
        "no_messages": "A reported table has no messages.",
        "no_hints": "The table was opened without hints.",
    },
    404: {
        "no_table": "No table or sheet has that code.",
        "no_review": "No review has that id.",
        "no_lesson": "There is no such lesson or step.",
        "no_puzzle": "The caller can open no puzzle with that id.",
        "no_deck": "The caller can use no deck with that id or link.",
        "no_class": "The caller teaches no class with that id.",
        "no_pupil": "No pupil has that code, or that id in this class.",
        "no_assignment": "The class has no such assignment, or it is closed.",
        "no_opponent": "The caller has been at no table with that player.",
        "no_picture": "The caller can see no picture with that id.",
        "no_route": "No such path. A wrong method gets this code with 405.",
    },
    408: {"too_slow": "The body took too long to arrive."},
    409: {
        "stale": "The table, sheet or deck has changed since it was read.",
        "full": "Every seat is taken, or kept for an invited player.",
        "started": "That can be done only before the game starts.",
        "not_lost": "A seat that is free, or the host's own, gets no new link.",
        "seats_fixed": "A reported game's seats cannot change hands.",
        "no_seat": "The caller has no seat.",
        "not_invited": "No seat at the table is kept for the caller.",
        "not_left": "The caller has not waited two weeks for a person's move.",
        "closed": "The host closed the table before its game began.",
        "spent": "The request is a repeat, and its token has been voided.",
        "resigned": "That seat has resigned.",
        "no_claim": "The seat cannot be claimed, or the player has another.",
        "has_player": "The token is a player's, or has made its one guest.",
        "no_take_back": "The caller has no move to take back, or plays people.",
        "no_step": "The sheet has nothing to undo, or to redo.",
        "not_over": "That can be done only after the game ends.",
        "not_reviewed": "The review is not done yet.",
    },
    413: {"too_large": "The body is over the route's limit."},
    422: {
        "bad_input": "A field, a parameter or a file cannot be used.",
        "not_started": "The table is still waiting for players.",
        "not_your_turn": "Another seat is to move.",
        "game_over": "The game has ended.",
        "bad_position": "The position cannot be read, or cannot occur.",
        "no_hand": "The position needs a `hand:` line.",
        "no_hand_sizes": "The position's `others:` line is missing or wrong.",
    },
    429: {
        "too_fast": "The address sent too many requests or unknown codes.",
        "too_many_tables": "There is no room for another table or sheet.",
        "too_many_players": "There is no room for another player.",
        "too_many_invitations": "The member has too many unused invitations.",
        "too_many_asked": "A player has too many invitations from this host.",
        "too_many_sockets": "The table or sheet has too many sockets open.",
        "too_many_reviews": "Too many reviews or tries are waiting.",
        "too_many_uploads": "There is no room for another uploaded game.",
        "too_many_analyses": "Too many positions are waiting.",
        "too_many_decks": "There is no room for another deck.",
        "too_many_pupils": "There is no room for another pupil.",
        "too_many_pictures": "There is no room for another picture.",
        "too_many_files": "Too many lists or photos are being sent at once.",
    },
    503: {
        "store": "The store cannot be read or written; try again later.",
        "review_failed": "The coach failed; retry the review, or try again.",
        "analysis_failed": "The expert failed; ask again.",
    },
}
_MEANINGS = "".join(
    f"\n- `{code}` ({status}): {meaning}"
    for status, codes in _CODES.items()
    for code, meaning in codes.items()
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
    code: str = Field(
        description="A word for programs. An illegal move has the code of the "
        f"rule that it breaks, with 422. The other codes are:\n{_MEANINGS}"
    )
    cell: list[int] | int | None = None
    """For an illegal move: the row and column, or the card, at fault."""


class HttpRefusal(HTTPException):
    """A request that is wrong as HTTP, before any service sees it."""

    def __init__(self, status: HTTPStatus, code: str, message: Message) -> None:
        super().__init__(status)
        self.message = message
        self.code = code

    def __reduce__(self) -> tuple[Any, ...]:
        # The default would fail on the way out of a worker process.
        return type(self), (self.status_code, self.code, self.message)


def documented(*statuses: HTTPStatus) -> dict[int | str, dict[str, Any]]:
    """Return a route's refusals, for OpenAPI."""
    return {
        int(status): {
            "model": Error,
            "description": f"Such as `{'`, `'.join(_CODES[status])}`. "
            "The field `code` explains each.",
        }
        for status in statuses
    }


def file_answer(media_type: str) -> dict[int | str, dict[str, Any]]:
    """Return the answer of a route that gives a file, for OpenAPI."""
    return {HTTPStatus.OK.value: {"content": {media_type: {}}}}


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
    log_refusal(connection.scope, status, body.code)
    headers: dict[str, str] = {}
    if isinstance(error, HTTPException):
        headers.update(error.headers or {})
    if status == HTTPStatus.UNAUTHORIZED:
        headers["WWW-Authenticate"] = "Bearer"
    return JSONResponse(body.model_dump(exclude_unset=True), status, headers)
