"""What a bot can ask an engine about the position that it has loaded."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from parlour.qwirkle.engine.bridge import Engine
from parlour.qwirkle.engine.evaluation.opponent_model import CAREFUL
from parlour.qwirkle.engine.rules import turns
from parlour.qwirkle.engine.rules.packing import POINTS_SHIFT
from parlour.qwirkle.engine.rules.state import MAX_DEALS, MAX_GUESSES
from parlour.qwirkle.engine.search import matches, policies
from parlour.qwirkle.engine.search.endgame import (
    NOBODY,
    leave_ending,
    search_ending,
)
from parlour.qwirkle.engine.search.inference import BATCH, infer
from parlour.qwirkle.engine.search.simulation import simulate

Floats = NDArray[np.float64]


def points_of(move: int) -> int:
    """Return what a packed move scores."""
    return move >> POINTS_SHIFT


def choose(engine: Engine, level: int) -> int:
    """Return the packed move of a level that needs no clock."""
    return matches.choose(engine.state, level)


def play(engine: Engine, move: int) -> None:
    """Play a packed move, which must be legal."""
    turns.play(engine.state, move)


def greedy_placements(engine: Engine) -> list[int]:
    """Return each seat's placements, or 0 if one was not its top score."""
    greed = engine.state["hands"]["greed"][: engine.seats]
    return [0 if each == CAREFUL else each for each in greed.tolist()]


def take_all_for_careful(engine: Engine) -> None:
    """Have rollouts play every seat as well as they play the mover's."""
    engine.state["hands"]["greed"] = CAREFUL


def favourites(engine: Engine, width: int) -> list[tuple[int, float]]:
    """Return the network's value of about `width` moves, best first."""
    count, listed = policies.rank(engine.state, width), engine.state["moves"]
    order = np.argsort(-listed["keys"][:count], kind="stable")
    moves, values = listed["all"][order], listed["keys"][order]
    return list(zip(moves.tolist(), values.tolist(), strict=True))


def lead_scale(engine: Engine) -> float:
    """Return the lead, in points, that multiplies the odds of winning by e."""
    constant, per_tile = engine.state["networks"][0]["spread"]
    return math.sqrt(constant + per_tile * engine.state["board"]["loose_count"])


class Rollouts:
    """Plays candidate moves out, on deals that suit how the others played."""

    def __init__(self, engine: Engine) -> None:
        self._state = engine.state
        self._state["guesses"]["count"] = 0
        self._state["simulation"]["deals"] = 0

    @property
    def can_guess(self) -> bool:
        """Whether there is room for more guesses."""
        return bool(self._state["guesses"]["count"] + BATCH <= MAX_GUESSES)

    def guess_hands(self) -> float:
        """Add guesses, which `play` needs; return the work in rollouts."""
        return infer(self._state)

    def play(
        self, moves: Sequence[int], deals: int, rounds: int
    ) -> tuple[Floats, Floats]:
        """Return margins and chances of winning, by deal and then by move."""
        work, count = self._state["simulation"], len(moves)
        work["candidates"][:count] = moves
        margins, chances = np.empty((2, deals, count))
        for first in range(0, deals, MAX_DEALS):
            size = min(MAX_DEALS, deals - first)
            simulate(self._state, count, size, rounds)
            margins[first : first + size] = work["margins"][:size, :count]
            chances[first : first + size] = work["chances"][:size, :count]
        return margins, chances

    def sequel(self, index: int) -> list[int]:
        """Return what followed the move at `index` on the latest deal."""
        moves: list[int] = self._state["simulation"]["sequels"][index].tolist()
        return moves[: moves.index(0)]


class Outcome(NamedTuple):
    """What the search of an ending found."""

    move: int
    # The mover's final lead.
    margin: int
    is_exact: bool


class EndingSearch:
    """A search of a two-seat game with an empty bag, a slice at a time."""

    def __init__(
        self, engine: Engine, only: int = 0, expect_greed: bool = False
    ) -> None:
        """Try every first move, or `only` one.

        With `expect_greed`, the opponent takes nothing but the highest score.
        """
        self._state, self._is_fresh = engine.state, True
        me, scores = engine.turn, self._state["hands"]["score"]
        self._lead = int(scores[me] - scores[1 - me])
        self._search = self._state["endgame"]
        self._search["only"] = only
        self._search["greedy_seat"] = 1 - me if expect_greed else NOBODY

    def advance(self, nodes: int) -> bool:
        """Search about `nodes` more positions; say whether it is solved."""
        search_ending(self._state, nodes, self._is_fresh)
        self._is_fresh = False
        return bool(self._search["solved"])

    def finish(self) -> Outcome:
        """Put the position back, and return the best that was found."""
        leave_ending(self._state)
        found = self._search
        margin = self._lead + int(found["margin"])
        return Outcome(int(found["move"]), margin, bool(found["solved"]))
