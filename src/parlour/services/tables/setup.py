"""What a host chooses when opening a table."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from parlour import catalog
from parlour.core.errors import BadInput
from parlour.core.protocols import Game, Json
from parlour.core.schema import GameOptions


class DrawnDeck(NamedTuple):
    """The part of a deck that one table plays with."""

    # That of the whole deck.
    id: str
    # The class's link, if the table was opened by one.
    link: str | None
    # A copy, so that changing the deck harms no game.
    data: Json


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
    deck: DrawnDeck | None = None

    def deal(self, names: Sequence[str], first: int = 0) -> Game:
        """Return a new game, shuffled by the system's secret randomness."""
        spec, options = catalog.spec(self.game), self.options.chosen()
        if self.deck is not None:
            if spec.read_deck is None:
                raise BadInput(f"{spec.title} has no decks.")
            options["deck"] = spec.read_deck(self.deck.data)
        if self.position is None:
            return spec.new_game(
                names, rules=self.rules, first=first, **options
            )
        if spec.from_position is None:
            raise BadInput(f"{spec.title} cannot start from a position.")
        return spec.from_position(names, self.rules, self.position, **options)
