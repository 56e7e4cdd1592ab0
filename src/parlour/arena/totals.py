"""What some whole deals add up to, in whole numbers and constant memory.

Whole numbers add up alike however the games were batched.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, fields
from itertools import chain, combinations
from typing import Self

import numpy as np
from numpy.typing import NDArray

from parlour.arena.referee import Played

# A win, in units that up to 16 winners share evenly.
WIN = 720_720
Numbers = NDArray[np.int64]
Pair = tuple[int, int]


@dataclass(frozen=True)
class Totals:
    """Sums over deals. Each array runs over the entrants."""

    deals: int
    stalled: int
    points: Numbers
    forfeits: Numbers
    # How often a seat of one entrant finished level with one of another's.
    draws: Numbers
    # Half-points against another entrant: 2 for finishing above, 1 for a draw.
    halves: Numbers
    # The products of each two entrants' half-points in a deal, against all.
    products: Numbers
    # The deals, by an entrant and how much of them it won.
    by_wins: Counter[tuple[int, int]]
    # The deals, by two entrants and the first's half-points against the other.
    by_halves: Counter[tuple[Pair, int]]

    def __add__(self, other: Self) -> Self:
        names = [field.name for field in fields(self)]
        return type(self)(
            *(getattr(self, n) + getattr(other, n) for n in names)
        )


def add_up(entrants: int, tasks: Sequence[Played]) -> Totals:
    """Return the totals of the same deals, as each lineup played them."""
    deals = len(tasks[0].scores) if tasks else 0
    points, forfeits = np.zeros((2, entrants), np.int64)
    draws = np.zeros((entrants, entrants), np.int64)
    won = np.zeros((entrants, deals), np.int64)
    halves = np.zeros((entrants, entrants, deals), np.int64)
    stalled = 0
    for played in tasks:
        lineup, ranks = played.task.lineup, _ranks(played)
        np.add.at(points, list(lineup), played.scores.sum(0))
        stalled += len(played.stalled)
        for fault in chain.from_iterable(played.faults.values()):
            forfeits[lineup[fault.seat]] += 1
        leads = ranks == ranks.max(0)
        share = WIN // leads.sum(0)
        for seat, entrant in enumerate(lineup):
            won[entrant] += leads[seat] * share
            for other, rival in enumerate(lineup):
                if rival != entrant:
                    lead = np.sign(ranks[seat] - ranks[other])
                    halves[entrant, rival] += lead + 1
                    draws[entrant, rival] += deals - np.count_nonzero(lead)
    against_all = halves.sum(1)
    by_wins = {
        (entrant, value): count
        for entrant in range(entrants)
        for value, count in _counted(won[entrant])
    }
    by_halves = {
        ((one, other), value): count
        for one, other in combinations(range(entrants), 2)
        for value, count in _counted(halves[one, other])
    }
    return Totals(
        deals=deals,
        stalled=stalled,
        points=points,
        forfeits=forfeits,
        draws=draws,
        halves=halves.sum(2),
        products=against_all @ against_all.T,
        by_wins=Counter(by_wins),
        by_halves=Counter(by_halves),
    )


def halves_by_deal(tasks: Sequence[Played]) -> Numbers:
    """Return the first entrant's half-points against the second, by deal."""
    halves = np.zeros(len(tasks[0].scores), np.int64)
    for played in tasks:
        seated, ranks = np.array(played.task.lineup), _ranks(played)
        leads = np.sign(ranks[seated == 0, None] - ranks[seated == 1])
        halves += (leads + 1).sum((0, 1))
    return halves


def _ranks(played: Played) -> Numbers:
    """Return the scores, with each seat of a bot that forfeited below all.

    Of two such bots, the one that failed first is the lower.
    """
    # Seats by deals, which makes NumPy's inner loops the long ones.
    ranks = played.scores.T.copy()
    seated = np.array(played.task.lineup)
    for row, faults in played.faults.items():
        for rank, fault in enumerate(faults, -len(faults)):
            ranks[seated == seated[fault.seat], row] = rank
    return ranks


def _counted(values: Numbers) -> list[tuple[int, int]]:
    found, counts = np.unique(values, return_counts=True)
    return list(zip(found.tolist(), counts.tolist(), strict=True))
