"""The levels that need no clock, and whole games between them."""

from typing import Any

from parlour.qwirkle.engine.evaluation.opponent_model import observe
from parlour.qwirkle.engine.jit.backend import exported
from parlour.qwirkle.engine.rules.state import State
from parlour.qwirkle.engine.rules.turns import deal, log_move, play
from parlour.qwirkle.engine.search.hard import WIDTH, hard_move
from parlour.qwirkle.engine.search.policies import (
    casual_move,
    greedy_move,
    rank,
)

# The last two use the network, and so need the opponent model kept up.
EASY, MEDIUM, UNSEARCHED, HARD = range(4)


@exported
def choose(s: State, level: int) -> int:
    """Return the move of `level` for the seat whose turn it is."""
    if level == MEDIUM:
        return greedy_move(s)
    if level == EASY:
        return casual_move(s)
    if level == HARD:
        return hard_move(s)
    rank(s, WIDTH)
    favourite: int = s.moves.all[0]
    return favourite


@exported
def play_games(s: State, first_seed: int, stride: int, scores: Any) -> None:
    """Play `s.levels` once for each row of `scores`; log the last game."""
    hands, watched = s.hands, False
    for seat in range(s.rules.seats):
        watched |= s.levels[seat] >= UNSEARCHED
    for game in range(len(scores)):
        deal(s, first_seed + game * stride)
        while not hands.over:
            s.network_in_use = s.network_of[hands.turn]
            move = choose(s, s.levels[hands.turn])
            log_move(s, hands.turn, move)
            if watched:
                observe(s, hands.turn, move)
            play(s, move)
        for seat in range(s.rules.seats):
            scores[game, seat] = hands.score[seat]
