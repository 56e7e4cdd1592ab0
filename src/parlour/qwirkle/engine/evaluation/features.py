"""Describing the position after a move, as its player knows it.

A feature is a row of the network and an amount. None names a colour or a
shape, so what is learned about one holds for all.
"""

from parlour.qwirkle.engine.evaluation import rows
from parlour.qwirkle.engine.evaluation.inputs import add_feature
from parlour.qwirkle.engine.evaluation.opponent_model import CAREFUL
from parlour.qwirkle.engine.evaluation.two_tiles import add_pairs, survey_mates
from parlour.qwirkle.engine.jit.backend import count_bits, kernel, lowest_bit
from parlour.qwirkle.engine.rules.board import AFTER, BEFORE, fits_on, step_of
from parlour.qwirkle.engine.rules.masks import EVERY_TILE, FAMILIES, KINDS
from parlour.qwirkle.engine.rules.packing import (
    CELL_MASK,
    TRADE,
    count_of,
    tile_of,
)
from parlour.qwirkle.engine.rules.state import (
    SCORE_LEVELS,
    State,
)
from parlour.qwirkle.rules import QWIRKLE_POINTS
from parlour.qwirkle.tiles import FULL_LINE

# A line is described if its length, plus half of the kept tiles that suit
# it, comes to this.
_PROMISING_LENGTH = 3
# What a tile scores beside a lone one, with no other neighbour.
_LONE_TILE_POINTS = 2
# A reply counts for what it scores above the first, and a tile that might be
# drawn for what it scores above the second.
_ORDINARY_REPLY = 3
_ORDINARY_DRAW = 6

# These bring each amount to about the size of the others.
_MOST_LINE_SUM = 2.0
_LINE_SUM_WEIGHT = 2
_CHANCE_WEIGHT = 2
_SET_DRAW_WEIGHT = 3
_POINTS_A_UNIT = 3
_MOST_DRAWN_POINTS = 12.0
_EDGES_A_UNIT = 40
_MOST_EDGES = 120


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
    if s.rules.tiles_a_turn > 1:
        survey_mates(s)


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
        if held:
            status = rows.HELD + min(unseen, rows.MOST_UNSEEN_IF_HELD)
        else:
            status = rows.NOT_HELD + min(unseen, rows.MOST_UNSEEN)
        code = code * rows.STATUSES + status
        theirs *= outlook.threat[tile]
        safe *= 1 - outlook.threat[tile] * (fits >> tile & 1)
        mine *= 1.0 if held else min(1.0, unseen * draw_rate)
    if free_ends:
        access = rows.BOTH_FIT + free_ends
    else:
        access = rows.MINE_FIT * (fits & kept != 0)
        access += rows.THEIRS_FIT * (fits & outlook.more_than[0] != 0)
    progress = (length - rows.SHORTEST) * rows.HELD_COUNTS + count_bits(
        lacking & kept
    )
    add_feature(
        s,
        rows.LINE + rows.LINE_KINDS[code] * rows.YES_OR_NO + (free_ends > 0),
        1.0,
    )
    add_feature(s, rows.ACCESS + progress * rows.ACCESS_KINDS + access, 1.0)
    outlook.line_sums[rows.THEIRS, length] += theirs
    outlook.line_sums[rows.MINE, length] += mine
    outlook.line_sums[rows.MINE_SAFE, length] += mine * safe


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
            hooks |= line * (cell.points == _LONE_TILE_POINTS)
            within_reach = length + count_bits(kept & ~cell.barred[axis]) // 2
            if (length >= rows.SHORTEST) & (within_reach >= _PROMISING_LENGTH):
                _add_line(s, at, axis, kept, draw_rate)
    for kind in range(rows.SUM_KINDS):
        for length in range(rows.SHORTEST, FULL_LINE):
            total = outlook.line_sums[kind, length]
            amount = _LINE_SUM_WEIGHT * min(total, _MOST_LINE_SUM)
            add_feature(s, rows.LINE_SUM + kind * FULL_LINE + length, amount)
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
            unseen = min(
                outlook.unseen[lowest_bit(mine)], rows.MOST_UNSEEN_IF_HELD
            )
            mine &= mine - 1
            add_feature(
                s,
                rows.HELD_TILE + level * rows.UNSEEN_COUNTS_IF_HELD + unseen,
                1.0,
            )
        theirs = tiles & outlook.more_than[0] * (level > _ORDINARY_REPLY)
        while theirs:
            tile = lowest_bit(theirs)
            theirs &= theirs - 1
            gain = level - _ORDINARY_REPLY
            reply += unanswered * outlook.threat[tile] * gain
            unanswered *= 1 - outlook.threat[tile]
            windfall = max(0, level - _ORDINARY_DRAW)
            drawn += outlook.unseen[tile] * draw_rate * windfall
        if level == QWIRKLE_POINTS:
            blocked = unanswered
    add_feature(s, rows.REPLY_POINTS, reply / _POINTS_A_UNIT)
    add_feature(s, rows.REPLY_QWIRKLE, _CHANCE_WEIGHT * (1 - blocked))
    add_feature(
        s, rows.DRAWN_POINTS, min(drawn, _MOST_DRAWN_POINTS) / _POINTS_A_UNIT
    )
    add_feature(s, rows.NO_GOOD_REPLY, _CHANCE_WEIGHT * unanswered)


