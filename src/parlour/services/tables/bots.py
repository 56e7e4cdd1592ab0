"""Bots' moves and hints at tables, and whose thinking goes first."""

from enum import IntEnum

from parlour.core.spec import STRONGEST
from parlour.services.errors import Forbidden
from parlour.services.jobs.lanes import Jobs, Level
from parlour.services.jobs.moves import Place, Thought, think
from parlour.services.tables.journal import TableJournal
from parlour.services.tables.table import Table


class Rank(IntEnum):
    """The order in which tables with people get a worker."""

    REPLY = 0
    HINT = 1
    # Nobody has moved or connected yet, so perhaps nobody is there.
    OPENING = 2
    WARM_UP = 3


class TableBots:
    """Thinks for tables. It changes none of them."""

    def __init__(self, jobs: Jobs) -> None:
        self._jobs = jobs
        # The levels that are being loaded ahead of need.
        self._warming: set[Level] = set()

    async def move(
        self, journal: TableJournal, table: Table, level: str
    ) -> Thought:
        """Return the move of the bot whose turn it is at `table`."""
        game = table.started()
        await self._await_engine(journal, level)
        if not _has_people(table):
            place = Place(self._jobs.background, ("bots", journal.opener_mark))
        else:
            is_present = journal.connected() or _a_person_has_moved(table)
            rank = Rank.REPLY if is_present else Rank.OPENING
            place = Place(self._jobs.for_people, journal.opener_mark, rank)
        view = game.view(game.turn)
        return await think(place, self._jobs.thread, game, view, level)

    async def hint(
        self, journal: TableJournal, seat: int | None, address: str
    ) -> tuple[int, Thought]:
        """Return a version, and the best move from what its screen shows."""
        if not journal.latest.has_hints:
            raise Forbidden("no_hints", "This table has no hints.")
        journal.latest.turn_of(seat)
        # However often a table asks, it takes one worker, once a version.
        async with journal.hinting:
            await self._await_engine(journal, STRONGEST)
            table = journal.latest
            game = table.turn_of(seat)
            if journal.hint and journal.hint[0] == table.version:
                return table.version, Thought(journal.hint[1], stand_in=False)
            place = Place(self._jobs.for_people, address, Rank.HINT)
            view = game.view(seat, recall=False)
            thought = await think(
                place, self._jobs.thread, game, view, STRONGEST
            )
            if not thought.stand_in:
                journal.hint = table.version, thought.move
            return table.version, thought

    def warm_up(self, table: Table) -> None:
        """Load the levels that a table will want, while people sit down."""
        if not _has_people(table):
            return
        levels = [seat.bot for seat in table.seats if seat.bot]
        # Many tables with hints are never asked for one.
        if table.has_hints and not self._jobs.is_frugal:
            levels.append(STRONGEST)
        for level in levels:
            wanted = Level(table.setup.game, level)
            # A level that must move now is loaded for that move.
            if level != table.bot_to_move and wanted not in self._warming:
                self._warming.add(wanted)
                self._jobs.tasks.start(self._warm_up(wanted))

    async def _warm_up(self, level: Level) -> None:
        try:
            await self._jobs.compiler.wait(*level)
            await self._jobs.for_people.warm_up(level, Rank.WARM_UP)
        finally:
            self._warming.remove(level)

    async def _await_engine(self, journal: TableJournal, level: str) -> None:
        game = journal.latest.setup.game
        if compiling := await self._jobs.compiler.start(game, level):
            await journal.await_engine(compiling)


def _has_people(table: Table) -> bool:
    return not all(map(table.bot_at, range(len(table.seats))))


def _a_person_has_moved(table: Table) -> bool:
    history = table.started().history
    return any(table.seats[step.seat].bot is None for step in history)
