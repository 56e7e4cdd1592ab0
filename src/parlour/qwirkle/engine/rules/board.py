"""Placing and taking back tiles, with every edge cell kept up to date.

An empty cell knows the runs of tiles on its four sides. A tile changes only
the four cells at the ends of its two lines, so both steps take constant time.
"""

from parlour.qwirkle.engine.jit.backend import count_bits, inlined, kernel
from parlour.qwirkle.engine.rules.masks import EVERY_TILE, LINE_POINTS, joiners
from parlour.qwirkle.engine.rules.packing import (
    AXIS_SHIFT,
    CELL_MASK,
    CELL_SHIFT,
    count_of,
    tile_of,
)
from parlour.qwirkle.engine.rules.state import WIDTH, Board, Cell

BEFORE, AFTER = 0, 1


@inlined
def step_of(axis: int) -> int:
    """Return the distance between neighbours across (0) or down (1)."""
    return WIDTH if axis else 1


@inlined
def fits_on(cell: Cell) -> int:
    """Return the tiles that both of an empty cell's lines allow."""
    allowed: int = EVERY_TILE & ~(cell.barred[0] | cell.barred[1])
    return allowed


@inlined
def _list(board: Board, at: int) -> None:
    """Put a cell on the list of edges or take it off, as it now deserves."""
    cell = board.cells[at & CELL_MASK]
    across, down = cell.length[0], cell.length[1]
    fits = fits_on(cell)
    if fits and across + down and not (cell.taken or cell.wall):
        if not cell.slot:
            board.edges[board.edge_count] = at & CELL_MASK
            board.edge_count += 1
            cell.slot = board.edge_count
        board.fits[cell.slot - 1] = fits
        cell.points = LINE_POINTS[across + 1] + LINE_POINTS[down + 1]
    elif cell.slot:
        board.edge_count -= 1
        last = board.edges[board.edge_count]
        board.edges[cell.slot - 1] = last
        board.fits[cell.slot - 1] = board.fits[board.edge_count]
        board.cells[last].slot = cell.slot
        cell.slot = 0


@kernel
def _tell_ends(board: Board, at: int, tile_bit: int) -> None:
    """Update the ends of both lines through `at`; no bit means no tile."""
    cell = board.cells[at & CELL_MASK]
    cell.taken = tile_bit != 0
    _list(board, at)
    for axis in range(2):
        line = cell.runs[axis, BEFORE] | tile_bit | cell.runs[axis, AFTER]
        for side in range(2):
            # A taken cell keeps the runs it had, which makes undoing free.
            run = cell.runs[axis, side]
            reach = (count_bits(run) + 1) * step_of(axis)
            end_at = at + reach if side == AFTER else at - reach
            end = board.cells[end_at & CELL_MASK]
            near, far = line if tile_bit else run, end.runs[axis, side]
            end.runs[axis, 1 - side] = near
            end.barred[axis] = ~(joiners(near | far) * (near & far == 0))
            end.length[axis] = count_bits(near) + count_bits(far)
            _list(board, end_at)


@kernel
def put(board: Board, at: int, tile: int) -> None:
    """Place one tile."""
    board.placed_cells[board.placed] = at
    board.placed_tiles[board.placed] = tile
    board.placed += 1
    board.loose[tile] -= 1
    board.loose_count -= 1
    board.loose_mask &= ~((board.loose[tile] == 0) << tile)
    _tell_ends(board, at, 1 << tile)


@kernel
def put_move(board: Board, move: int) -> int:
    """Place the tiles of `move`; return the empty cell after their line."""
    at, axis = move >> CELL_SHIFT & CELL_MASK, move >> AXIS_SHIFT & 1
    for index in range(count_of(move)):
        put(board, at, tile_of(move, index))
        skipped = count_bits(board.cells[at].runs[axis, AFTER])
        at = at + (skipped + 1) * step_of(axis) & CELL_MASK
    return at


@kernel
def rewind(board: Board, placed: int) -> None:
    """Take tiles back, latest first, until `placed` are left."""
    while board.placed > placed:
        board.placed -= 1
        tile = board.placed_tiles[board.placed]
        board.loose[tile] += 1
        board.loose_count += 1
        board.loose_mask |= 1 << tile
        _tell_ends(board, board.placed_cells[board.placed], 0)


@inlined
def _wipe(cell: Cell) -> None:
    for axis in range(2):
        cell.runs[axis, BEFORE] = cell.runs[axis, AFTER] = 0
        cell.barred[axis] = cell.length[axis] = 0
    cell.taken, cell.slot = False, 0


@kernel
def clear(board: Board) -> None:
    """Empty the board, faster than `rewind`; loose tiles are left unset."""
    for index in range(board.placed):
        at = board.placed_cells[index]
        for offset in (0, -1, 1, -WIDTH, WIDTH):
            _wipe(board.cells[at + offset & CELL_MASK])
    board.placed = board.edge_count = 0


@kernel
def is_dead(board: Board) -> bool:
    """Say whether no tile in any hand or the bag fits anywhere."""
    for edge in range(board.edge_count):
        if board.fits[edge] & board.loose_mask:
            return False
    return True
