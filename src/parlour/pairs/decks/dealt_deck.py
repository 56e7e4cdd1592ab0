"""Drawing a game's pairs from a deck, and giving each card its side."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace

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

    :param deck: the deck.
    :param most: how many are wanted; a small deck gives fewer.
    :param key: fixes the draw.
    :param favoured: pairs to draw before the others.
    :return: a deck of the pairs that were drawn.
    """
    order = shuffled(deck.pairs, key, "pairs")
    first = [pair for pair in order if pair in favoured]
    drawn = _apart([*first[: round(most * _FAVOURED_SHARE)], *order])
    return replace(deck, pairs=tuple(drawn[:most]))


def most_cards(deck: Deck) -> int:
    """Count the cards of a deck's largest game.

    :param deck: the deck.
    :return: the count. If pairs share sides, a draw can differ from it.
    """
    return 2 * len(_apart(deck.pairs))


def _apart(pairs: Iterable[Pair]) -> list[Pair]:
    """Leave out each pair that shows what an earlier one does.

    :param pairs: the pairs, in order.
    :return: those that can lie together.
    """
    kept: list[Pair] = []
    shown: set[object] = set()
    for pair in pairs:
        if shown.isdisjoint(_looks(pair)):
            kept.append(pair)
            shown.update(_looks(pair))
    return kept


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
