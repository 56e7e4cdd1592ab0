"""Choosing a move without looking ahead: casually, greedily, or by value."""

from parlour.qwirkle.engine.evaluation.features import survey
from parlour.qwirkle.engine.evaluation.network import evaluate
from parlour.qwirkle.engine.jit.backend import (
    count_bits,
    exported,
    kernel,
    lowest_bit,
    spliced,
)
from parlour.qwirkle.engine.rules.generate import (
    EVERY_MOVE,
    best_scoring,
    bring_best,
    mover_moves,
)
from parlour.qwirkle.engine.rules.masks import FAMILIES
from parlour.qwirkle.engine.rules.packing import (
    POINTS_SHIFT,
    TRADE,
    count_of,
    mask_of,
    tile_of,
    with_tile,
)
from parlour.qwirkle.engine.rules.randomness import below
from parlour.qwirkle.engine.rules.state import State

_SHORT_PLAY = 2
_GLANCES = 2
# A first guess at what getting rid of a duplicate is worth, in points.
_DUPLICATE_POINTS = 2.0
# Trading by choice is weighed only when no placement scores more than this.
_POOR_SCORE = 6
# A list this short could fill up with one play in its various orders. So
# each pick counts a point against close rivals that use the same tiles.
_SHORT_LIST = 16
_CLOSE_POINTS = 2


@kernel
def _trade_keeping(s: State, keep: int) -> int:
    """Trade all that the rules allow but one copy of each tile in `keep`."""
    hands, move = s.hands, TRADE
    most = min(s.rules.tiles_a_turn, hands.back - hands.front)
    rest = hands.mask[hands.turn]
    while rest:
        tile = lowest_bit(rest)
        rest &= rest - 1
        for _ in range(hands.held[hands.turn, tile] - (keep >> tile & 1)):
            if count_of(move) < most:
                move = with_tile(move, tile)
    return move


@kernel
def greedy_move(s: State) -> int:
    """Return the highest score, with ties broken at random."""
    ties = best_scoring(s, 0)
    if not ties:
        return _trade_keeping(s, 0)
    best: int = s.moves.all[below(s.random, ties)]
    return best


@kernel
def casual_move(s: State) -> int:
    """Return the better of a couple of short plays, found at random."""
    moves = s.moves.all
    end, short = mover_moves(s, 0, EVERY_MOVE), 0
    if not end:
        return _trade_keeping(s, 0)
    for slot in range(end):
        if count_of(moves[slot]) <= _SHORT_PLAY:
            moves[short] = moves[slot]
            short += 1
    best = 0
    for _ in range(_GLANCES):
        # Only an opening can be too long to leave a short play.
        best = max(best, moves[below(s.random, short if short else end)])
    return best


@kernel
def _add_trade(s: State, first: int, end: int, move: int) -> int:
    for slot in range(first, end):
        if s.moves.all[slot] == move:
            return end
    s.moves.all[end] = move
    return end + (count_of(move) > 0)


@kernel
def _add_trades(s: State, first: int) -> int:
    """List the trades worth weighing from `first`; return where they end."""
    hand = s.hands.mask[s.hands.turn]
    end = _add_trade(s, first, first, _trade_keeping(s, hand))
    if s.rules.tiles_a_turn == 1:
        rest = hand * (s.hands.front < s.hands.back)
        while rest:
            end = _add_trade(s, first, end, with_tile(TRADE, lowest_bit(rest)))
            rest &= rest - 1
        return end
    for index in range(len(FAMILIES)):
        if count_bits(hand & FAMILIES[index]) > 1:
            trade = _trade_keeping(s, hand & FAMILIES[index])
            end = _add_trade(s, first, end, trade)
    return _add_trade(s, first, end, _trade_keeping(s, 0))


@spliced
def _shortlist(s: State, end: int, width: int) -> None:
    """Bring `width` promising moves to the front of the list."""
    moves, keys = s.moves.all, s.moves.keys
    for slot in range(width):
        bring_best(s, slot, end)
        if width <= _SHORT_LIST:
            tiles, close = mask_of(moves[slot]), keys[slot] - _CLOSE_POINTS
            for other in range(slot + 1, end):
                if keys[other] >= close and mask_of(moves[other]) == tiles:
                    keys[other] -= 1


@exported
def rank(s: State, width: int) -> int:
    """Evaluate the `width` likeliest moves; return how many are listed.

    They lead the move list, with their values as keys and the best first.
    """
    hands, moves, keys = s.hands, s.moves.all, s.moves.keys
    end, top = mover_moves(s, 0, EVERY_MOVE), 0
    for slot in range(end):
        move = moves[slot]
        top = max(top, move >> POINTS_SHIFT)
        keys[slot] = move >> POINTS_SHIFT
        for index in range(count_of(move)):
            if hands.held[hands.turn, tile_of(move, index)] > 1:
                keys[slot] += _DUPLICATE_POINTS
    if end > width:
        _shortlist(s, end, width)
        end = width
    # Players who may always trade might do so for ever.
    may_wait = s.board.placed and hands.idle < s.rules.seats
    if not end or (may_wait and top <= _POOR_SCORE):
        end = _add_trades(s, end)
    if not end:
        moves[0], end = _trade_keeping(s, 0), 1
    survey(s)
    for slot in range(end):
        keys[slot] = evaluate(s, moves[slot])
    bring_best(s, 0, end)
    return end
