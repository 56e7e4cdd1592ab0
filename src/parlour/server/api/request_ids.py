"""The secret id by which a request that makes something can be sent again."""

import re
from typing import Annotated, Final

from fastapi import Query
from pydantic import AfterValidator, Field, StrictStr

from parlour.core.errors import BadInput
from parlour.core.protocols import Json
from parlour.core.schema import Model
from parlour.services.limits import (
    MAX_REQUEST_ID,
    MIN_SECRET_ID,
    MIN_SECRET_ID_VARIETY,
)

_DESCRIPTION = (
    "Random and secret, such as a UUID. The same request again makes nothing "
    "new, and gets a working answer."
)
_LENGTHS: Final[Json] = {
    "minLength": MIN_SECRET_ID,
    "maxLength": MAX_REQUEST_ID,
}

# The time since 1970, in microseconds or finer.
_CLOCK_READING = re.compile(r"1[0-9]{15,18}")


def _check_secret(text: str) -> str:
    is_varied = len(set(text)) >= MIN_SECRET_ID_VARIETY
    is_random = is_varied and not _CLOCK_READING.fullmatch(text)
    if not (is_random and MIN_SECRET_ID <= len(text) <= MAX_REQUEST_ID):
        raise BadInput(
            "This request_id must be random, so that nobody else can guess it, "
            "and its length must be from {fewest} to {most}. A UUID will do.",
            fewest=MIN_SECRET_ID,
            most=MAX_REQUEST_ID,
        )
    return text


_SecretId = Annotated[
    StrictStr, AfterValidator(_check_secret), Field(json_schema_extra=_LENGTHS)
]
# For a route whose body is a file.
SecretIdInQuery = Annotated[_SecretId | None, Query(description=_DESCRIPTION)]


class MakingRequest(Model):
    """A request that makes something."""

    request_id: _SecretId | None = Field(None, description=_DESCRIPTION)

    def details(self) -> Json:
        """Return what must be the same for a request to be a repeat."""
        return self.model_dump(exclude_defaults=True)
