"""Choosing, playing and taking back one move at a time."""

from parlour.qwirkle.engine.evaluation.opponent_model import observe
from parlour.qwirkle.engine.jit.decorators import exported_with_gil, kernel
from parlour.qwirkle.engine.jit.machine import lowest_bit
from parlour.qwirkle.engine.rules.board import put_move, rewind
from parlour.qwirkle.engine.rules.masks import KINDS
from parlour.qwirkle.engine.rules.packing import PASS, TRADE, with_tile
from parlour.qwirkle.engine.rules.state import Hands, State, States, Steps
from parlour.qwirkle.engine.rules.turns import log_move, play
from parlour.qwirkle.engine.search.matches import UNSEARCHED, choose
from parlour.qwirkle.engine.stepping.legal import is_legal

# What comes of `play_step`.
GOES_ON, ENDED, ILLEGAL, NO_ROOM = range(4)
# More than inference looks back, and too few to overwrite the earlier log.
_STEPS_LOGGED = 32


@exported_with_gil
def play_step(states: States, steps: Steps, move: int) -> int:
    """Play `move` if it is legal, and if `steps` has room to note it."""
    s = states[0]
    if not is_legal(s, move):
        return ILLEGAL
    if s.stepping.depth >= len(steps):
        return NO_ROOM
    step = steps[s.stepping.depth]
    step.hands, step.placed, step.move = s.hands, s.board.placed, move
    s.stepping.depth += 1
    s.stepping.trusted = 0
    play(s, move)
    return ENDED if s.hands.over else GOES_ON


@exported_with_gil
def undo_step(states: States, steps: Steps) -> bool:
    """Take back the latest step; say whether there was one."""
    s = states[0]
    stepping = s.stepping
    if not 0 < stepping.depth <= len(steps):
        return False
    stepping.depth -= 1
    stepping.observed = min(stepping.observed, stepping.depth)
    stepping.trusted = 0
    s.hands = steps[stepping.depth].hands
    rewind(s.board, steps[stepping.depth].placed)
    return True


@exported_with_gil
def trust(states: States, move: int) -> None:
    """Let the next step be a move that the Python rules have allowed."""
    states[0].stepping.trusted = move


@kernel
def _copy_opinions(source: Hands, target: Hands, seats: int) -> None:
    for seat in range(seats):
        target.greed[seat] = source.greed[seat]
        for tile in range(KINDS):
            target.odds[seat, tile] = source.odds[seat, tile]


@kernel
def observe_steps(s: State, steps: Steps) -> None:
    """Bring the opponent model and the end of the log up to date.

    Only the network's levels read them, and keeping them at every step would
    halve the speed.
    """
    first, end = s.stepping.observed, min(s.stepping.depth, len(steps))
    if first < end:
        rewind(s.board, steps[first].placed)
    for index in range(first, end):
        step = steps[index]
        _copy_opinions(s.hands, step.hands, s.rules.seats)
        observe(s, step.hands.turn, step.move)
        if not step.move & TRADE:
            put_move(s.board, step.move)
    s.stepping.observed, s.log.count = end, s.stepping.logged
    for index in range(max(0, end - _STEPS_LOGGED), end):
        log_move(s, steps[index].hands.turn, steps[index].move)


@exported_with_gil
def choose_step(states: States, steps: Steps, level: int) -> int:
    """Return the move of `level`, or 0 if the game is over."""
    s = states[0]
    if s.hands.over:
        return 0
    if level >= UNSEARCHED:
        observe_steps(s, steps)
    move = choose(s, level)
    if move == PASS and not s.rules.shuffles_back:
        # These rules pass by replacing a tile, which comes straight back.
        move = with_tile(TRADE, lowest_bit(s.hands.mask[s.hands.turn]))
    s.stepping.trusted = move
    return move
