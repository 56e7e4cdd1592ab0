"""Playing at a table: moves, what is legal, hints, and giving up."""

from http import HTTPStatus
from typing import Annotated

from fastapi import Response
from pydantic import AfterValidator, Field, StrictStr

from parlour import catalog
from parlour.core.errors import BadInput
from parlour.core.schema import Model, WholeNumber
from parlour.core.words import Plural
from parlour.server.api.access import AnyVisit, TokenVisit, journal_router
from parlour.server.api.bodies import FromJson
from parlour.server.api.games import AnyGuide, Unchecked
from parlour.server.api.state import Brief, State, as_json, past_state_text
from parlour.services.journals.service import Attempt
from parlour.services.limits import MAX_REQUEST_ID
from parlour.services.tables.table import Table

router = journal_router("/api/tables")
_NOTATIONS = " ".join(
    f"{spec.title}: {catalog.schemas(name).notation}"
    for name, spec in catalog.GAMES.items()
)


def _check_request_id(text: str) -> str:
    # An id is only compared, so any JSON string will do, even one that a client
    # cut in the middle of an emoji. Pydantic's `max_length` would refuse that.
    if len(text) > MAX_REQUEST_ID:
        raise BadInput(
            Plural(
                "The limit on a request_id is {count} character.",
                "The limit on a request_id is {count} characters.",
                count=MAX_REQUEST_ID,
            )
        )
    return text


class CheckRequest(Model):
    """A move to check."""

    move: StrictStr = Field(description=_NOTATIONS)


class MoveRequest(CheckRequest):
    """A move to play."""

    version: WholeNumber
    """The table's version when the move was chosen."""
    request_id: Annotated[
        StrictStr,
        AfterValidator(_check_request_id),
        Field(json_schema_extra={"maxLength": MAX_REQUEST_ID}),
    ]
    """Any text. Sent again by the same seat, it does not play again."""


class TakeBackRequest(Model):
    """A wish to take back a move."""

    take_backs: WholeNumber
    """The state's `take_backs`, so that asking twice takes back one move."""


class TableGuide(Model):
    """What the caller may do."""

    version: int
    guide: Unchecked[AnyGuide]


class Hint(Model):
    """The expert's move, from what the caller's screen shows."""

    version: int
    move: str
    stand_in: bool = False
    """Sent only if the expert failed, and a simple move stands in."""


@router.post("/{code}/moves", response_model=State)
async def play_move(
    visit: TokenVisit, body: FromJson[MoveRequest], brief: Brief = False
) -> Response:
    """Play a move, once however often it is sent."""
    attempt = Attempt(visit.caller, body.request_id, body.version)
    table = await visit.services.tables.move(
        visit.journal, attempt, body.move, visit.address
    )
    if table is visit.table:
        return await visit.answer(table, brief)
    return as_json(past_state_text(table, visit.table, visit.token_hash, brief))


@router.post("/{code}/take-back", response_model=State)
async def take_back(
    visit: TokenVisit, body: FromJson[TakeBackRequest]
) -> Response:
    """Against bots alone, go back to before the caller's last move."""
    table = await visit.services.tables.take_back(
        visit.journal, visit.caller, body.take_backs, visit.address
    )
    return await visit.answer(table)


@router.post("/{code}/resign", response_model=State)
async def resign(visit: TokenVisit) -> Response:
    """Give up and come last. With two or more left, a bot plays on.

    Until every person has moved, this declines the game, which does not count.
    """
    table = await visit.services.tables.reseat(
        visit.journal, lambda table: table.resign(visit.token_hash)
    )
    return await visit.answer(table)


@router.get("/{code}/guide", response_model=TableGuide)
async def get_guide(visit: TokenVisit) -> Response:
    """Say what is legal for the caller."""
    table, seat = visit.table, visit.seat()
    wanted = "guide", seat
    if wanted not in table.texts:
        table.texts[wanted] = _guide(table, seat).model_dump_json()
    return as_json(table.texts[wanted])


@router.post("/{code}/check", status_code=HTTPStatus.NO_CONTENT)
async def check_move(visit: AnyVisit, body: FromJson[CheckRequest]) -> None:
    """Refuse a move that is not legal now. Nothing is played."""
    # The answer has no body, as even a move's points could give a card away.
    visit.table.play(visit.seat(), body.move)


@router.post("/{code}/hint", response_model_exclude_defaults=True)
async def get_hint(visit: TokenVisit) -> Hint:
    """Ask the expert, at a table with hints. The game no longer counts."""
    version, thought = await visit.services.tables.hint(
        visit.journal, visit.seat(), visit.address
    )
    return Hint(version=version, move=thought.move, stand_in=thought.stand_in)


def _guide(table: Table, seat: int | None) -> TableGuide:
    game = table.started()
    # The rules do not know of a game that the table has ended.
    view = game.view(None if table.ending else seat, recall=False)
    guide = catalog.spec(game.name).guide(view)
    return TableGuide(version=table.version, guide=guide)
