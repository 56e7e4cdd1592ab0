"""Players' decks: keeping them, and sharing them with a class."""

import asyncio
import contextlib
import json
from collections.abc import Awaitable, Callable, Collection, Mapping
from typing import NamedTuple

from parlour.core.csv_text import csv_bytes
from parlour.core.errors import BadInput
from parlour.core.files import MEGABYTE
from parlour.core.text import quote
from parlour.core.words import Message, Plural
from parlour.pairs.decks import archive
from parlour.pairs.decks.column_names import OWN_HEADER
from parlour.pairs.decks.deck import Deck, Picture, of_pair, to_json
from parlour.pairs.decks.selection import follow
from parlour.pairs.decks.shipped import SHIPPED
from parlour.services import limits, tokens
from parlour.services.errors import Conflict, NotFound
from parlour.services.jobs.lanes import Jobs
from parlour.services.journals.service import JournalService
from parlour.services.limits import Limits, Quota
from parlour.services.pairs import deck_results
from parlour.services.pairs.deck_cache import DeckCache, ReadyDeck, deck_gone
from parlour.services.pairs.sent_files import check_picture_count
from parlour.services.receipts import Receipts
from parlour.storage import decks, pictures
from parlour.storage.assignments import chosen_rows
from parlour.storage.deck_results import reported
from parlour.storage.decks import StoredDeck
from parlour.storage.receipts import Receipt, add_for_old_deck
from parlour.storage.writer import Writer


class NewVersion(NamedTuple):
    """A deck that is ready to be stored."""

    deck: Deck
    pictures: list[str]
    data: str
    bytes: int

    @staticmethod
    def of(deck: Deck) -> "NewVersion":
        """Write a deck out, which is too slow for the event loop."""
        check_picture_count(deck)
        data = json.dumps(to_json(deck), ensure_ascii=False)
        return NewVersion(deck, deck.pictures, data, len(data.encode()))

    def row_after(self, old: StoredDeck) -> StoredDeck:
        """Return the row that this version makes of a deck's row."""
        return old._replace(
            version=old.version + 1,
            title=self.deck.title,
            size=len(self.deck.pairs),
        )


