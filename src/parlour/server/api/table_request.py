"""The request that opens a table, with each game's own choices."""

from types import MappingProxyType
from typing import TYPE_CHECKING, Annotated, Any, Self

from pydantic import (
    Field,
    RootModel,
    StrictStr,
    create_model,
    model_validator,
)

from parlour import catalog
from parlour.core.errors import BadInput
from parlour.core.fields import field
from parlour.core.protocols import Json
from parlour.core.schema import Choices, Setup, WholeNumber
from parlour.core.seats import check_names
from parlour.core.spec import LEVELS, NUMBERED_LEVELS, GameSpec
from parlour.core.text import no_rule_set, quote
from parlour.core.words import Listed, Message
from parlour.server.api.bodies import Name, one_of
from parlour.server.api.games import BY_GAME, any_of
from parlour.server.api.request_ids import MakingRequest
from parlour.services import limits
from parlour.services.tables.setup import AnyLook

HUMAN = "human"
# For each field of any game's choices, the title of a game that has it.
_GAME_OF_FIELD = MappingProxyType(
    {
        name: spec.title
        for spec in catalog.GAMES.values()
        for name in catalog.schemas(spec.name).choices.model_fields
    }
)


def _no_kind_of_seat(name: str, choices: Listed) -> Message:
    return Message(
        "There is no kind of seat called {name}; choose {choices}.",
        name=name,
        choices=choices,
    )


Occupant = Annotated[
    StrictStr, *one_of([HUMAN, *NUMBERED_LEVELS, *LEVELS], _no_kind_of_seat)
]


class TableRequest(Choices, AnyLook, MakingRequest):
    """The fields that open a table of any game.

    Another game's look is accepted and dropped, since it changes no play.
    """

    seats: list[Occupant] = Field(max_length=limits.MAX_SEATS)
    name: Name | None = None
    """The host's name. With one, the host takes the first `human` seat."""
    player: StrictStr | None = None
    """The host's token as a player, which then works at this table too."""
    invited: list[WholeNumber] = Field([], max_length=limits.MAX_SEATS)
    """Ids from the host's `/me/opponents`. A `human` seat is kept for each."""

    @model_validator(mode="after")
    def _check_seats(self) -> Self:
        spec = catalog.spec(self.game)
        check_names(self.seats, _seats_at_a_table(spec), spec.title)
        return self

    def setup(self) -> Setup:
        """Return the choices that hold for the whole game."""
        setup = catalog.schemas(self.game).setup
        return setup(**self.model_dump(include=set(setup.model_fields)))

    def bots(self) -> list[str | None]:
        """Return each seat's level, or None for a person."""
        return [None if seat == HUMAN else seat for seat in self.seats]


def _seats_at_a_table(spec: GameSpec) -> range:
    return range(spec.seats.start, min(spec.seats.stop, limits.MAX_SEATS + 1))


def _request_for(spec: GameSpec) -> Any:
    seats = _seats_at_a_table(spec)
    rules = Annotated[StrictStr, *one_of(spec.rule_sets, no_rule_set)]
    return create_model(
        f"{spec.name.title()}TableRequest",
        __base__=(catalog.schemas(spec.name).choices, TableRequest),
        __doc__=f"What opens a table of {spec.title}, which has "
        f"{seats[0]} to {seats[-1]} seats.",
        rules=(rules, spec.rule_sets[0]),
    )


if TYPE_CHECKING:
    _Union = TableRequest
else:
    _Union = any_of(map(_request_for, catalog.GAMES.values()))


class AnyTableRequest(RootModel[Annotated[_Union, BY_GAME]]):
    """What opens a table."""

    @model_validator(mode="before")
    @classmethod
    def _drop_other_games(cls, body: Json) -> Json:
        """Refuse another game's choice, or drop it if it is null."""
        # This also refuses an unknown game, which Pydantic would call a "tag".
        own = catalog.schemas(field(body, "game", str)).choices.model_fields
        others = set(_GAME_OF_FIELD) - {*own, *AnyLook.model_fields}
        for name in sorted(others):
            if body.get(name) is not None:
                raise BadInput(
                    "Only a table of {game} takes the field {field}.",
                    game=_GAME_OF_FIELD[name],
                    field=quote(name),
                )
        return {name: body[name] for name in body if name not in others}
