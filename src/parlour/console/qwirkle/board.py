"""Drawing tiles and the board as lines of text."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from parlour.console.context import Extras
from parlour.console.qwirkle.labels import Labels
from parlour.console.screen import styled
from parlour.qwirkle import Game
from parlour.qwirkle.board import Cell
from parlour.qwirkle.notation import Place
from parlour.qwirkle.tiles import COLOUR_LETTERS, Tile

SYMBOLS = "●✦◆■✶♣"
# Black on a colour reads the same on a dark terminal and on a light one.
_INK = "38;5;16"
_PAPERS = (203, 214, 227, 77, 75, 177)
_MARKED_STYLE = "1;4"
_GRID_STYLE = "2"
_TILE_WIDTH = 2
# How much of an empty board is shown on each side of its middle.
_EMPTY_ROWS, _EMPTY_COLUMNS = 3, 5


def paint(tile: Tile, extras: Extras, text: str = "", style: str = "") -> str:
    """Return `text`, or else the tile's code, in the tile's colour."""
    text = text or f"{tile}{SYMBOLS[tile.shape] if extras.symbols else ''}"
    if not extras.colour:
        return text
    codes = filter(None, [style, _INK, f"48;5;{_PAPERS[tile.colour]}"])
    return styled(text, ";".join(codes))


@dataclass(frozen=True)
class Grid:
    """The part of a board that is drawn."""

    game: Game
    extras: Extras
    labels: Labels
    rows: range
    columns: range
    marked: Collection[Cell]
    # Without bars between its cells, half as much again fits across.
    bars: bool = True

    @classmethod
    def of(cls, game: Game, extras: Extras) -> "Grid":
        """Return the specified shape, or the tiles and a margin of one."""
        rows, columns = map(range, game.position.shape)
        if extras.fit or not game.rule_set.size:
            rows, columns = _fitted(game)
        marked = _since_last_turn(game) if extras.marks else set()
        return cls(game, extras, Labels.of(game), rows, columns, marked)

    def without_spare_rows(self) -> "Grid":
        """Return this grid without the empty rows above and below its tiles."""
        board = self.game.position.board
        return replace(self, rows=board.bounds()[0]) if board else self

    @property
    def width(self) -> int:
        """The columns of the terminal that a row takes."""
        cells = len(self.columns) * (self._cell_width + self.bars)
        return self._label_width + 2 + cells

    def heading(self) -> list[str]:
        """Return the column numbers: one line, or two when there is no gap."""
        size, indent = self._cell_width, " " * (self._label_width + 2)
        numbers = [self.labels.column(column) for column in self.columns]
        if self.bars:
            lines = [" ".join(number.ljust(size) for number in numbers)]
        else:
            lines = [
                "".join(number[part].ljust(size) for number in numbers)
                for part in (slice(-1), slice(-1, None))
            ]
        return [(indent + line).rstrip() for line in lines]

    def rule(self) -> str:
        """Return the dashes under the heading."""
        indent = self._label_width + 1
        return " " * indent + self._faint("-" * (self.width - indent))

    def body(self) -> list[str]:
        """Return a line for each row."""
        return [self._row(row) for row in self.rows]

    @property
    def _label_width(self) -> int:
        return len(self.labels.row(self.rows[-1]))

    @property
    def _cell_width(self) -> int:
        return max(_TILE_WIDTH, len(self.labels.column(self.columns[-1])))

    def _row(self, row: int) -> str:
        cells = [Cell(row, column) for column in self.columns]
        label = self.labels.row(row).ljust(self._label_width)
        if not self.bars:
            return f"{label} {self._faint('|')}" + "".join(
                map(self._cell, cells)
            )
        inside = "".join(self._bar(cell) + self._cell(cell) for cell in cells)
        return f"{label} {inside}{self._bar(Cell(row, self.columns.stop))}"

    def _bar(self, cell: Cell) -> str:
        """Return what goes before `cell`: brackets enclose marked tiles."""
        left = Cell(cell.row, cell.column - 1) in self.marked
        if left == (cell in self.marked):
            return self._faint("|")
        return "]" if left else "["

    def _cell(self, cell: Cell) -> str:
        tile, size = self.game.position.board.get(cell), self._cell_width
        if tile is None:
            return " " * size if self.bars else self._faint(".".ljust(size))
        text = str(tile)
        if self.extras.symbols:
            text = COLOUR_LETTERS[tile.colour] + SYMBOLS[tile.shape]
        style = _MARKED_STYLE if cell in self.marked else ""
        return paint(tile, self.extras, text.ljust(size), style)

    def _faint(self, text: str) -> str:
        return styled(text, _GRID_STYLE) if self.extras.colour else text


def _fitted(game: Game) -> tuple[range, range]:
    board, rules = game.position.board, game.rule_set
    if not board:
        row, column = rules.opening_cell
        return (
            range(row - _EMPTY_ROWS, row + _EMPTY_ROWS + 1),
            range(column - _EMPTY_COLUMNS, column + _EMPTY_COLUMNS + 1),
        )

    def with_margin(span: range) -> range:
        start, stop = span.start - 1, span.stop + 1
        if rules.size:
            return range(max(start, 0), min(stop, rules.size))
        return range(start, stop)

    rows, columns = board.bounds()
    return with_margin(rows), with_margin(columns)


def _since_last_turn(game: Game) -> set[Cell]:
    cells: set[Cell] = set()
    for turn in game.log:
        if turn.step.seat == game.turn:
            break
        if isinstance(turn.step.move, Place):
            cells.update(cell for cell, _ in turn.step.move.tiles)
    return cells
