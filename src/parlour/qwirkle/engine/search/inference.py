"""Guessing the other hands from the moves that they did not make.

Each guess is a set of tiles that a seat kept at its last move. Walking the
game backwards, it is weighed by how well it explains each recent move: a hand
that offered something much better than its owner played is unlikely.
"""

import math

from parlour.qwirkle.engine.evaluation.network import evaluate
from parlour.qwirkle.engine.evaluation.opponent_model import (
    bag_before,
    greedy_chance,
)
from parlour.qwirkle.engine.jit.backend import exported, kernel, spliced
from parlour.qwirkle.engine.rules.board import put_move, rewind
from parlour.qwirkle.engine.rules.generate import best_scoring
from parlour.qwirkle.engine.rules.masks import KINDS
from parlour.qwirkle.engine.rules.packing import (
    ONE_TILE,
    POINTS_SHIFT,
    TILE_BITS,
    TILE_MASK,
    TRADE,
    count_of,
    mask_of,
    tile_of,
    with_tile,
)
from parlour.qwirkle.engine.rules.randomness import below, evenly, uniform
from parlour.qwirkle.engine.rules.state import LOG_SLOTS, State
from parlour.qwirkle.engine.rules.turns import empty_hand, give
from parlour.qwirkle.engine.search.policies import rank
from parlour.qwirkle.rules import HAND_SIZE

# Guesses are made this many at a time.
BATCH = 24
_ROUNDS = 3
# A careful player is judged by the network, against this many other moves.
# Giving up this many points makes their move e times less likely.
_WIDTH = 4
_CARE_POINTS = 0.7
# People overlook things, so no hand is ever ruled out.
_OVERSIGHT = 0.002
# The exact odds of a greedy move leave too few guesses alive. So ties count
# less, earlier moves rule nothing out, and the scale matches a careful fit.
_HAZE = 0.05
_GREEDY_FIT = 1.5
# Guesses this far under the mean weight are thinned out, to save time.
_FAINT = 0.3
# The work of weighing one move, as a share of a rollout's.
_GREEDY_WORK, _CAREFUL_WORK = 0.06, 0.25


@kernel
def _without_random(s: State, tiles: int, count: int) -> int:
    """Return packed `tiles` less `count` of them, picked at random."""
    for _ in range(min(count, count_of(tiles))):
        last = count_of(tiles) - 1
        shift, moved = (
            TILE_BITS * below(s.random, last + 1),
            tile_of(tiles, last),
        )
        tiles = tiles & ~(TILE_MASK << shift) | moved << shift
        tiles = (tiles & ~(TILE_MASK << TILE_BITS * last)) - ONE_TILE
    return tiles


@spliced
def _likelihood(
    s: State, seat: int, hand: int, move: int, greedy: bool
) -> float:
    """Return how well packed `hand` explains `move`; it takes over the turn."""
    hands = s.hands
    hands.turn, hands.front, hands.back = seat, 0, bag_before(s)
    empty_hand(hands, seat)
    for index in range(count_of(hand)):
        give(hands, seat, tile_of(hand, index))
    if greedy or move & TRADE:
        s.guesses.work += _GREEDY_WORK
        ties = best_scoring(s, 0)
        was_best = s.moves.floor <= move >> POINTS_SHIFT
        return was_best * _GREEDY_FIT / math.sqrt(max(ties, 1))
    s.guesses.work += _CAREFUL_WORK
    rank(s, _WIDTH)
    regret = max(0.0, s.moves.keys[0] - evaluate(s, move))
    return math.exp(-regret / _CARE_POINTS)


@spliced
def _weigh(s: State, seat: int, move: int, latest: bool) -> None:
    """Take the batch back to before `move`, which the board already is."""
    guesses, greedy = s.guesses, greedy_chance(s, seat)
    weights, drawn = guesses.weights[seat], min(count_of(move), bag_before(s))
    first, faint = guesses.count, 0.0
    for guess in range(first, first + BATCH):
        faint += weights[guess] * _FAINT / BATCH
    for guess in range(first, first + BATCH):
        if weights[guess] < faint:
            lives = uniform(s.random) * faint < weights[guess]
            weights[guess] = faint * lives
            if not lives:
                continue
        hand = _without_random(s, guesses.earlier[seat, guess], drawn)
        if latest:
            guesses.kept[seat, guess] = hand
        kept = mask_of(hand)
        for index in range(min(count_of(move), HAND_SIZE - count_of(hand))):
            hand = with_tile(hand, tile_of(move, index))
            # Either copy could be the one played, so it is guessed twice.
            weights[guess] /= 1 + (kept >> tile_of(move, index) & 1)
        guesses.earlier[seat, guess] = hand
        as_greedy = evenly(guess) < greedy
        doubt = _HAZE if as_greedy and not latest else _OVERSIGHT
        weights[guess] *= _likelihood(s, seat, hand, move, as_greedy) + doubt


@kernel
def _guess_blindly(s: State) -> None:
    hands, guesses, pool, size = s.hands, s.guesses, s.guesses.pool, 0
    for tile in range(KINDS):
        for _ in range(s.board.loose[tile] - hands.held[hands.turn, tile]):
            pool[size] = tile
            size += 1
    for seat in range(s.rules.seats):
        for guess in range(guesses.count, guesses.count + BATCH):
            hand = 0
            for index in range(hands.size[seat] * (seat != hands.turn)):
                pick = index + below(s.random, size - index)
                pool[index], pool[pick] = pool[pick], pool[index]
                hand = with_tile(hand, pool[index])
            guesses.earlier[seat, guess] = hand
            guesses.kept[seat, guess], guesses.weights[seat, guess] = 0, 1


@exported
def infer(s: State) -> float:
    """Add a batch of guesses from `s.log`; return its work in rollouts.

    The weights end up as running totals, ready for picking from.
    """
    log, guesses, board = s.log, s.guesses, s.board
    guesses.work, guesses.hands = 1.0, s.hands
    _guess_blindly(s)
    first = max(0, log.count - _ROUNDS * s.rules.seats)
    met, lost = 0, 1 << s.hands.turn
    for index in range(log.count - 1, first - 1, -1):
        move, seat = log.moves[index % LOG_SLOTS], log.seats[index % LOG_SLOTS]
        if not move & TRADE:
            rewind(board, board.placed - count_of(move))
        elif count_of(move):
            # Nobody saw which tiles went back, so the trail ends here.
            lost |= 1 << seat
        if not lost >> seat & 1:
            _weigh(s, seat, move, not met >> seat & 1)
            s.hands = guesses.hands
            met |= 1 << seat
    for index in range(first, log.count):
        move = log.moves[index % LOG_SLOTS]
        if not move & TRADE:
            put_move(board, move)
    for seat in range(s.rules.seats):
        for guess in range(max(1, guesses.count), guesses.count + BATCH):
            guesses.weights[seat, guess] += guesses.weights[seat, guess - 1]
    guesses.count += BATCH
    return guesses.work
