"""A game's spec: all that shared layers know about one game."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any, NamedTuple, Protocol

from parlour.core.errors import BadInput
from parlour.core.protocols import Bot, Game, Json, Move, View
from parlour.core.record import Record
from parlour.core.text import quote
from parlour.core.words import Listed, Message

LEVELS = ("easy", "medium", "hard", "expert")
# From a beginner's opponent up to `expert`, in steps that a player can feel.
NUMBERED_LEVELS = tuple(str(number) for number in range(1, 13))
# The level that gives hints and reviews.
STRONGEST = LEVELS[-1]
# The level that plays on for someone's bot that has failed. It needs no engine.
STAND_IN = "medium"
# The seconds that a program or a Python bot has for a move.
DEFAULT_TIMEOUT = 5.0
MAX_THINK_MS = 600_000
MAX_ROLLOUTS = 10_000_000


def check_level(level: str, known: Collection[str]) -> None:
    """Raise BadInput unless `level` is one of a game's `known` levels."""
    if isinstance(level, int):
        raise BadInput(
            "Give the level as text, such as '{example}'.",
            example=NUMBERED_LEVELS[0],
        )
    if not isinstance(level, str) or level not in known:
        # Translators: a range of levels, such as "1 to 10".
        numbers = Message(
            "{first} to {last}",
            first=NUMBERED_LEVELS[0],
            last=NUMBERED_LEVELS[-1],
        )
        raise BadInput(
            "There is no level called {level}; choose {choices}.",
            level=quote(str(level)),
            choices=Listed([numbers, *LEVELS], "or"),
        )


def check_budget(think_ms: float | None, rollouts: int | None) -> None:
    """Raise BadInput unless a built-in bot can think to these budgets."""
    if not all(isinstance(n, Real | None) for n in (think_ms, rollouts)):
        raise BadInput("The time to think and the rollouts are numbers.")
    if think_ms is not None and not 0 < think_ms <= MAX_THINK_MS:
        raise BadInput(
            "The time to think must be above 0 and up to {most:,} ms.",
            most=MAX_THINK_MS,
        )
    if rollouts is not None and not 1 <= rollouts <= MAX_ROLLOUTS:
        raise BadInput(
            "The rollouts must be from 1 to {most:,}.", most=MAX_ROLLOUTS
        )


class BotMaker(Protocol):
    """Builds a built-in bot; an unknown level raises BadInput."""

    def __call__(
        self,
        level: str,
        *,
        seed: int | None = None,
        think_ms: float | None = None,
        rollouts: int | None = None,
    ) -> Bot:
        """Return the bot. Without `think_ms`, a seed makes it repeatable.

        It also takes the keywords in its game's `bot_options`.
        """


@dataclass
class Clock:
    """The time that a bot took over some of its moves."""

    seconds: float = 0.0
    moves: int = 0

    def add(self, seconds: float, moves: int = 1) -> None:
        """Count `moves` more, which took `seconds` in all."""
        self.seconds += seconds
        self.moves += moves


class Batch(NamedTuple):
    """The results of games that were played inside an engine."""

    # One row for each seed, one column for each seat.
    scores: Sequence[Sequence[int]]
    # The first few, replayed through the Python rules and so checked.
    games: list[Game]
    # For each seat, its time over some of its moves. Empty if none was timed.
    clocks: Sequence[Clock] = ()


class BatchPlayer(Protocol):
    """Plays whole games between built-in bots inside an engine."""

    def __call__(
        self,
        levels: Sequence[str],
        rules: str,
        seeds: range,
        *,
        replayed: int = 0,
        settings: Sequence[Mapping[str, Any]] | None = None,
    ) -> Batch:
        """Seat `levels` in order and play one game for each 63-bit seed.

        `settings` has each seat's keywords for the game's `bot`, but no seed.
        The deal depends on the seed alone. An empty range only warms up.
        """


class CompiledEngine(NamedTuple):
    """An engine that must be compiled once, before some levels can play."""

    is_needed_by: Callable[[str], bool]
    # Whether a sound compiled copy is on the disk. It takes milliseconds.
    is_ready: Callable[[], bool]
    # Compiles the engine and keeps it on the disk, in tens of seconds.
    prepare: Callable[[], None]


class SaveFormat(NamedTuple):
    """A game's own kind of saved file, besides the record."""

    # Says whether some text, sound or not, was meant to be such a file.
    claims: Callable[[str], bool]
    # Takes the text, and as keywords any options that the file cannot hold.
    read: Callable[..., Record]
    max_bytes: int


class SheetFormat(NamedTuple):
    """A game's score sheets, which are saved and reviewed as its games are."""

    kind: type
    to_json: Callable[[Any], Json]
    from_json: Callable[[Json], Record]
    # Yields the sheet before each turn, and after the last.
    replay: Callable[[Any], Iterator[Game]]


class Pieces(NamedTuple):
    """What a game is played with. The cost of each move grows with them."""

    count: Callable[[Any], int]
    # The most that a server takes in one game.
    server_limit: int
    # Refuses an upload that has more.
    over_limit: Message


@dataclass(frozen=True, kw_only=True)
class GameSpec:
    """One game, as the arena, the table and the record format see it."""

    name: str
    title: str
    # The library's default comes first.
    rule_sets: tuple[str, ...]
    seats: range
    # The keywords that `new_game` takes besides names, `rules`, `seed` and
    # `first`, which is the seat that starts.
    options: tuple[str, ...]
    new_game: Callable[..., Game]
    bot: BotMaker
    # The strength of each level that `bot` takes, on Elo's scale.
    level_ratings: Mapping[str, int]
    read_view: Callable[[Json], View]
    # What a screen that knows no rules needs, to offer a seat its moves.
    guide: Callable[[Any], Json]
    # A game's starting position to JSON, and (names, rules, JSON) back.
    dump_start: Callable[[Any], Json]
    load_start: Callable[[Sequence[str], str, Json], Game]
    # Plays (game, notation, recorded shuffle).
    replay: Callable[[Any, str, Sequence[str] | None], Game]
    pieces: Pieces
    # Names why a game that is over ended, in a word that programs can rely on.
    ending: Callable[[Any], str]
    # Finds a sensible legal move in a view at once, for when a bot fails.
    stand_in: Callable[[Any], Move]
    # Takes an old view and the present one of the same screen, and returns
    # the old one without what players are meant to remember for themselves.
    hide_again: Callable[[Any, Any], View] = lambda old, present: old
    # The keywords, with text for values, that only this game's `bot` takes.
    bot_options: tuple[str, ...] = ()
    batch: BatchPlayer | None = None
    engine: CompiledEngine | None = None
    save_format: SaveFormat | None = None
    sheet_format: SheetFormat | None = None
    # Says how a game's start differs from any that real play could lead to.
    oddities: Callable[[Any], Sequence[Message]] = lambda game: ()

    def level_rating(self, level: str) -> int:
        """Return a level's fixed rating, or raise BadInput."""
        check_level(level, self.level_ratings)
        return self.level_ratings[level]

    def nearest_level(self, rating: float) -> str:
        """Return the numbered level whose rating is closest to `rating`."""
        return min(
            NUMBERED_LEVELS,
            key=lambda level: abs(self.level_ratings[level] - rating),
        )

    def level_number(self, level: str) -> int:
        """Return a level's number, or for a named level the nearest one."""
        return int(self.nearest_level(self.level_rating(level)))
