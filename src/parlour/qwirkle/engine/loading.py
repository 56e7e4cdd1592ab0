"""Loading a part of the engine for playing, with either back end."""

from parlour.qwirkle.engine.jit import IS_WASM
from parlour.qwirkle.engine.jit.uses import Use


def load(use: Use) -> None:
    """Make `use` quick from now on, compiling it if need be."""
    if not IS_WASM:
        from parlour.qwirkle.engine.warmup import warm_up

        warm_up(use)
