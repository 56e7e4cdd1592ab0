"""Tiles, moves and figures in a casual player's words."""

from collections.abc import Iterable

from parlour.core.text import counted, listed
from parlour.qwirkle.tile_names import named
from parlour.qwirkle.tiles import Tile


def one_of_each(tiles: Iterable[Tile]) -> str:
    """Return 'a red circle and an orange circle'."""
    names = (str(named([tile])) for tile in tiles)
    return listed(f"{'an' if n[0] in 'aeiou' else 'a'} {n}" for n in names)


def standing(lead: int) -> str:
    """Return '3 points ahead', '1 point behind' or 'level'."""
    if not lead:
        return "level"
    return f"{counted(abs(lead), 'point')} {'ahead' if lead > 0 else 'behind'}"
