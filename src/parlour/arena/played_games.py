"""What a worker sends back."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from parlour.arena.results import ForfeitedGame
from parlour.arena.schedule import Task
from parlour.core.protocols import Game
from parlour.core.spec import Clock


class Played(NamedTuple):
    """What came of a task."""

    task: Task
    # One row for each deal, one column for each seat.
    scores: NDArray[np.int64]
    # By row, each game's forfeits, in the order that they happened.
    faults: dict[int, list[ForfeitedGame]]
    # The rows of the games in which nobody scored any more.
    stalled: list[int]
    # Every game if the referee keeps them, else none.
    games: list[Game]
    # One for each seat, or none if no move was timed.
    clocks: Sequence[Clock]
    seconds: float

    def first(self, deals: int) -> "Played":
        """Return what came of the first few deals alone."""
        task = self.task
        return Played(
            Task(task.lineup, task.deals[:deals], task.games[:deals]),
            self.scores[:deals],
            {row: fault for row, fault in self.faults.items() if row < deals},
            [row for row in self.stalled if row < deals],
            self.games[:deals],
            self.clocks,
            self.seconds,
        )
