"""A table as an immutable value: who sits where, and the game so far."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from http import HTTPStatus
from typing import NamedTuple

from parlour import catalog
from parlour.core.errors import BadInput, IllegalMove
from parlour.core.protocols import Game, Json
from parlour.core.record import Record
from parlour.core.seats import check_seat, distinct_name
from parlour.services import limits
from parlour.services.errors import Refusal, conflict
from parlour.services.tables.setup import Setup

# Returns data as JSON with no spaces.
compact = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class Seat(NamedTuple):
    """A place at a table. It is free while it has no name."""

    name: str | None = None
    bot: str | None = None
    # The digest of the token that holds it.
    key: str | None = None


class Notice(NamedTuple):
    """Something that the host did to a seat, which everyone is told."""

    name: str
    what: str


@dataclass(frozen=True)
class Table:
    """One version of a table. Each change returns the next version."""

    code: str
    setup: Setup
    host_key: str
    seats: tuple[Seat, ...]
    version: int = 0
    game: Game | None = None
    moves: int = 0
    notices: tuple[Notice, ...] = ()
    rematch: str | None = None

    @property
    def status(self) -> str:
        """'waiting', 'playing' or 'over'."""
        if self.game is None:
            return "waiting"
        return "over" if self.game.is_over else "playing"

    @property
    def bot_to_move(self) -> str | None:
        """The level of the bot that should move now, if one should."""
        if not self.game or self.game.is_over or self.moves >= limits.MAX_MOVES:
            return None
        return self.seats[self.game.turn].bot

    def seat_of(self, key: str | None) -> int | None:
        """Return the seat that `key` holds, if any."""
        held = (n for n, seat in enumerate(self.seats) if seat.key == key)
        return None if key is None else next(held, None)

    def knows(self, key: str | None) -> bool:
        """Say whether `key` is the host's or holds a seat."""
        return key == self.host_key or self.seat_of(key) is not None

    def check_key(self, key: str | None) -> None:
        """Refuse a key that is not known here."""
        if not self.knows(key):
            raise Refusal(
                HTTPStatus.UNAUTHORIZED,
                "bad_token",
                "That needs the token of a seat at this table.",
            )

    def check_host(self, key: str | None) -> None:
        """Refuse any key but the host's."""
        self.check_key(key)
        if key != self.host_key:
            raise Refusal(
                HTTPStatus.FORBIDDEN, "not_host", "Only the host can do that."
            )

    def started(self) -> Game:
        """Return the game, or refuse if there is none yet."""
        if self.game is None:
            raise IllegalMove("not_started", "The game has not started.")
        return self.game

    def turn_of(self, seat: int | None) -> Game:
        """Return the game, or refuse unless `seat` is to move."""
        game = self.started()
        if game.is_over:
            raise IllegalMove("game_over", "The game is over.")
        if seat != game.turn:
            raise IllegalMove("not_your_turn", "It is not your turn.")
        return game

    def play(self, seat: int | None, move: str) -> Table:
        """Return the table after `seat` plays `move`."""
        game = self.turn_of(seat)
        if self.moves >= limits.MAX_MOVES:
            raise BadInput(f"The limit is {limits.MAX_MOVES:,} moves a table.")
        return replace(
            self,
            game=game.play(move),
            moves=self.moves + 1,
            version=self.version + 1,
        )

    def join(self, name: str, key: str) -> Table:
        """Seat a person in the first free seat."""
        free = [n for n, seat in enumerate(self.seats) if seat.name is None]
        if not free:
            raise conflict("full", "Every seat at this table is taken.")
        seat = Seat(_distinct(name, self.seats), key=key)
        return self._seated(_with(self.seats, free[0], seat))

    def start(self) -> Table:
        """Start with whoever has come."""
        if self.game is not None:
            raise conflict("started", "The game has already started.")
        return self._seated(seat for seat in self.seats if seat.name)

    def reissue(self, number: int, key: str) -> Table:
        """Give a person's seat to a new key, and void the old one."""
        check_seat(number, len(self.seats))
        name, _, old = self.seats[number]
        if name is None or old == self.host_key:
            raise conflict("not_lost", "That seat is free, or is your own.")
        return self._reassigned(number, Seat(name, key=key), "link")

    def hand_to_bot(self, number: int, level: str) -> Table:
        """Let a bot play a seat, and void the key that held it."""
        check_seat(number, len(self.seats))
        name = self.seats[number].name or _bot_name(level, self.seats)
        return self._reassigned(number, Seat(name, level), "bot")

    def again(self, code: str) -> tuple[Table, Table]:
        """Return this table pointing to its rematch, and the rematch."""
        self.record()
        fresh = Table(code, self.setup, self.host_key, ())._seated(self.seats)
        return replace(self, rematch=code, version=self.version + 1), fresh

    def record(self) -> Record:
        """Return the whole game, which is secret until it is over."""
        if self.game is None or not self.game.is_over:
            raise conflict("not_over", "The game is not over yet.")
        return Record(self.game, tuple(seat.bot for seat in self.seats))

    def show(self, key: str | None) -> Json:
        """Return all that the holder of `key` may know, and nothing else."""
        seat, game, setup = self.seat_of(key), self.game, self.setup
        return {
            "code": self.code,
            "version": self.version,
            "status": self.status,
            "game": setup.game,
            "rules": setup.rules,
            "options": setup.options,
            "hints": setup.hints,
            "theme": setup.theme,
            "words": setup.words,
            "seat": seat,
            "host": key == self.host_key,
            "players": [{"name": s.name, "bot": s.bot} for s in self.seats],
            "notices": [notice._asdict() for notice in self.notices],
            "winners": list(game.winners) if game else [],
            "rematch": self.rematch,
            "view": game.view(seat, recall=False).to_json() if game else None,
        }

    def text(self, key: str | None) -> str:
        """Return `show` as JSON, written once however many ask for it."""
        if key not in self._texts:
            self._texts[key] = compact(self.show(key))
        return self._texts[key]

    def guide(self, seat: int | None) -> str:
        """Return as JSON what `seat` may do, worked out only once."""
        if seat not in self._guides:
            found = guide_to(self.started(), seat)
            answer = {"version": self.version, "guide": found}
            self._guides[seat] = compact(answer)
        return self._guides[seat]

    @cached_property
    def _texts(self) -> dict[str | None, str]:
        return {}

    @cached_property
    def _guides(self) -> dict[int | None, str]:
        return {}

    def _reassigned(self, number: int, seat: Seat, what: str) -> Table:
        if len(self.notices) >= limits.MAX_SEAT_CHANGES:
            raise BadInput(
                f"The limit is {limits.MAX_SEAT_CHANGES} seat changes a table."
            )
        notices = (*self.notices, Notice(str(seat.name), what))
        told = replace(self, notices=notices)
        return told._seated(_with(self.seats, number, seat))

    def _seated(self, seating: Iterable[Seat]) -> Table:
        seats, game = tuple(seating), self.game
        names = [seat.name for seat in seats if seat.name]
        if game is None and len(names) == len(seats):
            game = _deal(self.setup, names)
        return replace(self, seats=seats, game=game, version=self.version + 1)


