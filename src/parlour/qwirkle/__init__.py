"""Qwirkle, under the boxed game's rules or the course's reduced ones."""

from parlour.qwirkle.bots import bot
from parlour.qwirkle.game import Game, new_game
from parlour.qwirkle.view import View

__all__ = ["Game", "View", "bot", "new_game"]
