"""Which row of the network each feature has.

Stored networks depend on this numbering. A new feature takes rows at the end,
and a new version in weights.py, so that older files still play as they did.
"""

from itertools import product

import numpy as np
from numpy.typing import NDArray

from parlour.qwirkle.engine.rules.masks import table
from parlour.qwirkle.engine.rules.state import (
    FEATURE_ROWS,
    MAX_SEATS,
    PAIR_LEVELS,
    SCORE_LEVELS,
)
from parlour.qwirkle.rules import HAND_SIZE
from parlour.qwirkle.tiles import FULL_LINE

# A tile that a line lacks has a status: 1 to 4 for none to three or more
# unseen, 5 to 7 for held as well with none to two or more unseen.
NOT_HELD = 1
HELD = 5
STATUSES = 8
# Unseen copies are counted up to here, for a tile that is held or is not.
MOST_UNSEEN_IF_HELD = 2
MOST_UNSEEN = 3
UNSEEN_COUNTS_IF_HELD = MOST_UNSEEN_IF_HELD + 1
SIZES = HAND_SIZE + 1

# The fewest tiles that make a line on the board, or a set in the hand.
SHORTEST = 2
_MOST_LACKING = FULL_LINE - SHORTEST
_LINE_LENGTHS = FULL_LINE - SHORTEST
HELD_COUNTS = _MOST_LACKING + 1

# How a line can be reached. If other lines cross its ends, this tells whose
# tiles fit there; if not, it counts the free ends on from BOTH_FIT.
MINE_FIT = 1
THEIRS_FIT = 2
BOTH_FIT = MINE_FIT + THEIRS_FIT
_LINE_ENDS = 2
ACCESS_KINDS = BOTH_FIT + _LINE_ENDS + 1

# The chances of completing lines are summed by length: for the others, for
# the mover, and for the mover with nobody getting there first.
SUM_KINDS = 3
THEIRS, MINE, MINE_SAFE = range(SUM_KINDS)

# Of the tiles that a kept set lacks, those with no unseen copy and those
# with just one are each counted up to here.
MOST_SCARCE = 2
SCARCE_COUNTS = MOST_SCARCE + 1

# The bag's size is exact up to here, and then goes in steps.
_EXACT_BAG = 12
_BAG_STEP = 5
LARGEST_BAG = 96
# The largest bag of each phase but the one that a game starts in.
_PHASE_BAGS = (0, 5, 14, 32, 60)
# A player is careful, or else has a level by how long they have been greedy.
GREED_LEVELS = 8
GREED_STEP = 3


def _line_kinds() -> NDArray[np.int64]:
    """Map statuses, as digits in any order, to one number for each set."""
    kinds: dict[tuple[int, ...], int] = {}
    return table(
        [
            kinds.setdefault(tuple(sorted(digits)), len(kinds))
            for digits in product(range(STATUSES), repeat=_MOST_LACKING)
        ]
    )


LINE_KINDS = _line_kinds()
# Both go by the size of the bag.
STAGES = table(
    [
        bag
        if bag <= _EXACT_BAG
        else _EXACT_BAG + (bag - _EXACT_BAG) // _BAG_STEP
        for bag in range(LARGEST_BAG + 1)
    ]
)
PHASES = table(
    [sum(bag > top for top in _PHASE_BAGS) for bag in range(LARGEST_BAG + 1)]
)

# Each feature has a block of rows, which starts where the one before it ends.
# A size lists what picks the row, with the slowest to change first.
YES_OR_NO = 2
# What a line lacks, and whether it has a free end.
LINE = 0
_LINE_ROWS = (int(LINE_KINDS.max()) + 1) * YES_OR_NO
# A line's length, how many of its missing tiles are kept, and its access.
ACCESS = LINE + _LINE_ROWS
_ACCESS_ROWS = _LINE_LENGTHS * HELD_COUNTS * ACCESS_KINDS
# Whose chances of completing lines, and the lines' length.
LINE_SUM = ACCESS + _ACCESS_ROWS
_LINE_SUM_ROWS = SUM_KINDS * FULL_LINE
# A kept set's size, its missing tiles that are gone and that are scarce, and
# whether one of them lies alone on the board.
FAMILY = LINE_SUM + _LINE_SUM_ROWS
_FAMILY_ROWS = (SIZES - SHORTEST) * SCARCE_COUNTS**2 * YES_OR_NO
# The chance of drawing to a kept set, by its size.
FAMILY_DRAW = FAMILY + _FAMILY_ROWS
_FAMILY_DRAW_ROWS = SIZES
# What a kept tile would score, and its unseen copies.
HELD_TILE = FAMILY_DRAW + _FAMILY_DRAW_ROWS
_HELD_TILE_ROWS = SCORE_LEVELS * UNSEEN_COUNTS_IF_HELD
# One row each, for the best single tile that may be played next.
REPLY_POINTS = HELD_TILE + _HELD_TILE_ROWS
REPLY_QWIRKLE = REPLY_POINTS + 1
DRAWN_POINTS = REPLY_QWIRKLE + 1
NO_GOOD_REPLY = DRAWN_POINTS + 1
# How many tiles are kept, and how many kinds.
HAND = NO_GOOD_REPLY + 1
_HAND_ROWS = SIZES * SIZES
# How many tiles are kept, their largest set, and whether the bag has any.
BEST_SET = HAND + _HAND_ROWS
_BEST_SET_ROWS = SIZES * SIZES * YES_OR_NO
# With an empty bag, the size of the mover's hand and of the next player's.
RACE = BEST_SET + _BEST_SET_ROWS
_RACE_ROWS = SIZES * SIZES
# The size of the bag.
STAGE = RACE + _RACE_ROWS
_STAGE_ROWS = int(STAGES.max()) + 1
# How greedy the next player seems.
STYLE = STAGE + _STAGE_ROWS
_STYLE_ROWS = GREED_LEVELS
# The number of seats.
SEATS = STYLE + _STYLE_ROWS
_SEATS_ROWS = MAX_SEATS + 1
# One row each: whether the move is a trade, and how many cells are open.
TRADED = SEATS + _SEATS_ROWS
OPENNESS = TRADED + 1
# A network file of version 1 knows only the features above.
VERSION_1_ROWS = OPENNESS + 1
# The chances of moves of two tiles, by their points: the others' along a free
# line, the others' beside two lines, and the mover's there after drawing.
PAIR_KINDS = 3
THEIR_FREE_PAIR, THEIR_CROSS_PAIR, MY_DRAWN_PAIR = range(PAIR_KINDS)
PAIR_CHANCE = VERSION_1_ROWS
_PAIR_CHANCE_ROWS = PAIR_KINDS * PAIR_LEVELS
# The most that two kept tiles score beside two lines.
KEPT_PAIR = PAIR_CHANCE + _PAIR_CHANCE_ROWS
# The chance that the best reply of one or two tiles has these points.
BEST_REPLY = KEPT_PAIR + PAIR_LEVELS
# One row: the points to expect from that reply.
BEST_REPLY_POINTS = BEST_REPLY + PAIR_LEVELS
assert BEST_REPLY_POINTS < FEATURE_ROWS, BEST_REPLY_POINTS
