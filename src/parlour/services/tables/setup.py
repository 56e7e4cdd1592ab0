"""What a host chooses when opening a table."""

from collections.abc import Sequence
from dataclasses import dataclass

from parlour import catalog
from parlour.core.errors import BadInput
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
    # A typed position to play on from, in place of a new deal.
    position: str | None = None

    def deal(self, names: Sequence[str], first: int = 0) -> Game:
        """Return a new game, shuffled by the system's secret randomness."""
        spec, options = catalog.spec(self.game), self.options.chosen()
        if self.position is None:
            return spec.new_game(
                names, rules=self.rules, first=first, **options
            )
        if spec.from_position is None:
            raise BadInput(f"{spec.title} cannot start from a position.")
        return spec.from_position(names, self.rules, self.position, **options)
