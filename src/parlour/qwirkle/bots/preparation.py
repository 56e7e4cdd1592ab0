"""Getting the engine compiled before anyone has to wait for it.

Every game imports this, so what it needs loads late, and only `prepare` loads
Numba. Run as a program, this module prepares.
"""

import sys

from parlour.core.spec import check_level
from parlour.qwirkle.bots.levels import LEVEL_NAMES, SIMPLE_LEVELS
from parlour.qwirkle.engine.jit import IS_WASM
from parlour.qwirkle.engine.jit.uses import PLAYING_USES


def needs_engine(level: str) -> bool:
    """Say whether a level's moves need the compiled engine."""
    check_level(level, LEVEL_NAMES)
    return level not in SIMPLE_LEVELS


def is_ready() -> bool:
    """Say whether all that levels, hints and reviews need is compiled."""
    if IS_WASM:
        return True
    from parlour.qwirkle.engine.jit.cache import engine_cache

    return all(map(engine_cache().holds, PLAYING_USES))


def prepare() -> None:
    """Compile what the cache lacks, or wait for the process that is at it.

    With no writable cache folder, only this process gains from it.
    """
    if not is_ready():
        from parlour.qwirkle.engine.warmup import compile_missing

        compile_missing(PLAYING_USES)


def prepare_in_background() -> None:
    """Start `prepare` in a silent process that outlives this one, if needed."""
    import subprocess
    import threading

    from parlour.qwirkle.engine.jit.cache import engine_cache

    if is_ready() or not engine_cache().make_folder():
        return
    try:
        child = subprocess.Popen(
            # With -P, no file in the current folder can pass for a module.
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            # Ctrl-C or closing the window must not stop the compiling, on Unix
            # or on Windows.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    except OSError:
        # Whoever needs the engine first compiles it instead.
        return
    threading.Thread(target=child.wait, daemon=True).start()


if __name__ == "__main__":
    prepare()
