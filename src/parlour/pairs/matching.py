"""Pairing cards at random, when some are known not to match."""

from collections.abc import Collection, Sequence
from random import Random

from parlour.core.chance import shuffled
from parlour.core.views import contradiction

# Two cards' numbers.
Pair = frozenset[int]
# The cards to shuffle, in all, in the hope of a pairing with no fault.
_MOST_SHUFFLED = 20_000
# The swaps that may go on mending faults, and those that then mix the cards.
_MOST_REPAIRS = 500_000
_MIXING_SWAPS_A_CARD = 50


def pair_up(
    singles: Sequence[int],
    unknown: Sequence[int],
    misses: Collection[Pair],
    key: bytes,
) -> list[Pair]:
    """Choose a pairing; all that are possible are equally likely.

    If so many have missed that no shuffle succeeds, swaps mend and mix the
    last one. That comes close to even; no quick method is exact for all cases.

    :param singles: cards with different known faces.
    :param unknown: the other cards, among which are the singles' partners.
    :param misses: the pairs of cards that do not match.
    :param key: fixes the choice.
    :return: the pairs; BadInput is raised if none can be found.
    """
    if len(unknown) < len(singles):
        raise contradiction("it shows more faces than there are pairs")
    for attempt in range(_MOST_SHUFFLED // (len(unknown) + 1) + 1):
        order = shuffled(unknown, key, f"sample {attempt}")
        pairing = _Pairing(singles, order, misses)
        if not pairing.faults:
            return pairing.pairs()
    chance = Random(key)
    pairing.repair(chance)
    for _ in range(_MIXING_SWAPS_A_CARD * len(unknown)):
        pairing.swap(chance.choice(pairing.free), chance.choice(pairing.free))
    return pairing.pairs()


class _Pairing:
    """Cards in a row, where each in the first half pairs with one opposite."""

    def __init__(
        self,
        singles: Sequence[int],
        unknown: Sequence[int],
        misses: Collection[Pair],
    ) -> None:
        self._cards, self._misses = [*singles, *unknown], misses
        self._count = len(self._cards) // 2
        # The singles stay in the first half, so that no two of them meet.
        self.free = range(len(singles), len(self._cards))
        self.faults = self._faults_among(range(self._count))

    def pairs(self) -> list[Pair]:
        """Read off the row.

        :return: every pair.
        """
        return [self._pair(number) for number in range(self._count)]

    def repair(self, chance: Random) -> None:
        """Swap cards out of pairs that have missed, until none is left.

        :param chance: picks the swaps.
        :return: nothing; BadInput is raised if that goes on too long.
        """
        for _ in range(_MOST_REPAIRS):
            if not self.faults:
                return
            number = chance.choice(sorted(self.faults))
            place = number + chance.choice((0, self._count))
            if place in self.free:
                self.swap(place, chance.choice(self.free))
        raise contradiction("its misses leave some card without a partner")

    def swap(self, one: int, other: int) -> None:
        """Exchange two cards, unless that makes more faults than it mends.

        :param one: a place in the row.
        :param other: another.
        """
        cards, numbers = self._cards, {one % self._count, other % self._count}
        cards[one], cards[other] = cards[other], cards[one]
        faults = self._faults_among(numbers)
        if len(faults) > len(numbers & self.faults):
            cards[one], cards[other] = cards[other], cards[one]
        else:
            self.faults -= numbers
            self.faults |= faults

    def _pair(self, number: int) -> Pair:
        """Look at one pair.

        :param number: its place in the first half.
        :return: its cards.
        """
        return frozenset(self._cards[number :: self._count])

    def _faults_among(self, numbers: Collection[int]) -> set[int]:
        """Check some pairs.

        :param numbers: their places in the first half.
        :return: those whose cards have missed.
        """
        return {n for n in numbers if self._pair(n) in self._misses}
