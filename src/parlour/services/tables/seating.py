"""Changes to who sits at a table. Each returns the table's next version."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from parlour.core.errors import BadInput
from parlour.core.record import Takeover
from parlour.core.schema import Setup
from parlour.core.seats import bot_title, check_seat
from parlour.core.words import Listed, Plural
from parlour.services import limits
from parlour.services.errors import Conflict
from parlour.services.tables.table import (
    Invitee,
    Notice,
    Seat,
    SeatChange,
    Table,
    free_name,
    with_bots_named,
)

_FEWEST_RIVALS = 2


def open_table(
    code: str,
    setup: Setup,
    bots: Sequence[str | None],
    host: str | None,
    host_hash: str,
    player: int | None = None,
    invitees: Sequence[Invitee] = (),
) -> Table:
    """Return a new table; a `host` with a name takes the first free seat.

    The next free seats are kept for the `invitees`.
    """
    # A trial deal finds a bad setup now, and not when the last guest comes.
    setup.deal([str(number) for number in range(len(bots))])
    seats: list[Seat] = []
    for level in bots:
        seats.append(Seat(_bot_name(level, seats), level) if level else Seat())
    free = [number for number, level in enumerate(bots) if not level]
    for_guests = free if host is None else free[1:]
    if len(invitees) > len(for_guests):
        raise BadInput("Each invited player needs a free 'human' seat.")
    for number, invitee in zip(for_guests, invitees, strict=False):
        seats[number] = Seat(invitee=invitee)
    table = Table(code, setup, host_hash, tuple(seats), host_player=player)
    if host is None:
        return _seated(table, seats)
    if all(bots):
        raise BadInput("A host with a name needs a 'human' seat to take.")
    return join(table, host, host_hash, player)


def join(
    table: Table, name: str, token_hash: str, player: int | None = None
) -> Table:
    """Seat a person, unless that player has a seat.

    They take the seat that is kept for them, or else the first that is free.
    """
    table.check_not_closed()
    if player is not None and _has_seat(table, player):
        return table
    kept = table.invitees
    free = [n for n, invitee in kept.items() if invitee.player == player] or [
        n for n, seat in enumerate(table.seats) if seat == Seat()
    ]
    if kept and not free:
        raise Conflict(
            "full",
            "Every seat is taken, or is kept for {names}.",
            names=Listed((invitee.name for invitee in kept.values()), "or"),
        )
    if not free:
        raise Conflict("full", "Every seat at this table is taken.")
    seat = Seat(free_name(name, table.seats), None, token_hash, player)
    return _seated(table, _with(table.seats, free[0], seat))


def decline(table: Table, player: int) -> Table:
    """Free the seat that is kept for a player, and tell everyone."""
    table.check_not_closed()
    for number, invitee in table.invitees.items():
        if invitee.player == player:
            notices = (*table.notices, Notice(invitee.name, "declined"))
            told = replace(table, notices=notices)
            return _seated(told, _with(table.seats, number, Seat()))
    raise Conflict("not_invited", "No seat at this table is kept for you.")


def claim(table: Table, token_hash: str | None, player: int) -> Table:
    """Let a player's token work at a seat that has only a token of its own."""
    table.check_token(token_hash)
    table.check_not_closed()
    number = table.seat_of(token_hash)
    if number is not None and table.seats[number].player == player:
        return table
    if number is None or not table.can_claim(token_hash):
        raise Conflict(
            "no_claim", "That seat has a player already, or is out of the game."
        )
    if _has_seat(table, player):
        raise Conflict("no_claim", "That player has another seat here.")
    if token_hash == table.host_hash:
        table = replace(table, host_player=player)
    seat = table.seats[number]._replace(player=player)
    return _seated(table, _with(_unkept(table.seats, player), number, seat))


def withdraw(table: Table, player: int) -> Table:
    """Take a player out of a game, so that nobody waits for them.

    A table that they host is closed if it is still waiting.
    """
    if table.status == "waiting" and table.host_player == player:
        return close(table)
    if table.is_invited(player):
        return _seated(table, _unkept(table.seats, player))
    token_hash = table.token_hash_of(player)
    if table.status == "over" or not _has_seat(table, player):
        return table
    if table.status == "waiting":
        # No limit on comings and goings may keep a player in their seat.
        return _seated(
            table, (Seat() if s.player == player else s for s in table.seats)
        )
    return table.resign(token_hash)


def leave(table: Table, token_hash: str | None) -> Table:
    """Free the seat that a token holds."""
    table.check_token(token_hash)
    table.check_not_closed()
    seat = table.seat_of(token_hash)
    if seat is None:
        raise Conflict("no_seat", "You have no seat at this table.")
    return free_seat(table, seat)


def free_seat(table: Table, number: int) -> Table:
    """Open a seat to others before the start, and void its token."""
    check_seat(number, len(table.seats))
    _check_waiting(table)
    if table.seats[number] == Seat():
        return table
    if table.version >= limits.MAX_WAITING_VERSIONS:
        raise BadInput(
            Plural(
                "The limit is {count} coming or going before a game.",
                "The limit is {count} comings and goings before a game.",
                count=limits.MAX_WAITING_VERSIONS,
            )
        )
    return _seated(table, _with(table.seats, number, Seat()))


def start(table: Table) -> Table:
    """Start with whoever has come."""
    _check_waiting(table)
    return _seated(table, (seat for seat in table.seats if seat.name))


