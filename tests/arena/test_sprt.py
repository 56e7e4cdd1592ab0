"""The sequential test, on simulated matches and on real ones."""

from dataclasses import replace
from math import log

import numpy as np
import pytest

from parlour.arena import Sprt, play_match, schedule
from parlour.arena.report import verdict_notes
from parlour.arena.sprt import deals_to_settle, judge, llr
from parlour.arena.statistics import expected_score
from parlour.core.errors import BadInput
from tests.support.arena import timeless

SCORES = np.linspace(0, 1, 5)
MATCHES = 2_000


class First:
    def choose(self, view):
        return view.legal_moves()[0]


def with_lead(shape, elo):
    """Return the odds of a deal's five scores, tilted to this lead."""
    low, high = -50, 50
    for _ in range(50):
        tilt = (low + high) / 2
        odds = shape * np.exp(tilt * SCORES)
        odds /= odds.sum()
        too_low = odds @ SCORES < expected_score(elo)
        low, high = (tilt, high) if too_low else (low, tilt)
    return odds


def share_that_pass(test, odds, matches):
    """Play many simulated matches side by side, each until it is settled."""
    random, (low, high) = np.random.default_rng(1), test.bounds
    counts, passed = np.zeros((5, matches), np.int64), 0
    while playing := counts.shape[1]:
        counts[random.choice(5, playing, p=odds), np.arange(playing)] += 1
        ratios = llr(test, counts)
        passed += (ratios >= high).sum()
        counts = counts.compress((low < ratios) & (ratios < high), axis=1)
    return passed / matches


@pytest.mark.parametrize("test", [Sprt(0, 80), Sprt(-100, 20, 0.02, 0.1)])
@pytest.mark.parametrize(
    "shape",
    [
        pytest.param((0.25, 0.01, 0.48, 0.01, 0.25), id="independent games"),
        pytest.param((0.5, 0, 0, 0, 0.5), id="both games alike"),
        pytest.param((0.01, 0, 0.98, 0, 0.01), id="nearly identical bots"),
        pytest.param((0.1, 0.25, 0.3, 0.25, 0.1), id="many draws"),
        pytest.param((0.03, 0, 0.2, 0.77, 0), id="rare disasters"),
    ],
)
def test_it_errs_no_more_often_than_it_states(test, shape):
    weak, strong = (with_lead(shape, elo) for elo in (test.elo0, test.elo1))
    assert share_that_pass(test, weak, MATCHES) <= test.alpha
    assert 1 - share_that_pass(test, strong, MATCHES) <= test.beta


def test_deals_that_are_all_or_nothing_give_wald_s_ratio():
    chance = expected_score(20)
    wald = 60 * log(chance / 0.5) + 40 * log((1 - chance) / 0.5)
    found = judge(Sprt(), np.array([40, 0, 0, 0, 60]))
    assert (found.llr, found.verdict) == (pytest.approx(wald), "undecided")


def test_it_stops_at_the_first_deal_that_settles_it():
    test, none = Sprt(), np.zeros(5, np.int64)
    sweep = int(test.bounds[1] / log(2 * expected_score(20))) + 1
    outcomes = np.array([4] * sweep + [0] * 500)
    assert deals_to_settle(test, none, outcomes) == sweep
    assert deals_to_settle(test, none, outcomes[: sweep - 1]) is None


def test_a_match_stops_at_one_deal_however_it_is_batched(monkeypatch, tmp_path):
    def play(**terms):
        terms = {"sprt": Sprt(0, 60), "seed": 1, "cards": 8} | terms
        return timeless(play_match("pairs", ["hard", "easy"], **terms))

    usual = play(records=tmp_path)
    assert usual.sprt.verdict == "passed"
    assert len(list(tmp_path.iterdir())) == usual.games
    assert play(jobs=2) == usual
    assert play(games=usual.games, sprt=False) == replace(usual, sprt=None)
    assert play(games=usual.games - 2).sprt.verdict == "undecided"
    monkeypatch.setattr(schedule, "_MOST_DEALS", 1)
    assert play() == usual


@pytest.mark.parametrize(
    ("test", "seats", "verdict"),
    [(True, 2, "failed"), (Sprt(-20, 0), 2, "passed"), (True, 3, "failed")],
)
def test_identical_bots_are_told_to_be_level(test, seats, verdict):
    terms = {"cards": 2, "seats": seats, "sprt": test, "seed": 1}
    result = play_match("pairs", [First, First], **terms)
    ((score, deals),) = result.head_to_head[0].deals
    assert (score, result.sprt.verdict) == (0.5, verdict)
    assert deals < 100


@pytest.mark.parametrize(
    ("test", "outcome", "words"),
    [
        (Sprt(0, 20), 4, "Passed: A is stronger than B."),
        (Sprt(5, 20), 4, "Passed: A is more than 5 Elo stronger than B."),
        (Sprt(-9, 0), 4, "Passed: A is less than 9 Elo weaker than B, if"),
        (Sprt(0, 20), 0, "Failed: A is less than 20 Elo stronger than B, if"),
        (Sprt(-9, 0), 0, "Failed: A is weaker than B."),
        (Sprt(-9, -2), 0, "Failed: A is more than 2 Elo weaker than B."),
    ],
)
def test_the_verdict_claims_only_what_was_shown(test, outcome, words):
    bots = ["easy:name=A", "easy:name=B"]
    (duel,) = play_match("pairs", bots, games=2, cards=2).head_to_head
    found = judge(test, 1_000 * (np.arange(5) == outcome))
    assert words in "".join(map(str, verdict_notes(found, duel)))


@pytest.mark.parametrize(
    "terms",
    [(5, 5), (9, 0), (0, 1e9), (np.nan, 5), (0, 5, 0), (0, 5, 0.05, 0.5)],
)
def test_a_question_with_no_answer_is_refused(terms):
    with pytest.raises(BadInput, match="The test's"):
        Sprt(*terms)
