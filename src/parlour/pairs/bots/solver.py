"""Solved Pairs: what each position and each kind of turn is worth.

Positions and turns are those of `turns`. Every player remembers everything,
takes each known match, and never passes. Higher values are always better:

- for two players, a value is the expected lead, in pairs still on the board,
  of the player to move;
- for one player `alone`, it is minus the expected number of turns left.
"""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from parlour.core.errors import BadInput
from parlour.core.text import lookup, no_rule_set
from parlour.pairs.bots.turns import Turn, fresh_turns, outcomes
from parlour.pairs.rules import RULE_SETS

MAX_PAIRS = 100
Value = float | Fraction


@dataclass(frozen=True)
class Solver:
    """Solved play under one rule set; answers are worked out once."""

    rules: str
    alone: bool = False
    # Fractions instead of floats: exact, but slow for a big board.
    exact: bool = False

    def value(self, pairs: int, seen: int = 0, waiting: int = 0) -> Value:
        """Value a position for the player to move.

        :param pairs: the pairs left, not counting those `waiting`.
        :param seen: how many of them have had one card shown.
        :param waiting: further pairs that have had both cards shown.
        :return: the value under solved play, which takes those first.
        """
        self._check(pairs, seen)
        taken = -waiting if self.alone else waiting
        return taken + _row(self, pairs)[seen]

    def turn_values(self, pairs: int, seen: int) -> dict[Turn, Value]:
        """Value each turn that shows an unseen card, with solved play after.

        :param pairs: the pairs left, at least 1.
        :param seen: how many of them have had one card shown.
        :return: the value of each turn that the position allows.
        """
        self._check(pairs, seen)
        return {
            turn: _expect(self, turn, pairs, seen, self.value)
            for turn in fresh_turns(self.rules, pairs, seen)
        }

    def best_turn(self, pairs: int, seen: int) -> Turn:
        """Choose a turn when no known pair is waiting.

        :param pairs: the pairs left, at least 1.
        :param seen: how many of them have had one card shown.
        :return: the best turn that shows an unseen card.
        """
        values = self.turn_values(pairs, seen)
        return max(values, key=values.__getitem__)

    def _check(self, pairs: int, seen: int) -> None:
        """Check a position.

        :param pairs: the pairs left.
        :param seen: how many of them have had one card shown.
        :return: nothing; BadInput is raised for one that is not solved.
        """
        lookup(RULE_SETS, self.rules, no_rule_set)
        if not 0 <= seen <= pairs <= MAX_PAIRS:
            raise BadInput(
                f"Pairs is solved up to {MAX_PAIRS} pairs, with no more "
                "cards seen than there are pairs."
            )


@cache
def _row(solver: Solver, pairs: int) -> tuple[Value, ...]:
    """Solve every position with one number of pairs.

    :param solver: the game to solve.
    :param pairs: the pairs left.
    :return: the values, by the number of cards seen.
    """
    row: list[Value] = [Fraction() if solver.exact else 0.0] * (pairs + 1)
    if not pairs:
        return tuple(row)
    # A turn takes at most two pairs off the board, or else shows more cards.
    rows = {n: _row(solver, n) for n in (pairs - 1, pairs - 2) if n >= 0}

    def value(left: int, seen: int) -> Value:
        return rows.get(left, row)[seen]

    for seen in range(pairs, -1, -1):
        row[seen] = max(
            _expect(solver, turn, pairs, seen, value)
            for turn in fresh_turns(solver.rules, pairs, seen)
        )
    return tuple(row)


def _expect(
    solver: Solver,
    turn: Turn,
    pairs: int,
    seen: int,
    value: Callable[[int, int], Value],
) -> Value:
    """Average over the outcomes of a turn.

    :param solver: the game being solved.
    :param turn: the kind of turn.
    :param pairs: the pairs left.
    :param seen: how many of them have had one card shown.
    :param value: gives the value of a later position.
    :return: the turn's value.
    """
    total: Value = 0
    all_ways = 0
    for ways, found, given, *after in outcomes(solver.rules, turn, pairs, seen):
        rest = value(*after)
        if solver.alone:
            total += ways * (rest - 1 - given)
        elif found:
            total += ways * (1 + rest)
        else:
            total -= ways * (given + rest)
        all_ways += ways
    return total / all_ways
