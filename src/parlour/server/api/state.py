"""What one caller is told of a table: all that they may know, and no more."""

from dataclasses import replace
from typing import Annotated, Any

from fastapi import Query, Response

from parlour import catalog
from parlour.core.schema import Model
from parlour.server.api.games import AnyOptions, AnyView, Unchecked
from parlour.services.journals.cache import AnyJournal
from parlour.services.journals.journal import Caller
from parlour.services.journals.snapshot import Status
from parlour.services.players.summary import KeptSeat, kept_seats
from parlour.services.tables.setup import AnyExtras, AnyLook, extras_of, look_of
from parlour.services.tables.table import SeatChange, Table

# A brief state holds this many moves. That is more than one turn, so a move of
# Pairs is sent again once its cards are face down, without their faces.
BRIEF_STEPS = 4
Brief = Annotated[
    bool, Query(description="Send only the last four moves of the history.")
]


class Player(Model):
    """Who has a seat."""

    name: str | None
    """Null while the seat is free."""
    bot: str | None
    """The computer's level, or null for a person."""


class Notice(Model):
    """What became of a person's seat."""

    name: str
    what: SeatChange
    """The host gave it a new `link` or to a `bot`, the person `declined` an
    invitation, or the others ended their wait for someone who had `left`."""


class State(AnyLook, AnyExtras):
    """A table as one caller may see it."""

    code: str
    version: int
    """Rises by one with each change, move or not."""
    status: Status
    game: str
    rules: str
    options: Unchecked[AnyOptions]
    """The game's options, less any that the host left out."""
    hints: bool
    reported: bool
    """Whether someone who is not at the table will see the result.

    Such a table has no take-backs or hints, and no seat changes hands in play.
    """
    seat: int | None
    """The caller's seat, if they have one."""
    host: bool
    """Whether the caller is the host."""
    can_claim: bool
    """Whether the caller's seat has no player, and could be given one."""
    players: list[Player]
    invited: list[KeptSeat]
    """The free seats that only the players with these ids can take."""
    notices: list[Notice]
    winners: list[int]
    """The seats that won or drew."""
    ending: str | None
    """Why it ended: `closed`, `move_limit`, `resigned`, or the game's word."""
    resigned: list[int]
    """The seats that gave up, the earliest first. They come last."""
    declined: list[int]
    """The seats that resigned before every person had moved."""
    can_decline: bool
    """Whether resigning now would only decline the game, at no cost."""
    take_backs: int
    """How often moves have been taken back."""
    can_take_back: bool
    """Whether the caller may take back their last move."""
    counts: bool
    """Whether the result goes, or is set to go, into ratings and records."""
    stand_ins: list[int]
    """The moves, counted from 0, that stood in for a bot that failed."""
    rematch: str | None
    """The code of the rematch."""
    previous: str | None
    """The code of the table whose rematch this is."""
    history_start: int
    """How many moves `view.history` leaves out. It is 0 unless brief."""
    view: Unchecked[AnyView | None]
    """What the caller may know of the game; null while waiting or closed."""


class Pulse(Model):
    """What changes at a table or a sheet without making a new version."""

    version: int
    connected: list[int]
    """The seats whose players are here."""
    preparing: bool = False
    """Sent only while a move or hint waits for the engine to be compiled."""
    last_message: int = 0
    """Sent only to a seat: the number of the table's latest message, if any."""
    left: bool = False
    """Sent only to a seat that has waited two weeks for a person's move."""


def state_text(table: Table, token_hash: str | None, brief: bool) -> str:
    """Return a State as JSON, written once however many ask for it."""
    wanted = "state", token_hash, brief
    if wanted not in table.texts:
        view = _view(table, table.seat_played_by(token_hash))
        table.texts[wanted] = _write(table, token_hash, view, brief)
    return table.texts[wanted]


def past_state_text(
    past: Table, latest: Table, token_hash: str | None, brief: bool
) -> str:
    """Return an old State, showing nothing that the latest State hides."""
    if past.take_backs != latest.take_backs:
        # The old version may show a move that has been taken back.
        return state_text(latest, token_hash, brief)
    seat = past.seat_of(token_hash)
    hide_again = catalog.spec(past.setup.game).hide_again
    view = hide_again(_view(past, seat), _view(latest, seat))
    return _write(past, token_hash, view, brief)


def pulse_for(journal: AnyJournal, caller: Caller) -> Pulse:
    """Return a table's or a sheet's Pulse, as one caller may see it."""
    is_seated = journal.seat_of(caller) is not None
    return Pulse(
        version=journal.latest.version,
        connected=journal.connected(),
        preparing=journal.waiting_for_engine > 0,
        last_message=journal.last_message if is_seated else 0,
        left=journal.is_left(caller),
    )


def pulse_text(pulse: Pulse) -> str:
    """Return a Pulse as JSON, less what is as usual."""
    return pulse.model_dump_json(exclude_defaults=True)


def as_json(text: str) -> Response:
    """Return the answer whose body is JSON that is already written."""
    return Response(text, media_type="application/json")


def _view(table: Table, seat: int | None) -> Any:
    return table.game.view(seat, recall=False) if table.game else None


def _write(table: Table, token_hash: str | None, view: Any, brief: bool) -> str:
    setup = table.setup
    extras = extras_of(table.started(), view) if view else {}
    left_out = max(0, table.moves - BRIEF_STEPS) if brief else 0
    if left_out:
        view = replace(view, history=view.history[left_out:])
    state = State(
        code=table.code,
        version=table.version,
        status=table.status,
        game=setup.game,
        rules=setup.rules,
        options=setup.options.chosen(),
        hints=table.has_hints,
        reported=setup.is_reported,
        seat=table.seat_of(token_hash),
        host=table.is_host(token_hash),
        can_claim=table.can_claim(token_hash),
        players=[
            Player(name=name, bot=table.bot_at(number))
            for number, name in enumerate(table.names)
        ],
        invited=kept_seats(table),
        notices=[Notice(name=name, what=what) for name, what in table.notices],
        winners=list(table.winners),
        ending=table.ending,
        resigned=list(table.resigned),
        declined=list(table.declined),
        can_decline=table.can_decline,
        take_backs=table.take_backs,
        can_take_back=table.can_take_back(table.seat_played_by(token_hash)),
        counts=table.counts,
        stand_ins=list(table.stand_ins),
        rematch=table.rematch,
        previous=table.previous,
        history_start=left_out,
        view=view.to_json() if view else None,
        **look_of(setup),
        **extras,
    )
    return state.model_dump_json()
