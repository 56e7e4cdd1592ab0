"""The decks that requests carry, which are read off the event loop."""

from collections.abc import Callable, Coroutine
from typing import Annotated, Any, TypeVar, cast

from fastapi import Request, Response
from pydantic import FailFast, Field

from parlour.core.schema import WholeNumber
from parlour.pairs.decks.deck import check_size, from_json
from parlour.pairs.schema import DeckData, PictureSide
from parlour.server import limits
from parlour.server.api.access import services_of
from parlour.server.api.bodies import (
    BodyRoute,
    check_declared_size,
    parse_body,
    read_fields,
)
from parlour.server.api.request_ids import MakingRequest
from parlour.server.errors import HttpRefusal
from parlour.server.guard import address_of
from parlour.services.pairs.decks import NewVersion

# A longer body is treated as a file: it waits its turn, and a worker reads it.
# A thread would not do, since the JSON parser lets no other thread run.
_LONG_BODY_BYTES = 500_000


class SentDeck(DeckData):
    """A deck as its owner sends it."""

    # Listing every fault of a long list would hold up the server.
    pairs: Annotated[
        list[Annotated[list[str | PictureSide], FailFast()]], FailFast()
    ]
    """Two sides each."""
    languages: Annotated[list[str], FailFast()] = Field(
        default_factory=lambda: ["", ""]
    )


class NewDeck(SentDeck, MakingRequest):
    """A deck to keep."""


class ChangedDeck(SentDeck):
    """A deck to keep in place of another."""

    version: WholeNumber
    """The version of the deck that the change was made to."""


S = TypeVar("S", bound=SentDeck)


class DeckRoute(BodyRoute):
    """A route that may be sent a deck."""

    most_bytes = limits.MAX_DECK_BYTES

    def get_route_handler(
        self,
    ) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        """Return a handler that keeps few long bodies in memory at once."""
        handler = super().get_route_handler()

        async def handle(request: Request) -> Response:
            if self.body_field is None or not _may_be_long(request):
                return await handler(request)
            check_declared_size(request, self.most_bytes, None)
            files = services_of(request).deck_files
            async with files.receiving(address_of(request)):
                return await handler(request)

        return handle


async def read_deck(
    request: Request, model: type[S], unparsed: S
) -> tuple[S, NewVersion]:
    """Return a body's fields, with no pairs among them, and its deck."""
    body, services = cast(bytes, unparsed), services_of(request)
    is_long = len(body) > _LONG_BODY_BYTES
    run = services.deck_files.read if is_long else services.jobs.thread.run
    found = await run(address_of(request), _read, model, body)
    if isinstance(found, HttpRefusal):
        raise found
    return found


def _may_be_long(request: Request) -> bool:
    declared = float(request.headers.get("content-length", 0))
    return declared > _LONG_BODY_BYTES or "transfer-encoding" in request.headers


def _read(model: type[S], body: bytes) -> tuple[S, NewVersion] | HttpRefusal:
    try:
        data = parse_body(body)
    except HttpRefusal as refusal:
        # A worker would report it, if raised, as a fault of its own.
        return refusal
    # Pydantic would first check each one of too many pairs.
    if isinstance(pairs := data.get("pairs"), list) and pairs:
        check_size(len(pairs))
    fields = read_fields(model, data)
    deck = from_json(fields.model_dump(include=set(DeckData.model_fields)))
    return fields.model_copy(update={"pairs": []}), NewVersion.of(deck)