class DeckService:
    """Stores, changes, shares and deletes decks for their owners.

    Wherever a method takes a `player`, that is the player's id.
    """

    def __init__(
        self,
        writer: Writer,
        jobs: Jobs,
        journals: JournalService,
        receipts: Receipts,
        allowed: Limits,
    ) -> None:
        self._receipts = receipts
        self._journals = journals
        self._writer = writer
        self._jobs = jobs
        self._quota = Quota(
            "too_many_decks",
            Message("There is no room for another deck."),
            limits.MAX_DECKS,
            allowed.share_percent,
            Message("Deleting a deck makes room."),
        )
        self._megabytes = Quota(
            "too_many_decks",
            Message("There is no room for more megabytes of decks."),
            limits.MAX_DECK_MEGABYTES,
            allowed.share_percent,
            Message("Deleting a deck makes room."),
        )
        self._cache = DeckCache(writer, jobs)
        self._changing = asyncio.Lock()

    async def of_player(self, player: int) -> list[StoredDeck]:
        """Return a player's decks, without their pairs."""
        return await self._writer.call(decks.of_player, player)

    async def own(self, deck_id: str, player: int) -> StoredDeck:
        """Return a player's own deck by its id. A class's link will not do."""
        stored = await self._writer.call(decks.find, deck_id)
        if stored and (stored.id, stored.player) == (deck_id, player):
            return stored
        raise NotFound("no_deck", "You have no such deck here.")

    async def deck_of(self, stored: StoredDeck) -> Deck:
        """Return a row's deck, which costs next to nothing if it is in use."""
        return (await self.ready(stored)).deck

    async def ready(self, stored: StoredDeck) -> ReadyDeck:
        """Return a row's deck, with its largest game and its pictures."""
        return await self._cache.get(stored)

    async def playable(
        self, name: str, player: int | None
    ) -> tuple[Deck, StoredDeck | None]:
        """Return a deck that a player may play, and its row in the store.

        `name` is a deck's id or a class's link. A shipped deck has no row.
        """
        if name in SHIPPED:
            return SHIPPED[name], None
        stored = await self._writer.call(decks.find, name)
        if stored is None:
            raise deck_gone()
        if name != stored.link and player != stored.player:
            raise NotFound(
                "no_deck",
                "This link works only for the deck's owner. A class needs "
                "the link from 'Get a link'.",
            )
        return await self.deck_of(stored), stored

    async def add(
        self,
        new: NewVersion,
        player: int,
        address: str,
        request_id: str | None = None,
    ) -> StoredDeck:
        """Store a new deck, or return the player's deck that is the same.

        A request's id names one deck, whatever pairs come with a repeat. So a
        repeat changes nothing, and gets that deck as it now is.
        """
        async with self._receipts.making(request_id, "deck", player) as making:
            if making.made is not None:
                return await self.own(making.made, player)
            return await self.store_new(new, player, address, making.receipt)

    async def store_new(
        self,
        new: NewVersion,
        player: int,
        address: str,
        receipt: Receipt | None,
        add_photos: Callable[[], Awaitable[None]] | None = None,
    ) -> StoredDeck:
        """Store a deck with its request's receipt, unless the player has it.

        `add_photos` runs once the deck has room, so a refusal leaves no photos.
        """
        row = new.row_after(
            StoredDeck(tokens.new_token(), player, 0, None, "", 0)
        )
        async with self._changing:
            if twins := await self._writer.call(decks.twins, row, new.data):
                await self._writer.call(add_for_old_deck, receipt, twins[0])
                return await self.own(twins[0], player)
            await self._check_count(player, address)
            await self._check_bytes(row, new, address)
            if add_photos:
                await add_photos()
            return await self._keep(row, new, address, receipt, {})

    async def change(
        self,
        deck_id: str,
        version: int,
        new: NewVersion,
        player: int,
        address: str,
    ) -> StoredDeck:
        """Replace a deck, unless it has changed since `version`."""
        async with self._changing:
            stored = await self.own(deck_id, player)
            row = new.row_after(stored)
            if deck_id in await self._writer.call(decks.twins, row, new.data):
                return stored
            if stored.version != version:
                raise Conflict(
                    "stale", "This deck was changed elsewhere meanwhile."
                )
            if new.bytes > await self._writer.call(decks.bytes_of, deck_id):
                await self._check_bytes(row, new, address)
            held = await self._writer.call(decks.pictures_of, deck_id)
            if rows := await self._writer.call(chosen_rows, deck_id):
                old = await self.deck_of(stored)
                rows = await self._jobs.thread.run(
                    address, follow, old, new.deck, rows
                )
            if held <= set(new.pictures):
                return await self._keep(row, new, address, None, rows)
            # Removing a photo erases its description from the deck's games.
            async with self._journals.rewriting(decks.tables_of, deck_id):
                return await self._keep(row, new, address, None, rows)

    async def delete(
        self, deck_id: str, player: int, spared: Collection[str]
    ) -> None:
        """Remove a deck. Games that were dealt from it go on, with letters.

        The owner's pictures that are in no deck go too, except those `spared`.
        """
        async with self._changing:
            stored = await self.own(deck_id, player)
            async with self._journals.rewriting(decks.tables_of, deck_id):
                await self._writer.call(decks.delete, stored, spared)
            self._cache.drop(deck_id)

    async def delete_any(self, deck_id: str) -> None:
        """Remove a deck for the server's owner, whoever made it."""
        if stored := await self._writer.call(decks.find, deck_id):
            # Only the player's devices know which photos their drafts need.
            unsaved = await self._writer.call(pictures.unsaved, stored.player)
            with contextlib.suppress(NotFound):
                await self.delete(deck_id, stored.player, unsaved)

    async def share(self, deck_id: str, player: int) -> str:
        """Return a deck's link for a class, making one if it has none."""
        async with self._changing:
            link = (await self.own(deck_id, player)).link
            if link is None:
                link = tokens.new_token()
                await self._writer.call(decks.set_link, deck_id, link)
            return link

    async def withdraw(self, deck_id: str, player: int) -> None:
        """Make a deck's link for a class stop working, for good."""
        async with self._changing:
            await self.own(deck_id, player)
            await self._writer.call(decks.set_link, deck_id, None)

    async def export(self, deck_id: str, player: int, address: str) -> bytes:
        """Return a deck as one file."""
        deck, _, ids = await self.ready(await self.own(deck_id, player))
        jpegs = await self._writer.call(pictures.of_player, player, ids)
        return await self._jobs.thread.run(address, archive.pack, deck, jpegs)

    async def export_csv(
        self, deck_id: str, player: int, address: str
    ) -> bytes:
        """Return a deck's pairs for a spreadsheet, under a header."""
        deck = await self.deck_of(await self.own(deck_id, player))
        return await self._jobs.thread.run(address, as_csv, deck)

    async def report(
        self, deck_id: str, player: int, address: str
    ) -> deck_results.ClassResults:
        """Return the results of the pupils who played by a class's link."""
        await self.own(deck_id, player)
        rows = await self._writer.call(reported, deck_id)
        return await self._jobs.thread.run(address, deck_results.report, rows)

    async def _check_count(self, player: int, address: str) -> None:
        self._quota.check(*await self._writer.call(decks.usage, address))
        if len(await self.of_player(player)) >= limits.MAX_DECKS_A_PLAYER:
            raise BadInput(
                Plural(
                    "The limit is {count} deck a player.",
                    "The limit is {count} decks a player.",
                    count=limits.MAX_DECKS_A_PLAYER,
                )
            )

    async def _check_bytes(
        self, row: StoredDeck, new: NewVersion, address: str
    ) -> None:
        others = await self._writer.call(decks.other_bytes, row, address)
        total, by_address, by_player = (
            (taken + new.bytes) // MEGABYTE for taken in others
        )
        self._megabytes.check(total, by_address)
        if by_player >= limits.MAX_DECK_MEGABYTES_A_PLAYER:
            raise BadInput(
                "The limit on one player's decks is {megabytes} MB of text. "
                "Deleting a deck makes room.",
                megabytes=limits.MAX_DECK_MEGABYTES_A_PLAYER,
            )

    async def _keep(
        self,
        row: StoredDeck,
        new: NewVersion,
        address: str,
        receipt: Receipt | None,
        set_rows: Mapping[str, str],
    ) -> StoredDeck:
        owned = await self._writer.call(pictures.owned, row.player)
        if lost := set(new.pictures) - owned:
            _check_pictures(new.deck, lost)
        await self._writer.call(
            decks.keep, row, new.data, new.pictures, address, receipt, set_rows
        )
        return row


def as_csv(deck: Deck) -> bytes:
    """Return a deck's pairs as CSV, in which a picture is its description."""
    return csv_bytes([OWN_HEADER, *(map(str, pair) for pair in deck.pairs)])


def _check_pictures(deck: Deck, lost: set[str]) -> None:
    for number, pair in enumerate(deck.pairs, 1):
        for side in pair:
            if isinstance(side, Picture) and side.id in lost:
                cause = Message(
                    "The picture {name} is no longer here. Add it again.",
                    name=quote(str(side)),
                )
                raise BadInput(of_pair(number, cause))
