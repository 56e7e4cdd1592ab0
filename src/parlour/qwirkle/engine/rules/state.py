"""The one structured record that holds everything the engine works on.

It is allocated once, so the search allocates nothing, and passing it costs a
pointer. All zeros is an empty board.
"""

from typing import Any, TypeAlias

import numpy as np

from parlour.qwirkle.engine.jit import LANES
from parlour.qwirkle.engine.rules.masks import KINDS
from parlour.qwirkle.engine.rules.packing import CELL_BITS
from parlour.qwirkle.rules import HAND_SIZE, SEATS

# Numba types these from their dtypes below, which mypy cannot read.
State: TypeAlias = Any
Board: TypeAlias = Any
Cell: TypeAlias = Any
Hands: TypeAlias = Any
Frame: TypeAlias = Any
# An array of one State, and an array of STEP.
States: TypeAlias = Any
Steps: TypeAlias = Any

# The grid wraps round, so no cell number is out of bounds. A layout spans
# at most 92 cells, and a width that is no power of two spreads the rows over
# the processor's cache.
CELLS = 1 << CELL_BITS
WIDTH = 123
CENTRE = CELLS // WIDTH // 2 * WIDTH + WIDTH // 2
MAX_SEATS = SEATS[-1]
MAX_PLACED = 1024
MAX_EDGES = 2048
BAG_SLOTS = 256
BAG_MASK = BAG_SLOTS - 1
# A hand of six matching tiles can have tens of thousands of moves.
MOVE_SLOTS = 1 << 18
LOG_SLOTS = 4096
# Each placement of an ending may follow a pass.
MAX_PLIES = 4 * HAND_SIZE + 2
MEMO_SLOTS = 1 << 15
MAX_GUESSES = 8192
MAX_CANDIDATES = 32
MAX_DEALS = 64
# A rollout that is to run to the end of the game stops after this many.
MAX_ROUNDS = 40
MAX_FEATURES = 144
FEATURE_ROWS = 1408
PHASES = 6
SCORE_LEVELS = 16
# The same for a move of two tiles.
PAIR_LEVELS = 24
_STACK_SLOTS = 128


def _record(**fields: Any) -> np.dtype[np.void]:
    return np.dtype(list(fields.items()), align=True)


