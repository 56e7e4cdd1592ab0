"""Racing candidate moves through rollouts, dropping those that trail."""

import math
from collections.abc import Sequence

import numpy as np

from parlour.qwirkle.bots.budget import Budget
from parlour.qwirkle.engine.bridge import Engine
from parlour.qwirkle.engine.queries import Floats, Rollouts, lead_scale

# A move's margin, its chance, and the margin's noise.
Verdict = tuple[float, float, float]
_GUESSING_SHARE = 0.2
# Rollouts between looks at the clock: about a millisecond's worth.
_SLICE = 32
# Looking a second round ahead sees more, but costs two rollouts and is far
# noisier, so it takes a budget of this size. A third round never pays.
_DEEP_ROLLOUTS = 2500
# The network's own opinion of a move counts as much as this many deals.
_PRIOR_DEALS = 30
# Points still matter a little when the result seems settled.
_MARGIN_SHARE = 0.25
_SURE = 0.995


class Race:
    """The results of simulating candidates, all on the same deals."""

    def __init__(
        self, engine: Engine, moves: Sequence[int], priors: Sequence[float]
    ) -> None:
        self._rollouts, self._scale = Rollouts(engine), lead_scale(engine)
        self._moves, self._priors = list(moves), np.array(priors)
        self._rounds = 1
        # By deal, then candidate; NaN once a candidate has been dropped.
        self._margins: Floats = np.empty((0, len(moves)))
        self._chances: Floats = np.empty((0, len(moves)))
        # Candidates, best first.
        self.order: list[int] = np.argsort(
            -self._priors, kind="stable"
        ).tolist()

    def run(self, budget: Budget) -> None:
        """Spend `budget` in stages, halving the field after each of them."""
        self._rounds = 2 if budget.size >= _DEEP_ROLLOUTS else 1
        self._guess_hands(budget)
        field, start = len(self.order), min(budget.used, 1)
        stages = max(1, math.ceil(math.log2(field)))
        for stage in range(1, stages + 1):
            running = self.order[:field]
            until = start + (1 - start) * stage / stages
            self._simulate(running, budget, until, at_least_once=stage == 1)
            running.sort(key=self._worth().__getitem__, reverse=True)
            self.order = running + [c for c in self.order if c not in running]
            field = (field + 1) // 2

    def compare(self, move: int, budget: Budget) -> None:
        """Set a move against the winner, which stays first whatever comes.

        A move that was no candidate becomes the last one.
        """
        if move not in self._moves:
            self.order.append(len(self._moves))
            self._moves.append(move)
            column = np.full((len(self._margins), 1), np.nan)
            self._margins = np.hstack([self._margins, column])
            self._chances = np.hstack([self._chances, column])
        if (other := self._moves.index(move)) != self.order[0]:
            self._simulate(
                [self.order[0], other], budget, 1, at_least_once=True
            )

    def verdicts(self) -> dict[int, Verdict]:
        """Return the verdict on each move, the winner first."""
        return {self._moves[each]: self._verdict(each) for each in self.order}

    def _verdict(self, candidate: int) -> Verdict:
        # Gaps on shared deals are far steadier than the figures themselves.
        best = self.order[0]
        shared = np.isfinite(
            self._margins[:, candidate] + self._margins[:, best]
        )
        gaps = (self._margins[:, candidate] - self._margins[:, best])[shared]
        chances = (self._chances[:, candidate] - self._chances[:, best])[shared]
        margin = np.nanmean(self._margins[:, best]) + gaps.mean()
        chance = np.nanmean(self._chances[:, best]) + chances.mean()
        noise = gaps.std() / math.sqrt(len(gaps))
        return float(margin), float(np.clip(chance, 0, 1)), float(noise)

    def _guess_hands(self, budget: Budget) -> None:
        while self._rollouts.can_guess:
            budget.spend(self._rollouts.guess_hands())
            if budget.used >= _GUESSING_SHARE:
                break

    def _simulate(
        self,
        running: list[int],
        budget: Budget,
        until: float,
        at_least_once: bool,
    ) -> None:
        moves, count = [self._moves[index] for index in running], len(running)
        rounds = self._rounds
        deals = max(1, _SLICE // (count * rounds))
        margins: list[Floats] = []
        chances: list[Floats] = []
        while budget.used < until or (at_least_once and not margins):
            more_margins, more_chances = self._rollouts.play(
                moves, deals, rounds
            )
            budget.spend(count * deals * rounds)
            margins.append(more_margins)
            chances.append(more_chances)
        self._margins = _extended(self._margins, margins, running)
        self._chances = _extended(self._chances, chances, running)

    def _worth(self) -> Floats:
        """Return each candidate's value in points; NaN if it was dropped."""
        deals = len(self._margins)
        chances = self._chances.mean(axis=0).clip(1 - _SURE, _SURE)
        # The sure lead that would give the same chance of winning.
        lead = self._scale * np.log(chances / (1 - chances))
        lead += _MARGIN_SHARE * (self._margins.mean(axis=0) - lead)
        worth: Floats = deals * lead + _PRIOR_DEALS * self._priors
        return worth / (deals + _PRIOR_DEALS)


def _extended(
    table: Floats, slices: list[Floats], columns: list[int]
) -> Floats:
    if not slices:
        return table
    values = np.concatenate(slices)
    rows = np.full((len(values), table.shape[1]), np.nan)
    rows[:, columns] = values
    return np.concatenate([table, rows])
