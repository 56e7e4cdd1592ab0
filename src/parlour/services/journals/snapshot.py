"""What the events of a journal add up to, and how one event is stored."""

import contextlib
import json
from collections.abc import Iterator
from typing import Literal, Protocol

from pydantic import BaseModel

from parlour.services.errors import Refusal
from parlour.storage.errors import TableDamaged
from parlour.storage.store import Change

Status = Literal["waiting", "playing", "over"]
# The version that each request led to, by its seat and its request_id.
Answered = dict[tuple[int | None, str], int]


class Snapshot(Protocol):
    """One version of a table or a score sheet, as an immutable value."""

    @property
    def code(self) -> str:
        """The code of its journal."""

    @property
    def version(self) -> int:
        """How many events led to it."""

    @property
    def status(self) -> Status:
        """Whether the game has begun, and whether it has ended."""

    def knows(self, token_hash: str | None) -> bool:
        """Say whether a token was given out here, and still works."""

    def token_hash_of(self, player: int) -> str | None:
        """Return the hash of the token that a player holds here, if any."""


def change_to(
    after: Snapshot, event: BaseModel, bot_to_move: bool = False
) -> Change:
    """Return the row that stores the event which led to `after`."""
    # Pydantic's own JSON refuses half of a surrogate pair, and a request_id
    # may hold one. So events are also read with the standard library's.
    data = json.dumps(event.model_dump(), separators=(",", ":"))
    return Change(after.code, after.version, after.status, bot_to_move, data)


@contextlib.contextmanager
def replaying(code: str) -> Iterator[None]:
    """Report any fault in a journal's stored events as damage to the store."""
    try:
        yield
    except (ValueError, LookupError, TypeError, AssertionError, Refusal):
        # The cause could quote a hidden tile, so it goes no further.
        raise TableDamaged(code) from None
