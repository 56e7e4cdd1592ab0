"""Qwirkle's computer players. Numba loads only when a strong one moves."""

from collections.abc import Mapping, Sequence
from typing import Any

from parlour.core.spec import Batch
from parlour.qwirkle.bots.levels import Bot, bot

__all__ = ["Bot", "bot", "play_batch"]


def play_batch(
    levels: Sequence[str],
    rules: str,
    seeds: range,
    *,
    replayed: int = 0,
    settings: Sequence[Mapping[str, Any]] | None = None,
) -> Batch:
    """Play whole games between built-in levels; see `BatchPlayer`."""
    from parlour.qwirkle.bots import batch

    settings = settings or [{}] * len(levels)
    return batch.play(levels, rules, seeds, replayed, settings)
