"""What a worker sends back."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from parlour.arena.results import ForfeitedGame
from parlour.arena.schedule import Task
from parlour.core.protocols import Game


class Played(NamedTuple):
    """What came of a task."""

    task: Task
    # One row for each deal, one column for each seat.
    scores: NDArray[np.int64]
    # By row, the games that were not played out. None is one that stalled.
    faults: dict[int, ForfeitedGame | None]
    # Every game if the referee keeps them, else none.
    games: list[Game]
    seconds: float

    def first(self, deals: int) -> "Played":
        """Return what came of the first few deals alone."""
        task = self.task
        return Played(
            Task(task.lineup, task.deals[:deals], task.games[:deals]),
            self.scores[:deals],
            {row: fault for row, fault in self.faults.items() if row < deals},
            self.games[:deals],
            self.seconds,
        )
