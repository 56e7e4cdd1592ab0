"""Drawing the pairs of a table, and of its rematch, from a deck."""

from collections.abc import Iterable
from dataclasses import replace

from parlour.core.chance import make_shuffle_key
from parlour.core.schema import Setup
from parlour.pairs.decks.dealt_deck import draw
from parlour.pairs.decks.deck import Deck, from_json, to_json
from parlour.pairs.decks.selection import select
from parlour.pairs.decks.shipped import SHIPPED
from parlour.pairs.schema import DrawnPairs, PairsOptions, PairsSetup
from parlour.services.errors import NotFound
from parlour.services.pairs import deck_results
from parlour.services.pairs.deck_cache import deck_gone
from parlour.services.pairs.decks import DeckService
from parlour.services.tables.setup import Dealer
from parlour.services.tables.table import Table
from parlour.storage import assignments, decks
from parlour.storage.deck_results import own_results
from parlour.storage.writer import Writer

# A pupil sees the first card before choosing its partner, as recall needs.
_SET_RULES = "classic"


class DeckDealer(Dealer):
    """Completes the setups of Pairs that name a deck."""

    def __init__(self, writer: Writer, deck_service: DeckService) -> None:
        self._writer = writer
        self._decks = deck_service

    async def first_setup(self, chosen: Setup, host: int | None) -> Setup:
        """Return a new table's setup, with pairs drawn from its deck."""
        assert isinstance(chosen, PairsSetup)
        if chosen.deck is None:
            return chosen
        deck, stored = await self._decks.playable(chosen.deck, host)
        deck_id = stored.id if stored else chosen.deck
        return await self._draw(chosen, deck_id, deck, [host])

    async def next_setup(self, table: Table, caller_hash: str) -> Setup:
        """Return the setup of a rematch, which draws from the deck anew."""
        setup = table.setup
        assert isinstance(setup, PairsSetup)
        if setup.drawn and setup.drawn.assignment:
            pupil = table.host_player
            return await self.set_setup(setup.drawn.assignment, pupil)
        if not (setup.deck and setup.drawn and setup.drawn.id):
            return setup
        if setup.is_reported or setup.deck in SHIPPED:
            deck, _ = await self._decks.playable(setup.deck, None)
        else:
            dealt = from_json(setup.drawn.data)
            deck = await self._private(table, setup.deck, dealt, caller_hash)
        players = [seat.player for seat in table.seats]
        return await self._draw(setup, setup.drawn.id, deck, players)

    async def set_setup(self, assignment: str, pupil: int | None) -> Setup:
        """Return the setup of a pupil's next game of an assignment."""
        found = await self._writer.call(assignments.find, assignment)
        if found is None or not found.can_start:
            raise not_set()
        whole, _ = await self._decks.playable(found.deck, found.teacher)
        options = PairsOptions(cards=found.cards)
        setup = PairsSetup(game="pairs", rules=_SET_RULES, options=options)
        deck = select(whole, found.rows)
        return await self._draw(setup, found.deck, deck, [pupil], assignment)

    async def _private(
        self, table: Table, deck_id: str, dealt: Deck, caller_hash: str
    ) -> Deck:
        """Return all of a deck for its owner, and `dealt` again for a guest."""
        stored = await self._writer.call(decks.find, deck_id)
        if stored is None:
            raise deck_gone()
        deck = await self._decks.deck_of(stored)
        owner_hosts = table.host_player == stored.player
        if table.token_hash_of(stored.player) == caller_hash or (
            owner_hosts and table.is_host(caller_hash)
        ):
            return deck
        still_in = set(dealt.pairs).intersection(deck.pairs)
        kept = tuple(pair for pair in dealt.pairs if pair in still_in)
        if not kept:
            raise NotFound(
                "no_deck",
                "This game's cards are no longer in the deck, so only the "
                "deck's owner can call a rematch.",
            )
        return replace(dealt, pairs=kept)

    async def _draw(
        self,
        setup: PairsSetup,
        deck_id: str,
        deck: Deck,
        players: Iterable[int | None],
        assignment: str | None = None,
    ) -> PairsSetup:
        missed = set()
        for player in filter(None, players):
            past = await self._writer.call(own_results, deck_id, player)
            missed |= deck_results.still_missed(past)
        favoured = deck.pairs_with(missed)
        # Too few cards are refused later, when the game is dealt.
        most = max(1, setup.options.cards // 2)
        pairs = draw(deck, most, make_shuffle_key(None), favoured)
        drawn = DrawnPairs(
            id=deck_id, data=to_json(pairs), assignment=assignment
        )
        return setup.model_copy(update={"drawn": drawn})


def not_set() -> NotFound:
    """Return the refusal of an assignment that was closed or deleted."""
    return NotFound("no_assignment", "Your teacher has taken this game down.")
