"""Rollouts: each candidate is played out on the same guessed deals."""

from parlour.qwirkle.engine.evaluation.network import winning_chance
from parlour.qwirkle.engine.evaluation.opponent_model import (
    greedy_chance,
    observe,
)
from parlour.qwirkle.engine.jit.backend import exported, kernel, spliced
from parlour.qwirkle.engine.rules.board import rewind
from parlour.qwirkle.engine.rules.masks import KINDS
from parlour.qwirkle.engine.rules.packing import POINTS_SHIFT, count_of, tile_of
from parlour.qwirkle.engine.rules.randomness import below, evenly, uniform
from parlour.qwirkle.engine.rules.state import (
    BAG_MASK,
    MAX_ROUNDS,
    Hands,
    State,
)
from parlour.qwirkle.engine.rules.turns import (
    draw,
    empty_hand,
    give,
    play,
    shuffle_in,
)
from parlour.qwirkle.engine.search.policies import greedy_move, rank

_WIDTH = 7
# With this few tiles in the bag, a rollout runs to the end of the game.
LATE_BAG = 4


@spliced
def _pick_guess(s: State, seat: int, deal: int) -> int:
    totals, low, high = s.guesses.weights[seat], 0, s.guesses.count - 1
    target = evenly(deal) * totals[high]
    while low < high:
        middle = (low + high) // 2
        if totals[middle] <= target:
            low = middle + 1
        else:
            high = middle
    kept: int = s.guesses.kept[seat, low]
    return kept


@kernel
def _deal_hidden(s: State, deal: int) -> None:
    """Fill the other hands and the bag with one likely arrangement."""
    hands, left, sizes = s.hands, s.guesses.left, s.simulation.root.size
    for tile in range(KINDS):
        left[tile] = s.board.loose[tile] - hands.held[hands.turn, tile]
    hands.front = hands.back = 0
    hands.random[0] = below(s.random, 1 << 30)
    for seat in range(s.rules.seats):
        if seat != hands.turn:
            empty_hand(hands, seat)
            kept = _pick_guess(s, seat, deal)
            for index in range(count_of(kept)):
                if left[tile_of(kept, index)]:
                    left[tile_of(kept, index)] -= 1
                    give(hands, seat, tile_of(kept, index))
    for tile in range(KINDS):
        for _ in range(left[tile]):
            shuffle_in(hands, tile)
    for seat in range(s.rules.seats):
        draw(hands, seat, sizes[seat] - hands.size[seat])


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
        _deal_hidden(s, work.deals)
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
