"""Writing on a score sheet, and help with a turn before it is written."""

from collections.abc import Callable
from dataclasses import replace

from fastapi import Response
from pydantic import Field, StrictBool, StrictStr

from parlour.core.errors import BadInput
from parlour.core.names import numbered
from parlour.core.schema import Model, WholeNumber
from parlour.core.words import Plural
from parlour.qwirkle.notation import Place
from parlour.qwirkle.preview import preview
from parlour.qwirkle.rules import OFFICIAL
from parlour.server.api.access import TOKEN_OPTIONAL, journal_router
from parlour.server.api.bodies import FromJson, Name
from parlour.server.api.qwirkle import turns
from parlour.server.api.qwirkle.sheet_state import (
    AnyVisit,
    KeeperVisit,
    SheetState,
    SheetVisit,
)
from parlour.server.api.qwirkle.turns import Analysis, TurnPreview
from parlour.server.language import ReadersLanguage
from parlour.services import limits
from parlour.services.journals.service import Attempt
from parlour.services.qwirkle.sheets.events import Event, Stepped
from parlour.services.qwirkle.sheets.scorepad import Scorepad

router = journal_router("/api/sheets")


class WriteRequest(Model):
    """What makes a keeper's change count once."""

    revision: WholeNumber
    """The sheet's revision when the keeper made this change."""
    request_id: StrictStr = Field(
        min_length=1, max_length=limits.MAX_REQUEST_ID
    )
    """New for each change, and the same when one is sent again."""


class TurnRequest(WriteRequest):
    """A turn to write."""

    move: StrictStr
    """`place ...`, `replace 2`, `pass`, `score 7`, `score 7 out` or `end`."""
    hand: list[StrictStr] | None = None
    """What its player held, for the review."""
    index: WholeNumber | None = None
    """The earlier turn that it corrects, from 0."""
    insert: StrictBool = False
    """Whether it was forgotten, and goes before that turn instead."""


class RemovalRequest(WriteRequest):
    """A turn that should not have been written."""

    index: WholeNumber


class NamesRequest(WriteRequest):
    """The players' names, one for each seat."""

    names: list[Name]


class FirstRequest(WriteRequest):
    """Who had the first turn."""

    first: WholeNumber


class SheetPreviewRequest(Model):
    """The tiles of a turn so far."""

    tiles: turns.Placed
    """Each as `Y4@-2:5`, in the order that they were entered."""
    index: WholeNumber | None = None
    """An earlier turn, from 0, in place of the next."""


class AdviceRequest(Model):
    """The hand of the seat to move."""

    hand: list[StrictStr]
    index: WholeNumber | None = None
    """An earlier turn, from 0, in place of the next."""


@router.post("/{code}/turns", response_model=SheetState)
async def write_turn(
    visit: KeeperVisit, body: FromJson[TurnRequest]
) -> Response:
    """Add a turn, or correct one and have the later ones scored again."""

    def edit(pad: Scorepad) -> Event:
        hand = body.hand or None
        if body.index is None:
            return pad.edit(pad.sheet.play(body.move, hand), body.request_id)
        written = pad.before(body.index).play(body.move, hand)
        after = pad.sheet.resumed(written, body.index + (not body.insert))
        return pad.edit(after, body.request_id)

    return await _write(visit, body, edit)


@router.post("/{code}/remove", response_model=SheetState)
async def remove_turn(
    visit: KeeperVisit, body: FromJson[RemovalRequest]
) -> Response:
    """Take a turn out. Each later one passes to the player before."""

    def edit(pad: Scorepad) -> Event:
        after = pad.sheet.resumed(pad.before(body.index), body.index + 1)
        return pad.edit(after, body.request_id)

    return await _write(visit, body, edit)


@router.post("/{code}/names", response_model=SheetState)
async def set_names(
    visit: KeeperVisit, body: FromJson[NamesRequest]
) -> Response:
    """Correct the names."""

    def edit(pad: Scorepad) -> Event:
        if len(body.names) != len(pad.claims):
            raise BadInput(
                Plural(
                    "Give {count} name, one for each seat.",
                    "Give {count} names, one for each seat.",
                    count=len(pad.claims),
                )
            )
        names = numbered(body.names, limits.MAX_NAME)
        renamed = replace(pad.sheet, names=tuple(names))
        return pad.edit(renamed, body.request_id)

    return await _write(visit, body, edit)


@router.post("/{code}/first", response_model=SheetState)
async def set_first(
    visit: KeeperVisit, body: FromJson[FirstRequest]
) -> Response:
    """Say who had the first turn. The turns so far go round from that seat."""

    def edit(pad: Scorepad) -> Event:
        empty = replace(pad.sheet.before(0), first=body.first)
        return pad.edit(empty.extended(pad.sheet.entries), body.request_id)

    return await _write(visit, body, edit)


@router.post("/{code}/undo", response_model=SheetState)
async def undo_edit(
    visit: KeeperVisit, body: FromJson[WriteRequest]
) -> Response:
    """Undo the latest edit."""
    event = Stepped(event="undone", request_id=body.request_id)
    return await _write(visit, body, lambda _: event)


@router.post("/{code}/redo", response_model=SheetState)
async def redo_edit(
    visit: KeeperVisit, body: FromJson[WriteRequest]
) -> Response:
    """Make the latest edit that was undone again."""
    event = Stepped(event="redone", request_id=body.request_id)
    return await _write(visit, body, lambda _: event)


@router.post("/{code}/preview", openapi_extra=TOKEN_OPTIONAL)
async def preview_on_sheet(
    visit: AnyVisit,
    body: FromJson[SheetPreviewRequest],
    language: ReadersLanguage,
) -> TurnPreview:
    """Score the tiles of a turn so far, and say where the next can go."""
    await visit.check_member()
    visit.services.analysis.warm_up()
    now = visit.pad.before(body.index).tally

    def points_of(move: Place) -> int:
        return now.after(move).scores[now.turn] - now.scores[now.turn]

    move = turns.placement(body.tiles)
    newest = turns.newest(body.tiles)
    found = preview(OFFICIAL, now.board, now.left(), move, points_of, newest)
    if len(move.tiles) >= now.hand_sizes[now.turn]:
        found = found._replace(spots={})
    return turns.preview_json(found, language)


@router.post("/{code}/advice", openapi_extra=TOKEN_OPTIONAL)
async def advise_on_sheet(
    visit: AnyVisit, body: FromJson[AdviceRequest]
) -> Analysis:
    """Get the expert's moves for a hand. The hand is not stored."""
    await visit.check_member()
    sheet = visit.pad.before(body.index).holding(body.hand)
    view = sheet.view(sheet.turn)
    choices = await visit.services.analysis.choices(view, None, visit.address)
    return Analysis.model_validate({"choices": choices})


async def _write(
    visit: SheetVisit, body: WriteRequest, how: Callable[[Scorepad], Event]
) -> Response:
    attempt = Attempt(visit.caller, body.request_id, body.revision)
    pad = await visit.services.sheets.write(
        visit.journal, attempt, how, visit.address
    )
    return await visit.answer(pad)
