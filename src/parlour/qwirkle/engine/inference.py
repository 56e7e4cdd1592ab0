"""Guessing the other hands from the moves that they did not make.

Each guess is a set of tiles that a seat kept at its last move. Walking the
game backwards, it is weighed by how well it explains each recent move: a hand
that offered far more than its owner took is unlikely.
"""

import math

from parlour.qwirkle.engine.board import put_move, rewind
from parlour.qwirkle.engine.compiling import entry, kernel, spliced
from parlour.qwirkle.engine.generate import generate
from parlour.qwirkle.engine.masks import KINDS
from parlour.qwirkle.engine.packing import (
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
from parlour.qwirkle.engine.randomness import below, uniform
from parlour.qwirkle.engine.state import State
from parlour.qwirkle.engine.tells import bag_before, greedy_chance
from parlour.qwirkle.engine.turns import draw, empty_hand, give, shuffle_in
from parlour.qwirkle.rules import HAND_SIZE

_ROUNDS = 4
# A careful player's chance of a move halves with each point that it gives
# up; moves this far under the best are too unlikely to count.
_SLACK = 4
# People overlook things, so no hand is ever ruled out: about one turn in
# forty is taken to be any of some fifty moves.
_OVERSIGHT = 0.0005
# Guesses this far under the mean weight are thinned out, to save time.
_FAINT = 0.3
_GOLDEN_RATIO = (math.sqrt(5) - 1) / 2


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
def _likelihood(s: State, hand: int, move: int, greedy: float) -> float:
    """Return the chance that the owner of packed `hand` plays `move`."""
    going_out = count_of(hand) * (bag_before(s) == 0)
    end = generate(s, mask_of(hand), going_out, 0, _SLACK)
    if move & TRADE:
        return _OVERSIGHT if end else 1.0
    best, ties, total = s.moves.floor + _SLACK, 0, 1e-9
    if not s.moves.floor:
        best = 0
        for slot in range(end):
            best = max(best, s.moves.all[slot] >> POINTS_SHIFT)
    for slot in range(end):
        regret = best - (s.moves.all[slot] >> POINTS_SHIFT)
        ties += regret == 0
        total += 1 / (1 << min(regret, 30))
    regret = max(0, best - (move >> POINTS_SHIFT))
    careful = min(1.0, 1 / (1 << min(regret, 30)) / total)
    chance = (1 - greedy) * careful + greedy * (regret == 0) / max(ties, 1)
    return chance + _OVERSIGHT * (1.02 - greedy)


@kernel
def _weigh(s: State, seat: int, move: int, latest: bool) -> None:
    """Take each guess back to before `move`, which the board already is."""
    guesses, greedy = s.guesses, greedy_chance(s, seat)
    weights, drawn = guesses.weights[seat], min(count_of(move), bag_before(s))
    faint = 0.0
    for guess in range(guesses.count):
        faint += weights[guess] * _FAINT / guesses.count
    for guess in range(guesses.count):
        if weights[guess] < faint:
            weights[guess] = faint * (
                uniform(s.random) * faint < weights[guess]
            )
            if not weights[guess]:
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
        weights[guess] *= _likelihood(s, hand, move, greedy)


@kernel
def _count_unseen(s: State) -> int:
    hands, total = s.hands, 0
    for tile in range(KINDS):
        s.guesses.left[tile] = (
            s.board.loose[tile] - hands.held[hands.turn, tile]
        )
        total += s.guesses.left[tile]
    return total


@kernel
def _guess_blindly(s: State) -> None:
    guesses, pool, size = s.guesses, s.guesses.pool, 0
    _count_unseen(s)
    for tile in range(KINDS):
        for _ in range(guesses.left[tile]):
            pool[size] = tile
            size += 1
    for seat in range(s.rules.seats):
        for guess in range(guesses.count * (seat != s.hands.turn)):
            hand = 0
            for index in range(s.hands.size[seat]):
                pick = index + below(s.random, size - index)
                pool[index], pool[pick] = pool[pick], pool[index]
                hand = with_tile(hand, pool[index])
            guesses.earlier[seat, guess] = hand
            guesses.kept[seat, guess], guesses.weights[seat, guess] = 0, 1


@entry
def infer(s: State, count: int) -> None:
    """Make `count` weighted guesses at each other hand, from `s.log`."""
    log, guesses, board = s.log, s.guesses, s.board
    guesses.count = count
    _guess_blindly(s)
    first = max(0, log.count - _ROUNDS * s.rules.seats)
    met, lost = 0, 1 << s.hands.turn
    for index in range(log.count - 1, first - 1, -1):
        move, seat = log.moves[index], log.seats[index]
        if not move & TRADE:
            rewind(board, board.placed - count_of(move))
        elif count_of(move):
            # Nobody saw which tiles went back, so the trail ends here.
            lost |= 1 << seat
        if not lost >> seat & 1:
            _weigh(s, seat, move, not met >> seat & 1)
            met |= 1 << seat
    for index in range(first, log.count):
        if not log.moves[index] & TRADE:
            put_move(board, log.moves[index])
    for seat in range(s.rules.seats):
        for guess in range(1, count):
            guesses.weights[seat, guess] += guesses.weights[seat, guess - 1]


@spliced
def _pick_guess(s: State, seat: int, deal: int) -> int:
    # Golden-ratio steps cover the weights more evenly than chance would.
    totals, low, high = s.guesses.weights[seat], 0, s.guesses.count - 1
    target = (0.5 + deal * _GOLDEN_RATIO) % 1 * totals[high]
    while low < high:
        middle = (low + high) // 2
        if totals[middle] <= target:
            low = middle + 1
        else:
            high = middle
    kept: int = s.guesses.kept[seat, low]
    return kept


@kernel
def deal_hidden(s: State, deal: int) -> None:
    """Fill the other hands and the bag with one likely arrangement."""
    hands, left, sizes = s.hands, s.guesses.left, s.simulation.root.size
    _count_unseen(s)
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
