"""What a game's lesson is made of."""

from collections.abc import Callable
from typing import Any, NamedTuple

from parlour.core.protocols import Game
from parlour.core.words import Message

# Translators: these name the two players of a lesson or a puzzle.
NAMES = (Message("You"), Message("Opponent"))


class Feedback(NamedTuple):
    """What a learner is told of a legal move."""

    # Whether the move did what the exercise asked.
    passed: bool
    text: Message


class Exercise(NamedTuple):
    """One position, and something to do in it for the seat to move."""

    title: Message
    task: Message
    game: Game
    # A move that passes.
    answer: str
    # Takes the game before a legal move, and the game after it.
    assess: Callable[[Any, Any], Feedback]
