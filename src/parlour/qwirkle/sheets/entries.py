"""What can be written on a score sheet, and its text."""

import operator
import re
from dataclasses import dataclass
from typing import NamedTuple

from parlour.core.errors import BadInput, IllegalMove
from parlour.core.text import quote
from parlour.core.words import Plural
from parlour.qwirkle.notation import Move, Replace, as_seen, parse_move
from parlour.qwirkle.tiles import Tile

# No turn can score over 90, so a third digit is a slip of the finger.
MAX_POINTS = 99
_EXCHANGE = re.compile(r"replace +([0-9]{1,9})")
_POINTS = re.compile(r"score +([0-9]{1,9})( +out)?")
_GAME_MOVE = re.compile(r"(place|replace)\s|pass$")


@dataclass(frozen=True, slots=True)
class Exchange:
    """Trades some tiles that nobody else saw."""

    count: int

    def __str__(self) -> str:
        return f"replace {self.count}"


@dataclass(frozen=True, slots=True)
class Points:
    """A turn of which only the score is known, before any bonus."""

    points: int
    goes_out: bool = False

    def __post_init__(self) -> None:
        try:
            object.__setattr__(self, "points", operator.index(self.points))
        except TypeError:
            raise BadInput("A turn's score is a whole number.") from None
        if not 0 <= self.points <= MAX_POINTS:
            raise BadInput(
                Plural(
                    "A turn scores from 0 to {count} point.",
                    "A turn scores from 0 to {count} points.",
                    count=MAX_POINTS,
                )
            )

    def __str__(self) -> str:
        return f"score {self.points}" + (" out" if self.goes_out else "")


@dataclass(frozen=True, slots=True)
class End:
    """The players stop, with nobody out. It is nobody's turn."""

    def __str__(self) -> str:
        return "end"


SheetMove = Move | Exchange | Points | End


class Entry(NamedTuple):
    """One line of a sheet."""

    move: SheetMove
    # What the mover held, or nothing if that is not known.
    hand: tuple[Tile, ...] = ()
    # What the move scored when it last fitted the board.
    points: int = 0

    @property
    def seen(self) -> str:
        """The move as the others at the table saw it."""
        move = self.move
        return as_seen(move) if isinstance(move, Replace) else str(move)


def parse_entry(move: object) -> SheetMove:
    """Return `move`, or the one that it spells; else raise BadInput."""
    text = str(move).strip().lower()
    if exchange := _EXCHANGE.fullmatch(text):
        return Exchange(int(exchange[1]))
    if points := _POINTS.fullmatch(text):
        return Points(int(points[1]), bool(points[2]))
    if text == str(End()):
        return End()
    if _GAME_MOVE.match(text):
        return parse_move(move)
    raise IllegalMove(
        "bad_notation",
        "{text} is not a move; write 'score 7', 'place Y4@0:1', 'replace 2', "
        "'pass' or 'end'.",
        text=quote(str(move).strip()),
    )
