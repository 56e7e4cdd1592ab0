"""Players' decks: keeping them, and sharing them with a class."""

import asyncio
import json
from collections.abc import Collection

from parlour.core.errors import BadInput
from parlour.core.text import quote
from parlour.core.words import Message, Plural
from parlour.pairs.decks import archive
from parlour.pairs.decks.deck import Deck, Picture, from_json, of_pair, to_json
from parlour.pairs.decks.shipped import SHIPPED
from parlour.services import limits, tokens
from parlour.services.errors import Conflict, NotFound
from parlour.services.jobs.lanes import Jobs
from parlour.services.journals.service import JournalService
from parlour.services.limits import Limits, Quota
from parlour.services.pairs import deck_results
from parlour.services.pairs.sent_files import check_picture_count
from parlour.services.receipts import Receipts
from parlour.storage import decks, pictures
from parlour.storage.decks import StoredDeck
from parlour.storage.errors import StoreError
from parlour.storage.receipts import Receipt, add_for_old_deck
from parlour.storage.writer import Writer

# A report is made from this many of the latest games, which bounds the work.
_MOST_RESULTS = 2_000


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
        return deck_of(stored), stored

    async def add(
        self,
        deck: Deck,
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
            return await self._add(deck, player, address, making.receipt)

    async def change(
        self, deck_id: str, version: int, deck: Deck, player: int, address: str
    ) -> StoredDeck:
        """Replace a deck, unless it has changed since `version`."""
        async with self._changing:
            stored = await self.own(deck_id, player)
            if stored.data == _text(deck):
                return stored
            if stored.version != version:
                raise Conflict(
                    "stale", "This deck was changed elsewhere meanwhile."
                )
            held = await self._writer.call(decks.pictures_of, deck_id)
            if held <= set(deck.pictures):
                return await self._keep(stored, deck, address)
            # Removing a photo erases its description from the deck's games.
            async with self._journals.rewriting(decks.tables_of, deck_id):
                return await self._keep(stored, deck, address)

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

    async def share(self, deck_id: str, player: int) -> str:
        """Return a deck's link for a class, making one if it has none."""
        async with self._changing:
            link = (await self.own(deck_id, player)).link or tokens.new_token()
            await self._writer.call(decks.set_link, deck_id, link)
            return link

    async def withdraw(self, deck_id: str, player: int) -> None:
        """Make a deck's link for a class stop working, for good."""
        async with self._changing:
            await self.own(deck_id, player)
            await self._writer.call(decks.set_link, deck_id, None)

    async def export(self, deck_id: str, player: int, address: str) -> bytes:
        """Return a deck as one file."""
        deck = deck_of(await self.own(deck_id, player))
        jpegs = await self._writer.call(
            pictures.of_player, player, deck.pictures
        )
        return await self._jobs.thread.run(address, archive.pack, deck, jpegs)

    async def report(
        self, deck_id: str, player: int, address: str
    ) -> deck_results.ClassResults:
        """Return the results of the pupils who played by a class's link."""
        await self.own(deck_id, player)
        rows = await self._writer.call(decks.reported, deck_id, _MOST_RESULTS)
        return await self._jobs.thread.run(address, deck_results.report, rows)

    async def _add(
        self, deck: Deck, player: int, address: str, receipt: Receipt | None
    ) -> StoredDeck:
        async with self._changing:
            if twin := await self._writer.call(decks.twin, player, _text(deck)):
                await self._writer.call(add_for_old_deck, receipt, twin)
                return await self.own(twin, player)
            self._quota.check(*await self._writer.call(decks.usage, address))
            if len(await self.of_player(player)) >= limits.MAX_DECKS_A_PLAYER:
                raise BadInput(
                    Plural(
                        "The limit is {count} deck a player.",
                        "The limit is {count} decks a player.",
                        count=limits.MAX_DECKS_A_PLAYER,
                    )
                )
            empty = StoredDeck(tokens.new_token(), player, 0, None, "", 0)
            return await self._keep(empty, deck, address, receipt)

    async def _keep(
        self,
        old: StoredDeck,
        deck: Deck,
        address: str,
        receipt: Receipt | None = None,
    ) -> StoredDeck:
        check_picture_count(deck)
        owned = await self._writer.call(pictures.owned, old.player)
        _check_pictures(deck, set(deck.pictures) - owned)
        stored = old._replace(
            version=old.version + 1,
            title=deck.title,
            size=len(deck.pairs),
            data=_text(deck),
        )
        await self._writer.call(
            decks.keep, stored, deck.pictures, address, receipt
        )
        return stored


def deck_of(stored: StoredDeck) -> Deck:
    """Return the deck in a row of the store."""
    try:
        return from_json(json.loads(stored.data))
    except (ValueError, AttributeError):
        raise StoreError(
            "This deck is damaged in the store; restore it from a backup."
        ) from None


def _text(deck: Deck) -> str:
    return json.dumps(to_json(deck), ensure_ascii=False)


def deck_gone() -> NotFound:
    """Return the refusal of an id or a link that names no deck."""
    return NotFound(
        "no_deck",
        "This deck was deleted, or the link was withdrawn. Ask whoever made "
        "the deck for a new link.",
    )


def _check_pictures(deck: Deck, lost: set[str]) -> None:
    for number, pair in enumerate(deck.pairs, 1):
        for side in pair:
            if isinstance(side, Picture) and side.id in lost:
                cause = Message(
                    "The picture {name} is no longer here. Add it again.",
                    name=quote(str(side)),
                )
                raise BadInput(of_pair(number, cause))
