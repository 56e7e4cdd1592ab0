"""The sequential test, which ends a match once its question is settled."""

from dataclasses import dataclass
from math import log
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from parlour.arena.statistics import expected_score
from parlour.core.errors import BadInput

Verdict = Literal["passed", "failed", "undecided"]
MAX_ELO = 1_000
MAX_ERROR_RATE = 0.5
# The ratio is estimated, so at Wald's bounds the test errs about as often as it
# states, and at times more. Aiming at this share of each rate keeps it below.
_CAUTION = 0.8
# Each halves the range in which the likeliest distribution is sought.
_HALVINGS = 24


@dataclass(frozen=True)
class Sprt:
    """The question: does the first bot lead by `elo0`, or by `elo1`?

    A bot that leads by `elo0` or less passes with a chance of at most `alpha`.
    One that leads by `elo1` or more fails with a chance of at most `beta`.
    """

    elo0: float = 0.0
    elo1: float = 20.0
    alpha: float = 0.05
    beta: float = 0.05

    def __post_init__(self) -> None:
        if not -MAX_ELO <= self.elo0 < self.elo1 <= MAX_ELO:
            raise BadInput(
                "The test's first Elo must be below its second, and both from "
                f"-{MAX_ELO:,} to {MAX_ELO:,}."
            )
        rates = self.alpha, self.beta
        if not all(0 < rate < MAX_ERROR_RATE for rate in rates):
            raise BadInput(
                "The test's error rates must be above 0 and below "
                f"{MAX_ERROR_RATE}."
            )

    @property
    def bounds(self) -> tuple[float, float]:
        """The log-likelihood ratios at which the first bot fails and passes."""
        return log(_CAUTION * self.beta), -log(_CAUTION * self.alpha)


@dataclass(frozen=True)
class SprtResult:
    """Where a sequential test stands."""

    verdict: Verdict
    llr: float
    bounds: tuple[float, float]
    elo0: float
    elo1: float
    alpha: float
    beta: float


def judge(test: Sprt, counts: NDArray[np.int64]) -> SprtResult:
    """Return the test's verdict on some deals; see `llr` for `counts`."""
    ratio = float(llr(test, counts[:, None])[0])
    low, high = test.bounds
    verdict: Verdict = "undecided"
    if ratio >= high:
        verdict = "passed"
    elif ratio <= low:
        verdict = "failed"
    return SprtResult(
        verdict, ratio, test.bounds, test.elo0, test.elo1, test.alpha, test.beta
    )


def deals_to_settle(
    test: Sprt, counts: NDArray[np.int64], outcomes: NDArray[np.int64]
) -> int | None:
    """Return how many more deals settle the test, or None if these do not.

    `counts` holds the earlier deals, and `outcomes` the row of `counts` that
    each new one adds to. The test looks after every deal, so that the size of
    a batch cannot change where it stops.
    """
    added = outcomes == np.arange(len(counts))[:, None]
    ratios = llr(test, counts[:, None] + added.cumsum(1))
    low, high = test.bounds
    settled = np.flatnonzero((ratios <= low) | (ratios >= high))
    return int(settled[0]) + 1 if len(settled) else None


def llr(test: Sprt, counts: NDArray[np.int64]) -> NDArray[np.float64]:
    """Return the generalised log-likelihood ratio for each column of `counts`.

    A column counts deals by the first bot's score in them, in even steps from
    none to all: five rows for a pair of games. Each hypothesis is given the
    likeliest distribution that has its mean. No variance is estimated, so a
    match in which every deal is level is settled like any other.
    """
    against_elo0 = _misfit(counts, expected_score(test.elo0))
    against_elo1 = _misfit(counts, expected_score(test.elo1))
    return against_elo0 - against_elo1


def _misfit(counts: NDArray[np.int64], mean: float) -> NDArray[np.float64]:
    """Return how much log-likelihood is lost by requiring this mean score."""
    gaps = np.linspace(0, 1, len(counts))[:, None] - mean
    weighted = counts * gaps
    # The likeliest distribution divides each count by 1 + tilt * gap. Its tilt
    # maximises the sum below, within the range that keeps those all positive.
    least, most = -1 / (1 - mean), 1 / mean
    tilt = np.full(counts.shape[1], (least + most) / 2)
    step = (most - least) / 4
    for _ in range(_HALVINGS):
        slope = (weighted / (1 + tilt * gaps)).sum(0)
        tilt += step * np.sign(slope)
        step /= 2
    lost: NDArray[np.float64] = (counts * np.log1p(tilt * gaps)).sum(0)
    return lost
