"""The console's names for cells: a row's letters and a column's number."""

import re
import string
from typing import NamedTuple, Self

from parlour.core.errors import BadInput
from parlour.core.text import letters, quote
from parlour.qwirkle import Game
from parlour.qwirkle.board import Board, Cell
from parlour.qwirkle.notation import Move, Place, Replace
from parlour.qwirkle.rules import BASE, Rules

# One turn can run past row A or column 0 before the labels have shifted, so
# the rows above A are -A, -B and so on, and columns can be negative.
_LABEL = re.compile(r"(-?)([A-Za-z]{1,7})([0-9]{1,10}|-[1-9][0-9]{0,9})")
# Ten, so that a shifted column keeps its last digit.
_SHIFT = 10


class Labels(NamedTuple):
    """How far the labels are from the rules' own row and column numbers."""

    down: int = 0
    across: int = 0

    @classmethod
    def of(cls, game: Game) -> Self:
        """Return a game's labels. The board decides, so saves keep them."""
        return cls.of_board(game.rule_set, game.position.board)

    @classmethod
    def of_board(cls, rules: Rules, board: Board) -> Self:
        """Return the labels of a board under some rules."""
        if rules.size:
            return cls()
        rows, columns = board.bounds()
        middle = BASE.opening_cell
        return cls(
            _clear_of_edge(middle.row, rows.start),
            _clear_of_edge(middle.column, columns.start),
        )

    def row(self, row: int) -> str:
        """Return the letters of a row."""
        index = row + self.down
        return letters(index) if index >= 0 else f"-{letters(-index - 1)}"

    def column(self, column: int) -> str:
        """Return the number of a column."""
        return str(column + self.across)

    def name(self, cell: tuple[int, int]) -> str:
        """Return a label such as C4."""
        return self.row(cell[0]) + self.column(cell[1])

    def cell(self, label: str) -> Cell:
        """Return the cell that `label` names, or raise BadInput."""
        if not (match := _LABEL.fullmatch(label)):
            raise BadInput(
                f"{quote(label)} is not a cell, which is a row and a column, "
                "like C4."
            )
        alphabet, count = string.ascii_uppercase, 0
        for letter in match[2].upper():
            count = count * len(alphabet) + alphabet.index(letter) + 1
        row = -count if match[1] else count - 1
        return Cell(row - self.down, int(match[3]) - self.across)

    def spell(self, move: Move) -> str:
        """Return `move` as a player would type it."""
        if isinstance(move, Place):
            return f"place {self.placed(move)}"
        if isinstance(move, Replace):
            return f"replace {', '.join(map(str, move.tiles))}"
        return str(move)

    def placed(self, move: Place) -> str:
        """Return 'G5 at C4, G1 at C5'."""
        return ", ".join(f"{t} at {self.name(cell)}" for cell, t in move.tiles)


def _clear_of_edge(offset: int, first: int) -> int:
    """Return `offset`, raised in steps until `first` gets a label above 0."""
    return offset + _SHIFT * max(0, -(first + offset) // _SHIFT + 1)
