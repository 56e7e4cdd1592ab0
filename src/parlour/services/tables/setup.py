"""What a host chooses when opening a table."""

from collections.abc import Sequence
from dataclasses import dataclass

from parlour import catalog
from parlour.core.protocols import Game
from parlour.core.schema import GameOptions


@dataclass(frozen=True)
class Setup:
    """The choices that hold for a whole game, and for its rematch."""

    game: str
    rules: str
    options: GameOptions
    hints: bool
    # How long a bot lets people look at the move before its own.
    pause_ms: int
    # How the page dresses the game. They mean nothing to the server.
    theme: str
    words: list[str]
    show_unseen: bool = False

    def deal(self, names: Sequence[str], first: int = 0) -> Game:
        """Return a new game, shuffled by the system's secret randomness."""
        new_game = catalog.spec(self.game).new_game
        options = self.options.chosen()
        return new_game(names, rules=self.rules, first=first, **options)
