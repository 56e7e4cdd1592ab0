"""Rebuilding a position, and what its history tells, inside the engine."""

from typing import Any

from parlour.qwirkle.engine.board import clear, put, put_move
from parlour.qwirkle.engine.compiling import entry
from parlour.qwirkle.engine.packing import TRADE
from parlour.qwirkle.engine.state import State
from parlour.qwirkle.engine.tells import observe


@entry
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
