"""The result of a match. Its fields are those of `parlour arena --json`."""

from dataclasses import asdict, dataclass, field

from parlour.arena.sprt import SprtResult
from parlour.core.protocols import Json


@dataclass(frozen=True)
class ForfeitedGame:
    """A game that a bot lost by a fault."""

    # Its place in the match, counted from 1.
    game: int
    seat: int
    reason: str
    # Where a Python bot raised, hung or crashed, or the last standard error of
    # a program that exited; else empty.
    traceback: str
    # The file that has more, if the match kept logs.
    log: str | None
    # The moves that the game had when the bot failed.
    after: int


@dataclass(frozen=True)
class Standing:
    """How one bot did."""

    name: str
    games: int
    # The share of its games that it won; winners who tie share the win.
    win_rate: float
    # The 95% confidence interval of `win_rate`.
    interval: tuple[float, float]
    mean_score: float
    # Elo, with a mean of 0.
    rating: float
    forfeits: int
    # Why it forfeited: the first few different reasons.
    reasons: tuple[str, ...]
    # The first game that it forfeited for each of those.
    forfeited: tuple[ForfeitedGame, ...] = ()
    # The 95% confidence interval of `rating`.
    rating_interval: tuple[float, float] = (0.0, 0.0)


@dataclass(frozen=True)
class HeadToHead:
    """How one bot did against one other."""

    name: str
    opponent: str
    # How often a seat of its own finished above, level with and below one of
    # the opponent's.
    wins: int
    draws: int
    losses: int
    # The share of those that it won, a draw counting half.
    score: float
    interval: tuple[float, float]
    # The lead that `score` shows. None is an endless one, as at 0% or 100%.
    elo: float | None
    elo_interval: tuple[float | None, float | None]
    # Each score that it made in a deal, with the number of such deals.
    deals: tuple[tuple[float, int], ...]


@dataclass(frozen=True)
class Result:
    """How a match went; `players` are in the order that they were entered."""

    game: str
    rules: str
    seats: int
    seed: int
    games: int
    # Of play, with start-up left out.
    seconds: float
    # Games that were stopped because nobody scored any more.
    stalled: int
    players: tuple[Standing, ...]
    # One for each two bots, from the side of the one that was entered first.
    head_to_head: tuple[HeadToHead, ...] = ()
    sprt: SprtResult | None = None
    interrupted: bool = False
    # By name, each bot's mean; None if none of its moves was timed. It is kept
    # out of `players`, which a seed repeats exactly.
    seconds_a_move: dict[str, float | None] = field(
        default_factory=dict, compare=False
    )

    def to_json(self) -> Json:
        """Return what `parlour arena --json` prints."""
        return asdict(self)
