"""A player's record at one game, from the results that count."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from parlour.services.players import rating as ratings
from parlour.services.players.results import rating_after
from parlour.services.players.summary import Standing, read_summary
from parlour.storage.history import HistoryRow

_MOST_OPPONENTS = 50
_MOST_RATINGS = 200


@dataclass(frozen=True)
class Opponent:
    """How often a player came ahead of one opponent, level, or behind."""

    name: str
    bot: str | None
    won: int
    drawn: int
    lost: int


@dataclass(frozen=True)
class Rated:
    """A rating, and when it was reached, in seconds since 1970."""

    at: float
    rating: int


@dataclass(frozen=True)
class Stats:
    """A player's record at one game."""

    game: str
    played: int
    won: int
    best_game: int
    best_turn: int
    # The most played first.
    opponents: list[Opponent]
    # The latest last.
    ratings: list[Rated]


def stats_of(game: str, rows: Sequence[HistoryRow]) -> Stats:
    """Return the record that some results make; they come latest first."""
    own: list[Standing] = []
    won = 0
    met = defaultdict[Hashable, list[tuple[Standing, Standing]]](list)
    for row in rows:
        assert row.seat is not None
        others = list(read_summary(row.summary).seats)
        own.append(others.pop(row.seat))
        won += all(own[-1].place < other.place for other in others)
        for other in others:
            met[_identity(other)].append((own[-1], other))
    most_met = sorted(met.values(), key=len, reverse=True)[:_MOST_OPPONENTS]
    return Stats(
        game=game,
        played=len(own),
        won=won,
        best_game=max((standing.score for standing in own), default=0),
        best_turn=max((standing.best_turn for standing in own), default=0),
        opponents=[_opponent(meetings) for meetings in most_met],
        ratings=[
            Rated(row.at, ratings.shown(rating_after(row)))
            for row in reversed(rows[:_MOST_RATINGS])
        ],
    )


def _identity(seat: Standing) -> Hashable:
    if seat.bot:
        return "bot", seat.bot
    if seat.player is not None:
        return "player", seat.player
    return "name", seat.name


def _opponent(meetings: Sequence[tuple[Standing, Standing]]) -> Opponent:
    _, latest = meetings[0]
    return Opponent(
        name=str(latest.name),
        bot=latest.bot,
        won=sum(own.place < other.place for own, other in meetings),
        drawn=sum(own.place == other.place for own, other in meetings),
        lost=sum(own.place > other.place for own, other in meetings),
    )
