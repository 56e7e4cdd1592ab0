"""What any choice of Pairs cards is worth, with solved play after it.

The solver values the turns that a perfect player weighs. People make others
too, such as passing up a match, so this values single cards.
"""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from parlour.pairs.bots.solver import Solver


class Pick(Enum):
    """What a player knows of a second card as they choose it."""

    MATCH = auto()
    OTHER_KNOWN = auto()
    UNSEEN = auto()


class Known(NamedTuple):
    """The pairs on the board, by how many of their cards have been shown."""

    neither: int
    one: int
    both: int


@dataclass(frozen=True)
class Odds:
    """Values for the player to move, in the solver's terms."""

    solver: Solver

    def value(self, known: Known) -> float:
        """Return the worth of a position at the start of a turn."""
        pairs = known.neither + known.one
        return float(self.solver.value(pairs, known.one, known.both))

    def first_card(self, known: Known) -> list[tuple[float, Known, bool]]:
        """List (chance, knowledge, partner known) for an unseen first card."""
        neither, one, both = known
        unseen = 2 * neither + one
        results = [
            (one / unseen, Known(neither, one - 1, both + 1), True),
            (2 * neither / unseen, Known(neither - 1, one + 1, both), False),
        ]
        return [result for result in results if result[0]]

    def second_card(self, known: Known, partnered: bool, pick: Pick) -> float:
        """Return the worth of `pick`; `known` counts the first card."""
        if pick is Pick.MATCH:
            return self._hit(known._replace(both=known.both - 1))
        if pick is Pick.OTHER_KNOWN:
            return self._miss(known)
        total = 0.0
        for chance, after, completes in self.first_card(known):
            worth = self._miss(after)
            if completes and not partnered:
                # One of the half-known pairs is the first card's own.
                hit = self._hit(after._replace(both=known.both))
                worth += (hit - worth) / known.one
            total += chance * worth
        return total

    def best_second(self, known: Known, partnered: bool, fresh: bool) -> float:
        """Return the worth of the best pick after a `fresh` or known card."""
        picks = [Pick.MATCH if partnered else Pick.UNSEEN]
        # Solved play never passes, so a known card must follow a fresh one.
        if fresh and not partnered and known.one + known.both > 1:
            picks.append(Pick.OTHER_KNOWN)
        return max(self.second_card(known, partnered, pick) for pick in picks)

    def _hit(self, known: Known) -> float:
        return self.value(known) + (-1 if self.solver.alone else 1)

    def _miss(self, known: Known) -> float:
        return (
            self.value(known) - 1 if self.solver.alone else -self.value(known)
        )
