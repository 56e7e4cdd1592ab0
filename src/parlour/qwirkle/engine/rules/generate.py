"""Listing every placement of a hand once, with its points.

A move belongs to its anchor: the first of its cells that touches the layout.
From there it grows forwards through any cells, and then backwards through
cells that touch nothing, so there is just one way to arrive at it.
"""

from parlour.qwirkle.engine.jit.backend import (
    count_bits,
    exported,
    inlined,
    kernel,
    lowest_bit,
)
from parlour.qwirkle.engine.rules.board import AFTER, fits_on, step_of
from parlour.qwirkle.engine.rules.masks import LINE_POINTS, MATES, largest_set
from parlour.qwirkle.engine.rules.packing import (
    AXIS_SHIFT,
    CELL_MASK,
    CELL_SHIFT,
    MAX_POINTS,
    ONE_TILE,
    POINTS_SHIFT,
    TILE_BITS,
    TILES_MASK,
    count_of,
    with_tile,
)
from parlour.qwirkle.engine.rules.randomness import scramble
from parlour.qwirkle.engine.rules.state import CENTRE, MOVE_SLOTS, State

EVERY_MOVE = MAX_POINTS
_BACKWARDS_ONLY = -1
_PLACE_MASK = TILES_MASK | CELL_MASK << CELL_SHIFT


@inlined
def _emit(s: State, move: int, points: int) -> None:
    moves = s.moves
    points += s.rules.finish_bonus * (count_of(move) == moves.going_out)
    if points < moves.floor:
        return
    moves.floor = max(moves.floor, points - moves.slack)
    move |= points << POINTS_SHIFT
    if moves.end < moves.limit:
        moves.all[moves.end] = move
        moves.end += 1
    else:
        # A full list keeps the better of this move and an arbitrary one.
        slot = moves.first + scramble(move) % (moves.limit - moves.first)
        moves.all[slot] = max(moves.all[slot], move)


@inlined
def _push(
    s: State,
    top: int,
    move: int,
    allowed: int,
    at: int,
    length: int,
    cross: int,
) -> int:
    """Note a move to lengthen: what may join it, where, and its tallies."""
    partial = s.moves.stack[top & len(s.moves.stack) - 1]
    partial.move, partial.allowed, partial.next = move, allowed, at
    partial.length, partial.cross = length, cross
    return top + 1


@kernel
def _lengthen(s: State, hand: int, top: int) -> None:
    """Emit every longer move that grows from those on the stack."""
    cells = s.board.cells
    while top:
        top -= 1
        partial = s.moves.stack[top]
        move, allowed, at = partial.move, partial.allowed, partial.next
        length, cross = partial.length, partial.cross
        axis = move >> AXIS_SHIFT & 1
        back = (move >> CELL_SHIFT) - step_of(axis) & CELL_MASK
        cell = cells[back]
        if not cell.taken + cell.length[0] + cell.length[1]:
            shifted = (move & ~_PLACE_MASK) + ONE_TILE | back << CELL_SHIFT
            shifted |= (move & TILES_MASK) << TILE_BITS
            options = hand & allowed
            while options:
                tile = lowest_bit(options)
                options &= options - 1
                longer, rest = shifted | tile, allowed & MATES[tile]
                _emit(s, longer, LINE_POINTS[length + 1] + cross)
                if hand & rest:
                    top = _push(
                        s, top, longer, rest, _BACKWARDS_ONLY, length + 1, cross
                    )
        if at == _BACKWARDS_ONLY:
            continue
        cell = cells[at & CELL_MASK]
        beyond = cell.runs[axis, AFTER]
        options = hand & allowed & fits_on(cell) * (beyond & ~allowed == 0)
        added = 1 + count_bits(beyond)
        at = at + added * step_of(axis) & CELL_MASK
        cross += LINE_POINTS[cell.length[1 - axis] + 1]
        while options:
            tile = lowest_bit(options)
            options &= options - 1
            longer = with_tile(move, tile)
            rest = allowed & ~cell.barred[axis] & MATES[tile]
            _emit(s, longer, LINE_POINTS[length + added] + cross)
            if hand & rest:
                top = _push(s, top, longer, rest, at, length + added, cross)


