"""The expert's best moves, each drawn on a labelled board."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from parlour.console.qwirkle.labels import Labels
from parlour.console.qwirkle.sketch import SHAPE_KEY, sketch
from parlour.core.text import percent
from parlour.core.words import Plural
from parlour.qwirkle.analysis import Choice
from parlour.qwirkle.game import View
from parlour.qwirkle.notation import Place

_DRAWN = 3
_LISTED = 8


def lay_out(
    view: View, choices: Sequence[Choice], labels: Labels | None
) -> Iterator[Text]:
    """Yield the lines of an analysis, in a saved game's `labels` if any."""
    spell = labels.spell if labels else str
    scores = [*view.scores[view.turn :], *view.scores[: view.turn]]
    yield Text(f"Hand: {' '.join(map(str, view.hand))}")
    yield Text(
        f"Scores, the mover's first: {' '.join(map(str, scores))}. "
        f"The bag holds {view.bag_size}."
    )
    for rank, choice in enumerate(choices[:_LISTED], 1):
        if rank <= _DRAWN + 1:
            yield Text()
        points = Plural("{count} point", "{count} points", count=choice.points)
        yield Text.assemble(
            (f"{rank}. {spell(choice.move)}", "bold"),
            f": {points}, {percent(choice.chance)} to win, "
            f"final lead {choice.lead:+.1f}",
        )
        if rank <= _DRAWN and isinstance(choice.move, Place):
            yield from _draw(view, choice.move, labels)
    yield Text()
    if not labels:
        yield Text("A place is written TILE@ROW:COLUMN.", "dim")
    yield Text(SHAPE_KEY, "dim")


def _draw(view: View, move: Place, labels: Labels | None) -> Iterator[Text]:
    """Return the board after a move, whose tiles are in brackets."""
    marked = {cell: Text(f"[{t}]", "bold green") for cell, t in move.tiles}
    rows, columns = view.board.adding(move.tiles).bounds()
    return sketch(view.board, marked, rows, columns, labels)
