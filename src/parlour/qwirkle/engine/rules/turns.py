"""Dealing, and playing a move: hands, bag, scores and the end of the game."""

from parlour.qwirkle.engine.jit.backend import exported, inlined, kernel
from parlour.qwirkle.engine.rules.board import clear, is_dead, put_move
from parlour.qwirkle.engine.rules.masks import EVERY_TILE, KINDS, largest_set
from parlour.qwirkle.engine.rules.packing import (
    POINTS_SHIFT,
    TRADE,
    count_of,
    tile_of,
)
from parlour.qwirkle.engine.rules.randomness import below, scramble
from parlour.qwirkle.engine.rules.state import BAG_MASK, LOG_SLOTS, Hands, State
from parlour.qwirkle.rules import HAND_SIZE


@inlined
def give(hands: Hands, seat: int, tile: int) -> None:
    """Add a tile to a hand."""
    hands.held[seat, tile] += 1
    hands.mask[seat] |= 1 << tile
    hands.size[seat] += 1


@inlined
def _take(hands: Hands, seat: int, tile: int) -> None:
    hands.held[seat, tile] -= 1
    hands.mask[seat] &= ~((hands.held[seat, tile] == 0) << tile)
    hands.size[seat] -= 1


@kernel
def draw(hands: Hands, seat: int, count: int) -> None:
    """Draw `count` tiles, or as many as the bag has."""
    for _ in range(min(count, hands.back - hands.front)):
        give(hands, seat, hands.bag[hands.front & BAG_MASK])
        hands.front += 1


@inlined
def shuffle_in(hands: Hands, tile: int) -> None:
    """Add a tile to the bag at a random place."""
    place = hands.front + below(hands.random, hands.back - hands.front + 1)
    hands.bag[hands.back & BAG_MASK] = hands.bag[place & BAG_MASK]
    hands.bag[place & BAG_MASK] = tile
    hands.back += 1


@kernel
def empty_hand(hands: Hands, seat: int) -> None:
    """Take every tile out of a hand."""
    for tile in range(KINDS):
        hands.held[seat, tile] = 0
    hands.mask[seat] = hands.size[seat] = 0


@exported
def deal(s: State, seed: int) -> None:
    """Start the game that `seed` stands for."""
    board, hands, rules = s.board, s.hands, s.rules
    clear(board)
    hands.random[0] = scramble(seed)
    s.random[0] = scramble(hands.random[0])
    hands.front = hands.back = hands.turn = hands.idle = s.log.count = 0
    hands.over = False
    board.loose_mask, board.loose_count = EVERY_TILE, KINDS * rules.copies
    for tile in range(KINDS):
        board.loose[tile] = rules.copies
        for _ in range(rules.copies):
            shuffle_in(hands, tile)
    largest = 0
    for seat in range(rules.seats):
        empty_hand(hands, seat)
        draw(hands, seat, HAND_SIZE)
        hands.score[seat] = hands.greed[seat] = 0
        for tile in range(KINDS):
            hands.odds[seat, tile] = 1
        size = largest_set(hands.mask[seat]) * rules.opens_with_set
        if size > largest:
            hands.turn, largest = seat, size


@kernel
def _trade(s: State, move: int) -> None:
    hands = s.hands
    if s.rules.shuffles_back:
        draw(hands, hands.turn, count_of(move))
        for index in range(count_of(move)):
            shuffle_in(hands, tile_of(move, index))
        return
    for index in range(count_of(move)):
        hands.bag[hands.back & BAG_MASK] = tile_of(move, index)
        hands.back += 1
    draw(hands, hands.turn, count_of(move))


@inlined
def log_move(s: State, seat: int, move: int) -> None:
    """Add a move to the log, which is a ring."""
    log = s.log
    log.moves[log.count % LOG_SLOTS] = move
    log.seats[log.count % LOG_SLOTS] = seat
    log.count += 1


@exported
def play(s: State, move: int) -> None:
    """Play a legal move for the seat whose turn it is."""
    hands, seat = s.hands, s.hands.turn
    for index in range(count_of(move)):
        _take(hands, seat, tile_of(move, index))
    if move & TRADE:
        _trade(s, move)
        hands.idle += 1
        hands.over = 0 < s.rules.idle_limit <= hands.idle
    else:
        put_move(s.board, move)
        draw(hands, seat, count_of(move))
        hands.score[seat] += move >> POINTS_SHIFT
        hands.idle = 0
        hands.over = hands.size[seat] == 0 or is_dead(s.board)
    hands.turn = seat + 1 if seat + 1 < s.rules.seats else 0
