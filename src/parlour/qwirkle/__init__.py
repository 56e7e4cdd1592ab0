"""Qwirkle, under the boxed game's rules or the course's reduced ones."""

from typing import TYPE_CHECKING, Any

from parlour.qwirkle.analysis import Choice, analyse
from parlour.qwirkle.bots import bot
from parlour.qwirkle.game import Game, View, new_game
from parlour.qwirkle.positions.verification import position
from parlour.qwirkle.sheets.sheet import ScoreSheet

if TYPE_CHECKING:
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
    # The simulator needs Numba, which is slow to load.
    if name == "Simulator":
        from parlour.qwirkle.simulator import Simulator

        return Simulator
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
