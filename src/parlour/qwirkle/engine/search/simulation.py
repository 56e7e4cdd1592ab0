"""Rollouts: each candidate is played out on the same guessed deals."""

from parlour.qwirkle.engine.evaluation.network import winning_chance
from parlour.qwirkle.engine.evaluation.opponent_model import (
    greedy_chance,
    observe,
)
from parlour.qwirkle.engine.jit.compiling import exported, spliced
from parlour.qwirkle.engine.rules.board import rewind
from parlour.qwirkle.engine.rules.dealing import deal_hidden
from parlour.qwirkle.engine.rules.packing import POINTS_SHIFT, count_of
from parlour.qwirkle.engine.rules.randomness import uniform
from parlour.qwirkle.engine.rules.state import (
    BAG_MASK,
    MAX_ROUNDS,
    Hands,
    State,
)
from parlour.qwirkle.engine.rules.turns import play
from parlour.qwirkle.engine.search.policies import greedy_move, rank

_WIDTH = 7
# With this few tiles in the bag, a rollout runs to the end of the game.
LATE_BAG = 4


@spliced
def _turn_up_last(hands: Hands, count: int) -> None:
    """Move the bag's last `count` tiles to its front."""
    for _ in range(min(count, hands.back - hands.front)):
        hands.front, hands.back = hands.front - 1, hands.back - 1
        hands.bag[hands.front & BAG_MASK] = hands.bag[hands.back & BAG_MASK]


@spliced
def _roll_out(
    s: State, candidate: int, me: int, greedy_seats: int, rounds: int
) -> float:
    """Play on; return what `me` can still expect to gain after that."""
    hands, future, played = s.hands, 0.0, 0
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
        if seat != me and s.rules.shuffles_back:
            # The others draw from the far end, so that each side meets the
            # same luck however many tiles a candidate uses.
            _turn_up_last(hands, count_of(move))
        play(s, move)
        s.simulation.sequels[candidate, played] = move
        played += 1
    s.simulation.sequels[candidate, played] = 0
    return 0.0 if hands.over else future


@exported
def simulate(s: State, candidates: int, deals: int, rounds: int) -> None:
    """Fill the first rows and columns of the simulation's results."""
    hands, work, placed = s.hands, s.simulation, s.board.placed
    me, seats = hands.turn, s.rules.seats
    work.root = hands
    if hands.back - hands.front <= LATE_BAG:
        rounds = MAX_ROUNDS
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
            future = _roll_out(s, index, me, greedy_seats, rounds)
            others = 0
            for seat in range(seats):
                others += hands.score[seat] * (seat != me)
            lead = hands.score[me] - others / (seats - 1)
            work.margins[deal, index] = lead + future
            work.chances[deal, index] = winning_chance(s, me, future)
            rewind(s.board, placed)
            s.hands = work.dealt
        s.hands = work.root
