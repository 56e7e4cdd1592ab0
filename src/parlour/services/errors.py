"""Why the server says no, in words for people and a code for programs."""

from http import HTTPStatus

from starlette.exceptions import HTTPException

from parlour.core.errors import BadInput, IllegalMove
from parlour.core.protocols import Json
from parlour.storage.errors import StoreError, TableGone

# A socket that is refused closes with this plus the HTTP status.
CLOSE_BASE = 4000


class Refusal(Exception):
    """A request that cannot be met, with the HTTP status that says so."""

    def __init__(self, status: HTTPStatus, code: str, message: str) -> None:
        super().__init__(message)
        self.status = status
        self.code = code


# The router raises the last, for a path or a method that it does not know.
REFUSALS = (Refusal, BadInput, StoreError, TableGone, HTTPException)


def conflict(code: str, message: str) -> Refusal:
    """Return the refusal of something that does not suit a table's state."""
    return Refusal(HTTPStatus.CONFLICT, code, message)


def too_many(code: str, message: str) -> Refusal:
    """Return the refusal of something that is over a limit for now."""
    return Refusal(HTTPStatus.TOO_MANY_REQUESTS, code, message)


def explain(error: Exception) -> tuple[HTTPStatus, Json]:
    """Return the status and body that answer one of REFUSALS."""
    if isinstance(error, HTTPException):
        why = "This server has no such path, or not with that method."
        return HTTPStatus(error.status_code), {"error": why, "code": "no_route"}
    if isinstance(error, TableGone):
        return HTTPStatus.NOT_FOUND, {
            "error": "This table is gone.",
            "code": "no_table",
        }
    body: Json = {"error": str(error)}
    if isinstance(error, Refusal):
        return error.status, body | {"code": error.code}
    if isinstance(error, StoreError):
        return HTTPStatus.SERVICE_UNAVAILABLE, body | {"code": "store"}
    body["code"] = "bad_input"
    if isinstance(error, IllegalMove):
        body |= {"code": error.code, "cell": error.cell}
    return HTTPStatus.UNPROCESSABLE_ENTITY, body
