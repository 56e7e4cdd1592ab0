"""Fair shuffles that depend on a key alone, on every version of Python."""

import hashlib
import operator
import os
from collections.abc import Iterable
from typing import TypeVar

from parlour.core.errors import BadInput

T = TypeVar("T")
KEY_BYTES = 16
# Reducing 128 bits to an index leaves a bias far too small to observe.
_DRAW_BYTES = 16


def check_seed(seed: int) -> int:
    """Return `seed` as a plain int, since NumPy's overflow; else raise."""
    try:
        return operator.index(seed)
    except TypeError:
        raise BadInput("The seed must be a whole number.") from None


def make_shuffle_key(seed: int | None) -> bytes:
    """Return the 128-bit key of `seed`, or a secret one for None."""
    if seed is None:
        # The source behind `secrets`, without that module's import time.
        return os.urandom(KEY_BYTES)
    number = check_seed(seed)
    data = number.to_bytes(number.bit_length() // 8 + 1, signed=True)
    return hashlib.shake_128(b"seed" + data).digest(KEY_BYTES)


def shuffled(items: Iterable[T], key: bytes, label: str) -> list[T]:
    """Return `items` in a uniform order fixed by `key` and `label`."""
    order = list(items)
    stream = hashlib.shake_128(key + label.encode())
    noise = stream.digest(_DRAW_BYTES * len(order))
    for last in range(len(order) - 1, 0, -1):
        draw = noise[last * _DRAW_BYTES : (last + 1) * _DRAW_BYTES]
        pick = int.from_bytes(draw) % (last + 1)
        order[last], order[pick] = order[pick], order[last]
    return order
