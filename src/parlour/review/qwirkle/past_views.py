"""The mover's view at each move of a game, without a history for each."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice

from parlour.core.linked_list import LinkedList
from parlour.qwirkle.game import Game, View
from parlour.qwirkle.sight import Seen


@dataclass(frozen=True)
class PastView:
    """A view that shares the whole game's history until it is needed.

    Whole views of n moves would hold n * n / 2 moves between them.
    """

    without_history: View
    whole_history: tuple[Seen, ...]
    moves_made: int

    def restore(self) -> View:
        """Return the view, with the moves that came before it and no more."""
        history = self.whole_history[: self.moves_made]
        return replace(self.without_history, history=history)


def past_views(positions: Sequence[Game]) -> list[PastView]:
    """Return the mover's view of each of a game's successive `positions`."""
    history = positions[-1].view(None).history
    return [
        PastView(_without_history(game), history, len(game.log))
        for game in positions
    ]


def _without_history(game: Game) -> View:
    # The view also tells of the latest move, so that one is kept to build it.
    latest = LinkedList.of(islice(game.log, 1))
    return replace(replace(game, log=latest).view(game.turn), history=())
