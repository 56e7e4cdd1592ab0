"""Self-play that yields examples, and gradient descent on them."""

from typing import Any

import numpy as np

from parlour.qwirkle.engine.evaluation.network import LEAK, evaluate, forward
from parlour.qwirkle.engine.evaluation.opponent_model import observe
from parlour.qwirkle.engine.jit import LANES
from parlour.qwirkle.engine.jit.decorators import exported, kernel
from parlour.qwirkle.engine.jit.machine import add_scaled
from parlour.qwirkle.engine.rules.packing import POINTS_SHIFT
from parlour.qwirkle.engine.rules.randomness import below, uniform
from parlour.qwirkle.engine.rules.state import State
from parlour.qwirkle.engine.rules.turns import deal, play
from parlour.qwirkle.engine.search.policies import greedy_move, rank

# What each example needs besides its features: see `play_examples`.
NOTE = np.dtype(
    [
        ("seat", "i8"),
        ("loose", "i8"),
        # Leads over the mean of the others: after the move played, and the
        # final one expected after that move and after the best.
        ("lead", "f8"),
        ("expected", "f8"),
        ("best", "f8"),
        ("scores", "i8", 4),
        ("final", "i8", 4),
    ]
)
_WIDTH = 24
# The share of a target that comes from later play, not the next estimate.
_TRACE = 0.5
_GREEDY_SHARE = 0.5
_LARGEST_ERROR = 25.0


@kernel
def _lead(s: State, seat: int) -> float:
    total = 0
    for other in range(s.rules.seats):
        total += s.hands.score[other]
    own = s.hands.score[seat]
    lead: float = own - (total - own) / (s.rules.seats - 1)
    return lead


@kernel
def _learner_move(
    s: State, examples: Any, notes: Any, slot: int, exploring: float
) -> int:
    count, note = rank(s, _WIDTH), notes[slot]
    pick = below(s.random, count) if uniform(s.random) < exploring else 0
    move, lead = s.moves.all[pick], _lead(s, s.hands.turn)
    note.seat, note.best = s.hands.turn, lead + s.moves.keys[0]
    note.lead = lead + (move >> POINTS_SHIFT)
    note.expected = lead + evaluate(s, move)
    examples[slot] = s.features
    chosen: int = move
    return chosen


@kernel
def _set_targets(
    s: State, examples: Any, notes: Any, first: int, end: int
) -> None:
    """Give a game's examples their TD(lambda) targets, seat by seat."""
    for seat in range(s.rules.seats):
        outcome = _lead(s, seat)
        for slot in range(end - 1, first - 1, -1):
            note = notes[slot]
            note.final[seat] = s.hands.score[seat]
            if note.seat == seat:
                examples[slot].target = outcome - note.lead
                # Measuring from `best` keeps exploring out of earlier targets.
                outcome = note.best + _TRACE * (outcome - note.expected)
            else:
                # Nor may a seat count on the others' exploring.
                outcome -= (note.best - note.expected) / (s.rules.seats - 1)


@exported
def play_examples(
    s: State,
    first_seed: int,
    games: int,
    exploring: float,
    examples: Any,
    notes: Any,
) -> int:
    """Play itself and greedy, on a share of turns at random; count examples."""
    hands, end = s.hands, 0
    for game in range(games):
        deal(s, first_seed + game)
        first, learner = end, below(s.random, s.rules.seats)
        against_greedy = uniform(s.random) < _GREEDY_SHARE
        while not hands.over:
            if end == len(examples):
                return first
            slot = -1
            if against_greedy and hands.turn != learner:
                move = greedy_move(s)
            else:
                move, slot = (
                    _learner_move(s, examples, notes, end, exploring),
                    end,
                )
                end += 1
            observe(s, hands.turn, move)
            play(s, move)
            if slot >= 0:
                notes[slot].loose = s.board.loose_count
                for seat in range(s.rules.seats):
                    notes[slot].scores[seat] = hands.score[seat]
        _set_targets(s, examples, notes, first, end)
    return end


@exported
def descend(
    s: State, examples: Any, order: Any, rates: Any, rate: float
) -> float:
    """Step towards each example in `order`; return the mean squared error."""
    network, hidden, total = s.networks[0], s.hidden, 0.0
    for index in order:
        example = examples[index]
        error = example.target - forward(s, example)
        total += error * error
        step = rate * max(-_LARGEST_ERROR, min(error, _LARGEST_ERROR))
        outputs = network.outputs[example.phase]
        for unit in range(LANES):
            slope = 1.0 if hidden[unit] > 0 else LEAK
            signal = hidden[unit] * slope
            hidden[unit] = step * slope * outputs[unit]
            outputs[unit] += step * signal
        for slot in range(example.count):
            row = example.rows[slot]
            add_scaled(
                network.rows[row], hidden, example.values[slot] * rates[row]
            )
    return total / len(order)
