"""What a game must offer to be an environment: views and moves as numbers."""

import operator
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from parlour.core.errors import IllegalMove
from parlour.core.protocols import Move

Observation = dict[str, NDArray[Any]]


class Encoder(ABC):
    """Shows a view as an observation, and builds a move from actions.

    It is given views and nothing else. What it keeps from one to the next
    only saves time: a new encoder gives the same answers. A game's
    `NAME_encoding.py` names its encoder's class `ENCODER`.
    """

    # The bounds of an observation's numbers.
    low: int
    high: int
    mask: NDArray[np.int8]

    @abstractmethod
    def look(self, view: Any) -> None:
        """Start a move from a later view of the same game."""

    @abstractmethod
    def numbers(self) -> NDArray[np.int16]:
        """Return the view and the move so far, as a new array."""

    @abstractmethod
    def actions_for(self, move: Move | str) -> list[int]:
        """Take the actions that make `move`, and return them; or refuse it."""

    @abstractmethod
    def _take(self, action: int) -> Move | None:
        """Do what `act` does, given an action that the mask allows."""

    def observe(self) -> Observation:
        """Return what an agent sees."""
        return {"observation": self.numbers(), "action_mask": self.mask.copy()}

    def act(self, action: Any) -> Move | None:
        """Add an action to the move, and return the move once it is whole."""
        try:
            index = operator.index(action)
        except TypeError:
            index = -1
        if not (0 <= index < len(self.mask) and self.mask[index]):
            raise IllegalMove(
                "masked", f"The mask does not allow the action {action}."
            )
        return self._take(index)


def from_seat(values: Sequence[int], seat: int) -> list[int]:
    """Return `values`, one for each seat, turned so that `seat` is first."""
    return [*values[seat:], *values[:seat]]
