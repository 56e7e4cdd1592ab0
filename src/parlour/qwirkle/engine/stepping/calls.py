"""The simulator's compiled functions, ready to be called at little cost."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from parlour.qwirkle.engine.jit.decorators import entry_point
from parlour.qwirkle.engine.rules.state import STATE, STEP, States, Steps
from parlour.qwirkle.engine.stepping import legal, playouts, steps


class Calls(NamedTuple):
    """Each takes just the types that are named, and does not check them."""

    play: Callable[[States, Steps, int], int]
    undo: Callable[[States, Steps], bool]
    trust: Callable[[States, int], None]
    choose: Callable[[States, Steps, int], int]
    is_legal: Callable[[States, int], bool]
    list_moves: Callable[[States, Any], int]
    redeal: Callable[[States, int], None]
    play_out: Callable[[States, Steps, int, int, Any], None]


@cache
def calls() -> Calls:
    """Return the functions, compiling or loading them the first time."""
    # Numba takes 50 microseconds to unpack a record, but not an array of one.
    states, past = np.zeros(0, STATE), np.zeros(0, STEP)
    moves, scores = np.zeros(0, np.int64), np.zeros((2, 2), np.int64)
    return Calls(
        play=entry_point(steps.play_step, states, past, 0),
        undo=entry_point(steps.undo_step, states, past),
        trust=entry_point(steps.trust, states, 0),
        choose=entry_point(steps.choose_step, states, past, 0),
        is_legal=entry_point(legal.check_move, states, 0),
        list_moves=entry_point(legal.list_moves, states, moves),
        redeal=entry_point(playouts.redeal, states, 0),
        play_out=entry_point(playouts.play_out, states, past, 0, 0, scores),
    )
