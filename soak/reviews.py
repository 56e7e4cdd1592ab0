"""No review of 200 fresh games has a false fact, or advice that it faults."""

import sys
from collections import Counter
from itertools import cycle, islice

from parlour import catalog
from parlour.arena.workers import mapper
from tests.support.faults.reviewed_games import checked, played

GAMES = 200
FIRST_SEED = 1_000


def run(table) -> Counter:
    """Play, review and check one game."""
    return checked(played(*table))


def main(games: int) -> None:
    """Print the counts for each game."""
    for name, spec in catalog.GAMES.items():
        kinds = [(r, seats) for seats in (2, 3, 4) for r in spec.rule_sets]
        tables = [
            (name, rules, seats, FIRST_SEED + number)
            for number, (rules, seats) in enumerate(islice(cycle(kinds), games))
        ]
        with mapper() as each:
            counts = sum(each(run, tables), Counter())
        print(f"{name}: {dict(counts)}", flush=True)
        assert counts["grave, with a fact"] == counts["grave"]


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else GAMES)
