"""Matches between bots: built-in, Python objects and outside programs."""

from importlib import import_module
from types import MappingProxyType
from typing import TYPE_CHECKING

__all__ = ["MatchInterrupted", "Result", "Sprt", "Standing", "play_match"]

if TYPE_CHECKING:
    from parlour.arena.match import MatchInterrupted, play_match
    from parlour.arena.results import Result, Standing
    from parlour.arena.sprt import Sprt
else:
    _MODULES = MappingProxyType(
        {"Result": "results", "Standing": "results", "Sprt": "sprt"}
    )

    # A match needs NumPy. A console and a Python bot's process use only the
    # entrants, and start sooner without it.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"{__name__!r} has no attribute {name!r}")
        module = _MODULES.get(name, "match")
        return getattr(import_module(f"{__name__}.{module}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
