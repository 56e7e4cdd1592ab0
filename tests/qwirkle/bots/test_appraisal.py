"""There is one lead and one chance, and they favour no seat."""

from itertools import islice, product

import numpy as np
import pytest

from parlour import catalog, qwirkle
from parlour.qwirkle.bots import play_batch
from parlour.qwirkle.rules import RULE_SETS, SEATS
from parlour.review.qwirkle.coach import judge_turn
from tests.support.games import built
from tests.support.sweeps import long

# Hands differ, so one round's leads can be several points from 0.
ROUNDS = 40
QUICK_TABLES = (("official", 2), ("base", 3))


def games(level, rules, seats, count):
    seeds = range(count)
    return play_batch([level] * seats, rules, seeds, replayed=count).games


@pytest.mark.parametrize(
    ("rules", "seats"),
    [
        table if table in QUICK_TABLES else long(*table)
        for table in product(RULE_SETS, SEATS)
    ],
)
def test_a_first_round_s_figures_add_up(rules, seats):
    total = np.zeros(2)
    for seed in range(ROUNDS):
        game = qwirkle.new_game(list("ABCD")[:seats], rules, seed=seed)
        for _ in range(seats):
            best = qwirkle.analyse(game.view(game.turn), rollouts=1, seed=0)[0]
            total += best.lead, best.chance
            game = game.play(best.move)
    lead, chance = total / ROUNDS
    assert lead == pytest.approx(0, abs=2)
    assert chance == pytest.approx(1, abs=0.05)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_review_and_an_analysis_give_a_move_the_same_chance(rules):
    # Greedy players, whom the expert expects to beat.
    (game,) = games("medium", rules, 2, 1)
    compared = 0
    for position in islice(catalog.replay(game), 10, 30, 4):
        view = position.view(position.turn)
        best = qwirkle.analyse(view, rollouts=200, seed=5)[0]
        (finding,) = judge_turn(view, best.move, 0).findings
        if finding.best[0].move == str(best.move):
            assert finding.chance == best.chance
            compared += 1
        assert finding.chance == pytest.approx(best.chance, abs=0.05)
    assert compared


def test_going_out_ahead_is_certain_at_three_seats():
    game = built("R1@0:0 R2@0:1", "R3", "G1", "B2")
    best = qwirkle.analyse(game.view(0), rollouts=10)[0]
    assert (best.lead, best.chance) == (3 + 6, 1)
