"""The setup of a table of any game, and the parts of it that screens show."""

import operator
from functools import reduce
from types import MappingProxyType
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import Field, create_model

from parlour import catalog
from parlour.core.protocols import Game, Json
from parlour.core.schema import Extras, Look, Setup

# An exported review uses this module, and needs no store.
if TYPE_CHECKING:
    from parlour.services.tables.table import Table

_GAMES = MappingProxyType({n: catalog.schemas(n) for n in catalog.GAMES})


def _combined(base: type, parts: list[type]) -> Any:
    own_parts = tuple(part for part in parts if part is not base)
    return create_model(f"Any{base.__name__}", __base__=own_parts)


# An answer has one shape for all games, so AnyLook and AnyExtras hold the
# fields of every game. Those of the other games keep their defaults.
if TYPE_CHECKING:
    AnySetup = Setup
    AnyLook = Look
    AnyExtras = Extras
else:
    AnySetup = Annotated[
        reduce(operator.or_, (game.setup for game in _GAMES.values())),
        Field(discriminator="game"),
    ]
    AnyLook = _combined(Look, [game.look for game in _GAMES.values()])
    AnyExtras = _combined(Extras, [game.extras for game in _GAMES.values()])


_DEFAULT_LOOK = MappingProxyType(dict(AnyLook()))
_DEFAULT_EXTRAS = MappingProxyType(dict(AnyExtras()))


def look_of(setup: Setup) -> Json:
    """Return the fields of AnyLook for a table."""
    own = vars(setup)
    return {name: own.get(name, usual) for name, usual in _DEFAULT_LOOK.items()}


def extras_of(game: Game, view: object = None) -> Json:
    """Return the fields of AnyExtras; with no `view`, nothing is secret."""
    return _DEFAULT_EXTRAS | _GAMES[game.name].extras.of(game, view)


class Dealer:
    """Completes a setup from the store. Most games need nothing from there."""

    async def first_setup(self, chosen: Setup, host: int | None) -> Setup:
        """Return the setup of a table that the player `host` opens."""
        return chosen

    async def next_setup(self, table: "Table", caller_hash: str) -> Setup:
        """Return the setup of the rematch that a token's holder calls."""
        return table.setup
