"""Part of a board, labelled and with some tiles marked, for reading."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from rich.text import Text

from parlour.qwirkle.board import Board, Cell
from parlour.qwirkle.tile_names import SHAPE_NAMES

SHAPE_KEY = "Shapes: {}.".format(
    ", ".join(f"{n} is {name}" for n, name in enumerate(SHAPE_NAMES, 1))
)
# A tile's code in brackets.
_CELL_WIDTH = 4


class Axis(NamedTuple):
    """The rows or the columns to draw."""

    span: range
    label: Callable[[int], str] = str


def sketch(
    board: Board, marked: Mapping[Cell, Text], rows: Axis, columns: Axis
) -> Iterator[Text]:
    """Yield the lines; `marked` has what to draw in place of some cells."""
    labels = [columns.label(column) for column in columns.span]
    margin = max(len(rows.label(row)) for row in rows.span) + 3
    width = max(_CELL_WIDTH, *(len(label) + 1 for label in labels))
    heading = "".join(f"{label} ".rjust(width) for label in labels)
    yield Text((" " * margin + heading).rstrip(), "dim")
    for row in rows.span:
        line = Text.assemble((f"{rows.label(row)} ".rjust(margin), "dim"))
        for cell in (Cell(row, column) for column in columns.span):
            shown = marked.get(cell) or Text(f"{board.get(cell, '.')} ")
            line.append(" " * (width - len(shown))).append(shown)
        line.rstrip()
        yield line
