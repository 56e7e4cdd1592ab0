"""Short messages at a table, which only its seats read and write."""

from http import HTTPStatus
from typing import Annotated

from pydantic import AfterValidator, Field, StrictStr

from parlour.core.errors import BadInput
from parlour.core.names import is_visible
from parlour.core.schema import Model
from parlour.core.text import is_printable
from parlour.core.words import Plural
from parlour.server.api.access import TokenVisit, journal_router
from parlour.server.api.bodies import FromJson
from parlour.server.api.request_ids import MakingRequest
from parlour.services.limits import MAX_MESSAGE

router = journal_router("/api/tables")


def _tidy(typed: str) -> str:
    text = " ".join(typed.split())
    if len(text) > MAX_MESSAGE:
        raise BadInput(
            Plural(
                "The limit on a message is {count} character.",
                "The limit on a message is {count} characters.",
                count=MAX_MESSAGE,
            )
        )
    if not is_printable(text):
        raise BadInput("A message cannot hold a control character.")
    if not is_visible(text):
        raise BadInput("A message cannot be empty.")
    return text


class MessageRequest(MakingRequest):
    """A message to the other seats."""

    text: Annotated[StrictStr, AfterValidator(_tidy)] = Field(
        description=f"1 to {MAX_MESSAGE} characters of plain text.",
        json_schema_extra={"minLength": 1},
    )


class TableMessage(Model):
    """What someone wrote."""

    number: int
    """Higher than that of any earlier message here."""
    name: str
    seat: int | None
    """Null if the writer no longer has a seat."""
    text: str
    at: float
    """When it was written, in seconds since 1970."""


class TableMessages(Model):
    """A table's latest messages, the oldest first."""

    messages: list[TableMessage]


@router.get("/{code}/messages")
async def get_messages(visit: TokenVisit) -> TableMessages:
    """As a seat, read the table's messages."""
    stored = await visit.services.messages.read(
        visit.journal, str(visit.token_hash)
    )
    messages = [
        TableMessage(
            number=each.number,
            name=each.name,
            seat=visit.table.seat_of(each.token_hash),
            text=each.text,
            at=each.at,
        )
        for each in stored
    ]
    return TableMessages(messages=messages)


@router.post("/{code}/messages", status_code=HTTPStatus.NO_CONTENT)
async def write_message(
    visit: TokenVisit, body: FromJson[MessageRequest]
) -> None:
    """As a seat, write to the others. Their pulses then say so."""
    await visit.services.messages.write(
        visit.journal, str(visit.token_hash), body.text, body.request_id
    )
