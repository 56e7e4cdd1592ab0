"""Listing every legal move, and telling whether a number is one of them."""

from typing import Any

from parlour.qwirkle.engine.jit.decorators import exported_with_gil, kernel
from parlour.qwirkle.engine.jit.machine import count_bits
from parlour.qwirkle.engine.rules.board import AFTER, BEFORE, step_of
from parlour.qwirkle.engine.rules.generate import (
    EVERY_MOVE,
    edge_moves,
    going_out_with,
    mover_moves,
)
from parlour.qwirkle.engine.rules.masks import FAMILIES, KINDS, LINE_POINTS
from parlour.qwirkle.engine.rules.packing import (
    AXIS_SHIFT,
    CELL_MASK,
    CELL_SHIFT,
    PASS,
    POINTS_SHIFT,
    TILE_BITS,
    TILES_MASK,
    TRADE,
    count_of,
    tile_of,
    with_tile,
)
from parlour.qwirkle.engine.rules.state import State, States

_NO_PLACEMENT = -1


@kernel
def _can_place(s: State) -> bool:
    hand = s.hands.mask[s.hands.turn]
    for edge in range(s.board.edge_count):
        if s.board.fits[edge] & hand:
            return True
    return not s.board.placed


@kernel
def _other_moves(s: State) -> int:
    """List the trades, or else any pass; return how many there are."""
    hands, moves, most = s.hands, s.moves.all, s.rules.tiles_a_turn
    if s.rules.opens_with_set and not s.board.placed:
        return 0
    if s.rules.shuffles_back:
        most = min(most, hands.back - hands.front)
    # The list grows from the trade of no tiles, one kind of tile at a time.
    moves[0], end = PASS, 1
    if not most:
        return 0 if _can_place(s) else 1
    for tile in range(KINDS):
        for slot in range(end if hands.held[hands.turn, tile] else 0):
            move = moves[slot]
            room = most - count_of(move)
            for _ in range(min(hands.held[hands.turn, tile], room)):
                move = moves[end] = with_tile(move, tile)
                end += 1
    moves[0] = moves[end - 1]
    return end - 1


@kernel
def _is_listed(s: State, move: int, end: int) -> bool:
    for slot in range(end):  # noqa: SIM110
        if s.moves.all[slot] == move:
            return True
    return False


@kernel
def _is_line(tiles: int, length: int) -> bool:
    for family in range(len(FAMILIES)):
        if not tiles & ~FAMILIES[family]:
            return count_bits(tiles) == length
    return False


@kernel
def _placement_points(s: State, move: int) -> int:
    """Return what placing the tiles of `move` would score, if it is legal."""
    cells, hand = s.board.cells, s.hands.mask[s.hands.turn]
    at, axis = move >> CELL_SHIFT & CELL_MASK, move >> AXIS_SHIFT & 1
    count, line = count_of(move), cells[at].runs[axis, BEFORE]
    length, crossing = count_bits(line), 0
    for index in range(count):
        cell, tile = cells[at], 1 << tile_of(move, index)
        if cell.taken or cell.wall or not tile & hand & ~cell.barred[1 - axis]:
            return _NO_PLACEMENT
        beyond = cell.runs[axis, AFTER]
        line |= tile | beyond
        length += 1 + count_bits(beyond)
        crossing += LINE_POINTS[cell.length[1 - axis] + 1]
        at = at + (1 + count_bits(beyond)) * step_of(axis) & CELL_MASK
    touches = crossing or length > count
    if not (touches and _is_line(line, length)):
        return _NO_PLACEMENT
    bonus = s.rules.finish_bonus * (count == going_out_with(s))
    points: int = LINE_POINTS[length] + crossing + bonus
    return points


@kernel
def is_legal(s: State, move: int) -> bool:
    """Say whether `move` is, to the last bit, one that `list_moves` gives."""
    count = count_of(move)
    if s.hands.over or move <= 0:
        return False
    if move == s.stepping.trusted:
        return True
    if move & TRADE:
        return _is_listed(s, move, _other_moves(s))
    if not s.board.placed:
        return _is_listed(s, move, mover_moves(s, 0, EVERY_MOVE))
    has_stray_tiles = (move & TILES_MASK) >> TILE_BITS * count
    # A single tile is listed once, as going across.
    goes_down_alone = count == 1 and move >> AXIS_SHIFT & 1
    if has_stray_tiles or goes_down_alone:
        return False
    if not 0 < count <= s.rules.tiles_a_turn:
        return False
    return _placement_points(s, move) == move >> POINTS_SHIFT


@exported_with_gil
def check_move(states: States, move: int) -> bool:
    """Say whether `move` is legal."""
    return is_legal(states[0], move)


@kernel
def _copy_out(s: State, count: int, out: Any, total: int) -> int:
    for slot in range(min(count, len(out) - total)):
        out[total + slot] = s.moves.all[slot]
    return total + count


@exported_with_gil
def list_moves(states: States, out: Any) -> int:
    """Return the number of legal moves, and put as many as fit in `out`."""
    s = states[0]
    if s.hands.over:
        return 0
    total = _copy_out(s, _other_moves(s), out, 0)
    if not s.board.placed:
        return _copy_out(s, mover_moves(s, 0, EVERY_MOVE), out, total)
    for edge in range(s.board.edge_count):
        total = _copy_out(s, edge_moves(s, edge), out, total)
    return total
