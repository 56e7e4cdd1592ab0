"""The long run of tests/support/faults/random_games.py."""

import os

from parlour.arena.workers import mapper
from tests.support.faults.random_games import run

GAMES = 100_000
_BATCH = 500
if __name__ == "__main__":
    # The workers import Numba afresh, and so take this up.
    os.environ["NUMBA_BOUNDSCHECK"] = "1"
    batches = [range(n, n + _BATCH) for n in range(0, GAMES, _BATCH)]
    with mapper() as pool:
        print(f"{sum(pool(run, batches)):,} random games kept every invariant.")
