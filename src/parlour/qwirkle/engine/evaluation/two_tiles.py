"""Features for the moves of two tiles that a position offers each side.

Most good replies use more than one tile, so the best single tile says too
little about what a move gives away.
"""

from parlour.qwirkle.engine.evaluation import rows
from parlour.qwirkle.engine.evaluation.inputs import add_feature
from parlour.qwirkle.engine.jit.backend import (
    count_bits,
    inlined,
    kernel,
    lowest_bit,
    spliced,
)
from parlour.qwirkle.engine.rules.board import step_of
from parlour.qwirkle.engine.rules.masks import LINE_POINTS, MATES
from parlour.qwirkle.engine.rules.packing import CELL_MASK
from parlour.qwirkle.engine.rules.state import (
    PAIR_LEVELS,
    SCORE_LEVELS,
    Cell,
    State,
)
from parlour.qwirkle.tiles import FULL_LINE

_SHAPES_MASK = (1 << FULL_LINE) - 1
# Two tiles score at least this, with the line that they touch.
_FEWEST_POINTS = 4
# The chances of pairs along free lines overlap, since they share their tiles.
_FREE_PAIR_SHARE = 0.5
# These bring each amount to about the size of the others.
_CHANCE_WEIGHT = 3
_POINTS_A_UNIT = 3
_DRAW_WEIGHT = 2


@kernel
def survey_mates(s: State) -> None:
    """Fill `outlook.mated`, once `outlook.threat` is known."""
    threat, mated = s.outlook.threat, s.outlook.mated
    for colour in range(FULL_LINE):
        for shape in range(FULL_LINE):
            tile = colour * FULL_LINE + shape
            mates = -2 * threat[tile]
            for other in range(FULL_LINE):
                mates += threat[colour * FULL_LINE + other]
                mates += threat[other * FULL_LINE + shape]
            chance = threat[tile] * max(mates, 0)
            for rest in range(1 << shape):
                mated[colour, rest | 1 << shape] = mated[colour, rest] + chance


@inlined
def _count_pairs(firsts: int, seconds: int) -> int:
    count = 0
    while firsts:
        count += count_bits(MATES[lowest_bit(firsts)] & seconds)
        firsts &= firsts - 1
    return count


@inlined
def _pair_threat(s: State, firsts: int, seconds: int) -> float:
    threat, total = s.outlook.threat, 0.0
    while firsts:
        tile = lowest_bit(firsts)
        firsts &= firsts - 1
        mates = MATES[tile] & seconds
        while mates:
            total += threat[tile] * threat[lowest_bit(mates)]
            mates &= mates - 1
    return total


@inlined
def _is_free(cell: Cell) -> bool:
    is_free: bool = cell.length[0] + cell.length[1] == 0
    return is_free


@spliced
def _sum_free_pairs(s: State) -> None:
    """Sum over the edges where a new line can start, and run into the open."""
    board, outlook = s.board, s.outlook
    for edge in range(board.edge_count):
        at, fits = board.edges[edge], board.fits[edge]
        cell = board.cells[at & CELL_MASK]
        axis = int(cell.length[0] != 0)
        before = board.cells[at - step_of(axis) & CELL_MASK]
        after = board.cells[at + step_of(axis) & CELL_MASK]
        is_open = (cell.length[axis] == 0) & (
            _is_free(before) | _is_free(after)
        )
        chance = outlook.mated[0, fits & _SHAPES_MASK]
        for colour in range(1, FULL_LINE):
            shapes = fits >> FULL_LINE * colour & _SHAPES_MASK
            chance += outlook.mated[colour, shapes]
        points = min(cell.points + LINE_POINTS[2], PAIR_LEVELS - 1)
        outlook.pair_sums[rows.THEIR_FREE_PAIR, points] += chance * is_open


@spliced
def _sum_cross_pairs(s: State, kept: int, draw_rate: float) -> int:
    """Sum over neighbouring edges that both score crosswise.

    Return the most that two kept tiles score there.
    """
    board, sums, best = s.board, s.outlook.pair_sums, 0
    unseen = s.outlook.more_than[0]
    for edge in range(board.edge_count):
        at = board.edges[edge]
        cell = board.cells[at & CELL_MASK]
        for axis in range(2):
            other = board.cells[at + step_of(axis) & CELL_MASK]
            cross, other_cross = cell.length[1 - axis], other.length[1 - axis]
            if not (other.slot != 0) & (cross != 0) & (other_cross != 0):
                continue
            length = cell.length[axis] + other.length[axis] + 2
            firsts = board.fits[edge] & ~other.barred[axis]
            seconds = board.fits[other.slot - 1] & ~cell.barred[axis]
            points = LINE_POINTS[cross + 1] + LINE_POINTS[other_cross + 1]
            points = min(points + LINE_POINTS[length], PAIR_LEVELS - 1)
            sums[rows.THEIR_CROSS_PAIR, points] += _pair_threat(
                s, firsts & unseen, seconds & unseen
            )
            if not (firsts | seconds) & kept:
                continue
            if _count_pairs(firsts & kept, seconds & kept):
                best = max(best, points)
            drawn = _count_pairs(firsts & kept, seconds & unseen & ~kept)
            drawn += _count_pairs(seconds & kept, firsts & unseen & ~kept)
            sums[rows.MY_DRAWN_PAIR, points] += _DRAW_WEIGHT * draw_rate * drawn
    return best


@spliced
def _add_best_reply(s: State) -> None:
    """Describe the others' best move of one or two tiles, by its points."""
    outlook, sums = s.outlook, s.outlook.pair_sums
    left, unanswered, expected = outlook.more_than[0], 1.0, 0.0
    for points in range(PAIR_LEVELS - 1, _FEWEST_POINTS - 1, -1):
        before = unanswered
        tiles = outlook.by_points[points] & left if points < SCORE_LEVELS else 0
        left &= ~tiles
        while tiles:
            unanswered *= 1 - outlook.threat[lowest_bit(tiles)]
            tiles &= tiles - 1
        pairs = sums[rows.THEIR_CROSS_PAIR, points]
        pairs += _FREE_PAIR_SHARE * sums[rows.THEIR_FREE_PAIR, points]
        if pairs > 0:
            unanswered /= 1 + pairs
        chance = before - unanswered
        expected += chance * (points - _FEWEST_POINTS + 1)
        add_feature(s, rows.BEST_REPLY + points, _CHANCE_WEIGHT * chance)
    add_feature(s, rows.BEST_REPLY_POINTS, expected / _POINTS_A_UNIT)


@kernel
def add_pairs(s: State, kept: int, draw_rate: float) -> None:
    """Add the features; `outlook.by_points` must be filled by now."""
    sums = s.outlook.pair_sums
    _sum_free_pairs(s)
    add_feature(s, rows.KEPT_PAIR + _sum_cross_pairs(s, kept, draw_rate), 1.0)
    _add_best_reply(s)
    for kind in range(rows.PAIR_KINDS):
        for points in range(PAIR_LEVELS):
            total = sums[kind, points]
            if total > 0:
                row = rows.PAIR_CHANCE + kind * PAIR_LEVELS + points
                add_feature(s, row, _CHANCE_WEIGHT * total / (1 + total))
                sums[kind, points] = 0
