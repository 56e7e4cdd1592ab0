"""Rebuilding a position, and what its history tells, inside the engine."""

from typing import Any

from parlour.qwirkle.engine.evaluation.opponent_model import observe
from parlour.qwirkle.engine.jit.compiling import exported
from parlour.qwirkle.engine.rules.board import fits_on, put, put_move, rewind
from parlour.qwirkle.engine.rules.packing import TRADE
from parlour.qwirkle.engine.rules.state import State


@exported
def rebuild(s: State, laid: Any, earlier: int) -> bool:
    """Lay out each (cell, tile) of `laid`, or say that one does not fit.

    All but the first `earlier` are then played again as the moves of `s.log`,
    for the opponent model to watch.
    """
    for index in range(len(laid)):
        at, tile = laid[index, 0], laid[index, 1]
        cell = s.board.cells[at]
        if cell.taken or not fits_on(cell) >> tile & 1:
            return False
        put(s.board, at, tile)
    rewind(s.board, earlier)
    for index in range(s.log.count):
        move = s.log.moves[index]
        observe(s, s.log.seats[index], move)
        if not move & TRADE:
            put_move(s.board, move)
    return True
