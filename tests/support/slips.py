"""Boards from real games, typed with one slip each."""

import random
from dataclasses import dataclass

from parlour import qwirkle
from parlour.qwirkle.board import Board, Cell
from parlour.qwirkle.tiles import TILES
from tests.support.server import good_move

SLIPS = {
    "wrong": lambda code, chance: str(
        chance.choice([tile for tile in TILES if str(tile) != code])
    ),
    "mistyped": lambda code, chance: chance.choice(
        [f"T{code[1]}", f"{code[0]}7", code[::-1]]
    ),
    "doubled": lambda code, chance: chance.choice(
        [code[0] + code, code + code[1]]
    ),
    "dropped": lambda code, chance: chance.choice(code),
}


@dataclass
class Slipped:
    """A position's text, in which the tile on `cell` is not the true one."""

    text: str
    cell: Cell
    board: Board


def _grid(codes, gap, empty):
    rows, columns = (range(max(each) + 1) for each in zip(*codes, strict=True))
    return "\n".join(
        gap.join(codes.get((row, column), empty) for column in columns)
        for row in rows
    )


def _list(codes):
    return "board: " + " ".join(f"{c}@{cell}" for cell, c in codes.items())


LAYOUTS = (
    lambda codes: _grid(codes, " ", ". "),
    lambda codes: _grid(codes, "\t", ""),
    _list,
)


def real_views(seed, games):
    """Yield the mover's view at every fifth turn of some games."""
    for number in range(games):
        game = qwirkle.new_game(["A", "B"], seed=seed + number)
        while len(game.position.board) < 90 and not game.is_over:
            game = game.play(good_move(game))
            if len(game.history) % 5 == 0:
                yield game.view(game.turn)


def slipped(view, kind, layout, chance: random.Random):
    """Return a view's text with a slip of this kind in one tile."""
    top, left = (side.start for side in view.board.bounds())
    board = Board(
        (Cell(cell.row - top, cell.column - left), tile)
        for cell, tile in view.board.items()
    )
    codes = {cell: str(tile) for cell, tile in board.items()}
    cell = chance.choice(sorted(codes))
    codes[cell] = SLIPS[kind](codes[cell], chance)
    hand = " ".join(map(str, view.hand))
    return Slipped(f"hand: {hand}\n{layout(codes)}", cell, board)
