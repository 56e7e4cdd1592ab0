"""Describing the position after a move, as its player knows it.

A feature is a row of the network and an amount. None names a colour or a
shape, so what is learned about one holds for all. Changing any of them means
training again.
"""

from itertools import accumulate, product

import numpy as np
from numpy.typing import NDArray

from parlour.qwirkle.engine.evaluation.opponent_model import CAREFUL
from parlour.qwirkle.engine.jit.compiling import inlined, kernel
from parlour.qwirkle.engine.jit.machine import count_bits, lowest_bit
from parlour.qwirkle.engine.rules.board import AFTER, BEFORE, fits_on, step_of
from parlour.qwirkle.engine.rules.masks import (
    EVERY_TILE,
    FAMILIES,
    KINDS,
    table,
)
from parlour.qwirkle.engine.rules.packing import (
    CELL_MASK,
    TRADE,
    count_of,
    tile_of,
)
from parlour.qwirkle.engine.rules.state import (
    FEATURE_ROWS,
    MAX_FEATURES,
    MAX_SEATS,
    SCORE_LEVELS,
    State,
)
from parlour.qwirkle.rules import HAND_SIZE, QWIRKLE_POINTS
from parlour.qwirkle.tiles import FULL_LINE

# A tile that a line lacks has a status: 1 to 4 for none to three or more
# unseen, 5 to 7 for held as well with none to two or more unseen.
_HELD = 5
_STATUSES = 8
_MOST_LACKING = 4
_SIZES = HAND_SIZE + 1


def _line_kinds() -> NDArray[np.int64]:
    """Map statuses, as digits in any order, to one number for each set."""
    kinds: dict[tuple[int, ...], int] = {}
    return table(
        [
            kinds.setdefault(tuple(sorted(digits)), len(kinds))
            for digits in product(range(_STATUSES), repeat=_MOST_LACKING)
        ]
    )


