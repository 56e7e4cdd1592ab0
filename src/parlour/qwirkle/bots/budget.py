"""How long the expert may think: by the clock, by rollouts, or by both."""

import copy
import math
import time

DEFAULT_ROLLOUTS = 4000
# Kept back for the last slice of work and for answering.
_RESERVE_SECONDS = 0.0005
_USUAL_ROLLOUTS_A_SECOND = 30_000


class Budget:
    """The effort allowed for one decision, counted from its creation."""

    def __init__(self, think_ms: float | None, rollouts: int | None) -> None:
        self._started = time.perf_counter()
        self._seconds = math.inf
        self._limit = rollouts or (math.inf if think_ms else DEFAULT_ROLLOUTS)
        self._spent = 0.0
        if think_ms:
            self._seconds = max(think_ms / 1000 - _RESERVE_SECONDS, 1e-9)

    def another(self, share: float) -> "Budget":
        """Return a new budget of `share` of this one's size, starting now."""
        other = copy.copy(self)
        other._started, other._spent = time.perf_counter(), 0.0
        other._seconds *= share
        other._limit *= share
        return other

    def spend(self, rollouts: float) -> None:
        """Count work that has been done."""
        self._spent += rollouts

    @property
    def size(self) -> float:
        """About how many rollouts the whole budget comes to."""
        return min(self._limit, self._seconds * _USUAL_ROLLOUTS_A_SECOND)

    @property
    def used(self) -> float:
        """The share of the budget that has gone, where 1 is all of it."""
        elapsed = time.perf_counter() - self._started
        return max(elapsed / self._seconds, self._spent / self._limit)
