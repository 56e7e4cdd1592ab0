"""Decks in memory, and their room on the disk."""

import asyncio

import pytest

from parlour.pairs.decks.deck import Deck
from parlour.services import limits
from parlour.services.errors import OverLimit
from parlour.services.pairs import deck_cache
from parlour.services.pairs.decks import NewVersion
from parlour.services.wiring import Services
from parlour.storage.database import FILE_NAME
from parlour.storage.store import Store
from tests.support.inline_host import InlineHost
from tests.support.server import database


def on_services(folder, steps, **allowed):
    """Run `steps(decks)` with no server, for the players 1, 2 and 3."""

    async def run(store):
        services = Services(store, limits.Limits(**allowed), InlineHost())
        with store.writing() as db:
            db.executemany(
                "INSERT INTO players (id, token_hash, name, address, at) "
                "VALUES (:id, :id, 'A', '', 0)",
                [{"id": id} for id in (1, 2, 3)],
            )
        await steps(services.decks)

    (folder / FILE_NAME).touch()
    store = Store(folder)
    try:
        asyncio.run(run(store))
    finally:
        store.close()


def deck_of(title, kilobytes):
    """Return a deck whose JSON has about so many kilobytes."""
    return NewVersion.of(Deck(title, (("a" * 70, "b" * 20),) * 10 * kilobytes))


def test_a_deck_is_parsed_once_until_others_crowd_it_out(tmp_path, monkeypatch):
    monkeypatch.setattr(deck_cache, "_MOST_BYTES", 2_500)

    async def steps(decks):
        a, b, c = [await decks.add(deck_of(t, 1), 1, "here") for t in "abc"]
        first, *others = await asyncio.gather(*map(decks.deck_of, [a] * 5))
        assert all(other is first for other in others)
        second = await decks.deck_of(b)
        await decks.deck_of(a), await decks.deck_of(c)
        assert await decks.deck_of(a) is first
        again = await decks.deck_of(b)
        assert again == second and again is not second

    on_services(tmp_path, steps)


def test_decks_bytes_are_limited_by_player_address_and_server(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(limits, "MAX_DECK_MEGABYTES", 2)
    monkeypatch.setattr(limits, "MAX_DECK_MEGABYTES_A_PLAYER", 1)

    async def steps(decks):
        small = await decks.add(deck_of("Small", 1), 1, "school")
        large = await decks.add(deck_of("Large", 900), 1, "school")
        more = deck_of("More", 200)
        with pytest.raises(ValueError, match="one player's decks is 1 MB"):
            await decks.add(more, 1, "home")
        with pytest.raises(OverLimit, match="has its share"):
            await decks.add(more, 2, "school")
        # A deck's growth counts against the address that made it.
        with pytest.raises(OverLimit, match="has its share"):
            await decks.change(small.id, 1, more, 1, "home")
        await decks.add(deck_of("Large", 950), 2, "home")
        with pytest.raises(OverLimit, match="server is at its limit"):
            await decks.add(more, 3, "elsewhere")
        # A store from before the limit may be over it, and must still shrink.
        with database(tmp_path) as db:
            db.execute("UPDATE decks SET bytes = 3 * bytes")
        await decks.change(large.id, 1, more, 1, "school")

    on_services(tmp_path, steps, share_percent=50)