_RULES = _record(
    seats="i8",
    copies="i8",
    tiles_a_turn="i8",
    opens_with_set="?",
    shuffles_back="?",
    # Turns without a placement that end the game, or 0 for no limit.
    idle_limit="i8",
    finish_bonus="i8",
)
_CELL = _record(
    # By axis: the tiles that run up to this cell, and on from it.
    runs=("i8", (2, 2)),
    # By axis: the tiles that those runs rule out, and their total length.
    barred=("i8", 2),
    length=("i1", 2),
    # What a single tile would score here.
    points="i1",
    taken="?",
    wall="?",
    # One more than its place in `edges`, or 0.
    slot="i8",
)
_BOARD = _record(
    cells=(_CELL, CELLS),
    # The empty cells where something fits, and the tiles that fit each.
    edge_count="i8",
    edges=("i8", MAX_EDGES),
    fits=("i8", MAX_EDGES),
    # The tiles down, in the order of their placing.
    placed="i8",
    placed_cells=("i8", MAX_PLACED),
    placed_tiles=("i8", MAX_PLACED),
    # The tiles in the hands and the bag: by kind, as a mask, and in all.
    loose=("i8", KINDS),
    loose_mask="i8",
    loose_count="i8",
)
_HANDS = _record(
    held=("i1", (MAX_SEATS, KINDS)),
    mask=("i8", MAX_SEATS),
    size=("i8", MAX_SEATS),
    score=("i8", MAX_SEATS),
    # A ring, drawn from at `front` and added to at `back`.
    bag=("i1", BAG_SLOTS),
    front="i8",
    back="i8",
    # The bag has its own random stream, so that deals ignore who plays.
    random=("u8", 1),
    turn="i8",
    idle="i8",
    over="?",
    # What anyone can tell by watching; see opponent_model.py.
    odds=("f4", (MAX_SEATS, KINDS)),
    greed=("i8", MAX_SEATS),
)
_PARTIAL = _record(move="i8", allowed="i8", next="i8", length="i8", cross="i8")
_MOVES = _record(
    # The latest list is `all[first:end]`; `keys` order it.
    all=("i8", MOVE_SLOTS),
    keys=("f4", MOVE_SLOTS),
    first="i8",
    end="i8",
    limit="i8",
    # Moves under `floor` points are left out. It trails the best by `slack`.
    floor="i8",
    slack="i8",
    # The number of tiles that earns the finishing bonus, or 0.
    going_out="i8",
    stack=(_PARTIAL, _STACK_SLOTS),
)
_OUTLOOK = _record(
    # By kind: copies that the mover has not seen, and the chance that an
    # opponent holds one.
    unseen=("i8", KINDS),
    threat=("f4", KINDS),
    unseen_count="i8",
    # By number of copies, from 0: the tiles with more than that many unseen.
    more_than=("i8", 3),
    # The kinds of tile, by the most that one of them could score.
    by_points=("i8", SCORE_LEVELS),
    # By line length: sums that features.py gathers over the lines.
    line_sums=("f4", (3, HAND_SIZE)),
    # By a colour and a set of its shapes: the chance that an opponent holds
    # one of those tiles, and also a mate of it.
    mated=("f4", (HAND_SIZE, 1 << HAND_SIZE)),
    # By points: sums that two_tiles.py gathers over the edges.
    pair_sums=("f4", (3, PAIR_LEVELS)),
)
FEATURES = _record(
    rows=("i2", MAX_FEATURES),
    values=("f4", MAX_FEATURES),
    count="i8",
    phase="i8",
    # What the network should have said; only training fills it in.
    target="f4",
)
NETWORK = _record(
    rows=("f4", (FEATURE_ROWS, LANES)),
    outputs=("f4", (PHASES, LANES)),
    # The square of the logistic scale of the final margin, in points:
    # a constant, and a term for each tile that is still to be played.
    spread=("f4", 2),
)
_FRAME = _record(
    hands=_HANDS,
    placed="i8",
    key="i8",
    # This ply's moves are `all[first:end]`; those before `next` are done.
    first="i8",
    next="i8",
    end="i8",
    alpha="i8",
    beta="i8",
    best="i8",
    best_move="i8",
    # The last move to have been best at this ply, in whatever position.
    killer="i8",
    # Whether the move at `next` is only being tested against the best so far.
    testing="?",
    # Whether `best` would be the same had no move been left out below here.
    exact="?",
)
_MEMO = _record(key="i8", move="i8", low="i2", high="i2", width="i4", era="i8")
_ENDGAME = _record(
    frames=(_FRAME, MAX_PLIES),
    memos=(_MEMO, MEMO_SLOTS),
    # Counts searches, so that memos of earlier ones need no wiping.
    era="i8",
    # The one first move to try, or 0; and a seat that is taken to play only
    # its highest scores, or NOBODY.
    only="i8",
    greedy_seat="i8",
    ply="i8",
    width="i8",
    # The result of the widest pass so far, and whether it is exact.
    move="i8",
    margin="i8",
    solved="?",
)
_LOG = _record(
    count="i8",
    moves=("i8", LOG_SLOTS),
    seats=("i8", LOG_SLOTS),
)
_GUESSES = _record(
    count="i8",
    work="f8",
    # The present hands, kept while guessed ones stand in for them.
    hands=_HANDS,
    # By seat, packed as moves are: tiles that it may have kept, and the hand
    # that it would then have had at the move being weighed.
    kept=("i8", (MAX_SEATS, MAX_GUESSES)),
    earlier=("i8", (MAX_SEATS, MAX_GUESSES)),
    weights=("f8", (MAX_SEATS, MAX_GUESSES)),
    pool=("i1", BAG_SLOTS),
    left=("i8", KINDS),
)
_SIMULATION = _record(
    root=_HANDS,
    dealt=_HANDS,
    candidates=("i8", MAX_CANDIDATES),
    # What the network thinks of each.
    priors=("f8", MAX_CANDIDATES),
    # By deal and candidate: the final margin expected, and chance of winning.
    margins=("f8", (MAX_DEALS, MAX_CANDIDATES)),
    chances=("f8", (MAX_DEALS, MAX_CANDIDATES)),
    deals="i8",
    # By candidate, on the latest deal: the moves that followed, and then 0.
    sequels=("i8", (MAX_CANDIDATES, MAX_ROUNDS * MAX_SEATS + 1)),
)
# A move that a simulator has played, with all that taking it back needs.
STEP = _record(hands=_HANDS, placed="i8", move="i8")
_STEPPING = _record(
    # The steps that have been played, and those that `observe` has seen.
    depth="i8",
    observed="i8",
    # The length of the log when the first step was played.
    logged="i8",
    # A move that is known to be legal now, or 0.
    trusted="i8",
    # The present hands, kept during playouts.
    hands=_HANDS,
)
STATE = _record(
    board=_BOARD,
    rules=_RULES,
    hands=_HANDS,
    levels=("i8", MAX_SEATS),
    random=("u8", 1),
    moves=_MOVES,
    outlook=_OUTLOOK,
    features=FEATURES,
    hidden=("f4", LANES),
    # The engine's own network, and room for one that each seat may bring.
    networks=(NETWORK, 1 + MAX_SEATS),
    network_of=("i8", MAX_SEATS),
    network_in_use="i8",
    endgame=_ENDGAME,
    log=_LOG,
    guesses=_GUESSES,
    simulation=_SIMULATION,
    stepping=_STEPPING,
)
