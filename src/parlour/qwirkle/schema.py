"""The shapes of Qwirkle's JSON on the server."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, StrictBool, StrictStr

from parlour.core.errors import BadInput
from parlour.core.schema import GameOptions, GameSchemas, Look, Model, Setup
from parlour.core.words import Plural
from parlour.qwirkle.game import Game, begin, new_game
from parlour.qwirkle.positions.parser import read_draft
from parlour.qwirkle.positions.verification import view_of


def _number_as_flag(value: object) -> object:
    # Programs send 0 and 1 for a flag, and stored tables hold what they sent.
    return bool(value) if isinstance(value, int) else value


class QwirkleOptions(GameOptions):
    """What a host may choose for Qwirkle."""

    finish_bonus: Annotated[StrictBool, BeforeValidator(_number_as_flag)] = True
    """Whether going out scores 6 more."""


class QwirkleLook(Look):
    """How the page shows Qwirkle."""

    show_unseen: StrictBool = False
    """For Qwirkle: whether the page lists the tiles that are not yet seen."""


class QwirkleSetup(Setup, QwirkleLook):
    """What a host chooses for a table of Qwirkle."""

    game: Literal["qwirkle"]
    options: QwirkleOptions = Field(default_factory=QwirkleOptions)
    position: StrictStr | None = None
    """A typed position to play on from, with seat 0 to move.

    Its rules and seats must be the table's. Such a game does not count.
    """

    @property
    def has_set_start(self) -> bool:
        """Whether play begins from a typed position."""
        return self.position is not None

    def deal(self, names: Sequence[str], first: int = 0) -> Game:
        """Return a new game, or the position with its hidden tiles dealt."""
        if self.position is None:
            return new_game(
                names, rules=self.rules, first=first, **self.options.chosen()
            )
        view = view_of(read_draft(self.position))
        if (len(names), self.rules) != (len(view.scores), view.rules):
            raise BadInput(
                Plural(
                    "That position is for {count} seat and {rules} rules.",
                    "That position is for {count} seats and {rules} rules.",
                    count=len(view.scores),
                    rules=view.rules,
                )
            )
        dealt, bonus = view.sample(), self.options.finish_bonus
        return begin(
            names, self.rules, dealt.position, dealt.shuffle_key, bonus
        )


class QwirkleStep(Model):
    """A past move of Qwirkle."""

    seat: int
    move: str
    """Its notation. An exchange shows only its size: `replace 2`."""
    points: int


class QwirklePosition(Model):
    """The board, one hand, and counts of what is hidden."""

    game: Literal["qwirkle"]
    rules: str
    seat: int | None
    turn: int
    scores: list[int]
    hand: list[str]
    hand_sizes: list[int]
    bag_size: int
    board: list[str]
    """Each tile with its row and column, as `Y4@-2:5`."""
    finish_bonus: bool
    is_over: bool
    unseen: dict[str, int]
    """How many of each tile are in the bag or in other hands."""
    last_qwirkles: int
    """How many Qwirkles the latest move made."""


class QwirkleView(QwirklePosition):
    """What a seat may know of a game of Qwirkle."""

    history: list[QwirkleStep]


class QwirkleSpan(Model):
    """Placements that put a different listed tile on each of some cells.

    The cells `{"1:0": ["R1", "R2"], "1:1": ["R2", "R3", "R4"]}` stand for five
    placements, each of which scores `points`.
    """

    cells: dict[str, list[str]]
    points: int


class QwirkleOpening(Model):
    """An opening, or a part of one, with a different tile on each cell."""

    cells: dict[str, list[str]]
    points: int | None
    """Null until the opening is whole."""


class QwirkleGuide(Model):
    """The legal moves of a turn of Qwirkle."""

    placements: dict[str, int]
    """Each placement with its points: the shortest first, 1,000 at most."""
    more: list[QwirkleSpan]
    """The other placements. It is empty unless the hand is very rich."""
    openings: list[QwirkleOpening]
    """On an empty board, every way to lay the first tiles, as if any one of
    them were on 0:0. `placements` has each opening at one spot only."""
    out_with: int | None
    """The number of tiles that a turn must place to go out, if it can."""
    replace_limit: int
    """The most tiles that can be replaced."""
    can_pass: bool


SCHEMAS = GameSchemas(
    choices=QwirkleSetup,
    setup=QwirkleSetup,
    look=QwirkleLook,
    step=QwirkleStep,
    position=QwirklePosition,
    view=QwirkleView,
    guide=QwirkleGuide,
    notation="`place R1@0:0 R2@0:1` (tile, row and column), `replace R1 G3` "
    "or `pass`.",
)
