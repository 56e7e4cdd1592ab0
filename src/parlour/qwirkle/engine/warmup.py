"""Compiling the engine, or loading it from the cache, before first use.

Each kind of use compiles only what it calls, which keeps the wait short.
"""

import contextlib
import functools
import gc
import logging
from collections.abc import Iterator, Sequence
from types import MappingProxyType

import numpy as np

from parlour.qwirkle.engine.bridge import Engine
from parlour.qwirkle.engine.jit.cache import Cache, engine_cache
from parlour.qwirkle.engine.jit.uses import Use
from parlour.qwirkle.engine.rules import turns
from parlour.qwirkle.engine.rules.packing import PASS
from parlour.qwirkle.engine.rules.state import FEATURES, State
from parlour.qwirkle.engine.search import matches, policies
from parlour.qwirkle.engine.search.endgame import leave_ending, search_ending
from parlour.qwirkle.engine.search.inference import infer
from parlour.qwirkle.engine.search.simulation import simulate
from parlour.qwirkle.engine.stepping.calls import calls
from parlour.qwirkle.engine.training import learning
from parlour.qwirkle.game import new_game

# With no logging set up, a warning goes to standard error.
_LOG = logging.getLogger("parlour")
_COMPILING = (
    "Compiling the Qwirkle engine for this use; it takes about 20 seconds, "
    "once."
)
_WAITING = (
    "Waiting for the Qwirkle engine, which takes about 20 seconds to "
    "compile, once."
)
_NO_FOLDER = (
    "Compiling the Qwirkle engine; this takes about 20 seconds (no cache "
    "folder is writable)."
)
_LOCK_FILE = "compiling.lock"
_LOOK_AGAIN_SECONDS = 0.25
_OBJECTS_A_COLLECTION = 100_000


def _call_hard(state: State) -> None:
    matches.choose(state, matches.HARD)


def _call_expert(state: State) -> None:
    policies.rank(state, 1)
    infer(state)
    simulate(state, 0, 0, 1)
    state["endgame"]["solved"] = True
    search_ending(state, 0, False)
    leave_ending(state)
    turns.play(state, PASS)


def _call_matches(state: State) -> None:
    _call_hard(state)
    matches.play_games(state, 0, 1, np.zeros((0, 2), np.int64))
    turns.deal(state, 0)
    turns.play(state, matches.choose(state, matches.MEDIUM))


def _call_simulator(_: State) -> None:
    calls()


def _call_training(state: State) -> None:
    examples, notes = np.zeros(1, FEATURES), np.zeros(1, learning.NOTE)
    learning.play_examples(state, 0, 0, 0.0, examples, notes)
    order, rates = np.zeros(1, np.int64), np.zeros(0, np.float32)
    learning.descend(state, examples, order, rates, 0.0)


# Each calls every function that its use calls, with the same types.
_CALLS = MappingProxyType(
    {
        Use.EXPERT: _call_expert,
        Use.HARD: _call_hard,
        Use.MATCHES: _call_matches,
        Use.SIMULATOR: _call_simulator,
        Use.TRAINING: _call_training,
    }
)


@functools.cache
def warm_up(*uses: Use) -> None:
    """Make `uses` quick from now on, with a notice if this will be slow."""
    compile_missing(uses)
    for use in uses:
        _load(use)


def compile_missing(uses: Sequence[Use]) -> None:
    """Compile what the cache lacks for `uses`, or wait for whoever does."""
    cache = engine_cache()
    cache.mark_used()
    if all(map(cache.holds, uses)):
        return
    if not cache.make_folder():
        _LOG.warning(_NO_FOLDER)
        for use in uses:
            _load(use)
        return
    with _turn_to_compile(cache, uses):
        for use in uses:
            if not cache.holds(use):
                _load(use)
                cache.write_index(use)
    cache.remove_unused_folders()


@contextlib.contextmanager
def _turn_to_compile(cache: Cache, uses: Sequence[Use]) -> Iterator[None]:
    """Wait until nobody else is compiling, or the cache holds `uses`."""
    # Imported late, since it is slow to load and a full cache never needs it.
    import filelock

    # The system lets go of this lock if its holder is killed.
    lock = filelock.FileLock(cache.folder / _LOCK_FILE)

    def take(seconds: float) -> bool:
        try:
            lock.acquire(seconds)
        except filelock.Timeout:
            return False
        except (OSError, NotImplementedError):
            # Where files cannot be locked, compiling twice does no harm.
            return True
        return True

    try:
        if take(0):
            _LOG.warning(_COMPILING)
        else:
            _LOG.warning(_WAITING)
            while not all(map(cache.holds, uses)):
                if take(_LOOK_AGAIN_SECONDS):
                    break
        yield
    finally:
        lock.release()


def _load(use: Use) -> None:
    """Bring the code of `use` into this process, compiling it if need be."""
    game = new_game(["A", "B"], seed=0)
    with _few_collections():
        _CALLS[use](Engine.at(game.view(game.turn), seed=0).state)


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
