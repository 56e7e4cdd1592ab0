"""What tends to follow each of two moves, and one deal that shows it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from parlour.qwirkle.bots.option import Step
from parlour.qwirkle.engine.bridge import Engine
from parlour.qwirkle.engine.jit.uses import Use
from parlour.qwirkle.engine.loading import load
from parlour.qwirkle.engine.queries import Rollouts, points_of
from parlour.qwirkle.engine.search.simulation import LATE_BAG
from parlour.qwirkle.game import View
from parlour.qwirkle.notation import Move, Place

_DEALS = 200
_GUESSING_BATCHES = 6
_ROUNDS = 2
# Above all else, an example has to show the loss that it is there to explain.
_GAP_WEIGHT = 3


class Sequel(NamedTuple):
    """The mover's next two turns after a move, or all that are left."""

    # The mean points of the mover, and of one of the other seats.
    own: float
    others: float
    # The move, and what followed it on one deal.
    line: tuple[Step, ...]
    is_to_the_end: bool


def sequels(
    view: View, worse: Move, better: Move, gap: float
) -> tuple[Sequel, Sequel]:
    """Play on after both moves, on the same deals.

    The lines are from the most typical deal: `better` gains about `gap` on it,
    and each side's share of that is near its mean.
    """
    load(Use.EXPERT)
    engine = Engine.at(view, seed=0, impartial=True)
    rollouts, seats = Rollouts(engine), engine.seats
    for _ in range(_GUESSING_BATCHES):
        rollouts.guess_hands()
    moves = worse, better
    packed = [engine.pack(move, view.points(move)) for move in moves]
    deals = []
    for _ in range(_DEALS):
        rollouts.play(packed, 1, _ROUNDS)
        deals.append([rollouts.sequel(index) for index in range(len(moves))])
    # Both tables of points have a row for each deal, and a column a move.
    own = np.array([[_sum(s[seats - 1 :: seats]) for s in d] for d in deals])
    others = (np.array([list(map(_sum, d)) for d in deals]) - own) / (seats - 1)
    own_gain, their_gain = (each[:, 1] - each[:, 0] for each in (own, others))
    at_once = view.points(better) - view.points(worse)
    oddness = (
        _GAP_WEIGHT * abs(at_once + own_gain - their_gain - gap)
        + abs(own_gain - own_gain.mean())
        + abs(their_gain - their_gain.mean())
    )
    shown = deals[int(oddness.argmin())]
    first, second = (
        Sequel(
            float(own[:, index].mean()),
            float(others[:, index].mean()),
            _line(engine, view, move, shown[index]),
            view.bag_size <= LATE_BAG,
        )
        for index, move in enumerate(moves)
    )
    return first, second


def _sum(moves: Sequence[int]) -> int:
    return sum(map(points_of, moves))


def _line(
    engine: Engine, view: View, move: Move, sequel: Sequence[int]
) -> tuple[Step, ...]:
    line, board = [Step(move, view.points(move))], view.board
    for packed in sequel:
        if isinstance(line[-1].move, Place):
            board = board.adding(line[-1].move.tiles)
        line.append(Step(engine.unpack(packed, board, ()), points_of(packed)))
    return tuple(line)
