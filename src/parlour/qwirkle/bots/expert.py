"""The expert: simulation while tiles are hidden, and search once none are."""

from parlour.qwirkle.bots import endgame
from parlour.qwirkle.bots.appraisal import between_equals
from parlour.qwirkle.bots.budget import Budget
from parlour.qwirkle.bots.option import Option
from parlour.qwirkle.bots.race import Race
from parlour.qwirkle.engine.bridge import Engine
from parlour.qwirkle.engine.queries import favourites, points_of
from parlour.qwirkle.game import View
from parlour.qwirkle.notation import Move
from parlour.qwirkle.rules import QWIRKLE_POINTS

_WIDTH = 250
_CANDIDATES = 16
# Moves that the network puts this far behind its favourite never recover.
_HOPELESS_POINTS = 6.0
# The network errs less while the bag is large, so half of that gap is enough
# until the bag is this small, once there are a few moves to show.
_LATE_BAG = 14
_FEW = 3
_SAME_VALUE = 1e-4
# A move that the caller names gets this much of the budget again.
_COMPARING_SHARE = 1 / 3


def choose(engine: Engine, view: View, budget: Budget) -> int:
    """Return the packed move with the best chance of winning."""
    if view.is_open_ending:
        return endgame.choose(engine, budget)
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

    `including` gets a budget of its own, and can come first only in an ending.
    """
    moves, values = _candidates(engine)
    if view.is_open_ending:
        return endgame.rank(engine, view, moves, budget, including)
    race = Race(engine, moves, values)
    race.run(budget)
    named = {move: engine.unpack(move, view.board, view.hand) for move in moves}
    if including is not None:
        packed = engine.pack(including, view.points(including))
        packed = next((m for m in moves if named[m] == including), packed)
        race.compare(packed, budget.another(_COMPARING_SHARE))
        named[packed] = including
    options = [
        Option(named[move], points_of(move), *verdict)
        for move, verdict in race.verdicts().items()
    ]
    return between_equals(view, options)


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
