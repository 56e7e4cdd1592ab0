"""What a console is given to work with, and which extras are switched on."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from parlour.console.screen import Screen
from parlour.core.errors import BadInput
from parlour.core.files import data_folder
from parlour.core.protocols import Game
from parlour.core.spec import DEFAULT_TIMEOUT

if TYPE_CHECKING:
    from parlour.console.computers import Computer


@dataclass(frozen=True, kw_only=True)
class Extras:
    """With none of these on, a dialogue is exactly as specified."""

    colour: bool = False
    symbols: bool = False
    fit: bool = False
    marks: bool = False
    editing: bool = False
    tips: bool = False
    hints: bool = False
    undo: bool = False
    save: bool = False
    clear: bool = False
    pass_and_play: bool = False
    autosave: bool = False
    high_scores: bool = False
    review: bool = False

    def require(self, extra: str, command: str) -> None:
        """Refuse `command` unless the extra that it belongs to is on."""
        if not getattr(self, extra):
            raise BadInput(f"'{command}' is off; --{extra} turns it on.")


@dataclass(frozen=True)
class Context:
    """One run of a console."""

    screen: Screen
    extras: Extras
    show_review: Callable[[Game], None]
    # The computers that the command line names.
    bots: tuple["Computer", ...] = ()
    # The seconds that a program or a Python bot has for a move.
    timeout: float = DEFAULT_TIMEOUT
    # A save to carry on with: the game that was left last, or else a file.
    resume: bool = False
    file: str | None = None
    # A function, since most piped games never need the answer.
    folder: Callable[[], Path] = data_folder

    def tip(self, sentence: str) -> None:
        """Offer advice that nobody asked for, but only at a terminal."""
        if self.extras.tips and self.screen.size():
            self.screen.say(sentence)
