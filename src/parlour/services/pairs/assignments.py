"""Setting a deck for a class, and a pupil's games with what is set."""

import asyncio
from weakref import WeakValueDictionary

from parlour.core.errors import BadInput
from parlour.core.words import Plural
from parlour.pairs.cards import check_count
from parlour.pairs.decks.dealt_deck import most_cards
from parlour.pairs.decks.selection import rows_in, select, write_rows
from parlour.services import limits, tokens
from parlour.services.errors import NotFound
from parlour.services.pairs.dealer import DeckDealer, not_set
from parlour.services.pairs.decks import DeckService
from parlour.services.tables.seating import open_table
from parlour.services.tables.service import TableService
from parlour.storage import assignments
from parlour.storage.assignments import Assignment
from parlour.storage.classes import StoredClass
from parlour.storage.players import StoredPlayer
from parlour.storage.writer import Writer


class AssignmentService:
    """Keeps what teachers set, and opens pupils' tables for it."""

    def __init__(
        self,
        writer: Writer,
        decks: DeckService,
        dealer: DeckDealer,
        tables: TableService,
    ) -> None:
        self._writer = writer
        self._decks = decks
        self._dealer = dealer
        self._tables = tables
        self._setting = asyncio.Lock()
        # One lock for each pupil who is starting a game, by their id.
        self._starting = WeakValueDictionary[int, asyncio.Lock]()

    async def add(
        self, taught: StoredClass, deck_id: str, rows: str | None, cards: int
    ) -> str:
        """Set a deck, and return the assignment's id.

        If the same thing is set and open already, that is returned.
        """
        deck, stored = await self._decks.playable(deck_id, taught.teacher)
        if stored and stored.id != deck_id:
            raise NotFound("no_deck", "You have no such deck here.")
        if rows is not None:
            rows = write_rows(rows_in(deck, rows))
        if rows == "":
            raise BadInput(
                Plural(
                    "Choose rows that the deck has. It has {count:,} row.",
                    "Choose rows that the deck has. It has {count:,} rows.",
                    count=len(deck.pairs),
                )
            )
        cards = min(check_count(cards), most_cards(select(deck, rows)))
        made = Assignment(
            tokens.new_token(),
            taught.id,
            taught.teacher,
            deck_id,
            rows,
            cards,
            deck_title=stored.title if stored else None,
        )
        async with self._setting:
            present = await self._writer.call(assignments.of_class, taught.id)
            for old in present:
                is_same = (old.deck, old.rows) == (deck_id, rows)
                if is_same and old.cards == cards and old.is_open:
                    return old.id
            _check_assignment_count(len(present) + 1)
            await self._writer.call(assignments.add, made)
        return made.id

    async def own(self, taught: StoredClass, assignment: str) -> Assignment:
        """Return one of a class's assignments."""
        found = await self._writer.call(assignments.find, assignment)
        if found is None or found.class_id != taught.id:
            raise NotFound("no_assignment", "This class was set no such thing.")
        return found

    async def set_open(self, assignment: Assignment, is_open: bool) -> None:
        """Let pupils start an assignment, or stop them. Its results stay."""
        await self._writer.call(assignments.set_open, assignment.id, is_open)

    async def delete(self, assignment: Assignment) -> None:
        """Remove an assignment, with its results."""
        await self._writer.call(assignments.delete, assignment.id)

    async def play(
        self, pupil: StoredPlayer, assignment: str, address: str
    ) -> str:
        """Return the code of a pupil's unfinished game, or else of a new one.

        So a game that goes badly cannot be dropped without a trace.
        """
        async with self._starting.setdefault(pupil.id, asyncio.Lock()):
            found = await self._writer.call(assignments.find, assignment)
            if found is None or found.class_id != pupil.class_id:
                raise not_set()
            for start in await self._writer.call(
                assignments.starts, found.class_id, pupil.id
            ):
                if start.assignment == assignment and start.unfinished:
                    return start.unfinished
            setup = await self._dealer.set_setup(assignment, pupil.id)
            # Nobody is given the seat's own token, so only the pupil's works.
            seat_hash = tokens.hash_token(tokens.new_token())
            table = open_table(
                tokens.new_code(),
                setup,
                bots=[None],
                host=pupil.name,
                host_hash=seat_hash,
                player=pupil.id,
            )
            await self._tables.open(table, address)
            return table.code


def _check_assignment_count(count: int) -> None:
    if count > limits.MAX_ASSIGNMENTS_A_CLASS:
        raise BadInput(
            Plural(
                "A class can be set {count} deck. Delete one first.",
                "A class can be set {count} decks. Delete an old one first.",
                count=limits.MAX_ASSIGNMENTS_A_CLASS,
            )
        )