@kernel
def _add_sets(s: State, kept: int, hooks: int, draw_rate: float) -> int:
    """Describe the sets among the kept tiles; return the biggest size."""
    more_than, largest = s.outlook.more_than, min(kept, 1)
    for index in range(len(FAMILIES)):
        size = count_bits(kept & FAMILIES[index])
        if size < rows.SHORTEST:
            continue
        largest, lacking = max(largest, size), FAMILIES[index] & ~kept
        some = count_bits(lacking & more_than[0])
        several = count_bits(lacking & more_than[1])
        copies = some + several + count_bits(lacking & more_than[2])
        gone = min(FULL_LINE - size - some, rows.MOST_SCARCE)
        scarce = min(some - several, rows.MOST_SCARCE)
        kind = (size - rows.SHORTEST) * rows.SCARCE_COUNTS + gone
        kind = kind * rows.SCARCE_COUNTS + scarce
        add_feature(
            s, rows.FAMILY + kind * rows.YES_OR_NO + (lacking & hooks != 0), 1.0
        )
        chance = min(1.0, copies * draw_rate)
        add_feature(s, rows.FAMILY_DRAW + size, _SET_DRAW_WEIGHT * chance)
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
    bag = min(bag if move & TRADE else bag - draws, rows.LARGEST_BAG)
    draw_rate = draws / s.outlook.unseen_count
    after = me + 1 if me + 1 < s.rules.seats else 0
    greed = hands.greed[after]
    style = 0
    if greed != CAREFUL:
        style = min(1 + greed // rows.GREED_STEP, rows.GREED_LEVELS - 1)
    s.features.count, s.features.phase = 0, rows.PHASES[bag]
    add_feature(s, rows.STAGE + rows.STAGES[bag], 1.0)
    add_feature(s, rows.STYLE + style, 1.0)
    add_feature(s, rows.SEATS + s.rules.seats, 1.0)
    add_feature(s, rows.TRADED, 1.0 if move & TRADE else 0.0)
    add_feature(
        s, rows.OPENNESS, min(s.board.edge_count, _MOST_EDGES) / _EDGES_A_UNIT
    )
    add_feature(s, rows.HAND + size * rows.SIZES + count_bits(kept), 1.0)
    if not bag:
        add_feature(
            s, rows.RACE + (size + draws) * rows.SIZES + hands.size[after], 1.0
        )
    hooks = _add_lines(s, kept, draw_rate)
    _add_tiles(s, kept, draw_rate)
    largest = _add_sets(s, kept, hooks, draw_rate)
    best_set = size * rows.SIZES + largest
    add_feature(s, rows.BEST_SET + best_set * rows.YES_OR_NO + (bag > 0), 1.0)
    if s.rules.tiles_a_turn > 1:
        add_pairs(s, kept, draw_rate)
