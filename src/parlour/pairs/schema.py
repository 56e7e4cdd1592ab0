"""The shapes of Pairs' JSON on the server."""

from typing import Literal

from pydantic import Field, StrictInt

from parlour.core.schema import GameOptions, GameSchemas, Model
from parlour.pairs.cards import MOST_CARDS_ON_A_SERVER
from parlour.pairs.game import DEFAULT_CARDS


class PairsOptions(GameOptions):
    """What a host may choose for Pairs."""

    cards: StrictInt = Field(
        DEFAULT_CARDS,
        le=MOST_CARDS_ON_A_SERVER,
        # Dealing checks these two, and words the refusal.
        json_schema_extra={"minimum": 2, "multipleOf": 2},
    )


class PairsStep(Model):
    """A past move of Pairs."""

    seat: int
    move: str
    faces: list[str]
    """What it showed. At a table, only the latest turn keeps its faces."""
    points: int


class PairsPosition(Model):
    """The cards as they lie."""

    game: Literal["pairs"]
    rules: str
    seat: int | None
    turn: int
    scores: list[int]
    rows: int
    columns: int
    cards: list[str]
    """Row by row: `#` is face down, `.` is gone, and anything else a face."""


class PairsView(PairsPosition):
    """What a seat may know of a game of Pairs."""

    history: list[PairsStep]


class PairsGuide(Model):
    """How to offer a move of Pairs."""

    cards_a_move: int
    """How many face-down cards one move names."""


SCHEMAS = GameSchemas(
    PairsOptions,
    PairsStep,
    PairsPosition,
    PairsView,
    PairsGuide,
    notation="`flip 3`, or `flip 3 7` where a move turns two cards. Cards "
    "count from 0, row by row.",
)
