"""Which kind of turn to play when no pair is known."""

from collections.abc import Callable

from parlour.pairs.bots.solver import MAX_PAIRS, Solver
from parlour.pairs.bots.turns import Turn, careful_turn

# Takes the rule set, the seats, the pairs left and how many have been seen.
Strategy = Callable[[str, int, int, int], Turn]


def bold(rules: str, seats: int, pairs: int, seen: int) -> Turn:
    """Always look at as many new cards as a turn allows.

    :param rules: "classic" or "base".
    :param seats: the number of players.
    :param pairs: the pairs left.
    :param seen: how many of them have had one card shown.
    :return: the kind of turn.
    """
    return Turn.TWO_UNSEEN


def rule_of_thumb(rules: str, seats: int, pairs: int, seen: int) -> Turn:
    """Play by the best of the simple rules in benchmarks/pairs_bots.py.

    :param rules: "classic" or "base".
    :param seats: the number of players.
    :param pairs: the pairs left.
    :param seen: how many of them have had one card shown.
    :return: the kind of turn.
    """
    if seats == 1 or not seen:
        return Turn.TWO_UNSEEN
    # Under base rules a second unseen card mostly helps the next player.
    # Under classic rules whoever moves once every pair has been seen takes
    # them all, and one card a turn keeps that for this seat when the pairs
    # still unseen make whole rounds.
    if rules == "base" or (pairs - seen) % seats == 0:
        return careful_turn(rules)
    return Turn.TWO_UNSEEN


def expert(rules: str, seats: int, pairs: int, seen: int) -> Turn:
    """Play solved Pairs where it is solved, and else by rule of thumb.

    :param rules: "classic" or "base".
    :param seats: the number of players.
    :param pairs: the pairs left.
    :param seen: how many of them have had one card shown.
    :return: the kind of turn.
    """
    if seats > 2 or pairs > MAX_PAIRS:
        return rule_of_thumb(rules, seats, pairs, seen)
    return Solver(rules, alone=seats == 1).best_turn(pairs, seen)
