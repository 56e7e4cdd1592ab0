"""The odds of a turn of Pairs that looks for a pair which is not yet known."""

from parlour.pairs.bots import strategy
from parlour.pairs.bots.memory import Memory
from parlour.pairs.bots.solver import MAX_PAIRS, Solver
from parlour.pairs.bots.turns import Turn, careful_turn
from parlour.pairs.game import Game

_MOST_SEATS_SOLVED = 2
_ROUNDING = 1e-9


def best_kind(game: Game, memory: Memory) -> Turn:
    """Return the kind of turn that the expert would play."""
    return strategy.expert(game.rules, len(game.players), *_position(memory))


def could_be_better(
    game: Game, memory: Memory, first: int, second: int
) -> bool:
    """Say whether a turn with no plain fault falls short of solved play.

    In a game that is not solved, the coach knows of no better turn.
    """
    seats, (pairs, seen) = len(game.players), _position(memory)
    if seats > _MOST_SEATS_SOLVED or pairs > MAX_PAIRS:
        return False
    both_new = first in memory.unseen and second in memory.unseen
    kind = Turn.TWO_UNSEEN if both_new else careful_turn(game.rules)
    values = Solver(game.rules, alone=seats == 1).turn_values(pairs, seen)
    return float(max(values.values()) - values[kind]) > _ROUNDING


def _position(memory: Memory) -> tuple[int, int]:
    """Count the pairs that are not known, and those with one card shown."""
    seen = len(memory.singles)
    return (len(memory.unseen) + seen) // 2, seen
