"""Qwirkle, under the boxed game's rules or the course's reduced ones."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from parlour.qwirkle.analysis import Choice, analyse
from parlour.qwirkle.bots import bot
from parlour.qwirkle.game import Game, View, new_game

if TYPE_CHECKING:
    from parlour.qwirkle.positions.verification import position
    from parlour.qwirkle.sheets.sheet import ScoreSheet
    from parlour.qwirkle.simulator import Simulator

__all__ = [
    "Choice",
    "Game",
    "ScoreSheet",
    "Simulator",
    "View",
    "analyse",
    "bot",
    "new_game",
    "position",
]


def __getattr__(name: str) -> Any:
    # A game at the terminal needs none of these, and starts sooner without
    # them. The simulator even needs Numba.
    if name == "position":
        return import_module("parlour.qwirkle.positions.verification").position
    if name == "ScoreSheet":
        return import_module("parlour.qwirkle.sheets.sheet").ScoreSheet
    if name == "Simulator":
        return import_module("parlour.qwirkle.simulator").Simulator
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
