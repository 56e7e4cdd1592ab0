"""The 36 kinds of tile, and which of them can share a line."""

from collections.abc import Iterable, Sequence
from types import MappingProxyType
from typing import NamedTuple

from parlour.core.errors import BadInput
from parlour.core.text import quote

COLOUR_LETTERS = "ROYGBP"
FULL_LINE = 6


class Tile(NamedTuple):
    """A colour and a shape, each counted from 0; `str` gives its code."""

    colour: int
    shape: int

    def __repr__(self) -> str:
        return f"{COLOUR_LETTERS[self.colour]}{self.shape + 1}"


TILES = tuple(Tile(c, s) for c in range(FULL_LINE) for s in range(FULL_LINE))
# The twelve sets that make a Qwirkle: six of a colour, then six of a shape.
FAMILIES = (
    *(frozenset(t for t in TILES if t.colour == n) for n in range(FULL_LINE)),
    *(frozenset(t for t in TILES if t.shape == n) for n in range(FULL_LINE)),
)
# Tiles form a line exactly when each is a mate of all the others.
MATES = MappingProxyType(
    {
        a: frozenset(
            b for b in TILES if (a.colour == b.colour) != (a.shape == b.shape)
        )
        for a in TILES
    }
)
_EVERY_TILE = frozenset(TILES)
# Much quicker than `str`, for spelling a whole board.
CODES = MappingProxyType({tile: str(tile) for tile in TILES})
_BY_CODE = MappingProxyType({code: tile for tile, code in CODES.items()})


def parse_tile(code: str) -> Tile:
    """Return the tile with a code such as 'Y4', in either case."""
    if code.upper() not in _BY_CODE:
        raise BadInput(
            "{text} is not a tile, which is a colour (R, O, Y, G, B or P) and "
            "a shape (1 to 6).",
            text=quote(code),
        )
    return _BY_CODE[code.upper()]


def joiners(
    line: Iterable[Tile], among: frozenset[Tile] = _EVERY_TILE
) -> frozenset[Tile]:
    """Return the tiles `among` those given that make `line` a legal line."""
    allowed = _EVERY_TILE
    for tile in line:
        if tile not in allowed:
            return frozenset()
        allowed = (
            MATES[tile] if allowed is _EVERY_TILE else allowed & MATES[tile]
        )
    return allowed & among


def is_line(line: Sequence[Tile]) -> bool:
    """Say whether tiles share a colour or a shape, with none there twice."""
    return line[0] in joiners(line[1:])


def largest_sets(hand: Iterable[Tile]) -> list[tuple[Tile, ...]]:
    """Return the biggest sets of one colour or shape in `hand`."""
    held = frozenset(hand)
    sets = {tuple(sorted(held & family)) for family in FAMILIES}
    size = max(map(len, sets))
    return sorted(tiles for tiles in sets if len(tiles) == size)
