"""Adding games up, in constant memory, to the result of a match."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass

import numpy as np

from parlour.arena.referee import Played
from parlour.arena.schedule import Lineup
from parlour.arena.statistics import rate_and_interval, ratings
from parlour.core.protocols import Json

MAX_REASONS = 10
# A win, in units that up to 16 winners share evenly. Whole numbers add up
# alike however the games were batched.
_WIN = 720_720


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

    def to_json(self) -> Json:
        """Return what `parlour arena --json` prints."""
        return asdict(self)


class Tally:
    """Running totals of a match; tasks must come in the schedule's order."""

    def __init__(self, names: Sequence[str], seatings: list[Lineup]) -> None:
        count = len(names)
        self._names, self._seatings = names, seatings
        self.games = self.stalled = 0
        self._points = np.zeros(count, np.int64)
        self._above = np.zeros((count, count))
        self._forfeits = [0] * count
        # Each with its first game, so batching cannot change which stay.
        self._reasons: list[dict[str, int]] = [{} for _ in names]
        # For each entrant, the deals counted by how much of them it won.
        self._deals = [Counter[int]() for _ in names]
        self._won = np.zeros((count, 0), np.int64)

    def add(self, played: Played) -> None:
        """Count the games of one task."""
        lineup, deals = played.task
        seated = np.array(lineup)
        # Seats by deals, which makes NumPy's inner loops the long ones.
        ranks = played.scores.T.copy()
        self.games += len(deals)
        np.add.at(self._points, seated, ranks.sum(1))
        for row, (entrant, reason) in played.faults.items():
            if entrant is None:
                self.stalled += 1
            else:
                ranks[seated == entrant, row] = -1
                self._forfeit(entrant, reason, self.number(lineup, deals[row]))
        if lineup == self._seatings[0]:
            self._won = np.zeros((len(self._names), len(deals)), np.int64)
        leads = ranks == ranks.max(0)
        share = _WIN // leads.sum(0)
        for seat, entrant in enumerate(lineup):
            self._won[entrant] += leads[seat] * share
            above = (np.sign(ranks[seat] - ranks).sum(1) + len(deals)) / 2
            np.add.at(self._above[entrant], seated, above)
        if lineup == self._seatings[-1]:
            for counter, won in zip(self._deals, self._won, strict=True):
                values, counts = np.unique(won, return_counts=True)
                counter.update(
                    dict(zip(values.tolist(), counts.tolist(), strict=True))
                )

    def number(self, lineup: Lineup, deal: int) -> int:
        """Return a game's place in the match, counted from 1."""
        return deal * len(self._seatings) + self._seatings.index(lineup) + 1

    def standings(self) -> tuple[Standing, ...]:
        """Return each entrant's totals."""
        return tuple(
            self._standing(entrant, rating)
            for entrant, rating in enumerate(ratings(self._above))
        )

    def _forfeit(self, entrant: int, reason: str, game: int) -> None:
        self._forfeits[entrant] += 1
        reasons = self._reasons[entrant]
        reasons[reason] = min(game, reasons.get(reason, game))
        if len(reasons) > MAX_REASONS:
            del reasons[_earliest(reasons)[-1]]

    def _standing(self, entrant: int, rating: float) -> Standing:
        deals = self._deals[entrant]
        games = sum(entrant in lineup for lineup in self._seatings)
        seats = sum(lineup.count(entrant) for lineup in self._seatings)
        rate, interval = rate_and_interval(
            {won / (_WIN * games): count for won, count in deals.items()}
        )
        return Standing(
            name=self._names[entrant],
            games=games * deals.total(),
            win_rate=rate,
            interval=interval,
            mean_score=int(self._points[entrant]) / (seats * deals.total()),
            # Adding 0 turns a rounded -0.0 into 0.0.
            rating=round(rating, 1) + 0,
            forfeits=self._forfeits[entrant],
            reasons=tuple(_earliest(self._reasons[entrant])),
        )


def _earliest(reasons: dict[str, int]) -> list[str]:
    return sorted(reasons, key=reasons.__getitem__)
