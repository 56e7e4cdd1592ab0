"""Who sits where in a match, and how its deals are cut into batches."""

from collections.abc import Iterator
from itertools import combinations
from math import comb
from typing import NamedTuple

from parlour.core.errors import BadInput

# Which entrant has each seat.
Lineup = tuple[int, ...]
MAX_LINEUPS = 10_000
# Handing a batch out and counting it takes a millisecond or two from a worker's
# core. This hides that, and still keeps the progress bar moving.
_BATCH_SECONDS = 0.5
# Games count only once every lineup has played their deal, so Ctrl-C loses a
# round. With many lineups, batches shrink to keep a round this short.
_ROUND_SECONDS = 10.0
_MOST_DEALS = 20_000
_GROWTH = 16


class Task(NamedTuple):
    """Some deals, to be played by one lineup."""

    lineup: Lineup
    deals: range
    # Each game's place in the match, counted from 1.
    games: range


def lineups(entrants: int, seats: int) -> list[Lineup]:
    """Return the seatings of one deal: each entrant has each seat alike."""
    if comb(entrants, seats) * seats > MAX_LINEUPS:
        raise BadInput(
            f"{entrants} bots at {seats} seats need more than the limit of "
            f"{MAX_LINEUPS:,} games for each deal."
        )
    tables = list(combinations(range(entrants), seats)) or [
        tuple((first + seat) % entrants for seat in range(seats))
        for first in range(entrants)
    ]
    turned = (t[n:] + t[:n] for t in tables for n in range(seats))
    return list(dict.fromkeys(turned))


class Schedule:
    """Hands out tasks whose size follows how long the earlier ones took.

    Sizes never change a result, since each game depends on its deal alone.
    """

    def __init__(self, seatings: list[Lineup], deals: range, jobs: int) -> None:
        self._seatings, self._deals, self._jobs = seatings, deals, jobs
        self.games = len(deals) * len(seatings)
        self._seconds = min(_BATCH_SECONDS, _ROUND_SECONDS / len(seatings))
        self._size = 1
        self._slowest = 0.0

    def __iter__(self) -> Iterator[Task]:
        first, step = self._deals.start, len(self._seatings)
        while left := self._deals.stop - first:
            # Smaller towards the end, so that the workers finish together.
            share = max(1, left // self._jobs, self._size // _GROWTH)
            stop = first + min(self._size, share, left)
            for place, lineup in enumerate(self._seatings, 1):
                games = range(first * step + place, stop * step + place, step)
                yield Task(lineup, range(first, stop), games)
            first = stop

    def ends_round(self, task: Task) -> bool:
        """Say whether `task` is the last to play its deals."""
        return task.lineup == self._seatings[-1]

    def note(self, task: Task, seconds: float) -> None:
        """Learn from a finished task; they must come in order."""
        self._slowest = max(self._slowest, seconds)
        if self.ends_round(task):
            growth = self._seconds / max(self._slowest, self._seconds / _GROWTH)
            self._size = max(1, min(int(len(task.deals) * growth), _MOST_DEALS))
            self._slowest = 0.0
