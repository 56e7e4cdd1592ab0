"""Which cards a player may turn."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from math import comb, isqrt
from types import MappingProxyType
from typing import Any

from parlour.core.errors import IllegalMove
from parlour.core.words import Plural
from parlour.pairs.cards import HIDDEN
from parlour.pairs.notation import Flip

_LONGEST_LIST = 50_000


@dataclass(frozen=True)
class Rules:
    """A rule set: how many of a turn's two cards one move names."""

    name: str
    cards_a_move: int

    @property
    def moves_a_turn(self) -> int:
        """How many moves it takes to show both cards."""
        return 2 // self.cards_a_move


RULE_SETS = MappingProxyType(
    {"classic": Rules("classic", 1), "base": Rules("base", 2)}
)


def check_coordinates(
    rules: Rules, move: Flip, count: int, removed: int, up: int | None
) -> None:
    """Check that a move names cards that can be turned.

    :param rules: the rule set.
    :param move: the move.
    :param count: the number of cards that were dealt.
    :param removed: a bit for each card that has left the board.
    :param up: the card that is already face up, if any.
    :return: nothing; IllegalMove is raised for a bad move.
    """
    if len(move.cards) != rules.cards_a_move:
        raise IllegalMove(
            "wrong_count",
            Plural(
                "Under {rules} rules a move turns {count} card.",
                "Under {rules} rules a move turns {count} cards.",
                rules=rules.name,
                count=rules.cards_a_move,
            ),
        )
    for card in move.cards:
        if not 0 <= card < count:
            raise IllegalMove("off_board", "That card is off the board.", card)
        if removed >> card & 1:
            raise IllegalMove("removed", "That card is already gone.", card)
        if card == up or move.cards.count(card) > 1:
            raise IllegalMove("same_card", "Pick two different cards.", card)


def flips(rules: Rules, board: Sequence[str]) -> Sequence[Flip]:
    """List the legal moves.

    :param rules: the rule set.
    :param board: the board as it lies.
    :return: each move once, with its lower card first.
    """
    hidden = [n for n, card in enumerate(board) if card == HIDDEN]
    if comb(len(hidden), rules.cards_a_move) > _LONGEST_LIST:
        return _TwoCardFlips(hidden)
    return [Flip(cards) for cards in combinations(hidden, rules.cards_a_move)]


class _TwoCardFlips(Sequence[Flip]):
    """Moves made on demand, since 10,000 cards offer 50 million of them."""

    def __init__(self, hidden: Sequence[int]) -> None:
        self._hidden = hidden

    def __len__(self) -> int:
        return comb(len(self._hidden), 2)

    def __contains__(self, move: object) -> bool:
        cards = move.cards if isinstance(move, Flip) else ()
        ordered = len(cards) == 2 and cards[0] < cards[1]
        return ordered and all(card in self._hidden for card in cards)

    def __getitem__(self, index: Any) -> Any:
        place = range(len(self))[index]
        if isinstance(place, range):
            return [self[each] for each in place]
        second = (1 + isqrt(1 + 8 * place)) // 2
        first = place - comb(second, 2)
        return Flip((self._hidden[first], self._hidden[second]))
