"""`hard`: the network's favourite, and a short search once the end is near."""

import math

from parlour.qwirkle.engine.evaluation.network import lead_scale, winning_chance
from parlour.qwirkle.engine.jit.backend import kernel, spliced
from parlour.qwirkle.engine.rules.generate import bring_best
from parlour.qwirkle.engine.rules.state import State
from parlour.qwirkle.engine.search.endgame import (
    NOBODY,
    leave_ending,
    search_ending,
)
from parlour.qwirkle.engine.search.inference import infer
from parlour.qwirkle.engine.search.policies import rank
from parlour.qwirkle.engine.search.simulation import simulate

WIDTH = 120
_NODES = 1500
# Rollouts start once the bag has fewer tiles than this, unless the result is
# all but settled. Earlier, so few of them are too noisy to beat the network.
_LATE_BAG = 12
_SETTLED = 0.05
_CANDIDATES = 4
_HOPELESS_POINTS = 3
_SAME_VALUE = 1e-4
_GUESS_BATCHES = 2
_DEALS = 16
# The network's own opinion of a move counts as much as this many deals.
_PRIOR_DEALS = 8
# Points still matter a little beside the chance of winning.
_MARGIN_SHARE = 0.25


@kernel
def _search_ending(s: State, greedy_seat: int) -> int:
    """Return the mover's final lead; the move is left in `s.endgame`."""
    hands = s.hands
    s.endgame.only, s.endgame.greedy_seat = 0, greedy_seat
    search_ending(s, _NODES, True)
    leave_ending(s)
    lead: int = hands.score[hands.turn] - hands.score[1 - hands.turn]
    return lead + int(s.endgame.margin)


@spliced
def _ending_move(s: State) -> int:
    margin = _search_ending(s, NOBODY)
    move: int = s.endgame.move
    # Lost against best play; but most players take the highest score.
    if margin < 0 and _search_ending(s, 1 - s.hands.turn) >= 0:
        move = s.endgame.move
    return move


@spliced
def _pick_candidates(s: State, listed: int) -> int:
    """Fill the simulation's candidates from ranked moves; return how many."""
    work, keys, count = s.simulation, s.moves.keys, 0
    for slot in range(listed):
        bring_best(s, slot, listed)
        if count == _CANDIDATES or keys[slot] < keys[0] - _HOPELESS_POINTS:
            break
        # An equal value means the same tiles in an order that makes no odds.
        if not count or work.priors[count - 1] - keys[slot] > _SAME_VALUE:
            work.candidates[count] = s.moves.all[slot]
            work.priors[count] = keys[slot]
            count += 1
    return count


@spliced
def _best_by_rollouts(s: State, count: int) -> int:
    work = s.simulation
    s.guesses.count = work.deals = 0
    for _ in range(_GUESS_BATCHES):
        infer(s)
    simulate(s, count, _DEALS, 1)
    best: int = work.candidates[0]
    highest = -math.inf
    for index in range(count):
        # One win and one loss more keep the odds finite.
        wins, margin = 1.0, 0.0
        for deal in range(_DEALS):
            wins += work.chances[deal, index]
            margin += work.margins[deal, index] / _DEALS
        # The sure lead that would give the same chance of winning.
        lead = lead_scale(s) * math.log(wins / (_DEALS + 2 - wins))
        lead += _MARGIN_SHARE * (margin - lead)
        worth = _DEALS * lead + _PRIOR_DEALS * work.priors[index]
        if worth > highest:
            best, highest = work.candidates[index], worth
    return best


@kernel
def hard_move(s: State) -> int:
    """Return the move of `hard`; `s.log` must end with the latest moves."""
    hands = s.hands
    bag = hands.back - hands.front
    if s.rules.seats == 2 and not bag:
        return _ending_move(s)
    listed = rank(s, WIDTH)
    favourite: int = s.moves.all[0]
    chance = winning_chance(s, hands.turn, s.moves.keys[0])
    if bag >= _LATE_BAG or not _SETTLED < chance < 1 - _SETTLED:
        return favourite
    count = _pick_candidates(s, listed)
    return favourite if count <= 1 else _best_by_rollouts(s, count)
