"""Pairs as numbers: an action is a card."""

import numpy as np
from numpy.typing import NDArray

from parlour.core.protocols import Move
from parlour.envs.encoding import Encoder, from_seat
from parlour.pairs.cards import HIDDEN, REMOVED
from parlour.pairs.game import View
from parlour.pairs.notation import Flip, parse_move
from parlour.pairs.rules import RULE_SETS, check_coordinates

GONE, DOWN, CHOSEN = range(3)


class PairsEncoder(Encoder):
    """Each card's state, then each card's face if shown, then the scores."""

    low = 0

    def __init__(self, view: View) -> None:
        count = len(view.cards)
        self.high = max(count // 2, CHOSEN)
        self._numbers = np.zeros(2 * count + len(view.scores), np.int16)
        # Numbered from 1 as they first show, so that a label tells nothing.
        self._faces: dict[str, int] = {}
        self._moves_read = 0
        self._rules = RULE_SETS[view.rules]
        self.look(view)

    def look(self, view: View) -> None:
        """Start a move from a later view of the same game."""
        count, numbers, faces = len(view.cards), self._numbers, self._faces
        for seen in view.history[self._moves_read :]:
            for card, face in zip(seen.move.cards, seen.faces, strict=False):
                numbers[count + card] = faces.setdefault(face, len(faces) + 1)
        self._moves_read = len(view.history)
        states = [
            DOWN if card == HIDDEN else GONE if card == REMOVED else CHOSEN
            for card in view.cards
        ]
        numbers[:count] = np.frombuffer(bytes(states), np.int8)
        numbers[2 * count :] = from_seat(view.scores, view.seat or 0)
        self.mask = (numbers[:count] == DOWN).view(np.int8)
        if view.seat != view.turn:
            self.mask[:] = 0
        self._chosen: tuple[int, ...] = ()

    def numbers(self) -> NDArray[np.int16]:
        """Return the view and the move so far, as a new array."""
        return self._numbers.copy()

    def actions_for(self, move: Move | str) -> list[int]:
        """Take the actions that make `move`, and return them; or refuse it."""
        flip = parse_move(move)
        states = self._numbers[: len(self.mask)].tolist()
        gone = sum(1 << n for n, state in enumerate(states) if state == GONE)
        up = states.index(CHOSEN) if CHOSEN in states else None
        check_coordinates(self._rules, flip, len(states), gone, up)
        for card in flip.cards:
            self.act(card)
        return list(flip.cards)

    def _take(self, action: int) -> Flip | None:
        self._chosen += (action,)
        if len(self._chosen) == self._rules.cards_a_move:
            return Flip(self._chosen)
        self._numbers[action], self.mask[action] = CHOSEN, 0
        return None


ENCODER = PairsEncoder
