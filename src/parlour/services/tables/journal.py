"""A table as a kind of journal: its events, their replay, and its callers."""

import asyncio
import time
from collections.abc import Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any

from parlour import catalog
from parlour.core.protocols import Json
from parlour.core.record import Record, Takeover, no_later_than
from parlour.core.record_json import step_to_json
from parlour.core.words import Message
from parlour.services import limits
from parlour.services.journals.journal import Caller, Journal
from parlour.services.journals.snapshot import Answered, change_to, replaying
from parlour.services.tables import events
from parlour.services.tables.events import Event, Moved, Seated, TookBack
from parlour.services.tables.table import Seat, Table
from parlour.storage.store import Change, StoredJournal

# These pass unchanged between a table and its event. Seats are stored in a form
# of their own, and a later take-back can change the takeovers.
_COMMON_FIELDS = frozenset(
    each.name for each in fields(Table) if each.name in Seated.model_fields
) - {"seats", "takeovers"}


@dataclass(eq=False)
class TableJournal(Journal[Table]):
    """A table in use, and the thinking that is under way for it."""

    kind = "table"
    missing = Message("No table has that code.")
    stale = Message("The table has moved on since.")

    bot: asyncio.Task[None] | None = None
    # The latest hint by its version, and the lock that allows one at a time.
    hint: tuple[int, str] | None = None
    hinting: asyncio.Lock = field(default_factory=asyncio.Lock)

    @staticmethod
    def replay(stored: StoredJournal) -> tuple[Table, Answered]:
        """Return the table that some events lead to, and their requests."""
        table, answered = rebuild(stored.code, stored.changes)
        return replace(table, hinted=stored.is_hinted), answered

    @property
    def revision(self) -> int:
        """The table's version, since any change can bear on a move."""
        return self.latest.version

    def seat_of(self, caller: Caller) -> int | None:
        """Return the seat that the caller's token holds, if any."""
        return self.latest.seat_of(caller.token_hash)

    def is_left(self, caller: Caller) -> bool:
        """Say whether the caller has waited two weeks for someone's move."""
        is_stale = time.time() - self.changed_at >= limits.LEFT_SECONDS
        return is_stale and self.latest.is_waiting_for_other(caller.token_hash)

    def check_reader(self, caller: Caller) -> None:
        """Refuse a token that is neither the host's nor a seat's."""
        self.latest.check_token(caller.token_hash)

    def check_writer(self, caller: Caller) -> int | None:
        """Refuse a spectator; return the caller's seat, if they have one."""
        self.latest.check_token(caller.token_hash)
        return self.seat_of(caller)


def seating(table: Table) -> Change:
    """Return the change that holds all of `table` but its moves."""
    deal: Json | None = None
    if table.game is not None:
        deal = catalog.to_json(Record(table.game)) | {"moves": []}
    seats = [
        events.StoredSeat(
            name=name,
            bot=bot,
            key=key,
            player=player,
            forgotten=forgotten,
            invitee=invitee,
        )
        for name, bot, key, player, forgotten, invitee in table.seats
    ]
    event = Seated(
        **_common_fields(table),
        seats=seats,
        record=deal,
        takeovers=table.takeovers,
    )
    return _change(table, event)


def last_move(table: Table, request_id: str | None) -> Change:
    """Return the change that holds the move which led to `table`."""
    event = Moved(
        step=step_to_json(table.started().history[-1]),
        request_id=request_id,
        stand_in=table.moves - 1 in table.stand_ins,
    )
    return _change(table, event)


def take_back(table: Table) -> Change:
    """Return the change that took moves back, and so led to `table`."""
    return _change(table, TookBack(moves=table.moves))


def rebuild(code: str, changes: Sequence[str]) -> tuple[Table, Answered]:
    """Replay a table's changes, oldest first, checking every move."""
    with replaying(code):
        return _rebuild(code, [events.decode(change) for change in changes])


def _rebuild(code: str, history: list[Event]) -> tuple[Table, Answered]:
    seated = [event for event in history if isinstance(event, Seated)][-1]
    moves = _standing_moves(history)
    game = None
    if seated.record is not None:
        steps = [move.step for move in moves]
        game = catalog.from_json(seated.record | {"moves": steps}).game
    table = Table(
        **_common_fields(seated),
        code=code,
        seats=tuple(
            Seat(s.name, s.bot, s.key, s.player, s.forgotten, s.invitee)
            for s in seated.seats
        ),
        version=len(history),
        game=game,
        moves=len(moves),
        stand_ins=tuple(n for n, move in enumerate(moves) if move.stand_in),
        take_backs=sum(isinstance(event, TookBack) for event in history),
        takeovers=_standing_takeovers(history),
    )
    answered = {
        (event.step["seat"], event.request_id): version
        for version, event in enumerate(history, 1)
        if isinstance(event, Moved) and event.request_id is not None
    }
    return table, answered


def _common_fields(source: Table | Seated) -> dict[str, Any]:
    return {name: getattr(source, name) for name in _COMMON_FIELDS}


def _standing_moves(history: list[Event]) -> list[Moved]:
    moves: list[Moved] = []
    for event in history:
        if isinstance(event, Moved):
            moves.append(event)
        elif isinstance(event, TookBack):
            del moves[event.moves :]
    return moves


def _standing_takeovers(history: list[Event]) -> tuple[Takeover, ...]:
    takeovers: tuple[Takeover, ...] = ()
    for event in history:
        if isinstance(event, Seated):
            takeovers = event.takeovers
        elif isinstance(event, TookBack):
            takeovers = no_later_than(takeovers, event.moves)
    return takeovers


def _change(table: Table, event: Event) -> Change:
    return change_to(table, event, table.bot_to_move is not None)
