"""A table as an immutable value: who sits where, and the game so far."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple

from parlour import catalog
from parlour.core.errors import BadInput, IllegalMove
from parlour.core.names import look_alike
from parlour.core.protocols import Game
from parlour.core.record import (
    RESIGNED,
    Record,
    Takeover,
    no_later_than,
    resignations,
)
from parlour.core.schema import Setup
from parlour.core.seats import bot_title, distinct_name
from parlour.core.spec import STAND_IN
from parlour.core.words import Plural
from parlour.services import limits
from parlour.services.errors import BadToken, Conflict, Forbidden
from parlour.services.journals.snapshot import Status

SeatChange = Literal["link", "bot", "declined", "left"]
MOVE_LIMIT = "move_limit"
CLOSED = "closed"


class Invitee(NamedTuple):
    """A player who has been asked to a table, and has yet to answer."""

    player: int
    name: str


class Seat(NamedTuple):
    """A place at a table. It is free while it has no name."""

    name: str | None = None
    bot: str | None = None
    token_hash: str | None = None
    # The id of the player whose token works as the seat's own.
    player: int | None = None
    # Whether its player has been forgotten, so that nobody is there.
    forgotten: bool = False
    # The player for whom a free seat is kept.
    invitee: Invitee | None = None


def free_name(name: str, seats: Sequence[Seat]) -> str:
    """Return `name`, with a number if it looks like a seat's name."""
    taken = (seat.name for seat in seats if seat.name)
    return distinct_name(name, taken, look_alike)


def with_bots_named(seats: Sequence[Seat], among: Iterable[int]) -> list[Seat]:
    """Return the seats, with each bot `among` them called by its own level."""
    named = list(seats)
    for number in sorted(among):
        if level := seats[number].bot:
            others = named[:number] + named[number + 1 :]
            name = free_name(bot_title(level), others)
            named[number] = seats[number]._replace(name=name)
    return named


