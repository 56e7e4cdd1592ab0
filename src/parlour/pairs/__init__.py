"""Pairs, the memory game."""

from typing import TYPE_CHECKING

from parlour.pairs.bots import bot
from parlour.pairs.decks.deck import Deck
from parlour.pairs.game import Game, View, new_game

__all__ = ["Deck", "Game", "View", "bot", "new_game", "read_deck"]

if TYPE_CHECKING:
    from parlour.pairs.decks.reader import read_deck
else:
    # The reader is imported on first use, so that a plain game starts sooner.
    def __getattr__(name: str) -> object:
        if name != "read_deck":
            raise AttributeError(f"module {__name__!r} has no {name!r}")
        from parlour.pairs.decks.reader import read_deck

        return read_deck
