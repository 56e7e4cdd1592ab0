"""Compiling the engine, or loading it from the cache, before first use.

Each kind of use compiles only what it calls, which keeps the wait short.
"""

import contextlib
import gc
import logging
from collections.abc import Callable, Iterator
from functools import cache

import numpy as np

from parlour.qwirkle.engine.bridge import Engine
from parlour.qwirkle.engine.jit.compiling import CACHE_FOLDER
from parlour.qwirkle.engine.rules import turns
from parlour.qwirkle.engine.rules.state import State
from parlour.qwirkle.engine.search import matches, policies
from parlour.qwirkle.engine.search.endgame import leave_ending, search_ending
from parlour.qwirkle.engine.search.inference import infer
from parlour.qwirkle.engine.search.simulation import simulate
from parlour.qwirkle.game import new_game

_NOTICE = "Compiling %s Qwirkle engine; this takes about 20 seconds%s."
_MARKER = "{}.compiled"
_OBJECTS_A_COLLECTION = 100_000


def for_levels(state: State) -> None:
    """Call what the levels below the expert need."""
    matches.choose(state, matches.MEDIUM)


def for_expert(state: State) -> None:
    """Call what the expert needs."""
    policies.rank(state, 1)
    infer(state)
    simulate(state, 0, 0, 1)
    state["endgame"]["solved"] = True
    search_ending(state, 0, False)
    leave_ending(state)


def for_matches(state: State) -> None:
    """Call what whole games in the engine need."""
    for_levels(state)
    matches.play_games(state, 0, 1, np.zeros((0, 2), np.int64))
    turns.deal(state, 0)


def _announce() -> None:
    begun = CACHE_FOLDER and any(CACHE_FOLDER.glob(_MARKER.format("*")))
    part = "more of the" if begun else "the"
    ending = ", once" if CACHE_FOLDER else " (no cache folder is writable)"
    # With no logging set up, a warning goes to standard error.
    logging.getLogger("parlour").warning(_NOTICE, part, ending)


@contextlib.contextmanager
def _few_collections() -> Iterator[None]:
    # Numba makes millions of objects, and hunting for garbage among them at
    # the usual rate takes a twentieth of the time.
    usual = gc.get_threshold()
    gc.set_threshold(_OBJECTS_A_COLLECTION)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


@cache
def warm_up(use: Callable[[State], None]) -> None:
    """Make `use` quick from now on, with a notice if this will be slow."""
    marker = CACHE_FOLDER and CACHE_FOLDER / _MARKER.format(use.__name__)
    if not (marker and marker.exists()):
        _announce()
    game = new_game(["A", "B"], seed=0)
    engine = Engine(game.rule_set, len(game.names))
    with _few_collections():
        engine.load(game.view(game.turn), seed=0)
        use(engine.state)
    if marker:
        with contextlib.suppress(OSError):
            marker.touch()
