"""The solver against the reference values, and against the real rules."""

import json
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import permutations
from pathlib import Path

import pytest

from parlour.core.errors import BadInput
from parlour.pairs.bots.solver import MAX_PAIRS, Solver
from parlour.pairs.bots.strategy import bold, expert, rule_of_thumb
from parlour.pairs.bots.turns import Turn, fresh_turns, outcomes

VALUES = json.loads(
    (Path(__file__).parents[2] / "data/pairs/values.json").read_text()
)
RULES = ["classic", "base"]


@pytest.mark.parametrize("rules", RULES)
def test_values_equal_the_reference_exactly(rules):
    two, one = Solver(rules, exact=True), Solver(rules, alone=True, exact=True)
    assert len(VALUES[rules]) == 26
    for pairs, known in VALUES[rules].items():
        assert two.value(int(pairs)) == Fraction(known["margin"])
        assert -one.value(int(pairs)) == Fraction(known["solitaire_turns"])
        assert Solver(rules).value(int(pairs)) == pytest.approx(
            float(Fraction(known["margin"]))
        )


@pytest.mark.parametrize(
    ("rules", "leads"),
    [("base", [3.62, 5.16, 7.26, 9.93]), ("classic", [0.82, 1.22, 1.75, 2.42])],
)
def test_lead_over_hard_is_the_reference_one(rules, leads):
    @cache
    def lead(pairs, seen, mover, waiter):
        if not pairs:
            return 0
        turn = mover(rules, 2, pairs, seen)
        if turn not in (allowed := fresh_turns(rules, pairs, seen)):
            (turn,) = allowed
        table = outcomes(rules, turn, pairs, seen)
        return sum(
            ways * (1 + lead(*after, mover, waiter))
            if found
            else -ways * (given + lead(*after, waiter, mover))
            for ways, found, given, *after in table
        ) / sum(outcome.ways for outcome in table)

    assert [
        round((lead(n, 0, expert, bold) - lead(n, 0, bold, expert)) / 2, 2)
        for n in (8, 12, 18, 26)
    ] == leads


@pytest.mark.parametrize("seen", range(5))
def test_two_unseen_cards_fall_as_counting_says(seen):
    cards = [*range(seen), *range(seen, 5), *range(seen, 5)]
    counted = Counter(
        (a == b, (a < seen) + (b < seen)) for a, b in permutations(cards, 2)
    )
    stated = Counter()
    for outcome in outcomes("base", Turn.TWO_UNSEEN, 5, seen):
        stated[outcome.found, outcome.given] += outcome.ways
    assert stated == counted


@pytest.mark.parametrize("alone", [False, True])
@pytest.mark.parametrize("rules", RULES)
def test_the_best_turn_costs_nothing(rules, alone):
    solver = Solver(rules, alone)
    for pairs in (1, 2, 7, MAX_PAIRS):
        for seen in range(pairs + 1):
            best = solver.best_turn(pairs, seen)
            values = solver.turn_values(pairs, seen)
            assert values[best] == solver.value(pairs, seen)


def test_known_pairs_count_for_the_player_to_move():
    assert Solver("base", exact=True).value(0, 0, waiting=2) == 2
    assert Solver("base", alone=True).value(0, 0, waiting=2) == -2


@pytest.mark.parametrize("position", [(MAX_PAIRS + 1, 0), (3, 4), (3, -1)])
def test_unsolved_positions_are_refused(position):
    with pytest.raises(BadInput, match="solved up to"):
        Solver("base").value(*position)


@pytest.mark.parametrize("seats", [1, 2])
@pytest.mark.parametrize("rules", RULES)
def test_the_rule_of_thumb_is_solved_play_on_a_big_board(rules, seats):
    solver = Solver(rules, alone=seats == 1)
    for pairs in (MAX_PAIRS - 1, MAX_PAIRS):
        for seen in range(pairs + 1):
            turn = rule_of_thumb(rules, seats, pairs, seen)
            assert solver.turn_values(pairs, seen)[turn] == pytest.approx(
                solver.value(pairs, seen), abs=0.001
            )
