"""Following a match as it goes, and turning its totals into figures."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import chain, combinations, permutations

import numpy as np

from parlour.arena import statistics
from parlour.arena.referee import Played
from parlour.arena.results import ForfeitedGame, HeadToHead, Standing
from parlour.arena.schedule import Lineup
from parlour.arena.sprt import Sprt, SprtResult, deals_to_settle, judge
from parlour.arena.totals import WIN, Numbers, Pair, add_up, halves_by_deal
from parlour.core.spec import Clock

MAX_REASONS = 10


class Tally:
    """The whole deals of a match so far; they must come in order."""

    def __init__(
        self, names: Sequence[str], seatings: list[Lineup], test: Sprt | None
    ) -> None:
        self._names, self._seatings, self._test = names, seatings, test
        # How many pairs of seats two entrants hold in the games of one deal.
        self._meetings = Counter(
            pair for lineup in seatings for pair in permutations(lineup, 2)
        )
        self._totals = add_up(len(names), [])
        self._forfeited: list[dict[str, ForfeitedGame]] = [{} for _ in names]
        self._clocks = [Clock() for _ in names]

    @property
    def games(self) -> int:
        """The games that have been counted."""
        return self._totals.deals * len(self._seatings)

    @property
    def stalled(self) -> int:
        """The games that were stopped because nobody scored any more."""
        return self._totals.stalled

    @property
    def is_settled(self) -> bool:
        """Whether there is a sequential test, and it has its verdict."""
        test = self.sprt()
        return test is not None and test.verdict != "undecided"

    def needed(self, tasks: list[Played]) -> list[Played]:
        """Return a round's tasks, less any deals after the test is settled."""
        if self._test is None:
            return tasks
        outcomes = halves_by_deal(tasks)
        deals = deals_to_settle(self._test, self._outcomes(), outcomes)
        return [played.first(deals) for played in tasks] if deals else tasks

    def add(self, tasks: Sequence[Played]) -> None:
        """Count a round: the same deals, as each lineup played them."""
        # One assignment, so that Ctrl-C cannot leave a round half counted.
        self._totals += add_up(len(self._names), tasks)
        for played in tasks:
            for seat, clock in enumerate(played.clocks):
                entrant = played.task.lineup[seat]
                self._clocks[entrant].add(clock.seconds, clock.moves)
        forfeits = [
            (fault, played.task.lineup[fault.seat])
            for played in tasks
            for fault in chain.from_iterable(played.faults.values())
        ]
        for fault, entrant in sorted(forfeits, key=lambda each: each[0].game):
            if len(self._forfeited[entrant]) < MAX_REASONS:
                self._forfeited[entrant].setdefault(fault.reason, fault)

    def sprt(self) -> SprtResult | None:
        """Return where the sequential test stands, if there is one."""
        return judge(self._test, self._outcomes()) if self._test else None

    def standings(self) -> tuple[Standing, ...]:
        """Return each entrant's figures."""
        totals = self._totals
        wins = totals.halves / 2
        # Python's own integers keep this difference of large numbers exact.
        sums = totals.halves.sum(1).astype(object)
        spread = totals.products.astype(object) * totals.deals
        spread -= np.outer(sums, sums)
        scatter = spread.astype(float) / (2**2 * max(totals.deals, 1))
        ratings = statistics.ratings(wins)
        margins = statistics.rating_margins(wins, scatter, totals.deals)
        return tuple(map(self._standing, range(len(wins)), ratings, margins))

    def seconds_a_move(self) -> dict[str, float | None]:
        """Return each entrant's mean time for a move, if any was timed."""
        return {
            name: clock.seconds / clock.moves if clock.moves else None
            for name, clock in zip(self._names, self._clocks, strict=True)
        }

    def head_to_head(self) -> tuple[HeadToHead, ...]:
        """Return how each entrant did against each later one."""
        deals: defaultdict[Pair, dict[float, int]] = defaultdict(dict)
        for (pair, halves), count in sorted(self._totals.by_halves.items()):
            deals[pair][halves / (2 * self._meetings[pair])] = count
        pairs = combinations(range(len(self._names)), 2)
        return tuple(self._against(pair, deals[pair]) for pair in pairs)

    def _outcomes(self) -> Numbers:
        """Count the deals by the first bot's half-points in them."""
        pair = 0, 1
        possible = range(2 * self._meetings[pair] + 1)
        return np.array([self._totals.by_halves[pair, n] for n in possible])

    def _standing(self, entrant: int, rating: float, margin: float) -> Standing:
        totals = self._totals
        games = sum(entrant in lineup for lineup in self._seatings)
        seats = sum(lineup.count(entrant) for lineup in self._seatings)
        rate, interval = statistics.rate_and_interval(
            {
                won / (WIN * games): count
                for (who, won), count in totals.by_wins.items()
                if who == entrant
            }
        )
        return Standing(
            name=self._names[entrant],
            games=games * totals.deals,
            win_rate=rate,
            interval=interval,
            mean_score=int(totals.points[entrant])
            / (seats * totals.deals or 1),
            rating=_tenths(rating),
            forfeits=int(totals.forfeits[entrant]),
            reasons=tuple(self._forfeited[entrant]),
            forfeited=tuple(self._forfeited[entrant].values()),
            rating_interval=(
                _tenths(rating - margin),
                _tenths(rating + margin),
            ),
        )

    def _against(self, pair: Pair, deals: Mapping[float, int]) -> HeadToHead:
        one, other = pair
        halves, draws = self._totals.halves, int(self._totals.draws[pair])
        score, (low, high) = statistics.rate_and_interval(deals)
        return HeadToHead(
            name=self._names[one],
            opponent=self._names[other],
            wins=(int(halves[one, other]) - draws) // 2,
            draws=draws,
            losses=(int(halves[other, one]) - draws) // 2,
            score=score,
            interval=(low, high),
            elo=_elo(score),
            elo_interval=(_elo(low), _elo(high)),
            deals=tuple(deals.items()),
        )


def _elo(score: float) -> float | None:
    lead = statistics.elo_lead(score)
    return None if lead is None else _tenths(lead)


def _tenths(number: float) -> float:
    # Adding 0 turns a rounded -0.0 into 0.0.
    return round(number, 1) + 0
