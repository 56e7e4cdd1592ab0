"""Qwirkle's moves, and their text: `place Y4@-2:5`, `replace R1`, `pass`."""

import re
from dataclasses import dataclass

from parlour.core.errors import BadInput, IllegalMove
from parlour.core.text import quote
from parlour.qwirkle.board import Cell
from parlour.qwirkle.tiles import Tile, parse_tile

_PLACED = re.compile(r"(\w+)@(-?[0-9]{1,9}):(-?[0-9]{1,9})")
_LONGEST_MOVE = 1_000


@dataclass(frozen=True, slots=True)
class Place:
    """Puts tiles on cells. They are kept in row order."""

    tiles: tuple[tuple[Cell, Tile], ...]

    def __post_init__(self) -> None:
        object.__setattr__(self, "tiles", tuple(sorted(self.tiles)))

    def __str__(self) -> str:
        return " ".join(["place", *(f"{t}@{cell}" for cell, t in self.tiles)])


@dataclass(frozen=True, slots=True)
class Replace:
    """Trades tiles for others from the bag. They are kept sorted."""

    tiles: tuple[Tile, ...]

    def __post_init__(self) -> None:
        object.__setattr__(self, "tiles", tuple(sorted(self.tiles)))

    def __str__(self) -> str:
        return " ".join(["replace", *map(str, self.tiles)])


@dataclass(frozen=True, slots=True)
class Pass:
    """Does nothing."""

    def __str__(self) -> str:
        return "pass"


Move = Place | Replace | Pass


def tiles_of(move: Move) -> tuple[Tile, ...]:
    """Return the tiles that `move` takes from the hand."""
    if isinstance(move, Place):
        return tuple(tile for _, tile in move.tiles)
    return move.tiles if isinstance(move, Replace) else ()


def as_seen(move: Move) -> str:
    """Return what the others see of a move: an exchange shows only its size."""
    if isinstance(move, Replace):
        return f"replace {len(move.tiles)}"
    return str(move)


def not_placed(text: str) -> BadInput:
    """Return the error for text that is no tile on a cell."""
    return BadInput(
        "{text} is not a tile on a cell, like Y4@-2:5.", text=quote(text)
    )


def parse_placed(text: str) -> tuple[Cell, Tile]:
    """Return the cell and tile of `Y4@-2:5`, or raise BadInput."""
    if not (match := _PLACED.fullmatch(text)):
        raise not_placed(text)
    return Cell(int(match[2]), int(match[3])), parse_tile(match[1])


def parse_move(move: object) -> Move:
    """Return `move`, or the move that it spells; else raise IllegalMove."""
    if isinstance(move, Pass) or (
        isinstance(move, Place | Replace) and move.tiles
    ):
        return move
    text = str(move).strip()
    words = text.split() if len(text) <= _LONGEST_MOVE else []
    try:
        match [word.lower() for word in words[:1]], words[1:]:
            case ["place"], [_, *_] as rest:
                return Place(tuple(map(parse_placed, rest)))
            case ["replace"], [_, *_] as rest:
                return Replace(tuple(map(parse_tile, rest)))
            case ["pass"], []:
                return Pass()
    except BadInput as error:
        raise IllegalMove("bad_notation", error.message) from None
    raise IllegalMove(
        "bad_notation",
        "{text} is not a move; write 'place Y4@0:1', 'replace R1' or 'pass'.",
        text=quote(text),
    )