@inlined
def _from_anchor(s: State, hand: int, at: int, options: int) -> None:
    cell, top = s.board.cells[at & CELL_MASK], 0
    while options:
        tile = lowest_bit(options)
        options &= options - 1
        move = ONE_TILE | at << CELL_SHIFT | tile
        _emit(s, move, cell.points)
        if s.rules.tiles_a_turn == 1 or not hand & MATES[tile]:
            continue
        for axis in range(2):
            allowed = ~cell.barred[axis] & MATES[tile]
            skipped = count_bits(cell.runs[axis, AFTER])
            # Always writing, and only then deciding, saves a hard branch.
            _push(
                s,
                top,
                move | axis << AXIS_SHIFT,
                allowed,
                at + (skipped + 1) * step_of(axis) & CELL_MASK,
                cell.length[axis] + 1,
                LINE_POINTS[cell.length[1 - axis] + 1],
            )
            top += hand & allowed != 0
    if top:
        _lengthen(s, hand, top)


@kernel
def _openings(s: State, hand: int) -> None:
    size = largest_set(hand) if s.rules.opens_with_set else 1
    top = _push(s, 0, CENTRE << CELL_SHIFT, hand, 0, 0, 0)
    while top:
        top -= 1
        move, allowed = s.moves.stack[top].move, s.moves.stack[top].allowed
        if count_of(move) == size:
            _emit(s, move, max(1, LINE_POINTS[size]))
            continue
        options = allowed
        while options:
            tile = lowest_bit(options)
            options &= options - 1
            longer = with_tile(move, tile)
            top = _push(s, top, longer, allowed & MATES[tile], 0, 0, 0)


@inlined
def _begin(s: State, going_out: int, first: int, slack: int) -> None:
    moves = s.moves
    moves.first = moves.end = first
    # Half of the room is left for the lists of deeper plies.
    moves.limit = (first + MOVE_SLOTS) // 2
    moves.floor, moves.slack, moves.going_out = 0, slack, going_out


@inlined
def going_out_with(s: State) -> int:
    """Return how many tiles would earn the mover the bonus, or 0."""
    hands = s.hands
    count: int = hands.size[hands.turn] * (hands.front == hands.back)
    return count


@kernel
def generate(
    s: State, hand: int, going_out: int, first: int, slack: int
) -> int:
    """List a hand's placements from slot `first`; return where they end.

    Placing `going_out` tiles earns the bonus. Moves more than `slack` points
    under the best may be left out.
    """
    moves, board = s.moves, s.board
    _begin(s, going_out, first, slack)
    if not board.placed:
        _openings(s, hand)
    for edge in range(board.edge_count):
        options = board.fits[edge] & hand
        if options:
            _from_anchor(s, hand, board.edges[edge], options)
    end: int = moves.end
    return end


@exported
def mover_moves(s: State, first: int, slack: int) -> int:
    """Call `generate` for the seat whose turn it is."""
    hand = s.hands.mask[s.hands.turn]
    return generate(s, hand, going_out_with(s), first, slack)


@kernel
def edge_moves(s: State, edge: int) -> int:
    """List the mover's placements that one edge anchors; return how many.

    A whole list can outgrow its room, but one anchor's never does.
    """
    board, hand = s.board, s.hands.mask[s.hands.turn]
    _begin(s, going_out_with(s), 0, EVERY_MOVE)
    _from_anchor(s, hand, board.edges[edge], board.fits[edge] & hand)
    end: int = s.moves.end
    return end


@kernel
def best_scoring(s: State, first: int) -> int:
    """List only the mover's highest scores; return where they end."""
    moves, end = s.moves.all, first
    for slot in range(first, mover_moves(s, first, 0)):
        moves[end] = moves[slot]
        end += moves[slot] >> POINTS_SHIFT == s.moves.floor
    return end


@kernel
def bring_best(s: State, slot: int, end: int) -> None:
    """Swap the move with the highest key in `slot:end` into `slot`."""
    moves, keys, best = s.moves.all, s.moves.keys, slot
    highest = keys[slot]
    for other in range(slot + 1, end):
        if keys[other] > highest:
            best, highest = other, keys[other]
    moves[slot], moves[best] = moves[best], moves[slot]
    keys[slot], keys[best] = keys[best], keys[slot]
