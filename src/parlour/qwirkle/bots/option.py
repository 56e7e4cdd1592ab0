"""The expert's verdict on one move."""

from typing import NamedTuple

from parlour.qwirkle.notation import Move


class Step(NamedTuple):
    """One move of a line of play, in which the seats take turns."""

    move: Move
    # With any bonus for going out.
    points: int


class Option(NamedTuple):
    """A move, and what its player can expect from it."""

    move: Move
    # What the move scores at once.
    points: int
    # The final lead to expect over the mean of the other players.
    margin: float
    chance: float
    # The standard error of the gap in margin to the expert's choice.
    noise: float
    # In an open ending: best play from this move to the end, which gives
    # `margin`.
    line: tuple[Step, ...] = ()
