"""The stored form of a table's changes. Released stores hold these for good.

Each event has a name and a version. A field can be added if it has a default;
any other change needs a new version, read beside the old one.
"""

import json
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from parlour.services.tables.setup import AnySetup


class _Stored(BaseModel):
    model_config = ConfigDict(frozen=True, strict=True)


class StoredSeat(_Stored):
    """Who has a seat; `key` is the hash of their token."""

    name: str | None
    bot: str | None
    key: str | None
    player: int | None = None
    forgotten: bool = False


class StoredNotice(_Stored):
    """What the host did to a seat."""

    name: str
    what: Literal["link", "bot"]


class StoredTakeover(_Stored):
    """Who had a seat until it changed hands, after so many moves."""

    seat: int
    name: str
    after: int


class Seated(_Stored):
    """A change other than a move. It holds the table, less its moves."""

    event: Literal["seated"] = "seated"
    v: Literal[1] = 1
    setup: AnySetup
    # The hash of the host's token.
    host_key: str
    seats: list[StoredSeat]
    notices: list[StoredNotice]
    rematch: str | None
    # The deal, as a record with no moves; None until the game starts.
    record: dict[str, Any] | None
    previous: str | None = None
    host_player: int | None = None
    first: int = 0
    resigned: list[int] = []
    # Whether any seat changed hands during play, to or from a bot or not.
    bots_changed: bool = False
    declined: list[int] = []
    unseated: list[int] = []
    counts_unplayed: bool = False
    resigned_after: list[int] = []
    takeovers: list[StoredTakeover] = []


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
