"""The stored form of a sheet's changes. Released stores hold these for good.

A field can be added if it has a default; any other change needs a new `v`.
"""

import json
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

Mode = Literal["points", "tiles"]


class _Stored(BaseModel):
    model_config = ConfigDict(frozen=True, strict=True)

    v: Literal[1] = 1


class Opened(_Stored):
    """The first change."""

    event: Literal["sheet_opened"] = "sheet_opened"
    # The sheet as its file holds it.
    sheet: dict[str, Any]
    mode: Mode
    # The hash of the keeper's token, and the id of the keeper's player.
    keeper_key: str
    keeper: int | None
    # For each seat, the id of the player who has claimed it.
    claims: list[int | None]


class Edited(_Stored):
    """The turns, the names or the seat that went first were changed."""

    event: Literal["edited"] = "edited"
    request_id: str
    first: int
    # By index, as in a file's `moves`: each entry that is new or has changed.
    entries: dict[str, dict[str, Any]]
    # The number of entries if it fell, and the names if they changed.
    length: int | None = None
    names: list[str] | None = None


class Stepped(_Stored):
    """The latest edit was undone, or the latest undo was."""

    event: Literal["undone", "redone"]
    request_id: str


class Claimed(_Stored):
    """A seat was claimed, or with no player, freed."""

    event: Literal["claimed"] = "claimed"
    seat: int
    player: int | None


class Continued(_Stored):
    """The keeper opened a sheet for the same players' next game."""

    event: Literal["continued"] = "continued"
    code: str


Event = Opened | Edited | Stepped | Claimed | Continued
_EVENT = TypeAdapter[Event](Annotated[Event, Field(discriminator="event")])


def decode(text: str) -> Event:
    """Return the event that the store kept, or raise ValueError."""
    return _EVENT.validate_python(json.loads(text))
