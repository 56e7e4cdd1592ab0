"""What each game's Pydantic models are built from.

Only the server imports these, since Pydantic is slow to load.
"""

from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from parlour.core.fields import MAX_NUMBER


def _drop_point(value: object) -> object:
    # Some languages write every number with a point.
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value


WholeNumber = Annotated[
    int, Field(strict=True, ge=0, le=MAX_NUMBER), BeforeValidator(_drop_point)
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


class PictureSide(Model):
    """A side of a card that is a picture."""

    picture: str
    """Its id; or `drawing:` and the name of one of the page's own."""
    description: str


class DeckData(Model):
    """A titled list of pairs."""

    title: str
    pairs: list[list[str | PictureSide]]
    """Two sides each. In a game, the first pair is the face A, and so on."""
    languages: list[str]
    """Of the first and the second sides, as tags such as `fi`; or empty."""


class ShownDeck(DeckData):
    """The pairs that a game was dealt, as far as the caller may know them."""

    sides: list[int | None]
    """For each card, 0 or 1; null unless the view shows its face."""
    won: list[list[str]]
    """For each seat, the faces that it has taken."""


class GameSchemas(NamedTuple):
    """The shapes of a game's JSON on the server."""

    options: type[GameOptions]
    # One item of a view's history.
    step: type[Model]
    # A view without its history, and with it. Both have a literal `game`.
    position: type[Model]
    view: type[Model]
    guide: type[Model]
    # How to write a move, for the OpenAPI document.
    notation: str