def open_table(
    code: str,
    setup: Setup,
    bots: Sequence[str | None],
    host: str | None,
    key: str,
) -> Table:
    """Return a new table; a `host` with a name takes the first free seat."""
    # A trial deal finds a bad setup now, and not when the last guest comes.
    _deal(setup, [str(number) for number in range(len(bots))])
    seats: list[Seat] = []
    for level in bots:
        seats.append(Seat(_bot_name(level, seats), level) if level else Seat())
    table = Table(code, setup, key, tuple(seats))
    if host is None:
        return table._seated(seats)
    if all(bots):
        raise BadInput("A host with a name needs a 'human' seat to take.")
    return table.join(host, key)


def guide_to(game: Game, seat: int | None) -> Json:
    """Return what a screen needs, to offer `seat` its moves."""
    return catalog.spec(game.name).guide(game.view(seat, recall=False))


def _deal(setup: Setup, names: Sequence[str]) -> Game:
    # With no seed, the shuffle comes from the system's secret randomness.
    new_game = catalog.spec(setup.game).new_game
    return new_game(names, rules=setup.rules, **setup.options)


def _bot_name(level: str, seats: Sequence[Seat]) -> str:
    return _distinct(f"{level.title()} bot", seats)


def _distinct(name: str, seats: Sequence[Seat]) -> str:
    return distinct_name(name, (seat.name for seat in seats if seat.name))


def _with(seats: Sequence[Seat], number: int, seat: Seat) -> list[Seat]:
    return [seat if n == number else old for n, old in enumerate(seats)]
