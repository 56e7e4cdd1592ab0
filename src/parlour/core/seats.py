"""Who sits at a game, whose turn is next, and who has won."""

import itertools
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from parlour.core.errors import BadInput
from parlour.core.text import is_printable, quote
from parlour.core.words import Plural

T = TypeVar("T")


def check_name(name: str) -> str:
    """Return `name` if it is printable text, else raise BadInput."""
    if not isinstance(name, str) or not name.strip():
        raise BadInput("A player's name must be text and cannot be empty.")
    if not is_printable(name):
        raise BadInput(
            "The name {name} holds a control character.", name=quote(name)
        )
    return name


def check_names(
    names: Iterable[str], seats: range, title: str
) -> tuple[str, ...]:
    """Return `names` if the game `title` can seat them, else raise."""
    if isinstance(names, str):
        raise BadInput("Give the players as a list of names.")
    players = tuple(names)
    if len(players) not in seats:
        raise BadInput(
            Plural(
                "{title} takes {fewest} to {count} player, not {given}.",
                "{title} takes {fewest} to {count} players, not {given}.",
                title=title,
                fewest=seats[0],
                count=seats[-1],
                given=len(players),
            )
        )
    return tuple(map(check_name, players))


def _same_in_any_case(one: str, other: str) -> bool:
    return one.casefold() == other.casefold()


def distinct_name(
    name: str,
    taken: Iterable[str],
    alike: Callable[[str, str], bool] = _same_in_any_case,
) -> str:
    """Return `name`, with a number after it if it is like a `taken` one."""
    used = list(taken)
    names = (f"{name} {n}" if n > 1 else name for n in itertools.count(1))
    return next(
        each for each in names if not any(alike(each, old) for old in used)
    )


def bot_title(level: str) -> str:
    """Return a bot's name. It is stored as any name is, so it is English."""
    return f"Level {level} bot" if level.isdecimal() else f"{level.title()} bot"


def check_seat(seat: int | None, count: int) -> int | None:
    """Return one of `count` seats as a plain int, or None; else raise."""
    if seat is not None and seat not in range(count):
        raise BadInput(
            "There is no seat {seat}; use 0 to {last}.",
            seat=repr(seat),
            last=count - 1,
        )
    return None if seat is None else int(seat)


def next_seat(seat: int, count: int) -> int:
    """Return the seat whose turn follows that of `seat`."""
    return (seat + 1) % count


def with_seat(values: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    """Return a value for each seat, with another `value` for `seat`."""
    return (*values[:seat], value, *values[seat + 1 :])


def leaders(scores: Sequence[int]) -> tuple[int, ...]:
    """Return the seats that have the highest score."""
    best = max(scores)
    return tuple(seat for seat, score in enumerate(scores) if score == best)


def best_turn(moves: Iterable[tuple[int, int]], seat: int) -> int:
    """Return the most that `seat` scored in a turn of (seat, points) moves."""
    # A turn lasts until another seat moves.
    turns = itertools.groupby(moves, lambda move: move[0])
    own = (sum(p for _, p in turn) for mover, turn in turns if mover == seat)
    return max(own, default=0)
