"""What the coach finds, in the form that is the same for every game.

The coach leaves each field of words empty, and `wording` fills it in last.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, NamedTuple, Protocol

from parlour.core.protocols import Game
from parlour.core.words import Language, Message

BEST, GOOD = "best", "good"
# A turn of a score sheet whose hand is not known.
UNJUDGED = "unjudged"
# Worse and worse; any of them counts against a player's accuracy.
ERRORS = ("inaccuracy", "mistake", "blunder")


class Reported:
    """A part of a report, which the server sends and documents as it is."""

    # Fields have defaults, but every field is always sent.
    __pydantic_config__: ClassVar = {
        "json_schema_serialization_defaults_required": True
    }


@dataclass(frozen=True)
class Choice(Reported):
    """A move that was on offer."""

    move: str
    points: int | None = None
    # How far it falls short of the best, and the chance of winning with it.
    points_lost: float = 0.0
    chance: float | None = None


@dataclass(frozen=True)
class Shown(Reported):
    """One move of what a fact leads to."""

    move: str
    # Whether the player of the judged turn makes it.
    own: bool
    # With any bonus for going out.
    points: int
    text: str = ""


@dataclass(frozen=True, kw_only=True)
class Average:
    """How a move compares with a better one, over many deals played on."""

    # The points that it scores at once, less those of the better move.
    gained_now: int
    # The points that its player then loses, and that each other player gains.
    forgone: int
    given: int
    # Whether the deals were played to the end, and not for two rounds.
    is_to_the_end: bool


@dataclass(frozen=True, kw_only=True)
class Fact(Reported):
    """Something about a turn that the rules can check; see docs/review.md."""

    kind: str
    text: str = ""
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
    average: Average | None = None


@dataclass(frozen=True, kw_only=True)
class Finding(Reported):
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
    # In words: what an error cost, and the text of each fact.
    cost: str = ""
    reasons: list[str] = field(default_factory=list)
    # For an error: the moves of a whole turn that the coach calls best.
    better: list[str] = field(default_factory=list)
    # Why the turn has its verdict; none if no cause was found.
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
    def title(self) -> Message:
        """A few words for its kind."""

    @property
    def task(self) -> Message:
        """What to do, in full."""

    @property
    def game(self) -> Game:
        """The position, with its hidden parts dealt in some way."""

    @property
    def answer(self) -> list[str]:
        """The moves to show a solver who gives up."""

    @property
    def needs_engine(self) -> bool:
        """Whether `judge` needs the compiled engine."""

    def judge(
        self, positions: Sequence[Game], language: Language
    ) -> tuple[bool, list[Fact]]:
        """Say whether the turn that `positions` span solves it, and why.

        The facts on a wrong try give no answer away.
        """


class Wording(NamedTuple):
    """The messages of one game's reviews."""

    # Says what the figures for a game mean.
    method: Callable[[Game], Iterable[Message]]
    # Takes a player's points lost, luck and counts; labels the numbers to show.
    figures: Callable[
        [float, float | None, Mapping[str, int]], Iterable[tuple[Message, str]]
    ]
    # Takes a finding, the game before its turn, the turn's moves, and the game
    # as far as it is known to have gone.
    cost: Callable[[Finding, Any, Sequence[str], Any], Iterable[Message]]
    # Takes a fact, the game before its turn and the turn's moves. Returns the
    # fact's text, and the text of each move that it shows.
    fact: Callable[[Fact, Any, Sequence[str]], tuple[Message, list[Message]]]

    def say(
        self, fact: Fact, before: Game, moves: Sequence[str], language: Language
    ) -> Fact:
        """Word a fact about a turn of `moves`, and each move that it shows."""
        text, captions = self.fact(fact, before, moves)
        shows = [
            replace(shown, text=caption.say(language))
            for shown, caption in zip(fact.shows, captions, strict=True)
        ]
        return replace(fact, text=text.say(language), shows=shows)


def _sum_lost(
    game: Game, turns: Sequence[Finding]
) -> tuple[float, dict[str, int]]:
    return float(sum(turn.points_lost for turn in turns)), {}


def _nothing_left(positions: Sequence[Game], language: Language) -> list[Fact]:
    return []


@dataclass(frozen=True)
class Coach:
    """How one game is reviewed: `COACH` in the `coach.py` of its folder."""

    # Splits the game's positions, first to last, into tasks. Even pickled,
    # the list must grow no faster than the game does.
    tasks: Callable[[Sequence[Game]], list[Task]]
    # Judges the one turn that some positions span.
    judge: Callable[[Sequence[Any]], Finding]
    wording: Wording
    # Takes the position before an error and the worded finding on it, and
    # says what is wrong without giving a better move away.
    without_answer: Callable[[Game, Finding, Language], list[Fact]]
    # Returns the game's puzzles for everyone.
    puzzles: Callable[[], Sequence[Puzzle]] = tuple
    # Takes a game and a player's turns; returns their points lost and counts.
    totals: Callable[[Any, Sequence[Finding]], tuple[float, dict[str, int]]] = (
        _sum_lost
    )
    # Takes the positions of a turn that is no error, and says why it still
    # does not solve a puzzle, if it does not.
    left_unsolved: Callable[[Sequence[Game], Language], list[Fact]] = (
        _nothing_left
    )


def grade(loss: float, thresholds: Sequence[float]) -> int:
    """Return 0 for no error, else the place in ERRORS counted from 1."""
    return sum(loss >= threshold for threshold in thresholds)
