"""The lead and the chance of winning between equal players.

The expert's own figures do for telling moves apart, and for nothing else. It
may take an opponent for greedy, and its network learnt against such players.
So its first choice is played out again here, with every seat played alike.
What bias is left is taken off by weights that `make appraisal` fits.
"""

import json
import math
from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from parlour.qwirkle.board import AXES
from parlour.qwirkle.bots.option import Option
from parlour.qwirkle.engine import queries
from parlour.qwirkle.engine.bridge import Engine
from parlour.qwirkle.engine.queries import Floats, Rollouts
from parlour.qwirkle.engine.search.simulation import LATE_BAG
from parlour.qwirkle.game import View
from parlour.qwirkle.notation import Move
from parlour.qwirkle.rules import HAND_SIZE, RULE_SETS
from parlour.qwirkle.tiles import FULL_LINE, TILES

FILE = Path(__file__).with_name("appraisal.json")
_GUESSING_BATCHES = 6
_DEALS = 256
# Shares of the bag drawn. Each has weights of its own, blended in between.
_STAGES = (0, 0.1, 0.25, 0.5, 0.75, 0.95)
# The stages of the endgame, as shares of the last tiles still to be played.
_LATE_STAGES = (0, 0.5, 1)
# After this many top scores in a row, a seat counts as half greedy.
_HALF_GREEDY = 3
_LEAST_CHANCE = 1e-3


class Estimate(NamedTuple):
    """What rollouts make of a move, before their bias is taken off."""

    lead: float
    chance: float
    # The lead that multiplies the odds of winning by e.
    scale: float
    # What the bias depends on; None if every deal ended the same way.
    features: Floats | None


def between_equals(view: View, options: Sequence[Option]) -> list[Option]:
    """Return the options with fair figures, and their gaps to the first."""
    first = options[0]
    lead, chance = _appraise(view, first.move)
    return [
        option._replace(
            margin=lead + option.margin - first.margin,
            chance=_rescaled(option.chance, first.chance, chance),
        )
        for option in options
    ]


def table_name(view: View) -> str:
    """Return the key in FILE of the weights for this view."""
    return f"{view.rules} {len(view.scores)}"


def estimate(
    view: View,
    move: Move,
    batches: int = _GUESSING_BATCHES,
    deals: int = _DEALS,
) -> Estimate:
    """Play a move out with the shipped network in every seat."""
    # One seed, so that a move has one figure wherever it is shown.
    engine = Engine.at(view, seed=len(view.board))
    rollouts, greed = Rollouts(engine), queries.greedy_placements(engine)
    for _ in range(batches):
        rollouts.guess_hands()
    queries.take_all_for_careful(engine)
    points = view.points(move)
    leads, chances = rollouts.play([engine.pack(move, points)], deals, 1)
    lead, features = float(leads.mean()), None
    if np.ptp(leads) or view.bag_size > LATE_BAG:
        to_come = lead - points - lead_of(view.scores, view.turn)
        features = _features(view, to_come, greed)
    scale = queries.lead_scale(engine)
    return Estimate(lead, float(chances.mean()), scale, features)


def lead_of(scores: Sequence[int], seat: int) -> float:
    """Return a seat's lead over the mean of the others."""
    return scores[seat] - (sum(scores) - scores[seat]) / (len(scores) - 1)


def _appraise(view: View, move: Move) -> tuple[float, float]:
    lead, chance, scale, features = estimate(view, move)
    if features is None:
        return lead, chance
    shift = float(features @ _weights()[table_name(view)])
    winning = chance * math.exp(shift / scale)
    return lead + shift, _unsure(winning / (winning + 1 - chance))


@cache
def _weights() -> dict[str, list[float]]:
    weights: dict[str, list[float]] = json.loads(FILE.read_bytes())
    return weights


def _features(view: View, to_come: float, greed: Sequence[int]) -> Floats:
    """Describe the stage of the game, and the style in which it was played.

    Careful players keep good tiles and greedy ones are left with poor tiles,
    by more than the guesses at their hands allow for. Style shows in the
    lines that have been built, and in whether every move was a top score.
    """
    dealt = HAND_SIZE * len(view.scores)
    bag = len(TILES) * RULE_SETS[view.rules].copies - dealt
    drawn = min(len(view.board) / bag, 1)
    # Late rollouts run to the end, so their bias is of another kind. It goes
    # to nothing with the last tile.
    is_late = view.bag_size <= LATE_BAG
    left = (view.bag_size + sum(view.hand_sizes)) / (dealt + LATE_BAG)
    early = _blend(drawn, _STAGES) * (not is_late)
    late = _blend(left, _LATE_STAGES)[1:] * is_late * drawn
    stages = np.concatenate([early, late])
    greedy = np.mean([1 - 0.5 ** (count / _HALF_GREEDY) for count in greed])
    signs = np.array([to_come, *_line_counts(view)])
    return np.concatenate(
        [stages, greedy * stages, early.sum() * signs, late.sum() * signs]
    )


def _blend(value: float, stages: Sequence[float]) -> Floats:
    """Share 1 between the two stages that `value` lies between."""
    return np.array([np.interp(value, stages, s) for s in np.eye(len(stages))])


def _line_counts(view: View) -> list[int]:
    """Count the board's lines of each length from two."""
    board = view.board
    lengths = Counter(
        1 + len(board.run(cell, axis, 1))
        for cell in board
        for axis in AXES
        if cell.step(axis, -1) not in board
    )
    return [lengths[length] for length in range(2, FULL_LINE + 1)]


def _rescaled(chance: float, old: float, new: float) -> float:
    """Move `chance` as `old` moves to `new`, with 0 and 1 staying put."""
    if chance < old:
        return _unsure(new * chance / old)
    if chance > old:
        return _unsure(1 - (1 - new) * (1 - chance) / (1 - old))
    return new


def _unsure(chance: float) -> float:
    """Keep an estimate from passing for a certainty."""
    return min(max(chance, _LEAST_CHANCE), 1 - _LEAST_CHANCE)
