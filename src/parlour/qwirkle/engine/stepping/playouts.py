"""Dealing the hidden tiles again, and playing whole games out from there."""

from typing import Any

from parlour.qwirkle.engine.evaluation.opponent_model import observe
from parlour.qwirkle.engine.jit.decorators import exported_with_gil, kernel
from parlour.qwirkle.engine.rules.board import rewind
from parlour.qwirkle.engine.rules.masks import KINDS
from parlour.qwirkle.engine.rules.randomness import below
from parlour.qwirkle.engine.rules.state import State, States, Steps
from parlour.qwirkle.engine.rules.turns import (
    draw,
    empty_hand,
    log_move,
    play,
    shuffle_in,
)
from parlour.qwirkle.engine.search.matches import UNSEARCHED, choose
from parlour.qwirkle.engine.stepping.steps import observe_steps


@kernel
def _shuffle(s: State, seats: int) -> None:
    """Deal again the bag, and the hands whose bits are set in `seats`."""
    hands, before = s.hands, s.stepping.hands
    hands.random[0] = below(s.random, 1 << 31)
    hands.front = hands.back = 0
    for tile in range(KINDS):
        copies = s.board.loose[tile]
        for seat in range(s.rules.seats):
            copies -= hands.held[seat, tile] * (~seats >> seat & 1)
        for _ in range(copies):
            shuffle_in(hands, tile)
    for seat in range(s.rules.seats):
        if seats >> seat & 1:
            empty_hand(hands, seat)
            draw(hands, seat, before.size[seat])


@exported_with_gil
def redeal(states: States, seats: int) -> None:
    """Deal again the bag, and the hands whose bits are set in `seats`."""
    s = states[0]
    s.stepping.hands, s.stepping.trusted = s.hands, 0
    _shuffle(s, seats)


@exported_with_gil
def play_out(
    states: States, steps: Steps, level: int, seats: int, scores: Any
) -> None:
    """Fill each row of `scores` by a `redeal` and a game played to its end."""
    s = states[0]
    hands, placed = s.hands, s.board.placed
    if level >= UNSEARCHED:
        observe_steps(s, steps)
    s.stepping.hands, logged = hands, s.log.count
    for game in range(len(scores)):
        s.log.count = logged
        _shuffle(s, seats)
        while not hands.over:
            move = choose(s, level)
            if level >= UNSEARCHED:
                observe(s, hands.turn, move)
                log_move(s, hands.turn, move)
            play(s, move)
        for seat in range(s.rules.seats):
            scores[game, seat] = hands.score[seat]
        rewind(s.board, placed)
        s.hands = s.stepping.hands
