"""What any game, view and bot offers to the layers above."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol, Self

Json = dict[str, Any]


class Move(Protocol):
    """A hashable value whose `str` is its notation."""

    def __str__(self) -> str: ...

    def __hash__(self) -> int: ...


class Step(NamedTuple):
    """One move of a game's history, secrets included."""

    seat: int
    move: Move
    points: int
    # The order that a shuffle after this move gave, if there was one.
    shuffle: tuple[str, ...] | None = None


class View(Protocol):
    """What one seat may know of a game, and nothing more."""

    @staticmethod
    def from_json(data: Json) -> "View":
        """Return the view that `to_json` wrote, or raise BadInput."""

    @property
    def seat(self) -> int | None:
        """The seat that looks, or None for a spectator."""

    @property
    def turn(self) -> int:
        """The seat to move."""

    @property
    def history(self) -> Sequence[Any]:
        """The moves so far as this seat saw them, oldest first."""

    def legal_moves(self) -> Sequence[Move]:
        """Return this seat's moves; there are none when it is not to move."""

    def sample(self, seed: int | None = None) -> "Game":
        """Return a game that agrees with this view, dealt at random."""

    def to_json(self) -> Json:
        """Return the view as the bot protocol sends it."""


class Game(Protocol):
    """An immutable game: `play` returns the next one."""

    @property
    def name(self) -> str:
        """The game's name in the catalog."""

    @property
    def rules(self) -> str:
        """The name of the rule set."""

    @property
    def names(self) -> tuple[str, ...]:
        """The players' names, by seat."""

    @property
    def turn(self) -> int:
        """The seat to move."""

    @property
    def scores(self) -> tuple[int, ...]:
        """The scores, by seat."""

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that won or drew; none until the game is over."""

    @property
    def history(self) -> Sequence[Step]:
        """The moves so far, oldest first."""

    def legal_moves(self) -> Sequence[Move]:
        """Return each legal move once."""

    def play(self, move: Move | str) -> Self:
        """Return the game after `move`, or raise IllegalMove."""

    def view(self, seat: int | None, recall: bool = True) -> View:
        """Return what `seat` may know; `recall=False` suits a screen."""


class Bot(Protocol):
    """A player that works from a view alone."""

    def choose(self, view: Any) -> Move | str:
        """Return a legal move for the seat whose view this is."""
