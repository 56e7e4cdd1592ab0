"""What a player remembers of the cards that are on the board."""

from typing import NamedTuple

from parlour.pairs.cards import HIDDEN
from parlour.pairs.game import View


class Memory(NamedTuple):
    """The face-down cards, sorted by what is known of them."""

    # Both cards of each pair whose places are known.
    waiting: list[tuple[int, int]]
    # By face, the remembered cards whose partners are not.
    singles: dict[str, int]
    unseen: list[int]


def remember(view: View, span: int | None = None) -> Memory:
    """Go back over the cards that have been shown.

    :param view: any seat's view.
    :param span: how many cards before this turn are remembered; None is all.
    :return: what such a player knows.
    """
    cards, up = view.cards, view.up
    shown = (
        each
        for seen in reversed(view.history)
        for each in zip(seen.move.cards[::-1], seen.faces[::-1], strict=False)
    )
    faces: dict[int, str] = {}
    for card, face in shown:
        if len(faces) == span:
            break
        if card != up:
            faces[card] = face
    waiting = []
    singles: dict[str, int] = {}
    for card, face in faces.items():
        if cards[card] != HIDDEN:
            continue
        if face in singles:
            waiting.append((singles.pop(face), card))
        else:
            singles[face] = card
    unseen = [
        n for n, card in enumerate(cards) if card == HIDDEN and n not in faces
    ]
    return Memory(waiting, singles, unseen)
