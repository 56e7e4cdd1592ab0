"""The strength of the Pairs levels, and of simple rules at a larger table."""

import argparse
from functools import cache
from itertools import pairwise
from statistics import mean

from benchmarks.figures import show
from parlour.arena import play_match
from parlour.core.spec import LEVELS
from parlour.pairs.bots.strategy import Strategy, bold, rule_of_thumb
from parlour.pairs.bots.turns import Turn, careful_turn, fresh_turns, outcomes
from parlour.pairs.rules import RULE_SETS

TARGET = 0.6
TABLES = tuple((seats, n) for seats in (3, 4, 5, 6) for n in (12, 18, 26))


def _careful_when(test) -> Strategy:
    return lambda rules, seats, pairs, seen: (
        careful_turn(rules) if test(pairs - seen, seats) else Turn.TWO_UNSEEN
    )


SIMPLE_RULES = (
    ("the expert's", rule_of_thumb),
    ("always two unseen cards", bold),
    ("always one", _careful_when(lambda new, seats: True)),
    ("one if new pairs are even", _careful_when(lambda new, _: new % 2 == 0)),
    ("one on whole rounds", _careful_when(lambda new, seats: new % seats == 0)),
    (
        "two on rounds plus 1",
        _careful_when(lambda new, seats: new % seats != 1),
    ),
)


def edge(rules: str, seats: int, pairs: int, own, others) -> float:
    """Return the exact expected pairs over a fair share for one player."""

    @cache
    def take(left: int, seen: int, seat: int) -> float:
        if not left:
            return 0
        turn = (others if seat else own)(rules, seats, left, seen)
        if turn not in (possible := fresh_turns(rules, left, seen)):
            (turn,) = possible
        table, total = outcomes(rules, turn, left, seen), 0.0
        for ways, found, given, *after in table:
            mover = seat if found else (seat + 1) % seats
            total += ways * (
                (found + given) * (not mover) + take(*after, mover)
            )
        return total / sum(outcome.ways for outcome in table)

    return mean(take(pairs, 0, seat) for seat in range(seats)) - pairs / seats


def levels(rules: str, games: int, cards: int) -> None:
    """Print each level against the one below."""
    for below, level in pairwise(LEVELS):
        upper, lower = play_match(
            "pairs",
            [level, below],
            rules=rules,
            games=games,
            cards=cards,
            seed=1,
            jobs=None,
        ).players
        low, high = upper.interval
        show(
            f"  {level} against {below}",
            f"{upper.win_rate:.1%} ({low:.1%} to {high:.1%}), "
            f"lead {upper.mean_score - lower.mean_score:.2f}",
            f"{TARGET:.0%}",
            upper.win_rate >= TARGET,
        )


def simple_rules(rules: str) -> None:
    """Print how each rule does against tables of each, averaged by size."""
    print("  Pairs over a fair share at 3 to 6 seats: mean, worst opponents")
    for name, own in SIMPLE_RULES:
        edges = [
            mean(edge(rules, *table, own, others) for table in TABLES)
            for _, others in SIMPLE_RULES[1:]
        ]
        print(f"  {name:>27} {mean(edges):+.2f} {min(edges):+.2f}")


def main() -> None:
    """Print the figures."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=4_000)
    parser.add_argument("--cards", type=int, default=24)
    options = parser.parse_args()
    for rules in RULE_SETS:
        print(f"{rules}, {options.cards} cards, {options.games:,} games each")
        levels(rules, options.games, options.cards)
        simple_rules(rules)


if __name__ == "__main__":
    main()