_LINE_KINDS = _line_kinds()
# By the size of the bag, up to 96.
_STAGES = table(
    [min(n, 12 + (n + 3) // 5 - 3) if n > 12 else n for n in range(97)]
)
_PHASES = table([sum(n > top for top in (0, 5, 14, 32, 60)) for n in range(97)])
_GREED_LEVELS = 8
(
    _LINE,
    _ACCESS,
    _LINE_SUM,
    _FAMILY,
    _FAMILY_DRAW,
    _HELD_TILE,
    _REPLY,
    _HAND,
    _BEST_SET,
    _RACE,
    _STAGE,
    _STYLE,
    _SEATS,
    _TRADED,
    _OPENNESS,
    _END,
) = accumulate(
    [
        2 * (int(_LINE_KINDS.max()) + 1),
        FULL_LINE * (_MOST_LACKING + 1) * 6 // 2 + 30,
        3 * FULL_LINE,
        (_SIZES - 2) * 3 * 3 * 2,
        _SIZES,
        SCORE_LEVELS * 3,
        4,
        _SIZES * _SIZES,
        _SIZES * _SIZES * 2,
        _SIZES * _SIZES,
        int(_STAGES.max()) + 1,
        _GREED_LEVELS,
        MAX_SEATS + 1,
        1,
        1,
    ],
    initial=0,
)
assert _END <= FEATURE_ROWS, _END
_THEIRS, _MINE, _MINE_SAFE = range(3)


@kernel
def survey(s: State) -> None:
    """Work out what all of the mover's moves have in common."""
    hands, outlook, me = s.hands, s.outlook, s.hands.turn
    hidden = outlook.unseen_count = s.board.loose_count - hands.size[me]
    once = twice = thrice = 0
    for tile in range(KINDS):
        copies = s.board.loose[tile] - hands.held[me, tile]
        outlook.unseen[tile] = copies
        once |= (copies > 0) << tile
        twice |= (copies > 1) << tile
        thrice |= (copies > 2) << tile
        outlook.threat[tile] = 0
    outlook.more_than[0], outlook.more_than[1] = once, twice
    outlook.more_than[2] = thrice
    bag_empty = hands.front == hands.back
    for seat in range(s.rules.seats):
        if seat != me:
            share = hands.size[seat] / hidden
            for tile in range(KINDS):
                odds = 1 if bag_empty else hands.odds[seat, tile]
                outlook.threat[tile] += share * odds
    for tile in range(KINDS):
        free, copies = max(0.0, 1 - outlook.threat[tile]), outlook.unseen[tile]
        safe = free if copies == 1 else free * free
        outlook.threat[tile] = (copies > 0) * (
            1 - safe * (free if copies > 2 else 1)
        )


@inlined
def _add(s: State, row: int, amount: float) -> None:
    features = s.features
    slot = min(features.count, MAX_FEATURES - 1)
    features.rows[slot], features.values[slot] = row, amount
    features.count = slot + (amount != 0)


@kernel
def _add_line(
    s: State, at: int, axis: int, kept: int, draw_rate: float
) -> None:
    """Describe a line by what it lacks, and by how its ends can be used."""
    cell, outlook = s.board.cells[at & CELL_MASK], s.outlook
    length, lacking = cell.length[axis], EVERY_TILE & ~cell.barred[axis]
    fits, free_ends = fits_on(cell), int(cell.length[1 - axis] == 0)
    before, after = cell.runs[axis, BEFORE], cell.runs[axis, AFTER]
    if not (before and after):
        reach = (length + 1) * step_of(axis)
        other = s.board.cells[(at + reach if after else at - reach) & CELL_MASK]
        if other.slot and other.length[axis] == length:
            if before:
                return  # Its first end describes it.
            fits |= fits_on(other)
            free_ends += other.length[1 - axis] == 0
    code, theirs, mine, safe = 0, 1.0, 1.0, 1.0
    rest = lacking
    while rest:
        tile = lowest_bit(rest)
        rest &= rest - 1
        unseen, held = outlook.unseen[tile], kept >> tile & 1
        status = _HELD + min(unseen, 2) if held else 1 + min(unseen, 3)
        code = code * _STATUSES + status
        theirs *= outlook.threat[tile]
        safe *= 1 - outlook.threat[tile] * (fits >> tile & 1)
        mine *= 1.0 if held else min(1.0, unseen * draw_rate)
    access = (fits & kept != 0) + 2 * (fits & outlook.more_than[0] != 0)
    access = 3 + free_ends if free_ends else access
    held_count = (length - 2) * (_MOST_LACKING + 1) + count_bits(lacking & kept)
    _add(s, _LINE + 2 * _LINE_KINDS[code] + (free_ends > 0), 1.0)
    _add(s, _ACCESS + held_count * 6 + access, 1.0)
    outlook.line_sums[_THEIRS, length] += theirs
    outlook.line_sums[_MINE, length] += mine
    outlook.line_sums[_MINE_SAFE, length] += mine * safe


@kernel
def _add_lines(s: State, kept: int, draw_rate: float) -> int:
    """Describe the promising lines; return lone tiles with a free side."""
    board, outlook, hooks = s.board, s.outlook, 0
    for level in range(SCORE_LEVELS):
        outlook.by_points[level] = 0
    for edge in range(board.edge_count):
        at = board.edges[edge]
        cell = board.cells[at & CELL_MASK]
        level = min(cell.points, SCORE_LEVELS - 1) & SCORE_LEVELS - 1
        outlook.by_points[level] |= board.fits[edge]
        for axis in range(2):
            length = cell.length[axis]
            line = cell.runs[axis, BEFORE] | cell.runs[axis, AFTER]
            hooks |= line * (cell.points == 2)
            within_reach = length + count_bits(kept & ~cell.barred[axis]) // 2
            if (length > 1) & (within_reach > 2):
                _add_line(s, at, axis, kept, draw_rate)
    for kind in range(3):
        for length in range(2, FULL_LINE):
            total = outlook.line_sums[kind, length]
            _add(s, _LINE_SUM + kind * FULL_LINE + length, 2 * min(total, 2.0))
            outlook.line_sums[kind, length] = 0
    return hooks


@kernel
def _add_tiles(s: State, kept: int, draw_rate: float) -> None:
    """Describe the best single tile that each side could play next."""
    outlook = s.outlook
    met, unanswered, reply, drawn, blocked = 0, 1.0, 0.0, 0.0, 1.0
    for level in range(SCORE_LEVELS - 1, -1, -1):
        tiles = (outlook.by_points[level] if level else kept) & ~met
        met |= tiles
        mine = tiles & kept
        while mine:
            unseen = min(outlook.unseen[lowest_bit(mine)], 2)
            mine &= mine - 1
            _add(s, _HELD_TILE + level * 3 + unseen, 1.0)
        theirs = tiles & outlook.more_than[0] * (level > 3)
        while theirs:
            tile = lowest_bit(theirs)
            theirs &= theirs - 1
            reply += unanswered * outlook.threat[tile] * (level - 3)
            unanswered *= 1 - outlook.threat[tile]
            drawn += outlook.unseen[tile] * draw_rate * max(0, level - 6)
        if level == QWIRKLE_POINTS:
            blocked = unanswered
    _add(s, _REPLY, reply / 3)
    _add(s, _REPLY + 1, 2 * (1 - blocked))
    _add(s, _REPLY + 2, min(drawn, 12.0) / 3)
    _add(s, _REPLY + 3, 2 * unanswered)


@kernel
def _add_sets(s: State, kept: int, hooks: int, draw_rate: float) -> int:
    """Describe the sets among the kept tiles; return the biggest size."""
    more_than, largest = s.outlook.more_than, min(kept, 1)
    for index in range(len(FAMILIES)):
        size = count_bits(kept & FAMILIES[index])
        if size < 2:
            continue
        largest, lacking = max(largest, size), FAMILIES[index] & ~kept
        some = count_bits(lacking & more_than[0])
        several = count_bits(lacking & more_than[1])
        copies = some + several + count_bits(lacking & more_than[2])
        gone, scarce = min(FULL_LINE - size - some, 2), min(some - several, 2)
        kind = ((size - 2) * 3 + gone) * 3 + scarce
        _add(s, _FAMILY + 2 * kind + (lacking & hooks != 0), 1.0)
        _add(s, _FAMILY_DRAW + size, 3 * min(1.0, copies * draw_rate))
    return largest


@kernel
def describe(s: State, move: int) -> None:
    """Fill `s.features` for `move`, whose tiles are on the board by now."""
    hands, me, used = s.hands, s.hands.turn, count_of(move)
    kept, size = hands.mask[me], hands.size[me] - used
    for index in range(used):
        tile = tile_of(move, index)
        kept &= ~((hands.held[me, tile] == 1) << tile)
    bag = hands.back - hands.front
    draws = min(used, bag)
    bag = min(bag if move & TRADE else bag - draws, len(_STAGES) - 1)
    draw_rate = draws / s.outlook.unseen_count
    after = me + 1 if me + 1 < s.rules.seats else 0
    greed = hands.greed[after]
    style = 0 if greed == CAREFUL else min(1 + greed // 3, _GREED_LEVELS - 1)
    s.features.count, s.features.phase = 0, _PHASES[bag]
    _add(s, _STAGE + _STAGES[bag], 1.0)
    _add(s, _STYLE + style, 1.0)
    _add(s, _SEATS + s.rules.seats, 1.0)
    _add(s, _TRADED, 1.0 if move & TRADE else 0.0)
    _add(s, _OPENNESS, min(s.board.edge_count, 120) / 40)
    _add(s, _HAND + size * _SIZES + count_bits(kept), 1.0)
    if not bag:
        _add(s, _RACE + (size + draws) * _SIZES + hands.size[after], 1.0)
    hooks = _add_lines(s, kept, draw_rate)
    _add_tiles(s, kept, draw_rate)
    largest = _add_sets(s, kept, hooks, draw_rate)
    _add(s, _BEST_SET + 2 * (size * _SIZES + largest) + (bag > 0), 1.0)
