"""The expert: simulation while tiles are hidden, and search once none are."""

import numpy as np

from parlour.qwirkle.bots.budget import Budget
from parlour.qwirkle.bots.option import Option
from parlour.qwirkle.bots.race import Race, Verdict
from parlour.qwirkle.engine.bridge import Engine
from parlour.qwirkle.engine.thinking import (
    EndingSearch,
    Outcome,
    favourites,
    points_of,
)
from parlour.qwirkle.notation import Move
from parlour.qwirkle.rules import QWIRKLE_POINTS
from parlour.qwirkle.view import View

_WIDTH = 250
_CANDIDATES = 16
# Moves that the network puts this far behind its favourite never recover.
_HOPELESS_POINTS = 6.0
# It errs less until the end is in sight, so half of that gap is enough then,
# once there are a few moves to show.
_LATE_BAG = 14
_FEW = 3
_SAME_VALUE = 1e-4
_SLICE_NODES = 400
_NODES_A_ROLLOUT = 20
# The rest of an ending's budget is for finding a swindle in a lost game.
_HONEST_SHARE = 0.8
_ENDING_OPTIONS = 4
# A move that the caller names gets this much of the budget again.
_COMPARING_SHARE = 1 / 3
# What a search that was cut short may be out by, in points.
_UNSOLVED_NOISE = 0.5
_UNSURE_POINTS = 2.0


def choose(engine: Engine, budget: Budget) -> int:
    """Return the packed move with the best chance of winning."""
    if _is_open_ending(engine):
        return _play_ending(engine, budget)
    moves, values = _candidates(engine)
    if len(moves) == 1:
        return moves[0]
    race = Race(engine, moves, values)
    race.run(budget)
    return moves[race.order[0]]


def rank(
    engine: Engine, view: View, budget: Budget, including: Move | None
) -> list[Option]:
    """Return the leading moves and `including`, the expert's choice first.

    That choice never depends on `including`, which gets a budget of its own.
    """
    moves, values = _candidates(engine)
    race = None
    if _is_open_ending(engine):
        best = _search(EndingSearch(engine), budget, 1 / 2).move
        moves = list(dict.fromkeys([best, *moves]))[:_ENDING_OPTIONS]
        verdicts = _judge_ending(engine, moves, budget)
    else:
        race = Race(engine, moves, values)
        race.run(budget)
    named = {move: engine.unpack(move, view.board, view.hand) for move in moves}
    if including is not None:
        own = engine.pack(including, view.points(including))
        own = next((m for m in moves if named[m] == including), own)
        if race:
            race.compare(own, budget.another(_COMPARING_SHARE))
        elif own not in named:
            more = budget.another(_COMPARING_SHARE)
            verdicts |= _judge_ending(engine, [own], more)
        named[own] = including
    if race:
        verdicts = race.verdicts()
    return [
        Option(named[move], points_of(move), *verdict)
        for move, verdict in verdicts.items()
    ]


def solve(engine: Engine, budget: Budget) -> int:
    """Return the move of an open ending that does best against best play."""
    return _search(EndingSearch(engine), budget, 1).move


def _is_open_ending(engine: Engine) -> bool:
    return engine.seats == 2 and not engine.bag_size


def _candidates(engine: Engine) -> tuple[list[int], list[float]]:
    """Return the network's favourite moves and their values, best first."""
    late = engine.bag_size <= _LATE_BAG
    moves: list[int] = []
    values: list[float] = []
    for move, value in _worth_trying(engine):
        gap = _HOPELESS_POINTS / (1 if late or len(moves) < _FEW else 2)
        if len(moves) == _CANDIDATES or (values and value < values[0] - gap):
            break
        # An equal value means the same tiles in an order that makes no odds.
        if not values or values[-1] - value > _SAME_VALUE:
            moves.append(move)
            values.append(value)
    return moves, values


def _worth_trying(engine: Engine) -> list[tuple[int, float]]:
    """Return the network's favourites, less any that put off a Qwirkle.

    With one tile a turn, a Qwirkle gains nothing by waiting. Short rollouts
    count it as good as scored either way, and so would wait for ever.
    """
    listed = favourites(engine, _WIDTH)
    if engine.rules.tiles_a_turn > 1:
        return listed
    qwirkles = [each for each in listed if points_of(each[0]) >= QWIRKLE_POINTS]
    return qwirkles or listed


def _search(search: EndingSearch, budget: Budget, until: float) -> Outcome:
    """Search until it is solved, or that share of the budget has gone."""
    while True:
        is_solved = search.advance(_SLICE_NODES)
        budget.spend(_SLICE_NODES / _NODES_A_ROLLOUT)
        if is_solved or budget.used >= until:
            return search.finish()


def _play_ending(engine: Engine, budget: Budget) -> int:
    honest = _search(EndingSearch(engine), budget, _HONEST_SHARE)
    if honest.margin >= 0:
        return honest.move
    # Lost against best play; but most players take the highest score.
    swindle = _search(EndingSearch(engine, expect_greed=True), budget, 1)
    return swindle.move if swindle.margin >= 0 else honest.move


def _judge_ending(
    engine: Engine, moves: list[int], budget: Budget
) -> dict[int, Verdict]:
    verdicts, start = {}, min(budget.used, 1)
    for index, move in enumerate(moves):
        until = start + (1 - start) * (index + 1) / len(moves)
        _, margin, solved = _search(EndingSearch(engine, move), budget, until)
        # An unfinished search is not sure of a close result.
        lean = np.sign(margin) if solved else np.tanh(margin / _UNSURE_POINTS)
        chance = (1 + float(lean)) / 2
        noise = 0.0 if solved else _UNSOLVED_NOISE
        verdicts[move] = (float(margin), chance, noise)
    return dict(sorted(verdicts.items(), key=lambda each: -each[1][0]))
