"""The request that opens a table, with each game's own rules and options."""

from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    Field,
    RootModel,
    StrictBool,
    StrictStr,
    create_model,
    model_validator,
)

from parlour import catalog
from parlour.core.errors import BadInput
from parlour.core.fields import field
from parlour.core.protocols import Json
from parlour.core.schema import GameOptions, Model, WholeNumber
from parlour.core.spec import LEVELS, NUMBERED_LEVELS, GameSpec
from parlour.core.text import no_rule_set
from parlour.core.words import Listed, Message
from parlour.server.api.bodies import Name, Theme, Word, one_of
from parlour.server.api.games import BY_GAME, any_of
from parlour.services import limits
from parlour.services.tables.setup import Setup

HUMAN = "human"


def _no_kind_of_seat(name: str, choices: Listed) -> Message:
    return Message(
        "There is no kind of seat called {name}; choose {choices}.",
        name=name,
        choices=choices,
    )


if TYPE_CHECKING:
    Occupant = str
else:
    Occupant = one_of([HUMAN, *NUMBERED_LEVELS, *LEVELS], _no_kind_of_seat)


def _check_pause(pause_ms: int) -> int:
    if pause_ms > limits.MAX_PAUSE_MS:
        raise BadInput(f"The limit on a pause is {limits.MAX_PAUSE_MS:,} ms.")
    return pause_ms


class TableRequest(Model):
    """The fields that open a table of any game."""

    game: str
    rules: str
    options: GameOptions
    seats: list[Occupant] = Field(max_length=limits.MAX_SEATS)
    name: Name | None = None
    """The host's, who takes the first `human` seat; with none, no seat."""
    player: StrictStr | None = None
    """The host's token as a player, which then works at this table too."""
    hints: StrictBool = False
    """Whether seats may ask for hints."""
    pause_ms: Annotated[
        WholeNumber,
        AfterValidator(_check_pause),
        Field(json_schema_extra={"maximum": limits.MAX_PAUSE_MS}),
    ] = 0
    """The least that a bot waits to move; half that after its own move."""
    theme: Theme = "standard"
    """How the page dresses the game."""
    words: list[Word] = Field(default_factory=list, max_length=limits.MAX_WORDS)
    """For the page to show in place of faces."""
    deck: StrictStr | None = None
    """Pairs only: the id of a shipped deck or the `player`'s, or a link's."""
    show_unseen: StrictBool = False
    """Whether the page may list what a seat has not yet seen."""
    position: StrictStr | None = None
    """Qwirkle only: a typed position to play on from, with seat 0 to move."""

    def setup(self) -> Setup:
        """Return the choices that hold for the whole game."""
        return Setup(
            game=self.game,
            rules=self.rules,
            options=self.options,
            hints=self.hints,
            pause_ms=self.pause_ms,
            theme=self.theme,
            words=self.words,
            show_unseen=self.show_unseen,
            position=self.position,
        )

    def bots(self) -> list[str | None]:
        """Return each seat's level, or None for a person."""
        return [None if seat == HUMAN else seat for seat in self.seats]


def _request_for(spec: GameSpec) -> Any:
    options = catalog.schemas(spec.name).options
    fields: dict[str, Any] = {
        "game": Literal[spec.name],
        "rules": (one_of(spec.rule_sets, no_rule_set), spec.rule_sets[0]),
        "options": (options, Field(default_factory=options)),
    }
    return create_model(
        f"{spec.name.title()}TableRequest",
        __base__=TableRequest,
        __doc__=f"What opens a table of {spec.title}, which has "
        f"{spec.seats[0]} to {min(spec.seats[-1], limits.MAX_SEATS)} seats.",
        **fields,
    )


if TYPE_CHECKING:
    _Union = TableRequest
else:
    _Union = any_of(map(_request_for, catalog.GAMES.values()))


class AnyTableRequest(RootModel[Annotated[_Union, BY_GAME]]):
    """What opens a table."""

    @model_validator(mode="before")
    @classmethod
    def _check_game(cls, body: Json) -> Json:
        # Pydantic's word for an unknown game would be "tag".
        catalog.spec(field(body, "game", str))
        return body
