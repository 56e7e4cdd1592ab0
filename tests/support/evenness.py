"""Pearson's test of whether counts agree with the odds that they should."""

from collections import Counter
from math import sqrt
from statistics import NormalDist

# A fair deal fails one test in 10,000.
_Z = NormalDist().inv_cdf(1 - 1e-4)
_LEAST_EXPECTED = 5


def agrees(outcomes, weights):
    """Say whether `outcomes` could have been drawn with these `weights`."""
    counts, weights = Counter(outcomes), Counter(weights)
    if not counts.keys() <= weights.keys():
        return False
    scale = counts.total() / weights.total()
    expected = {outcome: weight * scale for outcome, weight in weights.items()}
    assert min(expected.values()) >= _LEAST_EXPECTED, "too few draws to tell"
    statistic = sum((counts[o] - n) ** 2 / n for o, n in expected.items())
    # Wilson and Hilferty's approximation to the chi-squared quantile.
    freedom = len(expected) - 1
    variance = 2 / (9 * freedom)
    return statistic < freedom * (1 - variance + _Z * sqrt(variance)) ** 3
