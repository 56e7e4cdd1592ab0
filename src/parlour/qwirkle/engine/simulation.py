"""Rollouts: each candidate is played out on the same guessed deals."""

from parlour.qwirkle.engine.board import rewind
from parlour.qwirkle.engine.compiling import entry, spliced
from parlour.qwirkle.engine.dealing import deal_hidden
from parlour.qwirkle.engine.network import winning_chance
from parlour.qwirkle.engine.packing import POINTS_SHIFT
from parlour.qwirkle.engine.policies import greedy_move, rank
from parlour.qwirkle.engine.randomness import uniform
from parlour.qwirkle.engine.state import State
from parlour.qwirkle.engine.tells import greedy_chance, observe
from parlour.qwirkle.engine.turns import play

_WIDTH = 8
# With this few tiles in the bag, a rollout runs to the end of the game.
_LATE_BAG = 8
_TO_THE_END = 40


@spliced
def _roll_out(s: State, me: int, greedy_seats: int, rounds: int) -> float:
    """Play on; return what `me` can still expect to gain after that."""
    hands, future = s.hands, 0.0
    while rounds and not hands.over:
        seat = hands.turn
        if greedy_seats >> seat & 1:
            move = greedy_move(s)
        else:
            rank(s, _WIDTH)
            move = s.moves.all[0]
        if seat == me:
            future = s.moves.keys[0] - (move >> POINTS_SHIFT)
            rounds -= 1
        if rounds:
            observe(s, seat, move)
        play(s, move)
    return 0.0 if hands.over else future


@entry
def simulate(s: State, candidates: int, deals: int) -> None:
    """Fill the first rows and columns of the simulation's results."""
    hands, work, placed = s.hands, s.simulation, s.board.placed
    me, seats = hands.turn, s.rules.seats
    work.root = hands
    rounds = _TO_THE_END if hands.back - hands.front <= _LATE_BAG else 1
    for deal in range(deals):
        deal_hidden(s, work.deals)
        work.dealt = hands
        work.deals += 1
        greedy_seats = 0
        for seat in range(seats):
            if seat != me and uniform(s.random) < greedy_chance(s, seat):
                greedy_seats |= 1 << seat
        for index in range(candidates):
            observe(s, me, work.candidates[index])
            play(s, work.candidates[index])
            future = _roll_out(s, me, greedy_seats, rounds)
            others = 0
            for seat in range(seats):
                others += hands.score[seat] * (seat != me)
            lead = hands.score[me] - others / (seats - 1)
            work.margins[deal, index] = lead + future
            work.chances[deal, index] = winning_chance(s, me, future)
            rewind(s.board, placed)
            s.hands = work.dealt
        s.hands = work.root
