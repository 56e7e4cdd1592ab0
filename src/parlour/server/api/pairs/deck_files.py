"""Decks' files: reading a list, sending a photo, pictures and export."""

import base64
import contextlib
from collections.abc import AsyncIterator, Mapping
from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response

from parlour.core.errors import BadFile
from parlour.core.schema import Model
from parlour.core.words import Language, Message
from parlour.pairs.decks.choices import (
    MAX_LINES,
    Choices,
    parse_columns,
    parse_rows,
)
from parlour.pairs.decks.deck import to_json
from parlour.pairs.decks.encodings import label
from parlour.pairs.decks.reader import MAX_FILE_BYTES
from parlour.pairs.decks.reading import HALF, UNTITLED, Reading
from parlour.pairs.decks.separators import SEPARATORS
from parlour.pairs.schema import DeckData
from parlour.server.api.access import TOKEN_OPTIONAL, AnyVisit, services_of
from parlour.server.api.bodies import BodyRoute, check_declared_size, read_bytes
from parlour.server.api.pairs.decks import DECK_REFUSALS
from parlour.server.api.players import Caller
from parlour.server.api.reviews import FILE_BODY
from parlour.server.errors import file_answer
from parlour.server.guard import address_of
from parlour.server.language import ReadersLanguage
from parlour.services.pairs.shrunk_photos import MAX_BYTES

router = APIRouter(
    prefix="/api", route_class=BodyRoute, responses=DECK_REFUSALS
)
_LIST_EXPECTED = Message(
    "Choose a word list as text or as a spreadsheet, or a deck that Parlour "
    "saved."
)
_PHOTO_EXPECTED = Message("Choose a photo, and not a video or a document.")
_ZIP = "application/zip"
_ZIP_ANSWER = file_answer(_ZIP)


class HalfPair(Model):
    """A row that has only one side, for someone to complete."""

    place: int
    """How many of `pairs` come before it."""
    sides: tuple[str, str]
    """One of the two is empty."""


class GridRow(Model):
    """A row of the list as cells."""

    number: int
    """Its line or row in the file, by which `rows` chooses it."""
    cells: list[str]
    """From column 1, each cut short. A hidden column is empty."""
    used: bool
    """Whether it gave a pair, or half of one."""


class NamedEncoding(Model):
    """An encoding that can be chosen."""

    name: str
    label: str
    """In the reader's language, such as "Cyrillic (Windows)"."""


class ListReading(DeckData):
    """A list as it was understood, and the other ways to read it."""

    notes: list[str]
    """What was guessed, skipped or left out, and why."""
    halves: list[HalfPair]
    """The rows with one side, which are not among `pairs`."""
    problem: str | None
    """With `preview`: why these choices give no deck. `pairs` is then empty."""
    sheet: str | None
    """Null unless the list is a spreadsheet."""
    sheets: list[str]
    """The sheets that are neither hidden nor empty."""
    encoding: str | None
    """Null unless the list is text."""
    encodings: list[NamedEncoding]
    """The encodings to offer, if the list is text that is not plain ASCII."""
    separator: str | None
    """Null unless the list is plain text."""
    separators: list[str]
    """Each separator that the list could be split by."""
    lines: int | None
    """How many lines make a pair. Null unless the list is plain text."""
    header: bool
    """Whether the first row was taken for a header."""
    columns: list[int]
    """The two columns in use, from 1; or one, if both cards show it."""
    hidden_columns: list[int]
    """A spreadsheet's hidden columns, which cannot be chosen."""
    column_count: int
    row_count: int
    """The rows that are not empty. Past 50,000, only those that were read."""
    last_row: int
    """The number of the last of them."""
    grid: list[GridRow]
    """About 50 rows from the top. Empty for a deck's own file."""


class Pictures(Model):
    """Pictures, each as the data URL of a JPEG, by id."""

    pictures: dict[str, str]


class PictureId(Model):
    """Names one of the caller's pictures."""

    picture: str


async def _choices(
    sheet: Annotated[
        str | None, Query(description="A sheet's name or number.")
    ] = None,
    encoding: Annotated[
        str | None, Query(description="Such as utf-8 or cp1251.")
    ] = None,
    separator: Annotated[
        str | None, Query(description=f"One of {', '.join(SEPARATORS)}.")
    ] = None,
    lines: Annotated[
        int | None, Query(description=f"Lines to a pair, 1 to {MAX_LINES}.")
    ] = None,
    columns: Annotated[
        str | None, Query(description="Counted from 1, such as 1,3.")
    ] = None,
    rows: Annotated[
        str | None, Query(description="Counted from 1, such as 2-40,45,90-.")
    ] = None,
    header: Annotated[
        bool | None, Query(description="Whether the first row is a header.")
    ] = None,
) -> Choices:
    return Choices(
        sheet=sheet,
        encoding=encoding,
        separator=separator,
        lines=lines,
        columns=parse_columns(columns),
        rows=parse_rows(rows),
        header=header,
    )


@router.post("/lists", openapi_extra=FILE_BODY)
async def read_list(
    request: Request,
    player: Caller,
    language: ReadersLanguage,
    choices: Annotated[Choices, Depends(_choices)],
    name: Annotated[str, Query(description="The file's name.")] = "",
    preview: Annotated[
        bool, Query(description="Answer with the grid even if it is no deck.")
    ] = False,
) -> ListReading:
    """Read a list or a deck's file. Nothing is kept but its pictures.

    Whatever the query does not choose is guessed.
    """
    files, address = services_of(request).deck_files, address_of(request)
    async with _sent_file(request, MAX_FILE_BYTES, _LIST_EXPECTED) as content:
        reading = await files.read_list(
            content, name, choices, player.id, address
        )
    if reading.problem and not preview:
        raise BadFile(reading.problem)
    if preview:
        # Whoever shows a preview keeps the halves, and so skips none.
        notes = [note for note in reading.notes if note.kind != HALF]
        reading = replace(reading, notes=notes)
    return _worded(reading, language)


def _worded(reading: Reading, language: Language) -> ListReading:
    deck = to_json(reading.deck)
    if not reading.has_title:
        deck["title"] = UNTITLED.say(language)
    return ListReading(
        notes=[note.message.say(language) for note in reading.notes],
        halves=[HalfPair(**half._asdict()) for half in reading.halves],
        problem=reading.problem.say(language) if reading.problem else None,
        sheet=reading.sheet,
        sheets=list(reading.sheets),
        encoding=reading.encoding,
        encodings=[
            NamedEncoding(name=name, label=label(name).say(language))
            for name in reading.encodings
        ],
        separator=reading.separator,
        separators=list(reading.separators),
        lines=reading.lines,
        header=reading.has_header,
        columns=list(reading.columns),
        hidden_columns=list(reading.hidden_columns),
        column_count=reading.column_count,
        row_count=reading.row_count,
        last_row=reading.last_row,
        grid=[
            GridRow(number=number, cells=cells, used=is_used)
            for number, cells, is_used in reading.grid
        ],
        **deck,
    )


@router.post("/pictures", openapi_extra=FILE_BODY)
async def add_picture(request: Request, player: Caller) -> PictureId:
    """Send a photo for a deck. It is kept small, upright and without tags."""
    files, address = services_of(request).deck_files, address_of(request)
    async with _sent_file(request, MAX_BYTES, _PHOTO_EXPECTED) as photo:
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
