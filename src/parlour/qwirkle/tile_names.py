"""What players call the tiles, and their colours and shapes."""

from collections.abc import Iterable
from types import MappingProxyType

from parlour.core.words import Listed, Message
from parlour.qwirkle.tiles import Tile

COLOUR_NAMES = ("red", "orange", "yellow", "green", "blue", "purple")
SHAPE_NAMES = ("circle", "4-star", "diamond", "square", "6-star", "clover")
# Each is whole, so that a translator can make its colour agree with its shape.
_NAMES = MappingProxyType(
    {
        "R1": Message("red circle"),
        "R2": Message("red 4-star"),
        "R3": Message("red diamond"),
        "R4": Message("red square"),
        "R5": Message("red 6-star"),
        "R6": Message("red clover"),
        "O1": Message("orange circle"),
        "O2": Message("orange 4-star"),
        "O3": Message("orange diamond"),
        "O4": Message("orange square"),
        "O5": Message("orange 6-star"),
        "O6": Message("orange clover"),
        "Y1": Message("yellow circle"),
        "Y2": Message("yellow 4-star"),
        "Y3": Message("yellow diamond"),
        "Y4": Message("yellow square"),
        "Y5": Message("yellow 6-star"),
        "Y6": Message("yellow clover"),
        "G1": Message("green circle"),
        "G2": Message("green 4-star"),
        "G3": Message("green diamond"),
        "G4": Message("green square"),
        "G5": Message("green 6-star"),
        "G6": Message("green clover"),
        "B1": Message("blue circle"),
        "B2": Message("blue 4-star"),
        "B3": Message("blue diamond"),
        "B4": Message("blue square"),
        "B5": Message("blue 6-star"),
        "B6": Message("blue clover"),
        "P1": Message("purple circle"),
        "P2": Message("purple 4-star"),
        "P3": Message("purple diamond"),
        "P4": Message("purple square"),
        "P5": Message("purple 6-star"),
        "P6": Message("purple clover"),
    }
)


def named(tiles: Iterable[Tile | str]) -> Listed:
    """Return 'red circle and red square', for tiles or for their codes."""
    return Listed(_NAMES[str(tile)] for tile in tiles)
