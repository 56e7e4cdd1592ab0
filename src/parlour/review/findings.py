"""What the coach finds, in the form that is the same for every game."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from parlour.core.protocols import Game

BEST, GOOD = "best", "good"
# A turn of a score sheet whose hand is not known.
UNJUDGED = "unjudged"
# Worse and worse; any of them counts against a player's accuracy.
ERRORS = ("inaccuracy", "mistake", "blunder")


@dataclass(frozen=True)
class Choice:
    """A move that was on offer."""

    move: str
    points: int | None = None
    # How far it falls short of the best, and the chance of winning with it.
    points_lost: float = 0.0
    chance: float | None = None


@dataclass(frozen=True, kw_only=True)
class Finding:
    """The coach's opinion of one turn."""

    # The turn is the game's moves `start:end`, and `index` is the one that
    # `best` offers better choices for.
    start: int
    end: int
    index: int
    verdict: str
    best: list[Choice]
    points_lost: float = 0.0
    chance_lost: float | None = None
    # The mover's chance of winning after the turn, by what they could know.
    chance: float | None = None
    noise: float = 0.0
    reasons: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Part:
    """The result of one task: any of a game's turns, its luck, its advice."""

    findings: Sequence[Finding] = ()
    # By seat: the points that some draws gave over what they gave the others.
    # A game's luck is the sum over its parts.
    luck: Sequence[float] | None = None
    # The best moves in a game that is not over.
    advice: Sequence[Choice] = ()


# Tasks pickle, are short, and can run in any order and in any process.
Task = Callable[[], Part]


@dataclass(frozen=True)
class Coach:
    """How one game is reviewed: `COACH` in the `coach.py` of its folder."""

    # Splits the game's positions, first to last, into tasks. Even pickled,
    # the list must grow no faster than the game does.
    tasks: Callable[[Sequence[Game]], list[Task]]
    # Makes the task that judges the one turn which some positions span.
    turn: Callable[[Sequence[Game]], Task]
    # Says in a sentence or two what the figures for a game mean.
    method: Callable[[Game], str]


def grade(loss: float, thresholds: Sequence[float]) -> int:
    """Return 0 for no error, else the place in ERRORS counted from 1."""
    return sum(loss >= threshold for threshold in thresholds)
