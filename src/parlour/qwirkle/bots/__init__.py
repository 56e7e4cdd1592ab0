"""A computer player that takes the highest score."""

import random
from typing import Any


class _Bot:
    def __init__(self, seed: int | None) -> None:
        self._random = random.Random(seed)

    def choose(self, view: Any) -> Any:
        return max(view.legal_moves(), key=view.points)


def bot(
    level: str,
    *,
    seed: int | None = None,
    think_ms: float | None = None,
    rollouts: int | None = None,
) -> Any:
    """Return the one bot that there is, whatever the level."""
    return _Bot(seed)
