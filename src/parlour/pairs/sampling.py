"""Dealing the hidden cards in a way that agrees with one seat's view."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import count, islice

from parlour.core.chance import shuffled
from parlour.core.text import letters, quote
from parlour.core.views import contradiction
from parlour.core.words import Listed
from parlour.pairs.cards import HIDDEN, REMOVED
from parlour.pairs.matching import Pair, pair_up
from parlour.pairs.rules import RULE_SETS
from parlour.pairs.sight import Sight

# Three cards with one face are enough to show what is wrong.
_MOST_NAMED = 3


def sample_faces(view: Sight, key: bytes) -> dict[int, str]:
    """Deal the cards that a view does not show.

    :param view: any seat's view.
    :param key: fixes the deal.
    :return: each card's face; BadInput is raised if no deal fits the view.
    """
    lying = list(enumerate(view.cards))
    gone = {n for n, card in lying if card == REMOVED}
    shown = _shown(view)
    matches, misses = _turns(view)
    pairs = _known_pairs(shown, matches, misses, gone)
    unpaired = set(range(len(lying))).difference(*pairs)
    # Cards that went before the history begins pair among themselves.
    for label, group in (b"gone", unpaired & gone), (b"left", unpaired - gone):
        singles, unknown = group & shown.keys(), group - shown.keys()
        pairs += pair_up(sorted(singles), sorted(unknown), misses, key + label)
    return _faces(pairs, shown, key)


def _shown(view: Sight) -> dict[int, str]:
    """Collect the faces that a view shows.

    :param view: the view.
    :return: the face of each such card.
    """
    shown = {} if view.up is None else {view.up: view.cards[view.up]}
    for seen in view.history:
        for card, face in zip(seen.move.cards, seen.faces, strict=False):
            if face in (HIDDEN, REMOVED):
                raise contradiction(f"{quote(face)} is no face")
            if shown.setdefault(card, face) != face:
                raise contradiction(f"card {card} has two faces")
    return shown


def _turns(view: Sight) -> tuple[set[Pair], set[Pair]]:
    """Sort the whole turns, which tell much even without their faces.

    :param view: the view.
    :return: the pairs of cards that matched, and those that missed.
    """
    length = RULE_SETS[view.rules].moves_a_turn
    history = view.history if view.up is None else view.history[:-1]
    matches: set[Pair] = set()
    misses: set[Pair] = set()
    # Counted from the end, since a history may have lost its beginning.
    for end in range(len(history), length - 1, -length):
        moves = history[end - length : end]
        cards = frozenset(card for seen in moves for card in seen.move.cards)
        if len(cards) != 2:
            raise contradiction(f"move {end} ends no turn of two cards")
        (matches if moves[-1].points else misses).add(cards)
    return matches, misses


def _known_pairs(
    shown: Mapping[int, str],
    matches: set[Pair],
    misses: Collection[Pair],
    gone: set[int],
) -> list[Pair]:
    """List the pairs that are certain, and check that they can be.

    :param shown: the known faces.
    :param matches: the pairs that were taken.
    :param misses: the pairs of cards that do not match.
    :param gone: the cards that have left the board.
    :return: the pairs, in the order of their first cards.
    """
    with_face = defaultdict(set)
    for card, face in shown.items():
        with_face[face].add(card)
    alike = {frozenset(cards) for cards in with_face.values() if len(cards) > 1}
    pairs = sorted(matches | alike, key=sorted)
    paired: set[int] = set()
    for pair in pairs:
        faces = {shown[card] for card in pair if card in shown}
        went_together = pair <= gone
        still_lying = pair.isdisjoint(gone) and pair not in matches
        if (
            len(pair) > 2
            or len(faces) > 1
            or pair in misses
            or pair & paired
            or not (went_together or still_lying)
        ):
            cards = Listed(sorted(pair)[:_MOST_NAMED])
            raise contradiction(f"cards {cards} cannot be a pair")
        paired |= pair
    return pairs


def _faces(
    pairs: Sequence[Pair], shown: Mapping[int, str], key: bytes
) -> dict[int, str]:
    """Give a face to each pair that has shown none.

    :param pairs: every pair.
    :param shown: the known faces.
    :param key: fixes which pair gets which face.
    :return: the face of every card.
    """
    used = set(shown.values())
    unused = (face for face in map(letters, count()) if face not in used)
    spare = shuffled(islice(unused, len(pairs) - len(used)), key, "faces")
    faces: dict[int, str] = {}
    for pair in pairs:
        known = [shown[card] for card in pair if card in shown]
        faces |= dict.fromkeys(pair, known[0] if known else spare.pop())
    return faces
