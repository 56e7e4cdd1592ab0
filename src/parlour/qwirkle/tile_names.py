"""What players call the tiles."""

from parlour.qwirkle.tiles import Tile

COLOUR_NAMES = ("red", "orange", "yellow", "green", "blue", "purple")
SHAPE_NAMES = ("circle", "4-star", "diamond", "square", "6-star", "clover")


def tile_name(tile: Tile) -> str:
    """Return a tile as a player says it: 'red circle'."""
    return f"{COLOUR_NAMES[tile.colour]} {SHAPE_NAMES[tile.shape]}"
