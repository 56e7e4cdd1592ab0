"""Part of a board, labelled and with some tiles marked, for reading."""

from collections.abc import Iterator, Mapping

from rich.text import Text

from parlour.console.qwirkle.labels import Labels
from parlour.qwirkle.board import Board, Cell
from parlour.qwirkle.tile_names import SHAPE_NAMES

SHAPE_KEY = "Shapes: {}.".format(
    ", ".join(f"{n} is {name}" for n, name in enumerate(SHAPE_NAMES, 1))
)
# A tile's code in brackets.
_CELL_WIDTH = 4


def sketch(
    board: Board,
    marked: Mapping[Cell, Text],
    rows: range,
    columns: range,
    labels: Labels | None,
) -> Iterator[Text]:
    """Yield the lines; `marked` has what to draw in place of some cells."""
    down, across = (labels.row, labels.column) if labels else (str, str)
    numbers = [across(column) for column in columns]
    margin = max(len(down(row)) for row in rows) + 3
    width = max(_CELL_WIDTH, *(len(number) + 1 for number in numbers))
    heading = "".join(f"{number} ".rjust(width) for number in numbers)
    yield Text((" " * margin + heading).rstrip(), "dim")
    for row in rows:
        line = Text.assemble((f"{down(row)} ".rjust(margin), "dim"))
        for cell in (Cell(row, column) for column in columns):
            shown = marked.get(cell) or Text(f"{board.get(cell, '.')} ")
            line.append(" " * (width - len(shown))).append(shown)
        line.rstrip()
        yield line
