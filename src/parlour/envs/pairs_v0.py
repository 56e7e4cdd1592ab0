"""Pairs for PettingZoo; docs/environments.md describes its spaces."""

from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from parlour import pairs
from parlour.core.errors import BadInput
from parlour.core.heading import heading
from parlour.envs.environment import MAX_MOVES, GameEnv, Guarded, describe
from parlour.envs.pairs_encoding import PairsEncoder
from parlour.envs.picture import Picture
from parlour.pairs import drawing
from parlour.pairs.cards import REMOVED, layout
from parlour.pairs.game import DEFAULT_CARDS


def env(**options: Any) -> Any:
    """Return `raw_env(**options)`, in which a masked action loses the game."""
    return Guarded(raw_env(**options))


class raw_env(GameEnv):  # noqa: N801 (PettingZoo's convention)
    """Pairs, with one card to an action."""

    metadata = describe("pairs_v0")
    game: pairs.Game

    def __init__(
        self,
        *,
        rules: str = "classic",
        seats: int = 2,
        cards: int = DEFAULT_CARDS,
        max_moves: int = MAX_MOVES,
        render_mode: str | None = None,
        reward: str = "win",
    ) -> None:
        deal = partial(pairs.new_game, rules=rules, cards=cards)
        super().__init__(
            deal, PairsEncoder, seats, max_moves, render_mode, reward
        )

    def _check_size(self, game: pairs.Game) -> None:
        if len(game.cards) != len(self._example.cards):
            raise BadInput(
                f"The game has {len(game.cards):,} cards, and this environment "
                f"has {len(self._example.cards):,}."
            )

    def _showing(self) -> list[str]:
        """Return the board with the latest turn's cards still face up."""
        view = self.game.view(None, recall=False)
        cards = list(view.cards)
        for seen in view.history[-2:]:
            for card, face in zip(seen.move.cards, seen.faces, strict=False):
                cards[card] = face
        return cards

    def _text(self) -> str:
        board = drawing.as_text(self._showing())
        return "\n".join([*heading(self.game), *board])

    def _image(self) -> NDArray[np.uint8]:
        rows, columns = layout(len(self.game.cards))
        picture = Picture(heading(self.game), rows, columns)
        for number, card in enumerate(self._showing()):
            if card != REMOVED:
                cell = divmod(number, columns)
                fill, ink, writing = drawing.look(number, card)
                picture.square(*cell, fill)
                picture.label(*cell, ink, writing)
        return picture.pixels()
