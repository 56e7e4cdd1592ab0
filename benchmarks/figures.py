"""Intervals, and printing a figure beside its target."""

import math
from collections.abc import Sequence
from statistics import fmean, quantiles, stdev

Z_95 = 1.96


def mean_with_error(
    values: Sequence[float], z: float = Z_95
) -> tuple[float, float]:
    """Return the mean of `values` and half the width of its interval."""
    return fmean(values), z * stdev(values) / math.sqrt(len(values))


def show(measure: str, figure: str, target: str, met: bool) -> bool:
    """Print one line of results; return `met`."""
    print(
        f"{measure}: {figure} [{target}: {'met' if met else 'MISSED'}]",
        flush=True,
    )
    return met


def spread(values: Sequence[float], digits: int = 2) -> str:
    """Return the median of `values`, with their quartiles and number."""
    low, middle, high = quantiles(values, method="inclusive")
    return (
        f"median {middle:,.{digits}f}, quartiles {low:,.{digits}f} to "
        f"{high:,.{digits}f}, n={len(values)}"
    )
