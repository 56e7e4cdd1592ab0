"""Drawing a game's pairs from a deck, and giving each card its side."""

import random
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice

from parlour.core.chance import shuffled
from parlour.core.errors import BadInput
from parlour.core.text import letters
from parlour.pairs.cards import Card
from parlour.pairs.decks.deck import Deck, Pair, Picture, Side

# Pairs that are favoured fill at most this much of a game, so that the rest
# of a long deck still comes up.
_FAVOURED_SHARE = 2 / 3


@dataclass(frozen=True)
class DealtDeck:
    """A deck as it lies in one game."""

    # Its first pair is the face A, its second B, and so on.
    deck: Deck
    # For each card, 0 or 1: as secret as the card's face.
    sides: tuple[int, ...]

    def look_of(self, card: int, face: str) -> Side:
        """Say what a card shows.

        :param card: its number.
        :param face: its face.
        :return: a text or a picture.
        """
        return self.pair_of(face)[self.sides[card]]

    def pair_of(self, face: str) -> Pair:
        """Find a face's pair.

        :param face: a face that was dealt.
        :return: its two sides.
        """
        faces = map(letters, range(len(self.deck.pairs)))
        return dict(zip(faces, self.deck.pairs, strict=True))[face]


def draw(
    deck: Deck, most: int, key: bytes, favoured: Collection[Pair] = ()
) -> Deck:
    """Draw pairs at random, and never two that show the same thing.

    It looks at no more of the deck than it needs, however long that is.

    :param deck: the deck.
    :param most: how many are wanted; a small deck gives fewer.
    :param key: fixes the draw, but only within one version of Python.
    :param favoured: pairs of the deck to draw before the others.
    :return: a deck of the pairs that were drawn.
    """
    chance = random.Random(key)
    first = islice(
        _at_random(tuple(favoured), chance), round(most * _FAVOURED_SHARE)
    )
    return _first_of(deck, chain(first, _at_random(deck.pairs, chance)), most)


def draw_by_seed(deck: Deck, most: int, key: bytes) -> Deck:
    """Draw the pairs that a seed has always given. This shuffles them all.

    :param deck: the deck.
    :param most: how many are wanted; a small deck gives fewer.
    :param key: fixes the draw, on every version of Python.
    :return: a deck of the pairs that were drawn.
    """
    return _first_of(deck, shuffled(deck.pairs, key, "pairs"), most)


def most_cards(deck: Deck) -> int:
    """Count the cards of a deck's largest game.

    :param deck: the deck.
    :return: the count. If pairs share sides, a draw can differ from it.
    """
    return 2 * sum(1 for _ in _apart(deck.pairs))


def _at_random(pairs: Sequence[Pair], chance: random.Random) -> Iterator[Pair]:
    """Shuffle as Fisher and Yates do, but only as far as is asked for.

    :param pairs: the pairs, which are left as they are.
    :param chance: the source of chance.
    :return: each pair once.
    """
    # For each place whose pair was taken, the place of the pair now there.
    moved: dict[int, int] = {}
    for last in reversed(range(len(pairs))):
        place = chance.randrange(last + 1)
        yield pairs[moved.get(place, place)]
        moved[place] = moved.get(last, last)


def _first_of(deck: Deck, order: Iterable[Pair], most: int) -> Deck:
    """Take the first pairs that can lie together.

    :param deck: the deck.
    :param order: its pairs, in the order of drawing.
    :param most: how many are wanted.
    :return: a deck of those pairs.
    """
    return replace(deck, pairs=tuple(islice(_apart(order), most)))


def _apart(pairs: Iterable[Pair]) -> Iterator[Pair]:
    """Leave out each pair that shows what an earlier one does.

    :param pairs: the pairs, in order.
    :return: those that can lie together.
    """
    shown: set[object] = set()
    for pair in pairs:
        looks = _looks(pair)
        if shown.isdisjoint(looks):
            shown.update(looks)
            yield pair


def _looks(pair: Pair) -> Iterable[object]:
    """Say what tells a pair's cards from others.

    :param pair: the pair.
    :return: a text, or for a picture its id, whatever its description.
    """
    return [(s.id,) if isinstance(s, Picture) else s for s in pair]


def lay(deck: Deck, cards: Sequence[Card], key: bytes) -> DealtDeck:
    """Give each card a side, at random, so that its place gives nothing away.

    :param deck: a pair for each face.
    :param cards: the cards, row by row.
    :param key: fixes the sides.
    :return: the deck as it lies.
    """
    sides = [1] * len(cards)
    met = set()
    for card in shuffled(range(len(cards)), key, "sides"):
        if cards[card] not in met:
            met.add(cards[card])
            sides[card] = 0
    return DealtDeck(deck, tuple(sides))


def check(deck: Deck, cards: Sequence[Card], sides: Sequence[str]) -> DealtDeck:
    """Check how a record says that a deck lay.

    :param deck: the record's deck.
    :param cards: its cards.
    :param sides: "0" or "1" for each card.
    :return: the deck as it lies; BadInput is raised if they do not agree.
    """
    faces = map(letters, range(len(deck.pairs)))
    wanted = sorted((face, side) for face in faces for side in "01")
    lying = zip((card.face for card in cards), sides, strict=False)
    if len(sides) != len(cards) or sorted(lying) != wanted:
        raise BadInput(
            "The deck needs a pair for each face from A on, and "
            "'sides' a 0 and a 1 for each face's cards."
        )
    return DealtDeck(deck, tuple(map(int, sides)))
