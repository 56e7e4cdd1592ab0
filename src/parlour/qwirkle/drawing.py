"""A Qwirkle board as text and as SVG."""

import math
from collections.abc import Sequence

from parlour.core import svg
from parlour.qwirkle.board import Board, Cell
from parlour.qwirkle.tiles import COLOUR_LETTERS, Tile

COLOURS = ("#f0483e", "#ff9526", "#ffe03d", "#45c765", "#3fa0ff", "#b877f2")
TILE_COLOUR = "#1d1d22"
_OUTLINE_POINTS = 48


def outline(shape: int) -> list[tuple[float, float]]:
    """Return the corners of a shape that fits the circle of radius 1."""
    turns = [n / _OUTLINE_POINTS for n in range(_OUTLINE_POINTS)]
    polar = (
        [(turn, 0.85) for turn in turns],
        [((n + 1) / 8, 0.4 if n % 2 else 1.1) for n in range(8)],
        [(n / 4, 1.0) for n in range(4)],
        [(n / 4 + 1 / 8, 1.05) for n in range(4)],
        [(n / 12, 0.5 if n % 2 else 1.0) for n in range(12)],
        [
            (t, 0.3 + 0.7 * abs(math.cos(2 * math.tau * t)) ** 0.5)
            for t in turns
        ],
    )[shape]
    return [
        (
            radius * math.sin(math.tau * turn),
            -radius * math.cos(math.tau * turn),
        )
        for turn, radius in polar
    ]


def as_text(board: Board) -> list[str]:
    """Return the board's lines, labelled with the notation's numbers."""
    rows, columns = board.bounds()
    if not board:
        return ["(empty board)"]
    table = [["", *map(str, columns)]] + [
        [str(row), *(str(board.get(Cell(row, c), ".")) for c in columns)]
        for row in rows
    ]
    width = max(len(text) for line in table for text in line)
    return [" ".join(text.rjust(width) for text in line) for line in table]


def arrange(board: Board, hand: Sequence[Tile]) -> dict[Cell, Tile]:
    """Return the tiles' places in a picture, with `hand` under a free row."""
    rows, columns = board.bounds()
    return {
        Cell(cell.row - rows.start, cell.column - columns.start): tile
        for cell, tile in board.items()
    } | {Cell(len(rows) + 1, slot): tile for slot, tile in enumerate(hand)}


def as_svg(captions: Sequence[str], board: Board, hand: Sequence[Tile]) -> str:
    """Return a picture of the board, with `hand` underneath."""
    rows, columns = board.bounds()
    shapes = [_tile(*cell, tile) for cell, tile in arrange(board, hand).items()]
    width = max(len(columns), len(hand))
    return svg.picture(captions, shapes, len(rows) + 2, width)


def _tile(row: int, column: int, tile: Tile) -> str:
    corners = " ".join(
        f"{16 * x:.1f},{16 * y:.1f}" for x, y in outline(tile.shape)
    )
    inside = (
        f'<polygon points="{corners}" fill="{COLOURS[tile.colour]}"/>'
        f'<text y="4" font-size="11">{COLOUR_LETTERS[tile.colour]}</text>'
    )
    return svg.square(row, column, TILE_COLOUR, inside)
