"""The kinds of turn that a player with perfect memory has, and their odds.

A position is `pairs` left on the board, of which `seen` have had exactly one
of their cards shown. The other `2 * pairs - seen` cards are unseen.
"""

from enum import Enum
from typing import NamedTuple


class Turn(Enum):
    """Which cards a turn shows."""

    # Under classic rules, both of these take the first card's match if it is
    # known, and differ only in what they do otherwise.
    TWO_UNSEEN = "two unseen cards"
    UNSEEN_THEN_KNOWN = "an unseen card, then a known one"
    # Both named together, under base rules.
    KNOWN_AND_UNSEEN = "a known card and an unseen one"


class Outcome(NamedTuple):
    """One way for a turn to go."""

    # In proportion to its chance, among the outcomes of one turn.
    ways: int
    # Whether the player finds a pair, and so goes again.
    found: bool
    # The pairs whose places a miss gives away; the next player takes them.
    given: int
    # The position once those have been taken.
    pairs: int
    seen: int


def careful_turn(rules: str) -> Turn:
    """Name the turn that shows only one unseen card.

    :param rules: "classic" or "base".
    :return: the turn; it needs a known card.
    """
    return Turn.KNOWN_AND_UNSEEN if rules == "base" else Turn.UNSEEN_THEN_KNOWN


def fresh_turns(rules: str, pairs: int, seen: int) -> list[Turn]:
    """List the turns that solved play chooses among.

    :param rules: "classic" or "base".
    :param pairs: the pairs left, at least 1.
    :param seen: the pairs with one card shown.
    :return: those that this position allows.
    """
    if not seen:
        return [Turn.TWO_UNSEEN]
    careful = careful_turn(rules)
    # With one pair left and a card of it seen, only one card is unseen.
    return [careful] if pairs == 1 else [Turn.TWO_UNSEEN, careful]


def outcomes(rules: str, turn: Turn, pairs: int, seen: int) -> list[Outcome]:
    """List what can come of a turn.

    :param rules: "classic" or "base".
    :param turn: the kind of turn.
    :param pairs: the pairs left.
    :param seen: the pairs with one card shown.
    :return: each outcome that can happen.
    """
    # The unseen cards whose partners are unseen too.
    new = 2 * (pairs - seen)
    if turn is Turn.KNOWN_AND_UNSEEN:
        table = [
            (1, True, 0, seen - 1),
            (seen - 1, False, 1, seen - 1),
            (new, False, 0, seen + 1),
        ]
    elif turn is Turn.UNSEEN_THEN_KNOWN:
        table = [(seen, True, 0, seen - 1), (new, False, 0, seen + 1)]
    else:
        table = [
            (new, True, 0, seen),
            (new * seen, False, 1, seen),
            (new * (new - 2), False, 0, seen + 2),
        ]
        if rules == "base":
            table.append((seen * new, False, 1, seen))
            table.append((seen * (seen - 1), False, 2, seen - 2))
        else:
            table.append((seen * (new + seen - 1), True, 0, seen - 1))
    return [
        Outcome(ways, found, given, pairs - found - given, after)
        for ways, found, given, after in table
        if ways
    ]
