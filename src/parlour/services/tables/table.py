"""A table as an immutable value: who sits where, and the game so far."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple

from parlour import catalog
from parlour.core.errors import BadInput, IllegalMove
from parlour.core.protocols import Game
from parlour.core.record import Record
from parlour.core.seats import check_seat, distinct_name, leaders
from parlour.services import limits
from parlour.services.errors import BadToken, Conflict, Forbidden
from parlour.services.tables.setup import Setup

Status = Literal["waiting", "playing", "over"]
SeatChange = Literal["link", "bot"]
MOVE_LIMIT = "move_limit"


class Seat(NamedTuple):
    """A place at a table. It is free while it has no name."""

    name: str | None = None
    bot: str | None = None
    token_hash: str | None = None


class Notice(NamedTuple):
    """Something that the host did to a seat, which everyone is told."""

    name: str
    what: SeatChange


@dataclass(frozen=True)
class Table:
    """One version of a table. Each change returns the next version."""

    code: str
    setup: Setup
    host_hash: str
    seats: tuple[Seat, ...]
    version: int = 0
    game: Game | None = None
    moves: int = 0
    # The numbers, from 0, of the moves that stood in for a bot that failed.
    stand_ins: tuple[int, ...] = ()
    notices: tuple[Notice, ...] = ()
    rematch: str | None = None

    @cached_property
    def texts(self) -> dict[Hashable, str]:
        """A place to keep messages about this version, once written."""
        return {}

    @property
    def ending(self) -> str | None:
        """Why the game ended, or None if it has not."""
        if self.game is not None and self.game.is_over:
            return catalog.spec(self.game.name).ending(self.game)
        return MOVE_LIMIT if self.moves >= limits.MAX_MOVES else None

    @property
    def status(self) -> Status:
        """Whether the game has begun, and whether it has ended."""
        if self.game is None:
            return "waiting"
        return "over" if self.ending else "playing"

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that won or drew; none until the game has ended."""
        if self.ending == MOVE_LIMIT:
            return leaders(self.started().scores)
        return self.game.winners if self.game else ()

    @property
    def bot_to_move(self) -> str | None:
        """The level of the bot that should move now, if one should."""
        if self.status != "playing":
            return None
        return self.seats[self.started().turn].bot

    def seat_of(self, token_hash: str | None) -> int | None:
        """Return the seat that a token holds, if any."""
        if token_hash is not None:
            for number, seat in enumerate(self.seats):
                if seat.token_hash == token_hash:
                    return number
        return None

    def knows(self, token_hash: str | None) -> bool:
        """Say whether a token is the host's or holds a seat."""
        is_host = token_hash == self.host_hash
        return is_host or self.seat_of(token_hash) is not None

    def check_token(self, token_hash: str | None) -> None:
        """Refuse a token that is not known here."""
        if not self.knows(token_hash):
            raise BadToken(
                "bad_token", "That needs the token of a seat at this table."
            )

    def check_host(self, token_hash: str | None) -> None:
        """Refuse any token but the host's."""
        self.check_token(token_hash)
        if token_hash != self.host_hash:
            raise Forbidden("not_host", "Only the host can do that.")

    def started(self) -> Game:
        """Return the game, or refuse if there is none yet."""
        if self.game is None:
            raise IllegalMove("not_started", "The game has not started.")
        return self.game

    def turn_of(self, seat: int | None) -> Game:
        """Return the game, or refuse unless `seat` is to move."""
        game = self.started()
        if self.ending == MOVE_LIMIT:
            raise IllegalMove(
                "game_over",
                f"The game ended at the limit of {limits.MAX_MOVES:,} moves.",
            )
        if self.ending:
            raise IllegalMove("game_over", "The game is over.")
        if seat != game.turn:
            raise IllegalMove("not_your_turn", "It is not your turn.")
        return game

    def play(
        self, seat: int | None, move: str, stand_in: bool = False
    ) -> Table:
        """Return the table after `seat` plays `move`."""
        stand_ins = self.stand_ins
        if stand_in:
            stand_ins += (self.moves,)
        return self._next(
            game=self.turn_of(seat).play(move),
            moves=self.moves + 1,
            stand_ins=stand_ins,
        )

    def join(self, name: str, token_hash: str) -> Table:
        """Seat a person in the first free seat."""
        free = [n for n, seat in enumerate(self.seats) if seat.name is None]
        if not free:
            raise Conflict("full", "Every seat at this table is taken.")
        seat = Seat(_distinct(name, self.seats), token_hash=token_hash)
        return self._seated(_with(self.seats, free[0], seat))

    def start(self) -> Table:
        """Start with whoever has come."""
        if self.game is not None:
            raise Conflict("started", "The game has already started.")
        return self._seated(seat for seat in self.seats if seat.name)

    def reissue(self, number: int, token_hash: str) -> Table:
        """Give a person's seat to a new token, and void the old one."""
        check_seat(number, len(self.seats))
        old = self.seats[number]
        if old.name is None or old.token_hash == self.host_hash:
            raise Conflict("not_lost", "That seat is free, or is your own.")
        seat = Seat(old.name, token_hash=token_hash)
        return self._reassigned(number, seat, "link")

    def hand_to_bot(self, number: int, level: str) -> Table:
        """Let a bot play a seat, and void the token that held it."""
        check_seat(number, len(self.seats))
        name = self.seats[number].name or _bot_name(level, self.seats)
        return self._reassigned(number, Seat(name, level), "bot")

    def again(self, code: str) -> tuple[Table, Table]:
        """Return this table pointing to its rematch, and the rematch."""
        self._check_over()
        empty = Table(code, self.setup, self.host_hash, ())
        return self._next(rematch=code), empty._seated(self.seats)

    def record(self) -> Record:
        """Return the whole game, which is secret until it is over."""
        self._check_over()
        return Record(self.started(), tuple(seat.bot for seat in self.seats))

    def _check_over(self) -> None:
        if not self.ending:
            raise Conflict("not_over", "The game is not over yet.")

    def _reassigned(self, number: int, seat: Seat, what: SeatChange) -> Table:
        if len(self.notices) >= limits.MAX_SEAT_CHANGES:
            raise BadInput(
                f"The limit is {limits.MAX_SEAT_CHANGES} seat changes a table."
            )
        notices = (*self.notices, Notice(str(seat.name), what))
        told = replace(self, notices=notices)
        return told._seated(_with(self.seats, number, seat))

    def _seated(self, seating: Iterable[Seat]) -> Table:
        seats = tuple(seating)
        names = [seat.name for seat in seats if seat.name]
        if self.game is None and len(names) == len(seats):
            return self._next(seats=seats, game=self.setup.deal(names))
        return self._next(seats=seats)

    def _next(self, **changes: Any) -> Table:
        return replace(self, version=self.version + 1, **changes)


def open_table(
    code: str,
    setup: Setup,
    bots: Sequence[str | None],
    host: str | None,
    host_hash: str,
) -> Table:
    """Return a new table; a `host` with a name takes the first free seat."""
    # A trial deal finds a bad setup now, and not when the last guest comes.
    setup.deal([str(number) for number in range(len(bots))])
    seats: list[Seat] = []
    for level in bots:
        seats.append(Seat(_bot_name(level, seats), level) if level else Seat())
    table = Table(code, setup, host_hash, tuple(seats))
    if host is None:
        return table._seated(seats)
    if all(bots):
        raise BadInput("A host with a name needs a 'human' seat to take.")
    return table.join(host, host_hash)


def _bot_name(level: str, seats: Sequence[Seat]) -> str:
    return _distinct(f"{level.title()} bot", seats)


def _distinct(name: str, seats: Sequence[Seat]) -> str:
    return distinct_name(name, (seat.name for seat in seats if seat.name))


def _with(seats: Sequence[Seat], number: int, seat: Seat) -> list[Seat]:
    return [seat if n == number else old for n, old in enumerate(seats)]
