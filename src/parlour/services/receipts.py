"""Making something, such as a player or a table, once for each request.

A repeat must be given the first answer's token, which the store may not hold.
So the token is a keyed hash of the request and a random salt, and the store
keeps the salt. A request that comes again after its thing was deleted gets a
new salt, so no voided token can come back.
"""

import asyncio
import contextlib
import json
from collections.abc import AsyncIterator
from typing import NamedTuple
from weakref import WeakValueDictionary

from parlour.services import tokens
from parlour.services.errors import Conflict
from parlour.storage import receipts
from parlour.storage.receipts import Receipt
from parlour.storage.writer import Writer

_KEY_LABEL = "receipt"


class Making(NamedTuple):
    """One sending of a request that makes something."""

    # The token to give out. A repeat has the same one.
    token: str
    # What to store beside the new thing; None if the request has no id.
    receipt: Receipt | None = None
    # For a repeat: the id or the code of what was made the first time.
    made: str | None = None

    @property
    def token_hash(self) -> str:
        """What the store keeps in place of the token."""
        return tokens.hash_token(self.token)


class Receipts:
    """Tells the first sending of a request from its repeats."""

    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        # One lock for each request that is under way, by its receipt's key.
        self._under_way = WeakValueDictionary[str, asyncio.Lock]()

    @contextlib.asynccontextmanager
    async def making(
        self, request_id: str | None, *details: object
    ) -> AsyncIterator[Making]:
        """Yield what is known of a request, while its copies wait their turn.

        A request is a repeat only if its `details`, which are JSON values, are
        the same too. Enter this before taking any other lock.
        """
        if request_id is None:
            yield Making(tokens.new_token())
            return
        request = json.dumps([request_id, *details], sort_keys=True)
        # A plain hash would give the token away, as HMAC uses that very hash
        # in place of a long secret.
        key = tokens.derived_token(request, _KEY_LABEL)
        async with self._under_way.setdefault(key, asyncio.Lock()):
            found = await self._writer.call(receipts.find, key)
            salt, made = found or (tokens.new_token(), None)
            token = tokens.derived_token(request, salt)
            yield Making(token, Receipt(key, salt), made)


def spent() -> Conflict:
    """Return the refusal of a repeat whose token has been voided since."""
    return Conflict(
        "spent",
        "That request was carried out before, and the token that it gave no "
        "longer works.",
    )
