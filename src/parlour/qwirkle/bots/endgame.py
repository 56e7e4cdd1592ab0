"""The expert in an open ending: two seats, an empty bag and no hidden tile."""

import math
from collections.abc import Sequence

import numpy as np

from parlour.qwirkle.bots.budget import Budget
from parlour.qwirkle.bots.option import Option, Step
from parlour.qwirkle.engine.bridge import Engine
from parlour.qwirkle.engine.queries import (
    EndingSearch,
    Outcome,
    play,
    points_of,
)
from parlour.qwirkle.game import View
from parlour.qwirkle.notation import Move, Place
from parlour.qwirkle.rules import HAND_SIZE

_SLICE_NODES = 400
# The positions that one rollout of a budget buys. A figure that people will
# read gets more than a move does, since it has to be right to the point.
_PLAYING_NODES = 20
_JUDGING_NODES = 900
# The rest of a move's budget is for finding a swindle in a lost game.
_HONEST_SHARE = 0.8
_OPTIONS = 4
# Two hands, with a pass before each tile.
_MOST_MOVES = 4 * HAND_SIZE + 2
# Of a ranking's budget: finding the best move, and playing out each option.
_CHOOSING_SHARE = 0.28
_LINE_SHARE = (1 - _CHOOSING_SHARE) / _OPTIONS
# Each search along a line may use this share of what the line has left. The
# tree shrinks fast as tiles are played, so the first needs the most.
_STEP_SHARE = 0.75
# What a search that was cut short may be out by, in points.
_UNSOLVED_NOISE = 0.5
_UNSURE_POINTS = 2.0


def choose(engine: Engine, budget: Budget) -> int:
    """Return the best packed move, or in a lost game one that sets a trap."""
    search = EndingSearch(engine)
    honest = _search(search, budget, _HONEST_SHARE, _PLAYING_NODES)
    if honest.margin >= 0:
        return honest.move
    # Lost against best play; but most players take the highest score.
    search = EndingSearch(engine, expect_greed=True)
    swindle = _search(search, budget, 1, _PLAYING_NODES)
    return swindle.move if swindle.margin >= 0 else honest.move


def rank(
    engine: Engine,
    view: View,
    likely: Sequence[int],
    budget: Budget,
    including: Move | None,
) -> list[Option]:
    """Judge the search's choice, a few `likely` moves and `including`."""
    search = EndingSearch(engine)
    best = _search(search, budget, _CHOOSING_SHARE, _JUDGING_NODES).move
    leading = list(dict.fromkeys([best, *likely]))[:_OPTIONS]
    moves = [engine.unpack(move, view.board, view.hand) for move in leading]
    if including is not None and including not in moves:
        moves.append(including)
    # With a budget of its own, a move has one figure however it was chosen.
    options = (
        judge(engine, view, move, budget.another(_LINE_SHARE)) for move in moves
    )
    return sorted(options, key=lambda option: -option.margin)


def judge(engine: Engine, view: View, first: Move, budget: Budget) -> Option:
    """Play the legal move `first`, and then the best moves to the end.

    The margin is read from the end of that line, and never from a search
    along the way, so the two agree even if the budget runs out.
    """
    engine, board, is_exact = engine.copy(), view.board, True
    line = [Step(first, view.points(first))]
    play(engine, engine.pack(*line[0]))
    # Only a view that no game could give has players who pass for ever.
    while not engine.is_over and len(line) < _MOST_MOVES:
        if isinstance(line[-1].move, Place):
            board = board.adding(line[-1].move.tiles)
        until = budget.used + _STEP_SHARE * (1 - budget.used)
        found = _search(EndingSearch(engine), budget, until, _JUDGING_NODES)
        move = engine.unpack(found.move, board, engine.hand)
        line.append(Step(move, points_of(found.move)))
        play(engine, found.move)
        is_exact &= found.is_exact
    margin = engine.scores[view.turn] - engine.scores[1 - view.turn]
    if is_exact:
        lean, noise = float(np.sign(margin)), 0.0
    else:
        # An unfinished search is not sure of a close result.
        lean, noise = math.tanh(margin / _UNSURE_POINTS), _UNSOLVED_NOISE
    return Option(*line[0], float(margin), (1 + lean) / 2, noise, tuple(line))


def _search(
    search: EndingSearch, budget: Budget, until: float, nodes_a_rollout: int
) -> Outcome:
    """Search until it is solved, or that share of the budget has gone."""
    while True:
        is_solved = search.advance(_SLICE_NODES)
        budget.spend(_SLICE_NODES / nodes_a_rollout)
        if is_solved or budget.used >= until:
            return search.finish()
