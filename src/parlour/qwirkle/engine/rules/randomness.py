"""Fast seeded random numbers, by the SplitMix64 method."""

from typing import Any

import numpy as np

from parlour.qwirkle.engine.jit.backend import inlined

_STRIDE = np.uint64(0x9E3779B97F4A7C15)
_FIRST = np.uint64(0xBF58476D1CE4E5B9)
_SECOND = np.uint64(0x94D049BB133111EB)
_GOLDEN_RATIO = (5**0.5 - 1) / 2
_HALF = 32
_HALF_MASK = (1 << _HALF) - 1


@inlined
def scramble(number: Any) -> int:
    """Return 64 bits that look unrelated to `number`."""
    bits = np.uint64(number)
    bits = (bits ^ bits >> np.uint64(30)) * _FIRST
    bits = (bits ^ bits >> np.uint64(27)) * _SECOND
    return int(np.int64(bits ^ bits >> np.uint64(31)))


@inlined
def below(stream: Any, limit: int) -> int:
    """Return a number from 0 up to but not including `limit`."""
    stream[0] += _STRIDE
    return (scramble(stream[0]) & _HALF_MASK) * limit >> _HALF


@inlined
def uniform(stream: Any) -> float:
    """Return a number from 0 up to but not including 1."""
    stream[0] += _STRIDE
    return (scramble(stream[0]) & _HALF_MASK) / (_HALF_MASK + 1)


@inlined
def evenly(count: int) -> float:
    """Return item `count` of a run that covers 0 to 1 better than chance."""
    return (0.5 + count * _GOLDEN_RATIO) % 1
