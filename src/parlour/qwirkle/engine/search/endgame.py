"""Alpha-beta search of a two-seat game once the bag is empty.

Both hands can then be deduced. Every pass searches to the end of the game,
and each tries more moves a ply than the last, until one leaves none out and
so is exact. The stack is explicit, so the search can pause for the clock.
Values are the points that the mover will gain on the other from now on.
"""

from parlour.qwirkle.engine.jit.backend import exported, kernel, spliced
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
# A move that is left out of the main line changes the result, so the root is
# wider. So is the rest of that line, but only from this width: a short search
# gains more from finishing its passes.
_WIDE_FACTOR = 4
_MAIN_LINE_FROM = 9
# The width of a memo that no wider pass can change.
_EVERY_WIDTH = 1 << 30
# Moves are tried in order of points, plus this for each tile they shed.
_TILE_POINTS = 1.5
# Most moves change little, so what answered the last one is tried early.
_KILLER_POINTS = 100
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
    frame.best, frame.best_move, frame.exact = 0, 0, True
    # Only passing on a dead board, which a view can claim, gets this deep.
    if s.hands.over or search.ply == MAX_PLIES - 1:
        return
    memo = search.memos[key & MEMO_SLOTS - 1]
    known = memo.key == key and memo.era == search.era
    if known and search.ply and memo.width >= search.width:
        frame.best = memo.high if memo.high <= alpha else memo.low
        frame.exact = memo.width == _EVERY_WIDTH
        if memo.low >= beta or memo.high <= alpha or memo.low == memo.high:
            return
    frame.best = -_INFINITY
    # A last tile ends the game, so only its highest score matters.
    is_last_tile = s.hands.size[s.hands.turn] == 1
    if is_last_tile or s.hands.turn == search.greedy_seat:
        frame.end = best_scoring(s, first)
    else:
        frame.end = mover_moves(s, first, EVERY_MOVE)
    if is_last_tile and search.ply and frame.end > first:
        frame.best, frame.exact = s.moves.all[first] >> POINTS_SHIFT, True
        frame.end = first
        return
    frame.exact = frame.end < s.moves.limit
    favourite = memo.move * known if search.ply else search.move
    if search.only and not search.ply:
        s.moves.all[first], frame.end = search.only, first + 1
    elif frame.end == first:
        s.moves.all[first], frame.end = PASS, first + 1
    for slot in range(first, frame.end):
        move = s.moves.all[slot]
        worth = (move >> POINTS_SHIFT) + _TILE_POINTS * count_of(move)
        worth += _KILLER_POINTS * (move == frame.killer)
        s.moves.keys[slot] = _INFINITY if move == favourite else worth


@spliced
def _descend(s: State, frame: Frame) -> None:
    """Play the frame's next move, and enter the position that it leads to."""
    alpha, beta = max(frame.alpha, frame.best), frame.beta
    # Showing that a move is no better takes far less than finding its value.
    # A move that passes the test comes here again, and is searched in full.
    if frame.next == frame.first or frame.testing:
        frame.testing = False
    elif alpha + 1 < beta:
        frame.testing, beta = True, alpha + 1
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
    _enter(s, key, frame.end, points - beta, points - alpha)


@kernel
def _ascend(s: State, done: Frame) -> None:
    """Remember a finished frame, and hand its value to the one above."""
    search = s.endgame
    if done.best_move:
        memo = search.memos[done.key & MEMO_SLOTS - 1]
        memo.key, memo.move, memo.era = done.key, done.best_move, search.era
        memo.width = _EVERY_WIDTH if done.exact else search.width
        memo.low = done.best if done.best > done.alpha else -_INFINITY
        memo.high = done.best if done.best < done.beta else _INFINITY
    search.ply -= 1
    if search.ply < 0:
        return
    frame = search.frames[search.ply]
    s.hands = frame.hands
    rewind(s.board, frame.placed)
    move = s.moves.all[frame.next]
    value = (move >> POINTS_SHIFT) - done.best
    if frame.testing and max(frame.alpha, frame.best) < value < frame.beta:
        return
    frame.next, frame.testing = frame.next + 1, False
    # A move that is good enough settles the frame, whatever the others gave.
    frame.exact = done.exact and (frame.exact or value >= frame.beta)
    if value > frame.best:
        frame.best, frame.best_move = value, move
        if value > frame.alpha:
            frame.killer = move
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
        for ply in range(MAX_PLIES):
            search.frames[ply].killer = 0
    while not search.solved and (nodes > 0 or not search.move):
        if search.ply < 0:
            search.width = max(_FIRST_WIDTH, search.width * 3 // 2)
            search.ply = 0
            _enter(s, 0, 0, -_INFINITY, _INFINITY)
        frame = search.frames[search.ply]
        if frame.next < frame.end and frame.best < frame.beta:
            is_main_line = frame.alpha + 1 < frame.beta
            is_wide = not search.ply or (
                is_main_line and search.width >= _MAIN_LINE_FROM
            )
            width = search.width * (_WIDE_FACTOR if is_wide else 1)
            if frame.next - frame.first < width:
                nodes -= 1 + (frame.end - frame.next) // _MOVES_A_NODE
                _descend(s, frame)
                continue
            frame.exact = False
        _ascend(s, frame)
        search.solved = search.ply < 0 and frame.exact


@exported
def leave_ending(s: State) -> None:
    """Put back the position that the search began from."""
    s.hands = s.endgame.frames[0].hands
    rewind(s.board, s.endgame.frames[0].placed)
