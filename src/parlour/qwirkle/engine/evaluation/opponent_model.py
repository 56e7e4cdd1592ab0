"""What anyone can tell about a player from the moves that they choose.

`odds[seat, tile]` is how much likelier than by chance the seat is to hold a
tile. `greed[seat]` counts its placements for as long as each could have been
the highest score on offer, and is CAREFUL once one provably was not.
"""

from parlour.qwirkle.engine.jit.backend import count_bits, kernel
from parlour.qwirkle.engine.rules.board import (
    BEFORE,
    fits_on,
    put_move,
    rewind,
    step_of,
)
from parlour.qwirkle.engine.rules.generate import generate
from parlour.qwirkle.engine.rules.masks import KINDS
from parlour.qwirkle.engine.rules.packing import (
    AXIS_SHIFT,
    CELL_MASK,
    CELL_SHIFT,
    POINTS_SHIFT,
    TRADE,
    count_of,
    mask_of,
)
from parlour.qwirkle.engine.rules.state import State
from parlour.qwirkle.rules import HAND_SIZE

CAREFUL = -1
# The odds on greed before any move is seen, and the share of a careful
# player's placements that are taken not to give them away.
_GREEDY_ODDS = 0.25
_UNNOTICED = 0.8
# How often a careful player keeps a tile that would have scored more, and
# one that would have scored far more.
_HOLDS_BACK = 0.35
_HOLDS_BACK_MUCH = 0.05
_MUCH = 5


@kernel
def greedy_chance(s: State, seat: int) -> float:
    """Return the chance that `seat` always takes the highest score."""
    greed = s.hands.greed[seat]
    if greed == CAREFUL:
        return 0.0
    chance: float = _GREEDY_ODDS / (_GREEDY_ODDS + _UNNOTICED ** float(greed))
    return chance


@kernel
def bag_before(s: State) -> int:
    """Return the size of the bag, worked out from the board alone."""
    size: int = max(0, s.board.loose_count - HAND_SIZE * s.rules.seats)
    return size


@kernel
def _extenders(s: State, move: int) -> int:
    """Return the tiles that could have been added to `move`."""
    board, placed = s.board, s.board.placed
    at, axis = move >> CELL_SHIFT & CELL_MASK, move >> AXIS_SHIFT & 1
    put_move(board, move)
    cell, tiles = board.cells[at], 0
    for way in range(2):
        if way == axis or count_of(move) == 1:
            for side in range(2):
                end, step = at, step_of(way) * (-1 if side == BEFORE else 1)
                end += step * count_bits(cell.runs[way, side])
                while board.cells[end & CELL_MASK].taken:
                    end += step
                tiles |= fits_on(board.cells[end & CELL_MASK])
    rewind(board, placed)
    return tiles


@kernel
def _update_odds(
    s: State, seat: int, doubted: int, ruled_out: int, fresh: int
) -> None:
    odds, loose = s.hands.odds[seat], s.board.loose
    doubt = _HOLDS_BACK * (1 - greedy_chance(s, seat)) + 0.01
    total = 1e-6
    for tile in range(KINDS):
        share = doubt if doubted >> tile & 1 else 1.0
        odds[tile] *= (
            _HOLDS_BACK_MUCH * doubt if ruled_out >> tile & 1 else share
        )
        total += odds[tile] * loose[tile]
    new = fresh / HAND_SIZE
    scale = (1 - new) * s.board.loose_count / total
    for tile in range(KINDS):
        odds[tile] = min(odds[tile] * scale, HAND_SIZE) + new


@kernel
def observe(s: State, seat: int, move: int) -> None:
    """Learn from a move that is about to be played; uses the move list."""
    board, points = s.board, move >> POINTS_SHIFT
    if not board.placed:
        return
    doubted = ruled_out = 0
    for edge in range(board.edge_count):
        passed_up = board.cells[board.edges[edge]].points - points
        doubted |= board.fits[edge] * (passed_up > 0)
        ruled_out |= board.fits[edge] * (passed_up >= _MUCH)
    if move & TRADE:
        _update_odds(s, seat, doubted, 0, count_of(move))
        return
    if s.rules.tiles_a_turn > 1:
        doubted |= _extenders(s, move)
    if s.hands.greed[seat] != CAREFUL:
        generate(s, mask_of(move), 0, 0, 0)
        careful = s.moves.floor > points
        s.hands.greed[seat] = CAREFUL if careful else s.hands.greed[seat] + 1
    fresh = min(count_of(move), bag_before(s))
    _update_odds(s, seat, doubted, ruled_out, fresh)
