"""The stored form of a table's changes. Released stores hold these for good.

Each event has a name and a version. A field can be added if it has a default;
any other change needs a new version, read beside the old one.
"""

import json
from typing import Annotated, Any, Literal, TypeVar

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    PlainSerializer,
    Strict,
    TypeAdapter,
)

from parlour.core.record import Takeover
from parlour.services.tables.setup import AnySetup
from parlour.services.tables.table import Invitee, Notice

T = TypeVar("T")
# A tuple, which is read back from JSON's list.
_Tuple = Annotated[tuple[T, ...], Strict(False)]
# A named tuple, which is stored with the names of its fields.
_Named = Annotated[T, PlainSerializer(lambda fields: fields._asdict())]


class _Stored(BaseModel):
    model_config = ConfigDict(frozen=True, strict=True)


class StoredSeat(_Stored):
    """Who has a seat; `key` is the hash of their token."""

    name: str | None
    bot: str | None
    key: str | None
    player: int | None = None
    forgotten: bool = False
    invitee: _Named[Invitee] | None = None


class Seated(_Stored):
    """A change other than a move. It holds the table, less its moves.

    A field that is named as one of Table's holds that field.
    """

    model_config = ConfigDict(validate_by_name=True, serialize_by_alias=True)

    event: Literal["seated"] = "seated"
    v: Literal[1] = 1
    setup: AnySetup
    host_hash: str = Field(alias="host_key")
    seats: list[StoredSeat]
    notices: _Tuple[_Named[Notice]]
    rematch: str | None
    # The deal, as a record with no moves; None until the game starts.
    record: dict[str, Any] | None
    previous: str | None = None
    host_player: int | None = None
    first: int = 0
    resigned: _Tuple[int] = ()
    seats_changed: bool = Field(False, alias="bots_changed")
    declined: _Tuple[int] = ()
    unseated: _Tuple[int] = ()
    counts_unplayed: bool = False
    resigned_after: _Tuple[int] = ()
    takeovers: _Tuple[_Named[Takeover]] = ()
    closed: bool = False
    host_forgotten: bool = False


class Moved(_Stored):
    """A move."""

    event: Literal["moved"] = "moved"
    v: Literal[1] = 1
    # As in a record's `moves`.
    step: dict[str, Any]
    # What a person's device called it; None for a bot's move.
    request_id: str | None
    stand_in: bool = False


class TookBack(_Stored):
    """The latest moves were taken back."""

    event: Literal["took_back"] = "took_back"
    v: Literal[1] = 1
    # How many moves still stand.
    moves: int


Event = Seated | Moved | TookBack
_EVENT = TypeAdapter[Event](Annotated[Event, Field(discriminator="event")])


def decode(text: str) -> Event:
    """Return the event that the store kept, or raise ValueError."""
    return _EVENT.validate_python(json.loads(text))
