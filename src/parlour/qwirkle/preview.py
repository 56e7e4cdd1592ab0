"""A turn that is being entered tile by tile: its score, and what may follow."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from parlour.core.errors import IllegalMove
from parlour.qwirkle.board import ACROSS, AXES, DOWN, Board, Cell
from parlour.qwirkle.judge import check_lines
from parlour.qwirkle.notation import Place
from parlour.qwirkle.rules import Rules, points_for
from parlour.qwirkle.tiles import TILES, Tile

Spots = dict[Cell, list[Tile]]


class ScoredLine(NamedTuple):
    """A line that a turn scored."""

    cells: list[Cell]
    points: int


class Preview(NamedTuple):
    """How a turn stands so far."""

    # None unless it could end here.
    points: int | None
    lines: list[ScoredLine]
    problem: IllegalMove | None
    spots: Spots
    # The kinds of tile that are still to be had, whether they fit or not.
    left: list[Tile]


def preview(
    rules: Rules,
    board: Board,
    available: Counter[Tile],
    move: Place,
    points_of: Callable[[Place], int],
    newest: Cell | None = None,
) -> Preview:
    """Judge `move`, which may have no tiles yet, by `points_of`.

    A bad line is blamed on the `newest` tile, if that is in one.
    """
    placed = [cell for cell, _ in move.tiles]
    left = sorted(available - Counter(tile for _, tile in move.tiles))
    after = board.adding(move.tiles)
    anywhere = spots(rules, after, left)
    if not placed:
        return Preview(None, [], None, anywhere, left)
    try:
        points = points_of(move)
    except IllegalMove as error:
        # An opening that is only too short is still on its way.
        if error.code == "short_opening":
            anywhere = _at_the_ends(after, placed, anywhere)
        return Preview(None, [], _blame(error, after, newest), anywhere, left)
    in_line = _at_the_ends(after, placed, anywhere)
    onward = in_line if len(placed) < rules.tiles_a_turn else {}
    return Preview(points, scored_lines(after, placed), None, onward, left)


def spots(rules: Rules, board: Board, tiles: Iterable[Tile]) -> Spots:
    """Return each cell where one of `tiles` fits, with those that do."""
    kinds = frozenset(tiles)
    return {
        cell: sorted(kinds & fits)
        for cell, fits in sorted(open_cells(rules, board).items())
        if kinds & fits or not board
    }


def open_cells(rules: Rules, board: Board) -> dict[Cell, frozenset[Tile]]:
    """Return each cell where any tile fits, with the tiles that do."""
    if not board:
        return {rules.opening_cell: frozenset(TILES)}
    return {
        cell: edge.fits
        for cell, edge in board.edges().items()
        if edge.fits and rules.has_cell(cell)
    }


def line_ends(board: Board, placed: Sequence[Cell]) -> list[Cell]:
    """Return the cells where a turn that has `placed` some tiles can go on."""
    first, last = placed[0], placed[-1]
    axes = AXES if first == last else [ACROSS if first[0] == last[0] else DOWN]
    return [
        first.step(axis, sign * (len(board.run(first, axis, sign)) + 1))
        for axis in axes
        for sign in (-1, 1)
    ]


def scored_lines(board: Board, placed: Sequence[Cell]) -> list[ScoredLine]:
    """Return a legal turn's lines, longest first; `board` has its tiles."""
    lines = {tuple(board.line(cell, axis)) for cell in placed for axis in AXES}
    # Only a lone first tile scores with no neighbour.
    scored = [line for line in lines if len(line) > 1] or list(lines)
    scored.sort(key=lambda line: (-len(line), line))
    return [ScoredLine(list(line), points_for([len(line)])) for line in scored]


def _blame(error: IllegalMove, board: Board, cell: Cell | None) -> IllegalMove:
    if cell is not None and error.code in ("mismatch", "duplicate"):
        try:
            check_lines(board, cell)
        except IllegalMove as own:
            return own
    return error


def _at_the_ends(board: Board, placed: Sequence[Cell], among: Spots) -> Spots:
    ends = line_ends(board, placed)
    return {cell: tiles for cell, tiles in among.items() if cell in ends}
