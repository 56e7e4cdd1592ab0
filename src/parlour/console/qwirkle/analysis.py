"""The expert's best moves, each drawn on a labelled board."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from parlour.core.text import counted
from parlour.qwirkle.analysis import Choice
from parlour.qwirkle.board import Cell
from parlour.qwirkle.notation import Place
from parlour.qwirkle.view import View

_DRAWN = 3
_LISTED = 8
# A tile's code in brackets.
_CELL_WIDTH = 4


def lay_out(view: View, choices: Sequence[Choice]) -> Iterator[Text]:
    """Yield the lines of an analysis."""
    scores = [*view.scores[view.turn :], *view.scores[: view.turn]]
    yield Text(f"Hand: {' '.join(map(str, view.hand))}")
    yield Text(
        f"Scores, from the mover's: {' '.join(map(str, scores))}. "
        f"The bag holds {view.bag_size}."
    )
    for rank, choice in enumerate(choices[:_LISTED], 1):
        if rank <= _DRAWN + 1:
            yield Text()
        yield Text.assemble(
            (f"{rank}. {choice.move}", "bold"),
            f": {counted(choice.points, 'point')}, {choice.chance:.0%} to win, "
            f"final lead {choice.lead:+.1f}",
        )
        if rank <= _DRAWN and isinstance(choice.move, Place):
            yield from _draw(view, choice.move)


def _draw(view: View, move: Place) -> Iterator[Text]:
    """Yield the board after a move, whose tiles are in brackets."""
    placed, board = dict(move.tiles), view.board.adding(move.tiles)
    rows, columns = board.bounds()
    margin = max(len(str(row)) for row in rows) + 3
    width = max(_CELL_WIDTH, *(len(str(column)) + 1 for column in columns))
    labels = "".join(f"{column} ".rjust(width) for column in columns)
    yield Text((" " * margin + labels).rstrip(), "dim")
    for row in rows:
        line = Text.assemble((f"{row} ".rjust(margin), "dim"))
        for cell in (Cell(row, column) for column in columns):
            if cell in placed:
                line.append(f"[{placed[cell]}]".rjust(width), "bold green")
            else:
                line.append(f"{board.get(cell, '.')} ".rjust(width))
        line.rstrip()
        yield line
