"""A simulator's steps in the library's terms, worked out only when asked."""

from typing import NamedTuple

from parlour.qwirkle.board import Board
from parlour.qwirkle.engine.bridge import Engine
from parlour.qwirkle.engine.rules.packing import POINTS_SHIFT
from parlour.qwirkle.engine.rules.state import Steps
from parlour.qwirkle.game import View
from parlour.qwirkle.notation import Place, as_seen
from parlour.qwirkle.sight import Seen


class _Step(NamedTuple):
    packed: int
    seen: Seen
    board_after: Board


class Past:
    """Follows the steps that an engine has taken from `start`."""

    def __init__(self, engine: Engine, start: View) -> None:
        self._engine, self._start = engine, start
        self._known: list[_Step] = []

    def board(self, steps: Steps) -> Board:
        """Return the board as it is now."""
        engine, known = self._engine, self._known
        depth = engine.state["stepping"]["depth"]
        for index, packed in enumerate(steps["move"][:depth].tolist()):
            if index < len(known) and known[index].packed == packed:
                continue
            del known[index:]
            board = self._latest_board()
            move = engine.unpack(packed, board, ())
            if isinstance(move, Place):
                board = board.adding(move.tiles)
            seat = (self._start.turn + index) % engine.seats
            seen = Seen(seat, as_seen(move), packed >> POINTS_SHIFT)
            known.append(_Step(packed, seen, board))
        del known[depth:]
        return self._latest_board()

    def view(self, steps: Steps) -> View:
        """Return the view of the seat to move."""
        engine, start, board = self._engine, self._start, self.board(steps)
        return View(
            rules=start.rules,
            finish_bonus=start.finish_bonus,
            seat=engine.turn,
            turn=engine.turn,
            is_over=engine.is_over,
            scores=engine.scores,
            board=board,
            hand=engine.hand,
            hand_sizes=engine.hand_sizes,
            bag_size=engine.bag_size,
            unseen=engine.unseen,
            history=start.history + tuple(step.seen for step in self._known),
        )

    def _latest_board(self) -> Board:
        return self._known[-1].board_after if self._known else self._start.board