class Notice(NamedTuple):
    """Something that became of a seat, which everyone is told."""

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
    # The code of the table whose rematch this is.
    previous: str | None = None
    host_player: int | None = None
    # The seat that starts. Where the deal decides, ties go round from here.
    first: int = 0
    # The seats that gave up, the earliest first.
    resigned: tuple[int, ...] = ()
    take_backs: int = 0
    hinted: bool = False
    # Whether the host gave a seat to a bot or to a new link during play.
    seats_changed: bool = False
    # The seats that resigned before every person had moved.
    declined: tuple[int, ...] = ()
    # The players whose seats the host gave away during play. They stay listed.
    unseated: tuple[int, ...] = ()
    # Set on a game that ended under an older release, whose result stands.
    counts_unplayed: bool = False
    # For each seat in `resigned`, how many moves had been made by then.
    resigned_after: tuple[int, ...] = ()
    takeovers: tuple[Takeover, ...] = ()
    # Whether the host closed the table before any game was dealt.
    closed: bool = False
    # Whether the host's player has been forgotten, which voids their token.
    host_forgotten: bool = False

    @cached_property
    def names(self) -> tuple[str | None, ...]:
        """What each seat is called. A bot that took a seat over names it."""
        taken = {takeover.seat for takeover in self.takeovers}
        named = with_bots_named(self.seats, taken)
        return tuple(
            named[number].name if number in taken else seat.name
            for number, seat in enumerate(self.seats)
        )

    @cached_property
    def texts(self) -> dict[Hashable, str]:
        """A place to keep messages about this version, once written."""
        return {}

    @cached_property
    def ending(self) -> str | None:
        """Why the game ended, or None if it has not."""
        if self.closed:
            return CLOSED
        if self.game is not None and self.game.is_over:
            return catalog.spec(self.game.name).ending(self.game)
        if self.resigned and len(self.seats) - len(self.resigned) < 2:
            return RESIGNED
        return MOVE_LIMIT if self.moves >= limits.MAX_MOVES else None

    @cached_property
    def status(self) -> Status:
        """Whether the game has begun, and whether it has ended."""
        if self.ending:
            return "over"
        return "waiting" if self.game is None else "playing"

    @property
    def places(self) -> tuple[int, ...]:
        """For each seat, how many are ahead of it. Resigning comes last."""
        merits = [
            (False, self.resigned.index(seat))
            if seat in self.resigned
            else (True, score)
            for seat, score in enumerate(self.started().scores)
        ]
        return tuple(sum(other > own for other in merits) for own in merits)

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that won or drew; none until the game has ended."""
        if self.closed or not self.ending:
            return ()
        return tuple(
            seat
            for seat, place in enumerate(self.places)
            if place == 0 and seat not in self.resigned
        )

    @property
    def is_practice(self) -> bool:
        """Whether it had a hint or a take-back, or the host set its start."""
        return self.hinted or self.take_backs > 0 or self.setup.has_set_start

    @property
    def has_hints(self) -> bool:
        """Whether seats may ask for hints. A reported table never has them."""
        return self.setup.hints and not self.setup.is_reported

    @cached_property
    def has_guest(self) -> bool:
        """Whether a person other than the host has a seat."""
        people = (seat for seat in self.seats if seat.token_hash is not None)
        return any(not self.is_host(seat.token_hash) for seat in people)

    @property
    def invitees(self) -> dict[int, Invitee]:
        """Whom each kept seat is kept for, while the table is waiting."""
        seats = enumerate(self.seats) if self.status == "waiting" else ()
        return {number: seat.invitee for number, seat in seats if seat.invitee}

    @cached_property
    def everyone_has_moved(self) -> bool:
        """Whether a move has been made at each person's seat."""
        unmoved = {n for n, seat in enumerate(self.seats) if not seat.bot}
        for step in self.game.history if self.game else ():
            unmoved.discard(step.seat)
            if not unmoved:
                break
        return not unmoved

    @property
    def can_decline(self) -> bool:
        """Whether resigning now would only decline the game, at no cost."""
        has_rivals = self.status == "playing" and len(self.seats) > 1
        return has_rivals and not self.everyone_has_moved

    @property
    def counts(self) -> bool:
        """Whether the result goes, or will go, into ratings and records."""
        if self.closed:
            return False
        if self.is_practice or self.seats_changed or self.declined:
            return False
        if self.status == "over" and not self.counts_unplayed:
            return len(self.seats) > 1 and self.everyone_has_moved
        return len(self.seats) > 1

    @property
    def bot_to_move(self) -> str | None:
        """The level of the bot that should move now, if one should."""
        if self.status != "playing":
            return None
        return self.bot_at(self.started().turn)

    def bot_at(self, seat: int) -> str | None:
        """Return the level that plays a seat now, or None for a person."""
        if seat in self.resigned and self.status == "playing":
            return STAND_IN
        return self.seats[seat].bot

    def seat_of(self, token_hash: str | None) -> int | None:
        """Return the seat that a token holds, if any."""
        if token_hash is not None:
            for number, seat in enumerate(self.seats):
                if seat.token_hash == token_hash:
                    return number
        return None

    def seat_played_by(self, token_hash: str | None) -> int | None:
        """Return the seat that a token holds, unless it has resigned."""
        seat = self.seat_of(token_hash)
        return None if seat in self.resigned else seat

    def token_hash_of(self, player: int) -> str | None:
        """Return the hash of the token that a player holds here, if any."""
        for seat in self.seats:
            if seat.player == player:
                return seat.token_hash
        return self.host_hash if player == self.host_player else None

    def player_of(self, token_hash: str | None) -> int | None:
        """Return the player whose seat's or host's token this is, if any."""
        seat = self.seat_of(token_hash)
        if seat is not None:
            return self.seats[seat].player
        return self.host_player if self.is_host(token_hash) else None

    def is_invited(self, player: int) -> bool:
        """Say whether a seat is kept for a player."""
        return any(each.player == player for each in self.invitees.values())

    def is_host(self, token_hash: str | None) -> bool:
        """Say whether a token is the host's, or holds the host's own seat."""
        hosting = {self.host_hash}
        if self.host_player is not None:
            hosting.add(self.token_hash_of(self.host_player) or self.host_hash)
        return token_hash in hosting

    def can_claim(self, token_hash: str | None) -> bool:
        """Say whether a token holds a seat that a player could still claim."""
        seat = self.seat_played_by(token_hash)
        is_loose = seat is not None and self.seats[seat].player is None
        return is_loose and self.status != "over"

    def knows(self, token_hash: str | None) -> bool:
        """Say whether a token is the host's or holds a seat, and still works.

        A token stops working when its player is forgotten.
        """
        seat = self.seat_of(token_hash)
        if seat is not None:
            return not self.seats[seat].forgotten
        return token_hash == self.host_hash and not self.host_forgotten

    def check_token(self, token_hash: str | None) -> None:
        """Refuse a token that is not known here."""
        if not self.knows(token_hash):
            raise BadToken(
                "bad_token", "That needs the token of a seat at this table."
            )

    def check_host(self, token_hash: str | None) -> None:
        """Refuse any token but the host's."""
        self.check_token(token_hash)
        if not self.is_host(token_hash):
            raise Forbidden("not_host", "Only the host can do that.")

    def check_not_closed(self) -> None:
        """Refuse if the host closed the table."""
        if self.closed:
            raise Conflict(
                "closed", "The host closed this table before the game began."
            )

    def check_over(self) -> None:
        """Refuse unless a game was played here, and has ended."""
        self.check_not_closed()
        if not self.ending:
            raise Conflict("not_over", "The game is not over yet.")

    def started(self) -> Game:
        """Return the game, or refuse if there is none."""
        self.check_not_closed()
        if self.game is None:
            raise IllegalMove("not_started", "The game has not started.")
        return self.game

    def turn_of(self, seat: int | None) -> Game:
        """Return the game, or refuse unless `seat` is to move."""
        game = self._in_play()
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
        return self.next_version(
            game=self.turn_of(seat).play(move),
            moves=self.moves + 1,
            stand_ins=stand_ins,
        )

    def resign(self, token_hash: str | None) -> Table:
        """Return the table after a token's seat gives up, if it has not yet."""
        self.check_token(token_hash)
        seat = self.seat_of(token_hash)
        if seat in self.resigned:
            return self
        self._in_play()
        if seat is None:
            raise Conflict("no_seat", "You have no seat at this table.")
        declined = (*self.declined, seat) if self.can_decline else self.declined
        return self.next_version(
            resigned=(*self.resigned, seat),
            resigned_after=(*self.resigned_after, self.moves),
            declined=declined,
        )

    def is_waiting_for_other(self, token_hash: str | None) -> bool:
        """Say whether a token's seat is in play, and another person to move."""
        seat = self.seat_played_by(token_hash)
        if seat is None or self.status != "playing" or self.bot_to_move:
            return False
        return seat != self.started().turn

    def resign_mover(self) -> Table:
        """Return the table after the person to move is found to have left."""
        mover = self.seats[self.started().turn]
        notices = (*self.notices, Notice(str(mover.name), "left"))
        return replace(self, notices=notices).resign(mover.token_hash)

    def can_take_back(self, seat: int | None) -> bool:
        """Say whether `seat` has moved, against bots alone and unreported."""
        if self.setup.is_reported:
            return False
        people = [n for n, each in enumerate(self.seats) if not each.bot]
        if people != [seat] or self.status != "playing":
            return False
        return any(step.seat == seat for step in self.started().history)

    def take_back(self, seat: int | None) -> Table:
        """Return the table as it was before the last move of `seat`."""
        game = self._in_play()
        if self.setup.is_reported:
            raise Conflict(
                "no_take_back",
                "This game's result is reported, so no move can be taken back.",
            )
        if not self.can_take_back(seat):
            raise Conflict(
                "no_take_back",
                "You can take back only a move of your own, and only "
                "against the computer.",
            )
        if self.take_backs >= limits.MAX_TAKE_BACKS:
            raise BadInput(
                Plural(
                    "The limit is {count} take-back a table.",
                    "The limit is {count} take-backs a table.",
                    count=limits.MAX_TAKE_BACKS,
                )
            )
        steps = enumerate(game.history)
        kept = max(number for number, step in steps if step.seat == seat)
        return self.next_version(
            game=catalog.replay_to(game, kept),
            moves=kept,
            stand_ins=tuple(n for n in self.stand_ins if n < kept),
            take_backs=self.take_backs + 1,
            takeovers=no_later_than(self.takeovers, kept),
        )

    def record(self) -> Record:
        """Return the whole game, which is secret until it is over."""
        self.check_over()
        bots = tuple(seat.bot for seat in self.seats)
        left = dict(zip(self.resigned, self.resigned_after, strict=True))
        return Record(
            self.started(),
            bots,
            self.is_practice,
            forfeits=resignations(left, self.declined, len(self.seats)),
            takeovers=self.takeovers,
            names=tuple(map(str, self.names)),
        )

    def next_version(self, **changes: Any) -> Table:
        """Return the table after one change, to the fields given."""
        return replace(self, version=self.version + 1, **changes)

    def _in_play(self) -> Game:
        game = self.started()
        if self.ending == MOVE_LIMIT:
            raise IllegalMove(
                "game_over",
                Plural(
                    "The game ended at the limit of {count:,} move.",
                    "The game ended at the limit of {count:,} moves.",
                    count=limits.MAX_MOVES,
                ),
            )
        if self.ending:
            raise IllegalMove("game_over", "The game is over.")
        return game
