"""The Pairs coach."""

from statistics import fmean

import pytest

from parlour import pairs
from parlour.pairs.bots.solver import Solver
from parlour.review import review, running
from parlour.review.findings import ERRORS
from parlour.review.pairs.odds import Known, Odds, Pick

BOTH = pytest.mark.parametrize("rules", ["classic", "base"])


def last_turn(rules, *turns):
    """Play turns of two cards on CACF / EBBF / DADE."""
    game = pairs.new_game(["A", "B"], 12, rules, seed=1, deal="course")
    for first, second in turns:
        if rules == "base":
            game = game.play(f"flip {first} {second}")
        else:
            game = game.play(f"flip {first}").play(f"flip {second}")
    return review(game)["turns"][-1]


def played(levels, rules, seed, cards=12):
    game = pairs.new_game(levels, cards, rules, seed)
    bots = [pairs.bot(level, seed=seed) for level in levels]
    while not game.is_over:
        game = game.play(bots[game.turn].choose(game.view(game.turn)))
    return game


@BOTH
def test_a_missed_known_pair_is_named(rules):
    turn = last_turn(rules, (0, 1), (4, 2), (3, 5))
    assert turn["reasons"] == [
        "Missed a pair: cards 1 and 3 had both been shown."
    ]
    assert turn["points_lost"] > 0.5
    assert set(turn["best"][0]["move"].split()[1:]) <= {"0", "2"}


def test_a_forgotten_match_blames_the_second_card():
    turn = last_turn("classic", (0, 1), (2, 4))
    assert turn["facts"][0]["cards"] == [0, 2]
    assert turn["better"] == ["flip 2", "flip 0"]
    assert (turn["index"], turn["best"][0]["move"]) == (3, "flip 0")


@BOTH
def test_cards_turned_again_for_nothing_are_named(rules):
    turn = last_turn(rules, (0, 1), (1, 0))
    assert turn["reasons"] == [
        "Turned cards 2 and 1 again for nothing: both had been shown."
    ]
    assert turn["verdict"] in ERRORS


@BOTH
@pytest.mark.parametrize("seats", [1, 2])
def test_solved_play_loses_nothing(rules, seats):
    for seed in range(15):
        report = review(played(["expert"] * seats, rules, seed, cards=20))
        assert {turn["verdict"] for turn in report["turns"]} == {"best"}


@BOTH
def test_turns_lost_alone_are_the_turns_over_solved_play(rules):
    reports = [review(played(["easy"], rules, seed, 8)) for seed in range(400)]
    lost = fmean(report["players"][0]["points_lost"] for report in reports)
    turns = fmean(len(report["turns"]) for report in reports)
    assert lost > 1
    assert turns - lost == pytest.approx(
        -Solver(rules, alone=True).value(4), abs=0.15
    )


def test_a_pass_hands_the_position_over_or_wastes_a_turn():
    known = Known(neither=3, one=3, both=0)
    two, one = Odds(Solver("classic")), Odds(Solver("classic", alone=True))
    assert two.second_card(known, False, Pick.OTHER_KNOWN) == -two.value(known)
    assert (
        one.second_card(known, False, Pick.OTHER_KNOWN) == one.value(known) - 1
    )


def test_a_board_past_the_solver_is_still_reviewed():
    report = review(played(["hard"] * 3, "classic", seed=1, cards=240))
    assert sum(turn["points"] for turn in report["turns"]) == 120
    assert "only a guide" in report["method"]


def test_a_game_past_the_limit_is_refused():
    game = pairs.new_game(["A"], 12, "base", seed=1, deal="course")
    for _ in range(running.MAX_MOVES + 1):
        game = game.play("flip 0 1")
    with pytest.raises(ValueError, match="5,000 moves"):
        review(game)
