"""Confidence intervals and ratings."""

from collections.abc import Mapping
from math import fsum, log, log10, sqrt
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

_Z = NormalDist().inv_cdf(0.975)
_ELO = 400
_MOST_STEPS = 100
_SETTLED = 1e-9


def rate_and_interval(
    deals: Mapping[float, int],
) -> tuple[float, tuple[float, float]]:
    """Return a win rate and its 95% interval.

    `deals` counts the deals by the share of their games that was won. The
    games of one deal are not independent, so this is Wilson's interval for as
    many coin tosses as would vary like the deals did.
    """
    count = sum(deals.values())
    if not count:
        return 0.0, (0.0, 1.0)
    rate = fsum(share * n for share, n in deals.items()) / count
    squares = fsum((share - rate) ** 2 * n for share, n in deals.items())
    # One more deal of the widest spread keeps a short or even match modest.
    tosses = float(count)
    if 0 < rate < 1:
        tosses = count**2 / (squares / (rate * (1 - rate)) + 1)
    return rate, wilson(rate, tosses)


def wilson(rate: float, tosses: float) -> tuple[float, float]:
    """Return Wilson's 95% interval."""
    pull = _Z**2 / tosses
    middle = (rate + pull / 2) / (1 + pull)
    half = sqrt(pull * rate * (1 - rate) + pull**2 / 4) / (1 + pull)
    low, high = min(middle - half, rate), max(middle + half, rate)
    return max(low, 0.0), min(high, 1.0)


def expected_score(lead: float) -> float:
    """Return the share of the points that a lead in Elo is worth."""
    return float(1 / (1 + 10 ** (-lead / _ELO)))


def elo_lead(score: float) -> float | None:
    """Return the lead in Elo that a score shows, or None if it is endless."""
    return _ELO * log10(score / (1 - score)) if 0 < score < 1 else None


def ratings(wins: NDArray[np.float64]) -> list[float]:
    """Return Elo ratings with a mean of 0, by Bradley and Terry's model.

    `wins[a, b]` is how often a finished above b, a draw counting half.
    """
    # One imagined draw between each two keeps a clean sweep finite.
    wins = wins + 0.5
    np.fill_diagonal(wins, 0)
    strength = np.zeros(len(wins))
    for _ in range(_MOST_STEPS):
        chance = 1 / (1 + np.exp(strength - strength[:, None]))
        expected = (wins + wins.T) * chance
        weight = expected * chance.T
        # Newton's method; the added 1 pins the mean, which is otherwise free.
        curvature = _laplacian(weight) + 1
        step = np.linalg.solve(curvature, (wins - expected).sum(1))
        strength += step / max(1, abs(step).max())
        if abs(step).max() < _SETTLED:
            break
    return [float(each) for each in strength * _ELO / np.log(10)]


def rating_margins(
    wins: NDArray[np.float64], scatter: NDArray[np.float64], deals: int
) -> list[float]:
    """Return half the width of the 95% interval of each of `ratings(wins)`.

    In each deal, each bot finishes above others some number of times.
    `scatter` sums the products of those numbers' deviations from their means.
    This is the sandwich estimate, with whole deals as its samples.
    """
    strength = np.array(ratings(wins)) * np.log(10) / _ELO
    chance = 1 / (1 + np.exp(strength - strength[:, None]))
    meetings = wins + wins.T
    # The added 1 is the imagined draw of `ratings`.
    curvature = _laplacian((meetings + 1) * chance * chance.T)
    # As there, a constant pins the mean; it drops out of the product below.
    response = np.linalg.inv(curvature + 1)
    # One more deal of the widest spread keeps a short or even match modest.
    widest = _laplacian((np.maximum(meetings / max(deals, 1), 1) / 2) ** 2)
    variance = np.diag(response @ (scatter + widest) @ response)
    return [_Z * sqrt(max(each, 0)) * _ELO / log(10) for each in variance]


def _laplacian(weights: NDArray[np.float64]) -> NDArray[np.float64]:
    laplacian: NDArray[np.float64] = np.diag(weights.sum(1)) - weights
    return laplacian
