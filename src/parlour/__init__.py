"""Pairs and Qwirkle: rules, computer opponents and saved games."""

from importlib import import_module
from typing import TYPE_CHECKING

from parlour.catalog import load, save
from parlour.core.errors import BadFile, IllegalMove

__version__ = "1.0.0"
__all__ = ["BadFile", "IllegalMove", "load", "pairs", "qwirkle", "save"]

if TYPE_CHECKING:
    from parlour import pairs, qwirkle
else:
    # A game is imported on first use, so that a console loads only its own.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'parlour' has no attribute {name!r}")
        return import_module(f"parlour.{name}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
