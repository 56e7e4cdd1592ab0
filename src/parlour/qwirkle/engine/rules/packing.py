"""A move packed into one integer, with its points in the highest bits.

From the lowest bit: six tiles of six bits, the first cell, the axis, the
number of tiles, whether it is a trade, and the points. The tiles go on the
empty cells from the first one along the axis. A pass is a trade of no tiles.
"""

from parlour.qwirkle.engine.jit.backend import inlined

TILE_BITS = 6
TILE_MASK = (1 << TILE_BITS) - 1
CELL_BITS = 14
CELL_MASK = (1 << CELL_BITS) - 1
CELL_SHIFT = 36
TILES_MASK = (1 << CELL_SHIFT) - 1
AXIS_SHIFT = 50
COUNT_SHIFT = 51
COUNT_MASK = 7
ONE_TILE = 1 << COUNT_SHIFT
TRADE = PASS = 1 << 54
POINTS_SHIFT = 55
MAX_POINTS = 127


@inlined
def count_of(move: int) -> int:
    """Return how many tiles `move` uses."""
    return move >> COUNT_SHIFT & COUNT_MASK


@inlined
def tile_of(move: int, index: int) -> int:
    """Return one of the tiles of `move`."""
    return move >> TILE_BITS * index & TILE_MASK


@inlined
def with_tile(move: int, tile: int) -> int:
    """Return `move` with one more tile at its end."""
    return (move | tile << TILE_BITS * count_of(move)) + ONE_TILE


@inlined
def mask_of(move: int) -> int:
    """Return the set of tiles that `move` uses."""
    mask = 0
    for index in range(count_of(move)):
        mask |= 1 << tile_of(move, index)
    return mask
