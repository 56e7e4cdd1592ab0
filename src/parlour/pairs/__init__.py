"""Pairs, the memory game."""

from parlour.pairs.bots import bot
from parlour.pairs.game import Game, new_game
from parlour.pairs.view import View

__all__ = ["Game", "View", "bot", "new_game"]
