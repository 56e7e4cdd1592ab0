"""The levels below `medium`, which want the best score but overlook plays.

A play is harder to see the more tiles there are to check: those in the lines
that it makes, and those that it takes from the hand.
"""

from random import Random
from typing import NamedTuple

from parlour.qwirkle.bots import simple
from parlour.qwirkle.game import View
from parlour.qwirkle.moves import Span
from parlour.qwirkle.notation import Move

# Each tile from the hand after the first is as hard as this many in a line.
_CHECKS_FOR_ANOTHER_TILE = 2
# How far attention differs from one game to the next, either way. Steady
# players beat slightly weaker ones so surely that nine fair steps down from
# `medium` would stop far above a child's play.
SWING = 0.12


class Learner(NamedTuple):
    """Plays the best placement that it sees, and swaps only if none exists."""

    # The chance of getting through one check. At 1 it sees all, as `medium`.
    attention: float

    def choose(self, view: View, seed: int) -> Move:
        """Return the best play seen, or else the first that it would find."""
        chance, attention = Random(seed), self._attention_in(view, seed)
        seen: list[Span] = []
        overlooked: list[tuple[float, Span]] = []
        for span in sorted(simple.spans_in(view), key=simple.span_order):
            # How long it takes to find, where 1 is as long as it cares to look.
            time = chance.random() / attention ** _checks(span)
            if time < 1:
                seen.append(span)
            else:
                overlooked.append((time, span))
        if best := simple.best_among(view, seen, seed):
            return best
        for _, span in sorted(overlooked, key=lambda each: each[0]):
            if found := simple.best_among(view, [span], seed):
                return found
        return simple.give_up_tiles(view)

    def _attention_in(self, view: View, seed: int) -> float:
        # The opening stands for the game. A seed would not do: one bot may
        # play many games, and a table makes a new bot for each move. But a
        # typed position has no opening, and must not fix one form for good.
        opening = view.history[0].move if view.history else seed
        form = Random(f"{self.attention} {view.seat} {opening}")
        return self.attention + form.uniform(-SWING, SWING)


def _checks(span: Span) -> int:
    return sum(span.lines) + _CHECKS_FOR_ANOTHER_TILE * (len(span.cells) - 1)
