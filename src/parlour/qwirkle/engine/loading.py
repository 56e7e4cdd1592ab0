"""Rebuilding a position, and what its history tells, inside the engine."""

from typing import Any

from parlour.qwirkle.engine.evaluation.opponent_model import observe
from parlour.qwirkle.engine.jit.compiling import exported
from parlour.qwirkle.engine.rules.board import clear, put, put_move
from parlour.qwirkle.engine.rules.packing import TRADE
from parlour.qwirkle.engine.rules.state import State


@exported
def rebuild(s: State, laid: Any) -> None:
    """Lay out each (cell, tile) of `laid`, then watch the moves of `s.log`."""
    clear(s.board)
    for index in range(len(laid)):
        put(s.board, laid[index, 0], laid[index, 1])
    for index in range(s.log.count):
        move = s.log.moves[index]
        observe(s, s.log.seats[index], move)
        if not move & TRADE:
            put_move(s.board, move)
