"""Dealing the hidden tiles as the guesses say that they might lie."""

from parlour.qwirkle.engine.jit.compiling import kernel, spliced
from parlour.qwirkle.engine.rules.masks import KINDS
from parlour.qwirkle.engine.rules.packing import count_of, tile_of
from parlour.qwirkle.engine.rules.randomness import below, evenly
from parlour.qwirkle.engine.rules.state import State
from parlour.qwirkle.engine.rules.turns import (
    draw,
    empty_hand,
    give,
    shuffle_in,
)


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
def deal_hidden(s: State, deal: int) -> None:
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
