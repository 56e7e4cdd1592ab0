"""A bot that turns its memory and its strategy into cards."""

from dataclasses import dataclass, field
from random import Random
from types import MappingProxyType
from typing import NamedTuple

from parlour.core.errors import BadInput
from parlour.core.views import not_a_view
from parlour.pairs.bots.memory import Memory, remember
from parlour.pairs.bots.strategy import Strategy, bold, expert
from parlour.pairs.bots.turns import Turn
from parlour.pairs.cards import HIDDEN
from parlour.pairs.game import View
from parlour.pairs.notation import Flip
from parlour.pairs.rules import RULE_SETS


class Level(NamedTuple):
    """How well a bot plays."""

    # How many of the latest cards it remembers; None is all of them.
    # With 2.25, it remembers three on a quarter of its moves, and else two.
    span: float | None
    strategy: Strategy


LEVELS = MappingProxyType(
    {
        "easy": Level(2, bold),
        "medium": Level(6, bold),
        "hard": Level(None, bold),
        "expert": Level(None, expert),
        # benchmarks/levels.py measures the steps between these.
        "1": Level(1, bold),
        "2": Level(1.55, bold),
        "3": Level(2.2, bold),
        "4": Level(2.85, bold),
        "5": Level(3.8, bold),
        "6": Level(4.9, bold),
        "7": Level(6.4, bold),
        "8": Level(8.2, bold),
        "9": Level(10.5, bold),
        "10": Level(13.5, bold),
        "11": Level(18, bold),
        "12": Level(None, expert),
    }
)


@dataclass(frozen=True)
class PairsBot:
    """Keeps no state, so it can take over a game at any move."""

    level: Level
    key: bytes = field(repr=False)

    def choose(self, view: View) -> Flip:
        """Pick a move.

        :param view: the view of the seat that is to move.
        :return: a legal move; BadInput is raised if the seat has none.
        """
        if not isinstance(view, View):
            raise not_a_view(view, "Pairs")
        if view.seat != view.turn or HIDDEN not in view.cards:
            raise BadInput("This seat has no move to make.")
        chance = Random(self.key + len(view.history).to_bytes(8))
        memory = remember(view, self._span(chance))
        unseen = chance.sample(memory.unseen, min(2, len(memory.unseen)))
        known = list(memory.singles.values())
        known = chance.sample(known, min(2, len(known)))
        if view.up is not None:
            cards = self._second(view, memory, known, unseen)
        elif memory.waiting:
            cards = list(memory.waiting[0])
        elif view.rules == "base" and self._is_careful(view, memory):
            cards = known[:1] + unseen + known[1:]
        else:
            cards = unseen + known
        count = RULE_SETS[view.rules].cards_a_move
        return Flip(tuple(sorted(cards[:count])))

    def _span(self, chance: Random) -> int | None:
        """Decide how many cards are remembered for one move.

        :param chance: the move's random numbers; a whole span draws none.
        :return: the number of cards, or None for all.
        """
        if self.level.span is None:
            return None
        whole, part = divmod(self.level.span, 1)
        if part and chance.random() < part:
            return int(whole) + 1
        return int(whole)

    def _second(
        self, view: View, memory: Memory, known: list[int], unseen: list[int]
    ) -> list[int]:
        """Finish a turn whose first card is up.

        :param view: the seat's view.
        :param memory: what the bot knows.
        :param known: some remembered cards.
        :param unseen: some cards that are not remembered.
        :return: the cards to consider, best first.
        """
        up = view.up
        assert up is not None
        if (face := view.cards[up]) in memory.singles:
            return [memory.singles[face]]
        known = known + [first for first, _ in memory.waiting]
        # After a first card that was known, a known second would be a pass.
        if self._is_careful(view, memory) and not any(
            up in seen.move.cards for seen in view.history[:-1]
        ):
            return known + unseen
        return unseen + known

    def _is_careful(self, view: View, memory: Memory) -> bool:
        """Decide whether a turn should show only one unseen card.

        :param view: the seat's view.
        :param memory: what the bot knows.
        :return: True for one, False for two.
        """
        seen = len(memory.singles)
        pairs = (seen + len(memory.unseen) + (view.up is not None)) // 2
        if not 0 < seen <= pairs:
            return False
        # Two unseen cards cannot match now, and a player who forgets the old
        # cards on seeing them could go round like that for ever.
        forgets = self.level.span is not None or not view.history[0].faces
        if forgets and seen == pairs:
            return True
        turn = self.level.strategy(view.rules, len(view.scores), pairs, seen)
        return turn is not Turn.TWO_UNSEEN
