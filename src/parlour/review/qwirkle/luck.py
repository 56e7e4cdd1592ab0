"""How lucky each player's draws were, in points.

A draw's luck is the worth of the best move with the tiles drawn, less its mean
over the other tiles that the bag could have given. It averages zero, however
well one plays.
"""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from statistics import fmean
from typing import NamedTuple

from parlour.qwirkle.game import Game
from parlour.qwirkle.notation import parse_move, tiles_of
from parlour.qwirkle.tiles import Tile
from parlour.review.findings import Part, Task
from parlour.review.qwirkle.past_views import PastView

_SAMPLES = 40
_DRAWS_A_TASK = 10


class _Draw(NamedTuple):
    """The hand that faced a move, and what it might have been instead."""

    past: PastView
    kept: list[Tile]
    alternatives: list[list[Tile]]


def luck_tasks(
    positions: Sequence[Game], views: Sequence[PastView]
) -> list[Task]:
    """Return tasks whose luck adds up to that of the whole game."""
    seats = len(positions[0].names)
    draws = list(_draws(positions, views))
    # A game in which nothing was drawn still reports a luck of zero.
    return [
        partial(_weigh, seats, draws[first : first + _DRAWS_A_TASK])
        for first in range(0, max(len(draws), 1), _DRAWS_A_TASK)
    ]


def _draws(
    positions: Sequence[Game], views: Sequence[PastView]
) -> Iterator[_Draw]:
    chance = random.Random(0)
    start, history = positions[0].start, positions[-1].history
    # What a seat held in a loaded position was not drawn in this game.
    kept = [Counter(hand if start.board else ()) for hand in start.hands]
    for game, past, step in zip(positions, views, history, strict=False):
        hand = Counter(game.position.hands[game.turn])
        fresh = hand - kept[game.turn]
        if fresh and game.position.bag:
            pool = [*fresh.elements(), *game.position.bag]
            count = fresh.total()
            alternatives = [chance.sample(pool, count) for _ in range(_SAMPLES)]
            yield _Draw(past, list(kept[game.turn].elements()), alternatives)
        kept[game.turn] = hand - Counter(tiles_of(parse_move(step.move)))


def _weigh(seats: int, draws: Sequence[_Draw]) -> Part:
    # Imported late, since listing puzzles or reading a report needs no engine.
    from parlour.qwirkle.bots.luck import worths

    totals = [0.0] * seats
    for draw in draws:
        view = draw.past.restore()
        hands = [draw.kept + drawn for drawn in draw.alternatives]
        actual, *others = worths(view, [view.hand, *hands])
        totals[view.turn] += actual - fmean(others)
    return Part(
        luck=[own - (sum(totals) - own) / (seats - 1) for own in totals]
    )
