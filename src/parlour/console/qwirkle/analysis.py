"""The expert's best moves, each drawn on a labelled board."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from parlour.console.qwirkle.sketch import SHAPE_KEY, Axis, sketch
from parlour.core.text import counted
from parlour.qwirkle.analysis import Choice
from parlour.qwirkle.notation import Place
from parlour.qwirkle.view import View

_DRAWN = 3
_LISTED = 8


def lay_out(view: View, choices: Sequence[Choice]) -> Iterator[Text]:
    """Yield the lines of an analysis."""
    scores = [*view.scores[view.turn :], *view.scores[: view.turn]]
    yield Text(f"Hand: {' '.join(map(str, view.hand))}")
    yield Text(
        f"Scores, the mover's first: {' '.join(map(str, scores))}. "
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
    yield Text()
    yield Text("R3@0:1 is a red diamond at row 0, column 1.", "dim")
    yield Text(SHAPE_KEY, "dim")


def _draw(view: View, move: Place) -> Iterator[Text]:
    """Return the board after a move, whose tiles are in brackets."""
    marked = {cell: Text(f"[{t}]", "bold green") for cell, t in move.tiles}
    rows, columns = view.board.adding(move.tiles).bounds()
    return sketch(view.board, marked, Axis(rows), Axis(columns))
