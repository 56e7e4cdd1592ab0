"""The services of one server, wired to its store and its workers."""

import contextlib
from collections import defaultdict
from collections.abc import AsyncIterator

from parlour import catalog
from parlour.core.spec import STRONGEST
from parlour.core.workers import Host
from parlour.services.alerts.occasions import note_alerts
from parlour.services.alerts.service import AlertService
from parlour.services.health import StoreHealth
from parlour.services.jobs.adviser import Adviser
from parlour.services.jobs.lanes import Jobs
from parlour.services.journals.service import JournalService
from parlour.services.limits import Limits
from parlour.services.orders import OrderService
from parlour.services.pairs.assignments import AssignmentService
from parlour.services.pairs.class_results import ClassReports
from parlour.services.pairs.classes import ClassService
from parlour.services.pairs.dealer import DeckDealer
from parlour.services.pairs.deck_copies import DeckCopies
from parlour.services.pairs.deck_files import DeckFiles
from parlour.services.pairs.deck_results import note_deck_use
from parlour.services.pairs.decks import DeckService
from parlour.services.players.membership import Membership
from parlour.services.players.opponents import OpponentService
from parlour.services.players.results import list_table
from parlour.services.players.service import PlayerService
from parlour.services.puzzles.service import PuzzleService
from parlour.services.qwirkle.analysis import AnalysisService
from parlour.services.qwirkle.sheets.journal import SheetJournal, list_sheet
from parlour.services.qwirkle.sheets.service import SheetService
from parlour.services.receipts import Receipts
from parlour.services.reviews.service import ReviewService
from parlour.services.tables.journal import TableJournal
from parlour.services.tables.messages import MessageService
from parlour.services.tables.reported import note_stage
from parlour.services.tables.service import TableService
from parlour.services.tables.setup import Dealer
from parlour.storage.store import Store
from parlour.storage.writer import Writer


class Services:
    """All that the API can ask for.

    Without Pillow, a photo is taken only if it has been shrunk already.
    """

    def __init__(
        self, store: Store, allowed: Limits, host: Host, has_pillow: bool = True
    ) -> None:
        self.writer = Writer(store, host.thread())
        self.jobs = Jobs(host)
        self.receipts = Receipts(self.writer)
        self.journals = JournalService(
            self.writer,
            self.jobs,
            allowed,
            listeners={
                TableJournal: [
                    list_table,
                    note_stage,
                    note_deck_use,
                    note_alerts,
                ],
                SheetJournal: [list_sheet],
            },
        )
        self.tables = TableService(self.writer, self.jobs, self.journals)
        self.messages = MessageService(self.writer, self.journals)
        self.opponents = OpponentService(self.writer, self.tables)
        self.alerts = AlertService(self.writer, self.jobs, allowed)
        self.players = PlayerService(
            self.writer, self.jobs, self.journals, self.receipts, allowed
        )
        self.membership = Membership(self.writer, allowed)
        adviser = Adviser(self.jobs, allowed)
        self.puzzles = PuzzleService(self.writer, adviser, self.players)
        self.reviews = ReviewService(
            self.writer, self.jobs, allowed, adviser, self.puzzles.gather
        )
        self.sheets = SheetService(self.jobs, self.journals)
        self.decks = DeckService(
            self.writer, self.jobs, self.journals, self.receipts, allowed
        )
        dealer = DeckDealer(self.writer, self.decks)
        self.dealers = defaultdict[str, Dealer](Dealer, pairs=dealer)
        self.classes = ClassService(
            self.writer, self.journals, self.players, self.receipts, allowed
        )
        self.assignments = AssignmentService(
            self.writer, self.decks, dealer, self.tables
        )
        self.class_reports = ClassReports(self.writer, self.jobs)
        self.deck_files = DeckFiles(self.writer, self.jobs, allowed, has_pillow)
        self.deck_copies = DeckCopies(
            self.writer, self.jobs, self.receipts, self.decks, self.deck_files
        )
        self.analysis = AnalysisService(self.jobs.tasks, adviser)
        self.health = StoreHealth(self.writer, host)
        self._orders = OrderService(
            self.writer,
            self.journals.cache,
            self.players,
            self.decks.delete_any,
        )

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Let bots carry on from the store, and stop all work at the end."""
        # A crash may have cut an erasure short, which no player should see.
        await self.writer.call(Store.tidy_at_once)
        await self.alerts.make_key()
        self.jobs.tasks.start(self.alerts.send_forever())
        await self.health.start(self.jobs.tasks)
        self.start_play()
        self.jobs.tasks.start(self.journals.cache.follow_store())
        self.jobs.tasks.start(self._orders.follow())
        # Begun now, compiling is often done before anyone has sat down.
        for game in catalog.GAMES:
            self.jobs.tasks.start(self.jobs.compiler.start(game, STRONGEST))
        try:
            yield
        finally:
            await self._stop()

    def start_play(self) -> None:
        """Start what play needs, even on one device with no owner or alerts."""
        self.jobs.tasks.start(self.tables.resume_bots())
        self.jobs.tasks.start(self.journals.cache.sweep())
        self.jobs.tasks.start(self.writer.keep_clean())
        self.jobs.tasks.start(self.deck_files.sweep())

    async def run_orders_alone(self) -> None:
        """Carry out the owner's orders while no server runs, and stop."""
        # With nobody told of the changes, no bot moves until a server starts.
        self.journals.observers.clear()
        try:
            await self._orders.carry_out_all()
        finally:
            await self._stop()

    async def _stop(self) -> None:
        await self.jobs.stop()
        self.health.stop()
        await self.writer.call(Store.tidy_at_once)
        self.writer.stop()
