"""What each game's Pydantic models are built from.

Only the server imports these, since Pydantic is slow to load.
"""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Annotated, Any, NamedTuple

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StrictBool,
    field_serializer,
)

from parlour.core.errors import BadInput
from parlour.core.fields import MAX_NUMBER, without_point
from parlour.core.protocols import Game, Json

MAX_PAUSE_MS = 5_000

WholeNumber = Annotated[
    int, Field(strict=True, ge=0, le=MAX_NUMBER), BeforeValidator(without_point)
]


class Model(BaseModel):
    """An immutable model, whose fields' docstrings describe it in OpenAPI."""

    model_config = ConfigDict(frozen=True, use_attribute_docstrings=True)


class GameOptions(Model):
    """What a host may choose for a game; the fields are `new_game` keywords.

    None of them may fix the deal, which must stay secret at a table.
    """

    model_config = ConfigDict(extra="forbid")

    def chosen(self) -> dict[str, Any]:
        """Return the options that were given, and not left to their default."""
        return self.model_dump(exclude_unset=True)


def _check_pause(pause_ms: int) -> int:
    if pause_ms > MAX_PAUSE_MS:
        raise BadInput(
            "The limit on a pause is {most:,} ms.", most=MAX_PAUSE_MS
        )
    return pause_ms


class Look(Model):
    """A host's choices of how the page shows a game, each with a default.

    The server only passes them on to the page.
    """

    model_config = ConfigDict(json_schema_serialization_defaults_required=True)


class Choices(Model):
    """What a host chooses for any table. Each game adds its own fields."""

    game: str
    rules: str
    options: GameOptions
    hints: StrictBool = False
    """Whether seats may ask for hints."""
    pause_ms: Annotated[
        WholeNumber,
        AfterValidator(_check_pause),
        Field(json_schema_extra={"maximum": MAX_PAUSE_MS}),
    ] = 0
    """The least that a bot waits to move; half that after its own move."""

    @field_serializer("options")
    def _leave_out_defaults(self, options: GameOptions) -> Json:
        return options.chosen()


class Setup(Choices):
    """A table's choices as the store keeps them, ready to deal a game from."""

    @abstractmethod
    def deal(self, names: Sequence[str], first: int = 0) -> Game:
        """Return a new game, shuffled by the system's secret randomness."""

    @property
    def has_set_start(self) -> bool:
        """Whether the host laid out the start, which fixes the seats too."""
        return False

    @property
    def is_reported(self) -> bool:
        """Whether someone who is not at the table will see the result."""
        return False


class Extras(Model):
    """What a screen needs to draw a game besides a view, with defaults."""

    model_config = ConfigDict(json_schema_serialization_defaults_required=True)

    @staticmethod
    def of(game: Any, view: Any) -> Json:
        """Return these fields, giving away no more than `view` does.

        A `view` of None means that nothing is secret any more.
        """
        return {}


class GameSchemas(NamedTuple):
    """The shapes of a game's JSON on the server."""

    # What a host sends to open a table.
    choices: type[Choices]
    # Those choices, with whatever the server adds before it stores them.
    setup: type[Setup]
    # One item of a view's history.
    step: type[Model]
    # A view without its history, and with it. Both have a literal `game`.
    position: type[Model]
    view: type[Model]
    guide: type[Model]
    # How to write a move, for the OpenAPI document.
    notation: str
    # A base of `choices`.
    look: type[Look] = Look
    extras: type[Extras] = Extras
