"""A table as a kind of journal: its events, their replay, and its callers."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from parlour import catalog
from parlour.core.protocols import Json
from parlour.core.record import Record, Takeover, no_later_than
from parlour.core.record_json import step_to_json
from parlour.core.words import Message
from parlour.services.journals.journal import Caller, Journal
from parlour.services.journals.snapshot import Answered, change_to, replaying
from parlour.services.tables import events
from parlour.services.tables.events import Event, Moved, Seated, TookBack
from parlour.services.tables.table import Notice, Seat, Table
from parlour.storage.store import Change, StoredJournal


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
    event = Seated(
        setup=table.setup,
        host_key=table.host_hash,
        seats=[
            events.StoredSeat(
                name=name, bot=bot, key=key, player=player, forgotten=forgotten
            )
            for name, bot, key, player, forgotten in table.seats
        ],
        notices=[
            events.StoredNotice(name=name, what=what)
            for name, what in table.notices
        ],
        rematch=table.rematch,
        record=deal,
        previous=table.previous,
        host_player=table.host_player,
        first=table.first,
        resigned=list(table.resigned),
        bots_changed=table.seats_changed,
        declined=list(table.declined),
        unseated=list(table.unseated),
        counts_unplayed=table.counts_unplayed,
        resigned_after=list(table.resigned_after),
        takeovers=[
            events.StoredTakeover(**each._asdict()) for each in table.takeovers
        ],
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
        code=code,
        setup=seated.setup,
        host_hash=seated.host_key,
        seats=tuple(
            Seat(s.name, s.bot, s.key, s.player, s.forgotten)
            for s in seated.seats
        ),
        version=len(history),
        game=game,
        moves=len(moves),
        stand_ins=tuple(n for n, move in enumerate(moves) if move.stand_in),
        notices=tuple(Notice(n.name, n.what) for n in seated.notices),
        rematch=seated.rematch,
        previous=seated.previous,
        host_player=seated.host_player,
        first=seated.first,
        resigned=tuple(seated.resigned),
        take_backs=sum(isinstance(event, TookBack) for event in history),
        seats_changed=seated.bots_changed,
        declined=tuple(seated.declined),
        unseated=tuple(seated.unseated),
        counts_unplayed=seated.counts_unplayed,
        resigned_after=tuple(seated.resigned_after),
        takeovers=_standing_takeovers(history),
    )
    answered = {
        (event.step["seat"], event.request_id): version
        for version, event in enumerate(history, 1)
        if isinstance(event, Moved) and event.request_id is not None
    }
    return table, answered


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
            takeovers = tuple(Takeover(**dict(t)) for t in event.takeovers)
        elif isinstance(event, TookBack):
            takeovers = no_later_than(takeovers, event.moves)
    return takeovers


def _change(table: Table, event: Event) -> Change:
    return change_to(table, event, table.bot_to_move is not None)
