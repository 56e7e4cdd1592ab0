"""A position as it was entered, which may break the rules."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from parlour.core.errors import IllegalMove
from parlour.core.words import Message
from parlour.qwirkle.board import Cell
from parlour.qwirkle.rules import OFFICIAL, Rules
from parlour.qwirkle.tiles import Tile


class BadPosition(IllegalMove):
    """A position cannot be used; `cell` is the place at fault, if one is.

    `marked` holds the runs of cells to look at, such as each broken line.
    """

    def __init__(
        self,
        message: Message | str,
        cell: Cell | None = None,
        code: str = "bad_position",
        marked: Sequence[Sequence[Cell]] = (),
        **values: object,
    ) -> None:
        super().__init__(code, message, cell, **values)
        self.marked = marked

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.message, self.cell, self.code, self.marked)


@dataclass
class Draft:
    """All that could be read of a position."""

    rules: Rules = OFFICIAL
    board: dict[Cell, Tile] = field(default_factory=dict)
    hand: tuple[Tile, ...] = ()
    # The mover's comes first.
    scores: tuple[int, ...] = (0, 0)
    # The sizes of the other hands, if they were given.
    others: tuple[int, ...] = ()
    # The names of the fields above that the text gave.
    given: set[str] = field(default_factory=set)
    # The line of the text, from 1, that each cell of a grid stands on.
    lines: dict[Cell, int] = field(default_factory=dict)
    # The cells whose text is no tile, with that text.
    unread: dict[Cell, str] = field(default_factory=dict)
    # What could not be read, and is left out.
    faults: list[BadPosition] = field(default_factory=list)

    def where(self, cell: Cell) -> Message | Cell:
        """Return a cell as a message names it."""
        if cell in self.lines:
            # Translators: a cell, and the line of typed text that holds it.
            return Message(
                "{cell} (line {line})", cell=cell, line=self.lines[cell]
            )
        return cell
