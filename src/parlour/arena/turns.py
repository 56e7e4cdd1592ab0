"""Asking a bot for its move, and telling its faults from our own."""

import re
import traceback
from collections.abc import Callable
from typing import TypeVar

from parlour.arena.protocol import Forfeit
from parlour.core.errors import IllegalMove
from parlour.core.protocols import Bot, Game, View
from parlour.core.text import printable, quote

T = TypeVar("T")
_LONGEST_ERROR = 200
_SIMULATOR_MOVE = re.compile("[0-9]{16,19}")
_SIMULATOR_HINT = " A simulator's move needs its notation()."


def ask(bot: Bot, view: View) -> str:
    """Return the answer of a Python bot in this process, or raise Forfeit."""
    return guarded(lambda: str(bot.choose(view)))


def play_answer(game: Game, move: str) -> Game:
    """Return the game after a bot's answer, or raise Forfeit."""
    try:
        return game.play(move)
    except IllegalMove as error:
        what = "no move" if error.code == "bad_notation" else quote(move)
        hint = _SIMULATOR_HINT if _SIMULATOR_MOVE.fullmatch(move) else ""
        raise Forfeit(f"played {what}: {error}{hint}") from None


def guarded(action: Callable[[], T]) -> T:
    """Run someone else's code, and turn what it raises into Forfeit."""
    try:
        return action()
    except (Exception, SystemExit) as error:
        raise Forfeit(f"raised {describe(error)}", _trace(error)) from None


def describe(error: BaseException) -> str:
    """Return an error from someone else's code as one short line."""
    text = f"{type(error).__name__}: {error}".removesuffix(": ")
    return printable(text[:_LONGEST_ERROR])


def _trace(error: BaseException) -> str:
    frames = error.__traceback__
    # The arena's own calls say nothing to the bot's author.
    while (
        frames and frames.tb_frame.f_globals.get("__package__") == __package__
    ):
        frames = frames.tb_next
    return "".join(traceback.format_exception(type(error), error, frames))
