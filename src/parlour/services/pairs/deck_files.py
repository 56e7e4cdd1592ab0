"""The lists and photos that players send, and the pictures kept of them."""

import asyncio
import contextlib
import math
import time
from collections.abc import AsyncIterator, Callable, Mapping
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from parlour.core.errors import BadInput
from parlour.core.words import Message
from parlour.core.workers import WorkerFailed
from parlour.pairs.decks.choices import Choices
from parlour.pairs.decks.reading import Reading
from parlour.services import limits
from parlour.services.errors import NotFound
from parlour.services.jobs.lanes import Jobs
from parlour.services.jobs.queue import Backlog, FairQueue
from parlour.services.limits import Limits, Quota
from parlour.services.pairs import sent_files
from parlour.storage import pictures
from parlour.storage.errors import StoreError
from parlour.storage.writer import Writer

T = TypeVar("T")
DEADLINE_SECONDS = 30
# How long a picture waits for the deck that it was sent for to be saved.
UNUSED_SECONDS = 7 * 24 * 3600
_SWEEP_SECONDS = 3600
# Each file that is being sent is held in memory whole.
_MOST_AT_ONCE = 16
# Of a file that waits for its turn, the server holds only the first 64 kB.
_MOST_WAITING = 1_000


class DeckFiles:
    """Has a worker read each file that is sent, and serves the pictures."""

    def __init__(
        self,
        writer: Writer,
        jobs: Jobs,
        allowed: Limits,
        has_pillow: bool = True,
    ) -> None:
        self._writer = writer
        self._jobs = jobs
        self._has_pillow = has_pillow
        self._picture_quota = Quota(
            "too_many_pictures",
            Message("There is no room for another picture."),
            limits.MAX_PICTURES,
            allowed.share_percent,
            Message("Deleting a deck makes room."),
        )
        sending = Quota(
            "too_many_files",
            Message("Too many files are on their way."),
            _MOST_WAITING,
            allowed.share_percent,
            Message("Send it again in a moment."),
        )
        self._sending = Backlog(sending)
        self._places = FairQueue(_MOST_AT_ONCE)
        self._share = math.ceil(_MOST_AT_ONCE * allowed.share_percent / 100)
        self._shares = WeakValueDictionary[str, asyncio.Semaphore]()
        self._reading = WeakValueDictionary[str, asyncio.Lock]()
        self._adding = asyncio.Lock()

    @contextlib.asynccontextmanager
    async def receiving(self, address: str) -> AsyncIterator[None]:
        """Wait for a file's turn, and hold its place until it has been read.

        An address holds only its share of the places, so that a slow line
        keeps no other address waiting.
        """
        share = self._shares.setdefault(address, asyncio.Semaphore(self._share))
        with self._sending.counting(address):
            async with share, self._places.turn(address):
                yield

    async def read_list(
        self,
        content: bytes,
        name: str,
        choices: Choices,
        player: int,
        address: str,
    ) -> Reading:
        """Return what a file holds. Only its pictures are kept."""
        wanted = content, name, choices, player, self._has_pillow
        reading, jpegs = await self.read(address, sent_files.read_list, *wanted)
        if jpegs:
            await self.keep(jpegs, player, address)
        return reading

    async def add_photo(self, content: bytes, player: int, address: str) -> str:
        """Keep a card's picture of a photo, and return its id."""
        picture, jpeg = await self.read(
            address, sent_files.read_photo, content, player, self._has_pillow
        )
        await self.keep({picture: jpeg}, player, address)
        return picture

    async def own_picture(self, picture: str, player: int) -> dict[str, bytes]:
        """Return one of a player's pictures, by its id."""
        if found := await self._writer.call(
            pictures.of_player, player, [picture]
        ):
            return found
        raise NotFound("no_picture", "You have no such picture here.")

    async def table_pictures(self, code: str) -> dict[str, bytes]:
        """Return all the pictures of a table's cards, by id."""
        return await self._writer.call(pictures.of_table, code)

    async def sweep(self) -> None:
        """Remove pictures that no deck took, for as long as the server runs."""
        while True:
            with contextlib.suppress(StoreError):
                before = time.time() - UNUSED_SECONDS
                await self._writer.call(pictures.drop_unused, before)
            await asyncio.sleep(_SWEEP_SECONDS)

    async def keep(
        self, jpegs: Mapping[str, bytes], player: int, address: str
    ) -> None:
        """Keep pictures as a player's, by id, if there is room for them all."""
        async with self._adding:
            owned = await self._writer.call(pictures.owned, player)
            if new := len(jpegs.keys() - owned):
                total, own = await self._writer.call(pictures.usage, address)
                self._picture_quota.check(total, own, new)
            await self._writer.call(pictures.add, player, jpegs, address)

    async def read(
        self, address: str, function: Callable[..., T], *arguments: Any
    ) -> T:
        """Return `function(*arguments)`, within limits on time and memory."""
        # An address takes one reader at most, so its slow file stops no other.
        one_at_a_time = self._reading.setdefault(address, asyncio.Lock())
        try:
            async with one_at_a_time:
                return await self._jobs.files.run(
                    address, DEADLINE_SECONDS, function, *arguments
                )
        except WorkerFailed as error:
            cause = error.message
            raise BadInput(
                "The file could not be read. {cause}", cause=cause
            ) from None
