"""A deck's link for colleagues, and the copies that they make by it."""

from collections.abc import Mapping
from functools import partial

from parlour.pairs.decks.deck import Deck
from parlour.services import tokens
from parlour.services.errors import NotFound
from parlour.services.jobs.lanes import Jobs
from parlour.services.pairs import sent_files
from parlour.services.pairs.deck_files import DeckFiles
from parlour.services.pairs.decks import DeckService, NewVersion
from parlour.services.receipts import Receipts
from parlour.storage import decks, pictures
from parlour.storage.decks import StoredDeck
from parlour.storage.receipts import Receipt
from parlour.storage.writer import Writer


class DeckCopies:
    """Copies a deck for whoever has its copying link.

    That link is not the class's link, and neither one does the other's job.
    """

    def __init__(
        self,
        writer: Writer,
        jobs: Jobs,
        receipts: Receipts,
        deck_service: DeckService,
        files: DeckFiles,
    ) -> None:
        self._writer = writer
        self._jobs = jobs
        self._receipts = receipts
        self._decks = deck_service
        self._files = files

    async def allow(self, deck_id: str, player: int) -> str:
        """Return a deck's copying link, making one if it has none."""
        await self._decks.own(deck_id, player)
        link = tokens.new_token()
        return await self._writer.call(decks.add_copy_link, deck_id, link)

    async def withdraw(self, deck_id: str, player: int) -> None:
        """Make a deck's copying link stop working. Its copies stay."""
        await self._decks.own(deck_id, player)
        await self._writer.call(decks.drop_copy_link, deck_id)

    async def original(self, link: str) -> StoredDeck:
        """Return the deck that a copying link offers."""
        if stored := await self._writer.call(decks.find_by_copy_link, link):
            return stored
        raise NotFound(
            "no_deck",
            "This link copies no deck. The deck may have been deleted, or the "
            "link withdrawn. Ask whoever made the deck for a new link.",
        )

    async def copy(
        self, link: str, player: int, address: str, request_id: str | None
    ) -> StoredDeck:
        """Give a player the deck, with photos that are the player's own."""
        details = "deck copy", player, link
        async with self._receipts.making(request_id, *details) as making:
            if making.made is not None:
                return await self._decks.own(making.made, player)
            # A copy's photos are all in memory at once, as a file's are.
            async with self._files.receiving(address):
                return await self._copy(link, player, address, making.receipt)

    async def _copy(
        self, link: str, player: int, address: str, receipt: Receipt | None
    ) -> StoredDeck:
        original = await self.original(link)
        ready = await self._decks.ready(original)
        jpegs = await self._writer.call(
            pictures.of_player, original.player, ready.pictures
        )
        new, jpegs = await self._jobs.thread.run(
            address, _copied, ready.deck, jpegs, player
        )
        add_photos = partial(self._files.keep, jpegs, player, address)
        return await self._decks.store_new(
            new, player, address, receipt, add_photos
        )


def _copied(
    deck: Deck, jpegs: Mapping[str, bytes], player: int
) -> tuple[NewVersion, dict[str, bytes]]:
    """Return a deck and its pictures, under the ids that are a player's."""
    ids = {old: sent_files.picture_id(jpegs[old], player) for old in jpegs}
    new = NewVersion.of(deck.with_picture_ids(ids))
    return new, {ids[old]: jpeg for old, jpeg in jpegs.items()}