def close(table: Table) -> Table:
    """End a table that is still waiting, unless it is closed already."""
    if table.closed:
        return table
    _check_waiting(table)
    return table.next_version(closed=True)


def reissue(table: Table, number: int, token_hash: str) -> Table:
    """Give a person's seat to a new token, and void the old one."""
    table.check_not_closed()
    check_seat(number, len(table.seats))
    old = table.seats[number]
    if old.name is None or table.is_host(old.token_hash):
        raise Conflict("not_lost", "That seat is free, or is your own.")
    seat = Seat(old.name, token_hash=token_hash)
    return _reassigned(table, number, seat, "link")


def hand_to_bot(table: Table, number: int, level: str) -> Table:
    """Let a bot play a seat, and void the token that held it."""
    table.check_not_closed()
    check_seat(number, len(table.seats))
    seat = Seat(table.seats[number].name, level)
    # A game that has been dealt keeps its names.
    if table.game is None:
        others = _with(table.seats, number, Seat())
        seat = Seat(_bot_name(level, others), level)
    return _reassigned(table, number, seat, "bot")


def again(
    table: Table,
    code: str,
    setup: Setup,
    caller_hash: str,
    level: str | None = None,
    unwilling: Collection[int] = (),
) -> tuple[Table, Table]:
    """Return `table` pointing to its rematch, and the rematch.

    Whoever was forgotten is left out. So are those who resigned, and the
    `unwilling` players, unless they are the caller. If too few remain, the
    rematch waits with free seats. With a `level`, every bot plays at it.
    """
    table.check_over()
    table.check_token(caller_hash)
    caller = table.seat_of(caller_hash)
    seats = []
    host_has_left = table.host_forgotten
    for number, seat in enumerate(_with_bots_at(table.seats, level)):
        is_out = number in table.resigned or seat.player in unwilling
        has_left = is_out and number != caller
        if not (has_left or seat.forgotten):
            seats.append(seat)
        elif table.is_host(seat.token_hash):
            host_has_left = True
    host_hash, host_player = table.host_hash, table.host_player
    if host_has_left and caller is not None:
        host_hash, host_player = caller_hash, table.seats[caller].player
    fewest = len(table.seats)
    if not setup.has_set_start:
        fewest = min(fewest, _FEWEST_RIVALS)
    seats += [Seat()] * (fewest - len(seats))
    empty = Table(
        code,
        setup,
        host_hash,
        (),
        previous=table.code,
        host_player=host_player,
        first=(table.first + 1) % len(seats),
    )
    return table.next_version(rematch=code), _seated(empty, seats)


def _with_bots_at(seats: Sequence[Seat], level: str | None) -> list[Seat]:
    """Return the seats with each bot named anew, at `level` or at its own."""
    unnamed = [Seat(bot=level or s.bot) if s.bot else s for s in seats]
    return with_bots_named(unnamed, range(len(seats)))


def _unkept(seats: Sequence[Seat], player: int) -> list[Seat]:
    """Return the seats, with none of them kept for `player`."""
    return [
        Seat() if seat.invitee and seat.invitee.player == player else seat
        for seat in seats
    ]


def _has_seat(table: Table, player: int) -> bool:
    return any(seat.player == player for seat in table.seats)


def _check_waiting(table: Table) -> None:
    table.check_not_closed()
    if table.game is not None:
        raise Conflict("started", "The game has already started.")


def _reassigned(
    table: Table, number: int, seat: Seat, what: SeatChange
) -> Table:
    # Otherwise a bot's moves, or a friend's, could be reported as one's own.
    if table.setup.is_reported and table.game is not None:
        raise Conflict(
            "seats_fixed",
            "This game's result is reported, so no seat can change hands.",
        )
    if len(table.notices) >= limits.MAX_SEAT_CHANGES:
        raise BadInput(
            Plural(
                "The limit is {count} seat change a table.",
                "The limit is {count} seat changes a table.",
                count=limits.MAX_SEAT_CHANGES,
            )
        )
    in_play = table.status == "playing"
    if in_play and number in table.resigned:
        raise Conflict("resigned", "That seat has resigned.")
    old = table.seats[number]
    name = old.name if old.name and not old.bot else seat.name
    told = replace(table, notices=(*table.notices, Notice(str(name), what)))
    # The host can use a new link as well as the guest can.
    if in_play and seat != old:
        told = replace(told, seats_changed=True)
    if in_play and old.player is not None:
        told = replace(told, unseated=(*table.unseated, old.player))
    seats = _with(table.seats, number, seat)
    holder = str(table.names[number])
    taken = {number, *(takeover.seat for takeover in table.takeovers)}
    taker = with_bots_named(seats, taken)[number].name
    if in_play and seat != old and holder != taker:
        takeover = Takeover(number, holder, table.moves)
        told = replace(told, takeovers=(*table.takeovers, takeover))
    return _seated(told, seats)


def _seated(table: Table, seating: Iterable[Seat]) -> Table:
    seats = tuple(seating)
    names = [seat.name for seat in seats if seat.name]
    if table.game is None and len(names) == len(seats):
        game = table.setup.deal(names, table.first % max(1, len(seats)))
        return table.next_version(seats=seats, game=game)
    return table.next_version(seats=seats)


def _bot_name(level: str, seats: Sequence[Seat]) -> str:
    return free_name(bot_title(level), seats)


def _with(seats: Sequence[Seat], number: int, seat: Seat) -> list[Seat]:
    return [seat if n == number else old for n, old in enumerate(seats)]
