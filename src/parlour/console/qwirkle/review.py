"""How a review at the terminal shows the moves of Qwirkle."""

from collections.abc import Iterator

from rich.text import Text

from parlour.console.qwirkle.labels import Labels
from parlour.console.review import Presenter
from parlour.qwirkle.board import Cell
from parlour.qwirkle.game import Game
from parlour.qwirkle.notation import Place, parse_move, tiles_of
from parlour.qwirkle.rules import QWIRKLE_POINTS
from parlour.qwirkle.sheets.entries import Points, parse_entry
from parlour.qwirkle.sheets.sheet import ScoreSheet

_SURROUNDINGS = 3
_INDENT = "    "


def _name_move(game: Game | ScoreSheet, notation: str) -> str:
    move = parse_entry(notation)
    if isinstance(move, Points):
        return "went out" if move.goes_out else "in points"
    if not isinstance(move, Place):
        return notation
    if isinstance(game, Game) and game.rule_set.size:
        # Only a board with edges has labels that hold for the whole game.
        return Labels.of(game).placed(move)
    return " ".join(map(str, tiles_of(move)))


def _draw_move(game: Game | ScoreSheet, notation: str) -> Iterator[Text]:
    """Yield the board round a placement, whose tiles are in brackets."""
    move = parse_move(notation)
    if not isinstance(move, Place):
        return
    placed = dict(move.tiles)
    board = game.view(None).board.adding(move.tiles)
    rows, columns = board.bounds()
    first, last = min(placed), max(placed)
    for row in _near(rows, first.row, last.row):
        line = Text(_INDENT)
        for column in _near(columns, first.column, last.column):
            cell = Cell(row, column)
            if cell in placed:
                line.append(f"[{placed[cell]}]", style="bold green")
            else:
                line.append(f" {board.get(cell, ' .')} ", style="dim")
        yield line


def _near(span: range, low: int, high: int) -> list[int]:
    return [n for n in span if low - _SURROUNDINGS <= n <= high + _SURROUNDINGS]


PRESENTER = Presenter(
    name_move=_name_move,
    draw_move=_draw_move,
    self_evident_points=QWIRKLE_POINTS,
)
