"""The report of a review: the coach's findings on a whole game."""

from dataclasses import dataclass, field

from parlour.review.findings import Choice, Finding, Reported


@dataclass(frozen=True, kw_only=True)
class ReviewedTurn(Finding):
    """A turn, and the coach's opinion of it."""

    number: int
    seat: int
    moves: list[str]
    points: int
    scores: list[int]


@dataclass(frozen=True, kw_only=True)
class ReviewedPlayer(Reported):
    """How one player did. `costliest` has turn numbers, the worst first."""

    name: str
    score: int
    points_lost: float
    accuracy: float | None
    costliest: list[int]
    luck: float | None
    judged_turns: int
    good_turns: int
    # What only this game counts, by kind, such as the pairs missed.
    counts: dict[str, int]
    # In words: the figures to show, by label.
    figures: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Advice:
    """The best moves in a game that is not over."""

    seat: int
    best: list[Choice]


@dataclass(frozen=True, kw_only=True)
class Report(Reported):
    """The review of a game; docs/review.md describes its fields."""

    game: str
    rules: str
    # In words: what the figures mean.
    method: str = ""
    winners: list[int]
    turns: list[ReviewedTurn]
    players: list[ReviewedPlayer]
    position: Advice | None
