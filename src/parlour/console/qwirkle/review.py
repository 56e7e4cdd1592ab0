"""How a review at the terminal shows the moves of Qwirkle."""

from collections.abc import Iterable, Sequence

from rich.text import Text

from parlour.console.qwirkle.labels import Labels
from parlour.console.qwirkle.sketch import SHAPE_KEY, sketch
from parlour.console.reviews.presenter import Presenter
from parlour.qwirkle.board import AXES, Cell
from parlour.qwirkle.game import Game
from parlour.qwirkle.notation import Place
from parlour.qwirkle.rules import RULE_SETS
from parlour.qwirkle.sheets.entries import Points, parse_entry
from parlour.qwirkle.sheets.sheet import ScoreSheet
from parlour.qwirkle.tiles import Tile

_SURROUNDINGS = 2


def _labels(game: Game | ScoreSheet) -> Labels:
    return Labels.of_board(RULE_SETS[game.rules], game.view(None).board)


def _name_moves(game: Game | ScoreSheet, moves: Sequence[str]) -> str:
    (notation,) = moves
    move = parse_entry(notation)
    if isinstance(move, Points):
        return "went out" if move.goes_out else "in points"
    return _labels(game).placed(move) if isinstance(move, Place) else notation


def _placed(moves: Sequence[str]) -> dict[Cell, Tile]:
    placements = (m for m in map(parse_entry, moves) if isinstance(m, Place))
    return {cell: tile for move in placements for cell, tile in move.tiles}


def _draw(
    game: Game | ScoreSheet, moves: Sequence[str], later: Sequence[str]
) -> Iterable[Text]:
    """Return the board round a move, with every line that it is part of."""
    marked = {
        cell: Text(form.format(tile), style)
        for tiles, form, style in (
            (_placed(later), "<{}>", "bold yellow"),
            (_placed(moves), "[{}]", "bold green"),
        )
        for cell, tile in tiles.items()
    }
    if not marked:
        return ()
    board, labels = game.view(None).board, _labels(game)
    after = board.adding([*_placed([*later, *moves]).items()])
    lines = [
        c for cell in marked for axis in AXES for c in after.line(cell, axis)
    ]
    rows, columns = (
        _window(bounds, [cell[n] for cell in marked], [c[n] for c in lines])
        for n, bounds in enumerate(after.bounds())
    )
    return sketch(board, marked, rows, columns, labels)


def _window(bounds: range, marked: list[int], in_line: list[int]) -> range:
    low = min(min(marked) - _SURROUNDINGS, *in_line)
    high = max(max(marked) + _SURROUNDINGS, *in_line)
    return range(max(low, bounds.start), min(high + 1, bounds.stop))


def _aside(game: Game | ScoreSheet, moves: Sequence[str]) -> str:
    hand = " ".join(map(str, game.view(game.turn).hand))
    return f"In hand: {hand}" if hand else ""


PRESENTER = Presenter(
    name_moves=_name_moves,
    draw=_draw,
    aside=_aside,
    legend="[R1] is a move's tile, and <R1> one that could follow it. "
    + SHAPE_KEY,
)
