"""The levels that need no clock, and whole games between them."""

from typing import Any

from parlour.qwirkle.engine.evaluation.opponent_model import observe
from parlour.qwirkle.engine.jit.compiling import exported
from parlour.qwirkle.engine.rules.state import LOG_SLOTS, State
from parlour.qwirkle.engine.rules.turns import deal, play
from parlour.qwirkle.engine.search.endgame import (
    NOBODY,
    leave_ending,
    search_ending,
)
from parlour.qwirkle.engine.search.policies import (
    casual_move,
    greedy_move,
    rank,
)

EASY, MEDIUM, HARD = range(3)
_HARD_WIDTH = 120
_HARD_NODES = 1500


@exported
def choose(s: State, level: int) -> int:
    """Return the move of `level` for the seat whose turn it is."""
    if level == MEDIUM:
        return greedy_move(s)
    if level == EASY:
        return casual_move(s)
    move: int
    if s.rules.seats == 2 and s.hands.front == s.hands.back:
        s.endgame.only, s.endgame.greedy_seat = 0, NOBODY
        search_ending(s, _HARD_NODES, True)
        leave_ending(s)
        move = s.endgame.move
    else:
        rank(s, _HARD_WIDTH)
        move = s.moves.all[0]
    return move


@exported
def play_games(s: State, first_seed: int, stride: int, scores: Any) -> None:
    """Play `s.levels` once for each row of `scores`; log the last game."""
    hands, log, watched = s.hands, s.log, False
    for seat in range(s.rules.seats):
        watched |= s.levels[seat] == HARD
    for game in range(len(scores)):
        deal(s, first_seed + game * stride)
        while not hands.over:
            move = choose(s, s.levels[hands.turn])
            log.moves[log.count % LOG_SLOTS] = move
            log.count += 1
            if watched:
                observe(s, hands.turn, move)
            play(s, move)
        for seat in range(s.rules.seats):
            scores[game, seat] = hands.score[seat]
