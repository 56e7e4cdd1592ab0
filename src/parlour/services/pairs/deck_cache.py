"""The stored decks that are in memory, so that a class parses its deck once."""

import asyncio
import json
from typing import NamedTuple
from weakref import WeakValueDictionary

from parlour.core.files import MEGABYTE
from parlour.pairs.decks.dealt_deck import most_cards
from parlour.pairs.decks.deck import Deck, from_json
from parlour.services.errors import NotFound
from parlour.services.jobs.lanes import Jobs
from parlour.storage import decks
from parlour.storage.decks import StoredDeck
from parlour.storage.errors import StoreError
from parlour.storage.writer import Writer

# Of the decks' JSON. Short words take about six times as much in memory.
_MOST_BYTES = 10 * MEGABYTE


class ReadyDeck(NamedTuple):
    """A deck, with the facts that take a pass over all of its pairs."""

    deck: Deck
    most_cards: int
    pictures: list[str]

    @staticmethod
    def of(deck: Deck) -> "ReadyDeck":
        """Work out a deck's facts, which is too slow for the event loop."""
        return ReadyDeck(deck, most_cards(deck), deck.pictures)


class _Held(NamedTuple):
    version: int
    bytes: int
    ready: ReadyDeck


class DeckCache:
    """Holds the decks that were used most lately.

    A deck is asked for by its row, so a changed or deleted one is never given.
    """

    def __init__(self, writer: Writer, jobs: Jobs) -> None:
        self._writer = writer
        self._jobs = jobs
        # By id, with the one that was used longest ago first.
        self._held: dict[str, _Held] = {}
        self._bytes = 0
        # One lock for each deck that is being read from the store.
        self._loading = WeakValueDictionary[str, asyncio.Lock]()

    async def get(self, stored: StoredDeck) -> ReadyDeck:
        """Return a row's deck, as of that row's version or a later one."""
        async with self._loading.setdefault(stored.id, asyncio.Lock()):
            held = self._held.get(stored.id)
            if held is None or held.version < stored.version:
                held = await self._read(stored)
            self._hold(stored.id, held)
            return held.ready

    def drop(self, deck_id: str) -> None:
        """Let go of a deck, if it is held."""
        if held := self._held.pop(deck_id, None):
            self._bytes -= held.bytes

    def _hold(self, deck_id: str, held: _Held) -> None:
        self.drop(deck_id)
        while self._held and self._bytes + held.bytes > _MOST_BYTES:
            self.drop(next(iter(self._held)))
        self._held[deck_id] = held
        self._bytes += held.bytes

    async def _read(self, stored: StoredDeck) -> _Held:
        found = await self._writer.call(decks.content, stored.id)
        if found is None:
            raise deck_gone()
        ready = await self._jobs.replaying.run(
            stored.player, _parse, found.data
        )
        return _Held(found.version, found.bytes, ready)


def deck_gone() -> NotFound:
    """Return the refusal of an id or a link that names no deck."""
    return NotFound(
        "no_deck",
        "This deck was deleted, or the link was withdrawn. Ask whoever made "
        "the deck for a new link.",
    )


def _parse(data: str) -> ReadyDeck:
    try:
        return ReadyDeck.of(from_json(json.loads(data)))
    except (ValueError, AttributeError):
        raise StoreError(
            "This deck is damaged in the store; restore it from a backup."
        ) from None
