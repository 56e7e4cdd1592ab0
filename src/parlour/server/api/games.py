"""The types that stand for any game's part of a message."""

import operator
from collections.abc import Iterable
from functools import reduce
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

from pydantic import Field, SerializeAsAny, SkipValidation

from parlour import catalog

BY_GAME = Field(discriminator="game")

_Json = TypeVar("_Json")
# Marks JSON that a game wrote, and that is sent on every move. The type only
# documents the JSON, since checking it takes longer than playing the move.
Unchecked = SerializeAsAny[SkipValidation[_Json]]


def any_of(models: Iterable[Any]) -> Any:
    """Return the union of some models."""
    return reduce(operator.or_, models)


if TYPE_CHECKING:
    AnyOptions = Any
    AnyStep = Any
    AnyGuide = Any
    AnyPosition = Any
    AnyView = Any
else:
    _GAMES = tuple(map(catalog.schemas, catalog.GAMES))
    AnyOptions = any_of(
        game.choices.model_fields["options"].annotation for game in _GAMES
    )
    AnyStep = any_of(game.step for game in _GAMES)
    AnyGuide = any_of(game.guide for game in _GAMES)
    AnyPosition = Annotated[any_of(game.position for game in _GAMES), BY_GAME]
    AnyView = Annotated[any_of(game.view for game in _GAMES), BY_GAME]
