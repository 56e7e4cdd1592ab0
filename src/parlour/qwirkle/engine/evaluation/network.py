"""The learned evaluation: one hidden layer over the features."""

import math
from typing import Any

from parlour.qwirkle.engine.evaluation.features import describe
from parlour.qwirkle.engine.jit import LANES
from parlour.qwirkle.engine.jit.backend import add_scaled, kernel
from parlour.qwirkle.engine.rules.board import is_dead, put_move, rewind
from parlour.qwirkle.engine.rules.packing import POINTS_SHIFT, TRADE, count_of
from parlour.qwirkle.engine.rules.state import State

# A unit below zero keeps a little slope, so that it can still learn.
LEAK = 0.1


@kernel
def forward(s: State, features: Any) -> float:
    """Return the points that the mover will gain on the others from here."""
    hidden, network = s.hidden, s.networks[s.network_in_use]
    for unit in range(LANES):
        hidden[unit] = 0
    for slot in range(features.count):
        row = network.rows[features.rows[slot]]
        add_scaled(hidden, row, features.values[slot])
    total, outputs = 0.0, network.outputs[features.phase]
    for unit in range(LANES):
        total += outputs[unit] * max(hidden[unit], LEAK * hidden[unit])
    return total


@kernel
def evaluate(s: State, move: int) -> float:
    """Return the points of `move` plus its future; call `survey` first."""
    hands, placed = s.hands, s.board.placed
    ends = False
    if not move & TRADE:
        put_move(s.board, move)
        emptied = count_of(move) == hands.size[hands.turn]
        ends = (emptied and hands.front == hands.back) or is_dead(s.board)
    describe(s, move)
    rewind(s.board, placed)
    return (move >> POINTS_SHIFT) + (0.0 if ends else forward(s, s.features))


@kernel
def lead_scale(s: State) -> float:
    """Return the lead, in points, that multiplies the odds of winning by e."""
    spread = s.networks[s.network_in_use].spread
    return math.sqrt(spread[0] + spread[1] * min(s.board.loose_count, 108))


@kernel
def winning_chance(s: State, seat: int, future: float) -> float:
    """Return the chance that `seat` wins if it expects to gain `future`."""
    hands = s.hands
    # Once the game is over, the same sum counts a win 1 and shares a draw.
    scale = 1e-3 if hands.over else lead_scale(s)
    total = 1.0
    for other in range(s.rules.seats):
        if other != seat:
            lead = hands.score[seat] + future - hands.score[other]
            total += math.exp(min(-lead / scale, 50.0))
    return 1 / total
