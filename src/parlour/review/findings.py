"""What the coach finds, in the form that is the same for every game."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from parlour.core.protocols import Game, Json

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


@dataclass(frozen=True)
class Shown:
    """One move of what a fact leads to."""

    move: str
    # Whether the player of the judged turn makes it.
    own: bool
    text: str


@dataclass(frozen=True, kw_only=True)
class Fact:
    """Something about a turn that the rules can check; see docs/review.md."""

    kind: str
    text: str
    move: str | None = None
    points: int | None = None
    chance: float | None = None
    tiles: list[str] = field(default_factory=list)
    cells: list[str] = field(default_factory=list)
    # Each is the cells of a line that it speaks of.
    lines: list[list[str]] = field(default_factory=list)
    cards: list[int] = field(default_factory=list)
    # Moves that play it out, from the position before the turn.
    shows: list[Shown] = field(default_factory=list)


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
    # What an error cost, in words.
    cost: str = ""
    reasons: list[str] = field(default_factory=list)
    # For an error: the moves of a whole turn that the coach calls best.
    better: list[str] = field(default_factory=list)
    # What `reasons` says, as data; none if no cause was found.
    facts: list[Fact] = field(default_factory=list)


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


class Puzzle(Protocol):
    """A position with a task, from a set for everyone."""

    @property
    def id(self) -> str:
        """Letters and digits, which depend on the position and task alone."""

    @property
    def level(self) -> int | None:
        """From 1, the easiest; None if it is retired from the choice."""

    @property
    def title(self) -> str:
        """A few words for its kind."""

    @property
    def task(self) -> str:
        """What to do, in full."""

    @property
    def game(self) -> Game:
        """The position, with its hidden parts dealt in some way."""

    @property
    def answers(self) -> Sequence[str]:
        """Every move that solves it."""

    @property
    def simplest_answer(self) -> str:
        """The one to show a solver who gives up."""

    @property
    def needs_engine(self) -> bool:
        """Whether `explain` does."""

    def explain(self, move: str) -> list[Fact]:
        """Say why a legal move solves it, or fails, giving no answer away."""


def _sum_lost(turns: Sequence[Json]) -> float:
    return float(sum(turn["points_lost"] for turn in turns))


def _nothing_left(positions: Sequence[Game]) -> list[Fact]:
    return []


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
    # Takes a turn's points and chance lost, and the number of seats.
    word_cost: Callable[[float, float | None, int], str]
    # Takes a player of a report and their turns, and labels their figures.
    figures: Callable[[Json, Sequence[Json]], dict[str, str]]
    # Takes the position before an error and the finding on it, and says what
    # is wrong without giving a better move away.
    without_answer: Callable[[Game, Finding], list[Fact]]
    # Returns the game's puzzles for everyone.
    puzzles: Callable[[], Sequence[Puzzle]] = tuple
    # Takes a player's turns, and returns their points lost in the whole game.
    total_lost: Callable[[Sequence[Json]], float] = _sum_lost
    # Takes the positions of a turn that is no error, and says why it still
    # does not solve a puzzle, if it does not.
    left_unsolved: Callable[[Sequence[Game]], list[Fact]] = _nothing_left


def grade(loss: float, thresholds: Sequence[float]) -> int:
    """Return 0 for no error, else the place in ERRORS counted from 1."""
    return sum(loss >= threshold for threshold in thresholds)
