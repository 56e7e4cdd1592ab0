"""Alpha-beta search of a two-seat game once the bag is empty.

Both hands can then be deduced. Every pass searches to the end of the game,
and each tries more moves a ply than the last, until one leaves none out and
so is exact. The stack is explicit, so the search can pause for the clock.
Values are the points that the mover will gain on the other from now on.
"""

from parlour.qwirkle.engine.jit.compiling import exported, kernel, spliced
from parlour.qwirkle.engine.rules.board import rewind
from parlour.qwirkle.engine.rules.generate import (
    EVERY_MOVE,
    best_scoring,
    bring_best,
    mover_moves,
)
from parlour.qwirkle.engine.rules.packing import PASS, POINTS_SHIFT, count_of
from parlour.qwirkle.engine.rules.randomness import scramble
from parlour.qwirkle.engine.rules.state import (
    MAX_PLIES,
    MEMO_SLOTS,
    Frame,
    State,
)
from parlour.qwirkle.engine.rules.turns import play

NOBODY = -1
_INFINITY = 10_000
_FIRST_WIDTH = 2
_ROOT_FACTOR = 4
# Moves are tried in order of points, plus this for each tile they shed.
_TILE_POINTS = 1.5
# Listing or scanning this many moves costs as much as visiting a position.
_MOVES_A_NODE = 32


@kernel
def _enter(s: State, key: int, first: int, alpha: int, beta: int) -> None:
    """Set up the frame of the current ply for the position on the board."""
    search = s.endgame
    frame = search.frames[search.ply]
    frame.hands, frame.placed, frame.key = s.hands, s.board.placed, key
    frame.first = frame.next = frame.end = first
    frame.alpha, frame.beta = alpha, beta
    frame.best, frame.best_move = 0, 0
    # Only passing on a dead board, which a view can claim, gets this deep.
    if s.hands.over or search.ply == MAX_PLIES - 1:
        return
    memo = search.memos[key & MEMO_SLOTS - 1]
    known = memo.key == key and memo.era == search.era
    if known and search.ply and memo.width == search.width:
        frame.best = memo.high if memo.high <= alpha else memo.low
        if memo.low >= beta or memo.high <= alpha or memo.low == memo.high:
            return
    frame.best = -_INFINITY
    if s.hands.turn == search.greedy_seat:
        frame.end = best_scoring(s, first)
    else:
        frame.end = mover_moves(s, first, EVERY_MOVE)
    search.narrowed |= frame.end == s.moves.limit
    favourite = memo.move * known if search.ply else search.move
    if search.only and not search.ply:
        s.moves.all[first], frame.end = search.only, first + 1
    elif frame.end == first:
        s.moves.all[first], frame.end = PASS, first + 1
    for slot in range(first, frame.end):
        move = s.moves.all[slot]
        worth = (move >> POINTS_SHIFT) + _TILE_POINTS * count_of(move)
        s.moves.keys[slot] = _INFINITY if move == favourite else worth


@spliced
def _descend(s: State, frame: Frame) -> None:
    """Play the frame's next move, and enter the position that it leads to."""
    bring_best(s, frame.next, frame.end)
    move = s.moves.all[frame.next]
    play(s, move)
    # The mover's seat is in the key, since the hands depend on who placed.
    key, board = ~frame.key, s.board
    for index in range(frame.placed, board.placed):
        placing = board.placed_cells[index] << 8 | board.placed_tiles[index]
        key ^= scramble(2 * placing + frame.hands.turn + 1)
    points = move >> POINTS_SHIFT
    s.endgame.ply += 1
    alpha = max(frame.alpha, frame.best)
    _enter(s, key, frame.end, points - frame.beta, points - alpha)


@kernel
def _ascend(s: State, done: Frame) -> None:
    """Remember a finished frame, and hand its value to the one above."""
    search = s.endgame
    if done.best_move:
        memo = search.memos[done.key & MEMO_SLOTS - 1]
        memo.key, memo.move, memo.width = done.key, done.best_move, search.width
        memo.era = search.era
        memo.low = done.best if done.best > done.alpha else -_INFINITY
        memo.high = done.best if done.best < done.beta else _INFINITY
    search.ply -= 1
    if search.ply < 0:
        return
    frame = search.frames[search.ply]
    s.hands = frame.hands
    rewind(s.board, frame.placed)
    move = s.moves.all[frame.next]
    frame.next += 1
    value = (move >> POINTS_SHIFT) - done.best
    if value > frame.best:
        frame.best, frame.best_move = value, move
        # Each pass starts with the last one's choice, so a part of a pass
        # can only improve on it.
        if not search.ply:
            search.move, search.margin = move, value


@exported
def search_ending(s: State, nodes: int, fresh: bool) -> None:
    """Search on for about `nodes` positions, from the start if `fresh`.

    The search may stop mid-line; `leave_ending` puts the position back.
    """
    search = s.endgame
    if fresh:
        search.ply, search.width, search.solved = -1, 0, False
        search.move, search.era = 0, search.era + 1
    while not search.solved and (nodes > 0 or not search.move):
        if search.ply < 0:
            search.width = max(_FIRST_WIDTH, search.width * 3 // 2)
            search.ply, search.narrowed = 0, False
            _enter(s, 0, 0, -_INFINITY, _INFINITY)
        frame = search.frames[search.ply]
        if frame.next < frame.end and frame.best < frame.beta:
            width = search.width * (1 if search.ply else _ROOT_FACTOR)
            if frame.next - frame.first < width:
                nodes -= 1 + (frame.end - frame.next) // _MOVES_A_NODE
                _descend(s, frame)
                continue
            search.narrowed = True
        _ascend(s, frame)
        search.solved = search.ply < 0 and not search.narrowed


@exported
def leave_ending(s: State) -> None:
    """Put back the position that the search began from."""
    s.hands = s.endgame.frames[0].hands
    rewind(s.board, s.endgame.frames[0].placed)
