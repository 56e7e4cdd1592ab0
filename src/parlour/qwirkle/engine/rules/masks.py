"""Sets of tiles as 36-bit masks: bit 6 * colour + shape is one tile."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from parlour.qwirkle import tiles
from parlour.qwirkle.engine.jit.backend import (
    count_bits,
    inlined,
    kernel,
    lowest_bit,
)
from parlour.qwirkle.rules import points_for
from parlour.qwirkle.tiles import FULL_LINE, TILES, Tile

KINDS = len(TILES)
EVERY_TILE = (1 << KINDS) - 1
_WORD_BITS = 64


def number_of(tile: Tile) -> int:
    """Return the number of a tile's bit."""
    return tile.colour * FULL_LINE + tile.shape


def table(values: ArrayLike) -> NDArray[np.int64]:
    """Return a constant array, which Numba compiles into the code."""
    array = np.array(values, np.int64)
    array.flags.writeable = False
    return array


def _mask(members: Iterable[Tile]) -> int:
    return sum(1 << number_of(tile) for tile in members)


def _by_lowest_bit(masks: list[int]) -> NDArray[np.int64]:
    # The empty set's lowest bit is 64, and anything may join that set.
    return table(masks + [EVERY_TILE] * (_WORD_BITS + 1 - KINDS))


FAMILIES = table([_mask(family) for family in tiles.FAMILIES])
MATES = _by_lowest_bit([_mask(tiles.MATES[tile]) for tile in TILES])
_SAME_COLOUR = _by_lowest_bit([FAMILIES[tile.colour] for tile in TILES])
_SAME_SHAPE = _by_lowest_bit([FAMILIES[FULL_LINE + t.shape] for t in TILES])
# By length. A cell between two runs can count up to 13, though nothing fits.
LINE_POINTS = table([0, 0, *(points_for([n]) for n in range(2, 16))])


@inlined
def joiners(line: int) -> int:
    """Return the tiles that can join the tiles of `line` in one line."""
    first = lowest_bit(line)
    colour, shape = _SAME_COLOUR[first], _SAME_SHAPE[first]
    allowed: int = colour * (line & ~colour == 0) | shape * (line & ~shape == 0)
    return allowed & ~line


@kernel
def largest_set(hand: int) -> int:
    """Return the size of the biggest set of one colour or shape."""
    size = 0
    for family in range(len(FAMILIES)):
        size = max(size, count_bits(hand & FAMILIES[family]))
    return size
