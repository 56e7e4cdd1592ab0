"""Being away from a table: seeing what was missed, and ending a left game."""

from collections import deque
from dataclasses import replace
from itertools import islice

from fastapi import Response

from parlour import catalog
from parlour.core.schema import Model, WholeNumber
from parlour.server.api.access import TokenVisit, journal_router
from parlour.server.api.bodies import FromJson
from parlour.server.api.state import (
    State,
    as_json,
    past_state_text,
    state_text,
)
from parlour.services.tables.table import Table

router = journal_router("/api/tables")
MOST_MISSED = 60
# Someone who moved more lately than this is playing on, and must remember
# the cards like everyone else.
AWAY_SECONDS = 600


class Missed(Model):
    """The game since the caller's last move."""

    states: list[State]
    """Brief states: after that move, and after each later one. 60 at most."""


class EndRequest(Model):
    """A wish to wait no longer."""

    version: WholeNumber
    """The table's version, so that asking twice counts once."""


@router.get("/{code}/missed", response_model=Missed)
async def get_missed_moves(visit: TokenVisit) -> Response:
    """See each move since the caller's last, as a screen showed it then.

    Faces that have been hidden again are shown only to a seat that has not
    moved for ten minutes, and never at a reported table.
    """
    table, services, seat = visit.table, visit.services, visit.seat()
    away = await services.tables.seconds_since_move(visit.journal, seat)
    has_faces = away >= AWAY_SECONDS and not table.setup.is_reported
    texts = await services.jobs.thread.run(
        visit.address, _missed, table, visit.token_hash, has_faces
    )
    return as_json(f'{{"states":[{",".join(texts)}]}}')


@router.post("/{code}/end", response_model=State)
async def end_left_game(
    visit: TokenVisit, body: FromJson[EndRequest]
) -> Response:
    """Resign for the person who has not moved for two weeks.

    Any other seat in play may do so, once the table's pulse says `left`.
    """
    table = await visit.services.tables.end_wait(
        visit.journal, visit.caller, body.version
    )
    return await visit.answer(table)


def _missed(table: Table, token_hash: str | None, has_faces: bool) -> list[str]:
    game, seat = table.started(), table.seat_played_by(token_hash)
    if seat is None:
        return []
    steps = enumerate(game.history, 1)
    own = max((moves for moves, step in steps if step.seat == seat), default=0)
    games = islice(enumerate(catalog.replay(game)), own, None)
    pasts = (
        replace(table, game=past, moves=moves)
        for moves, past in deque(games, MOST_MISSED)
    )
    return [
        state_text(past, token_hash, brief=True)
        if has_faces
        else past_state_text(past, table, token_hash, brief=True)
        for past in pasts
    ]
