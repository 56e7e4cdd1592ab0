"""Confidence intervals and ratings."""

from collections.abc import Mapping
from math import fsum, sqrt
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
    rate = fsum(share * n for share, n in deals.items()) / count
    squares = fsum((share - rate) ** 2 * n for share, n in deals.items())
    # One more deal of the widest spread keeps a short or even match modest.
    tosses = float(count)
    if 0 < rate < 1:
        tosses = count**2 / (squares / (rate * (1 - rate)) + 1)
    return rate, wilson(rate, tosses)


def wilson(rate: float, tosses: float, z: float = _Z) -> tuple[float, float]:
    """Return Wilson's interval, of 95% unless `z` says otherwise."""
    pull = z**2 / tosses
    middle = (rate + pull / 2) / (1 + pull)
    half = sqrt(pull * rate * (1 - rate) + pull**2 / 4) / (1 + pull)
    low, high = min(middle - half, rate), max(middle + half, rate)
    return max(low, 0.0), min(high, 1.0)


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
        curvature = np.diag(weight.sum(1)) - weight + 1
        step = np.linalg.solve(curvature, (wins - expected).sum(1))
        strength += step / max(1, abs(step).max())
        if abs(step).max() < _SETTLED:
            break
    return [float(each) for each in strength * _ELO / np.log(10)]
