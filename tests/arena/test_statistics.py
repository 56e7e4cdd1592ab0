"""Intervals that cover, and ratings that recover the truth."""

from collections import Counter

import numpy as np
import pytest

from parlour.arena.statistics import rate_and_interval, rating_margins, ratings


@pytest.mark.parametrize("deals", [10, 50, 500])
@pytest.mark.parametrize(
    "odds",
    # Of winning none, one or both of a deal's two games.
    [(0.25, 0.5, 0.25), (0.4, 0, 0.6), (0.05, 0.8, 0.15), (0.01, 0.09, 0.9)],
)
def test_the_interval_holds_the_true_rate_19_times_in_20(odds, deals):
    truth, covered = odds[1] / 2 + odds[2], Counter()
    for counts in np.random.default_rng(1).multinomial(deals, odds, 2_000):
        _, (low, high) = rate_and_interval(
            dict(zip((0, 0.5, 1), counts, strict=True))
        )
        covered[low <= truth <= high] += 1
    assert 0.93 <= covered[True] / 2_000 <= (0.97 if deals == 500 else 1)


def test_deals_that_cancel_out_narrow_the_interval():
    _, (low, high) = rate_and_interval({0: 10, 0.5: 80, 1: 10})
    _, (lower, higher) = rate_and_interval({0: 50, 1: 50})
    assert high - low < (higher - lower) / 2


def test_a_clean_sweep_has_wilsons_interval():
    rate, interval = rate_and_interval({1: 10})
    assert (rate, *interval) == pytest.approx((1, 0.7225, 1), abs=1e-4)


def test_ratings_recover_the_strengths_behind_the_results():
    truth = np.array([-500, -100, 200, 400])
    wins = 1e6 / (1 + 10 ** ((truth - truth[:, None]) / 400))
    assert ratings(wins) == pytest.approx(truth, abs=0.1)


def test_ratings_stay_finite_and_ordered_after_clean_sweeps():
    found = ratings(np.tril(np.full((5, 5), 1e9), -1))
    assert found == sorted(found)
    assert np.isfinite(found).all()
    assert sum(found) == pytest.approx(0, abs=1e-3)


@pytest.mark.parametrize("luck", [0, 0.9])
def test_a_rating_s_interval_holds_the_truth_19_times_in_20(luck):
    # `luck` is how often a deal's second game merely repeats its first.
    truth, deals, matches = np.array([-250, 50, 200]), 100, 600
    chance = 1 / (1 + 10 ** ((truth - truth[:, None]) / 400))
    random, covered = np.random.default_rng(1), []
    for _ in range(matches):
        first, second = random.random((2, deals, 3, 3)) < chance
        second = np.where(random.random(first.shape) < luck, first, second)
        won = first.astype(float) + second
        won = np.triu(won, 1) + np.triu(2 - won, 1).transpose(0, 2, 1)
        scatter = np.cov(won.sum(2).T, bias=True) * deals
        margins = rating_margins(won.sum(0), scatter, deals)
        covered.append(abs(ratings(won.sum(0)) - truth) <= margins)
    assert 0.935 <= np.mean(covered) <= 0.97
