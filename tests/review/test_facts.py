"""Turns on which a reason is easily false or empty, and the checker itself."""

import re
from dataclasses import asdict

import pytest

from parlour import catalog, load, qwirkle
from parlour.core.words import ENGLISH
from parlour.review import review
from parlour.review.findings import ERRORS
from parlour.review.tries import judge_try
from tests.support.fact_checker import check_turn
from tests.support.faults.reviewed_games import checked, played
from tests.support.games import DATA


def judged(name, number, instead=None):
    """Return the position before a turn of Qwirkle, and the turn as judged."""
    games = list(catalog.replay(load(DATA / "review" / f"{name}.json")))
    before = games[number - 1]
    after = before.play(instead) if instead else games[number]
    moves = [str(after.history[-1].move)]
    worded = judge_try([before, after], ENGLISH)
    return before, asdict(worded) | {"moves": moves}


def kinds(turn):
    return [fact["kind"] for fact in turn["facts"]]


@pytest.mark.parametrize(
    ("name", "number"),
    [
        ("four-1", 41),
        ("four-1", 12),
        ("duel-2", 12),
        ("duel-2", 44),
        ("duel-1", 40),
        ("four-2", 44),
        ("four-2", 46),
        ("base", 22),
    ],
)
def test_its_facts_are_true_and_its_advice_is_best(name, number):
    before, turn = judged(name, number)
    check_turn(before, turn)
    assert "broke_set" not in kinds(turn)
    if turn["verdict"] in ERRORS:
        assert turn["facts"]
        _, tried = judged(name, number, turn["better"][0])
        assert tried["verdict"] == "best"
        assert "missed_qwirkle" not in kinds(tried)


def test_an_ending_s_figure_words_and_line_agree_with_a_full_search():
    before, turn = judged("ending-1", 46)
    check_turn(before, turn)
    assert turn["points_lost"] == 6
    assert kinds(turn).count("ending") == 2
    assert "opened_qwirkle" not in kinds(turn)


def test_an_ending_too_long_to_solve_still_has_one_figure():
    before, turn = judged("ending-2", 60)
    check_turn(before, turn)
    assert kinds(turn).count("ending") == 2
    # A search of twenty million positions a move finds the same.
    assert turn["points_lost"] == 18


def test_an_error_with_no_cause_in_sight_is_shown_by_playing_on():
    before, turn = judged("ending-1", 44)
    check_turn(before, turn)
    assert kinds(turn) == ["costs_later", "pays_later"]
    (a, b), (c, d) = (
        map(int, re.findall(r"score (\d+)", fact["text"]))
        for fact in turn["facts"]
    )
    assert (c - d) - (a - b) == pytest.approx(turn["points_lost"], abs=1)


def test_a_qwirkle_is_not_put_off_with_one_tile_a_turn():
    _, turn = judged("base", 22)
    assert turn["better"] == ["place O1@16:13"]
    fact = turn["facts"][0]
    assert (fact["kind"], fact["points"]) == ("missed_qwirkle", 14)


def test_each_waiting_pair_is_named_and_the_advice_takes_one():
    game = load(DATA / "review" / "pairs.json")
    report = review(game)
    checked(game, report)
    for turn, waiting in zip(report["turns"][9:11], (3, 5), strict=True):
        missed = [fact["cards"] for fact in turn["facts"]]
        assert len(missed) == waiting
        assert sorted(int(move.split()[1]) for move in turn["better"]) in missed
    for player in report["players"]:
        assert int(player["figures"]["Pairs missed"]) <= len(game.cards) // 2


@pytest.mark.parametrize("rules", ["classic", "base"])
@pytest.mark.parametrize("seats", [1, 2, 4])
def test_fresh_games_of_pairs_have_only_true_facts(rules, seats):
    counts = checked(played("pairs", rules, seats, seed=seats))
    assert counts["grave, with a fact"] == counts["grave"]
    assert counts["missed_pair"]


@pytest.mark.parametrize(
    "forged",
    [{"points": 15}, {"kind": "missed_going_out"}, {"kind": "opened_qwirkle"}],
)
def test_the_checker_refuses_a_false_fact(forged):
    before, turn = judged("base", 22)
    turn["facts"][0] |= forged
    with pytest.raises(AssertionError):
        check_turn(before, turn)


def test_a_review_and_an_analysis_give_an_ending_s_moves_the_same_cost():
    before, turn = judged("duel-1", 48)
    view = before.view(before.turn)
    second = turn["best"][1]
    choices = qwirkle.analyse(view, including=second["move"])
    leads = {str(choice.move): choice.lead for choice in choices}
    assert second["points_lost"] == choices[0].lead - leads[second["move"]] > 0
