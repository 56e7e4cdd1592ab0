"""What a review at the terminal needs from each game."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from rich.text import Text


@dataclass(frozen=True, kw_only=True)
class Presenter:
    """How a game's moves are shown: `PRESENTER` in its console's `review.py`.

    Each function is first given the game before a turn.
    """

    # Names the moves of one turn, in the console's own terms.
    name_moves: Callable[[Any, Sequence[str]], str]
    # Draws the moves of a turn, and some that could follow, on the board.
    draw: Callable[[Any, Sequence[str], Sequence[str]], Iterable[Text]]
    # Says what the player of these moves saw besides the board.
    aside: Callable[[Any, Sequence[str]], str]
    # Explains the drawings.
    legend: str
