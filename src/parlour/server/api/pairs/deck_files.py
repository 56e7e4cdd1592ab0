"""Decks' files: reading a list, sending a photo, pictures and export."""

import base64
import contextlib
from collections.abc import AsyncIterator, Mapping
from http import HTTPStatus
from typing import Annotated, Final

from fastapi import APIRouter, Query, Request, Response

from parlour.core.protocols import Json
from parlour.core.schema import Model
from parlour.core.words import Message
from parlour.pairs.decks.deck import to_json
from parlour.pairs.decks.list_rows import UNTITLED
from parlour.pairs.decks.reader import MAX_FILE_BYTES
from parlour.pairs.decks.text_list import SEPARATORS
from parlour.pairs.schema import DeckData
from parlour.server.api.access import TOKEN_OPTIONAL, AnyVisit, services_of
from parlour.server.api.bodies import BodyRoute, check_declared_size, read_bytes
from parlour.server.api.pairs.decks import DECK_REFUSALS
from parlour.server.api.players import Caller
from parlour.server.api.reviews import FILE_BODY
from parlour.server.guard import address_of
from parlour.server.language import ReadersLanguage
from parlour.services.pairs import photos

router = APIRouter(
    prefix="/api", route_class=BodyRoute, responses=DECK_REFUSALS
)
_LIST_EXPECTED = Message(
    "Choose a word list as text or as a spreadsheet, or a deck that Parlour "
    "saved."
)
_PHOTO_EXPECTED = Message("Choose a photo, and not a video or a document.")
_ZIP = "application/zip"
_ZIP_ANSWER: Final[dict[int | str, Json]] = {
    HTTPStatus.OK.value: {"content": {_ZIP: {}}}
}


class ListReading(DeckData):
    """A list as it was understood."""

    notes: list[str]
    """What was skipped or left out, and why."""
    header: bool
    """Whether the first row was taken for a header."""
    separator: str | None
    """Null unless the list is plain text."""
    separators: list[str]
    """Each separator that the list could be split by."""


class Pictures(Model):
    """Pictures, each as the data URL of a JPEG, by id."""

    pictures: dict[str, str]


class PictureId(Model):
    """Names one of the caller's pictures."""

    picture: str


@router.post("/lists", openapi_extra=FILE_BODY)
async def read_list(
    request: Request,
    player: Caller,
    language: ReadersLanguage,
    name: Annotated[str, Query(description="The file's name.")] = "",
    separator: Annotated[
        str | None, Query(description=f"One of {', '.join(SEPARATORS)}.")
    ] = None,
    header: Annotated[
        bool | None, Query(description="Whether the first row is a header.")
    ] = None,
) -> ListReading:
    """Read a list or a deck's file. Nothing is kept but its pictures."""
    files, address = services_of(request).deck_files, address_of(request)
    async with _sent_file(request, MAX_FILE_BYTES, _LIST_EXPECTED) as content:
        reading = await files.read_list(
            content, name, separator, header, player.id, address
        )
    deck = to_json(reading.deck)
    if not reading.has_title:
        deck["title"] = UNTITLED.say(language)
    return ListReading(
        notes=[note.message.say(language) for note in reading.notes],
        header=reading.has_header,
        separator=reading.separator,
        separators=list(reading.separators),
        **deck,
    )


@router.post("/pictures", openapi_extra=FILE_BODY)
async def add_picture(request: Request, player: Caller) -> PictureId:
    """Send a photo for a deck. It is kept small, upright and without tags."""
    files, address = services_of(request).deck_files, address_of(request)
    async with _sent_file(request, photos.MAX_BYTES, _PHOTO_EXPECTED) as photo:
        return PictureId(
            picture=await files.add_photo(photo, player.id, address)
        )


@router.get("/pictures/{id}")
async def get_picture(request: Request, id: str, player: Caller) -> Pictures:
    """Fetch one of the caller's own pictures."""
    files = services_of(request).deck_files
    return _as_urls(await files.own_picture(id, player.id))


@router.get("/tables/{code}/pictures", openapi_extra=TOKEN_OPTIONAL)
async def get_table_pictures(visit: AnyVisit) -> Pictures:
    """Fetch all of a game's pictures at once, so no request shows a card."""
    files = visit.services.deck_files
    return _as_urls(await files.table_pictures(visit.table.code))


@router.get("/decks/{id}/file", response_class=Response, responses=_ZIP_ANSWER)
async def export_deck(request: Request, id: str, player: Caller) -> Response:
    """Download a deck with its pictures, as a file that /api/lists reads."""
    decks = services_of(request).decks
    content = await decks.export(id, player.id, address_of(request))
    return Response(content, media_type=_ZIP)


@contextlib.asynccontextmanager
async def _sent_file(
    request: Request, most: int, expected: Message
) -> AsyncIterator[bytes]:
    """Receive a file in its turn. One that is too large need not wait."""
    check_declared_size(request, most, expected)
    async with services_of(request).deck_files.receiving(address_of(request)):
        yield await read_bytes(request, most, expected)


def _as_urls(jpegs: Mapping[str, bytes]) -> Pictures:
    return Pictures(
        pictures={
            id: f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}"
            for id, jpeg in jpegs.items()
        }
    )
