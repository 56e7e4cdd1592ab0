"""Opening, finding and changing sheets. The store is the only truth."""

import asyncio
from collections.abc import Callable
from weakref import WeakValueDictionary

from parlour import catalog
from parlour.core import files
from parlour.core.errors import BadInput
from parlour.core.record import SHEET_FORMAT
from parlour.qwirkle.sheets import file
from parlour.qwirkle.sheets.entries import Points
from parlour.qwirkle.sheets.sheet import ScoreSheet
from parlour.services import limits, tokens
from parlour.services.errors import Conflict
from parlour.services.jobs.lanes import Jobs
from parlour.services.qwirkle.sheets import events
from parlour.services.qwirkle.sheets.events import Event, Mode, Opened
from parlour.services.qwirkle.sheets.kept import (
    Caller,
    KeptSheet,
    check_length,
    rebuild,
    scored,
)
from parlour.services.qwirkle.sheets.listing import listing
from parlour.services.tables.service import TableService
from parlour.storage.errors import TableGone
from parlour.storage.store import Change, Store
from parlour.storage.writer import Writer

# This many stay scored in memory, the latest to be used.
_REMEMBERED = 64
_READING_SECONDS = 30


class SheetService:
    """Keeps score sheets. They share the tables' codes and limits."""

    def __init__(
        self, writer: Writer, jobs: Jobs, tables: TableService
    ) -> None:
        self._writer = writer
        self._jobs = jobs
        self._tables = tables
        self._remembered: dict[str, KeptSheet] = {}
        self._locks = WeakValueDictionary[str, asyncio.Lock]()

    async def open(
        self,
        sheet: ScoreSheet,
        mode: Mode,
        keeper: Caller,
        seat: int | None,
        address: str,
    ) -> str:
        """Store a new sheet, whose keeper may have `seat`; return its code."""
        assert keeper.token_hash is not None
        event = Opened(
            sheet=file.to_json(sheet),
            mode=mode,
            keeper_key=keeper.token_hash,
            keeper=keeper.player,
            claims=[
                keeper.player if each == seat else None
                for each in range(len(sheet.names))
            ],
        )
        code, changes = tokens.new_code(), [events.encode(event)]
        kept = await self._jobs.thread.run(address, rebuild, code, changes)
        first = _change(kept, event)._replace(is_sheet=True)
        await self._tables.store_new(first, address)
        return code

    async def read_file(
        self, content: bytes, address: str
    ) -> tuple[ScoreSheet, Mode]:
        """Return the sheet in a saved file, and how it was being kept."""
        sheet = await self._jobs.reading.run(
            address, _READING_SECONDS, _read_file, content
        )
        in_points = sheet.rows and isinstance(sheet.entries[0].move, Points)
        return sheet, "points" if in_points else "tiles"

    async def find(self, code: str, address: str) -> KeptSheet | None:
        """Return the latest version of the sheet with this code, if any."""
        version = await self._writer.call(Store.sheet_version, code)
        kept = self._remembered.get(code)
        if not version:
            return None
        if kept is None or kept.version != version:
            changes = await self._writer.call(Store.changes, code, True)
            if not changes:
                return None
            with self._writer.reporting():
                thread = self._jobs.thread
                kept = await thread.run(address, rebuild, code, changes)
        return self._remember(kept)

    async def change(
        self, code: str, how: Callable[[KeptSheet], Event | None], address: str
    ) -> KeptSheet:
        """Store the event that `how` makes of the latest version, if any."""
        async with self._locks.setdefault(code, asyncio.Lock()):
            kept = await self.find(code, address)
            if kept is None:
                raise TableGone
            made = await self._jobs.thread.run(address, _apply, kept, how)
            if made is None:
                return kept
            after, change = made
            await self._writer.append(change)
            return self._remember(after)

    async def write(
        self,
        code: str,
        revision: int,
        request_id: str,
        how: Callable[[KeptSheet], Event],
        address: str,
    ) -> KeptSheet:
        """Make a keeper's change once, if they saw the latest revision."""

        def once(kept: KeptSheet) -> Event | None:
            if request_id in kept.requests:
                return None
            if revision != len(kept.requests):
                raise Conflict(
                    "stale", "The sheet was changed on another screen."
                )
            return how(kept)

        return await self.change(code, once, address)

    def _remember(self, kept: KeptSheet) -> KeptSheet:
        self._remembered.pop(kept.code, None)
        self._remembered[kept.code] = kept
        if len(self._remembered) > _REMEMBERED:
            del self._remembered[next(iter(self._remembered))]
        return kept


def _apply(
    kept: KeptSheet, how: Callable[[KeptSheet], Event | None]
) -> tuple[KeptSheet, Change] | None:
    event = how(kept)
    if event is None:
        return None
    # Counted apart, so that no watcher can use up the keeper's changes.
    edits = len(kept.requests)
    is_claim = isinstance(event, events.Claimed)
    if is_claim and kept.version - edits > limits.MAX_SEAT_CHANGES:
        raise BadInput(
            f"The limit is {limits.MAX_SEAT_CHANGES} claims a sheet."
        )
    if not is_claim and edits >= limits.MAX_SHEET_CHANGES:
        raise BadInput(
            f"The limit is {limits.MAX_SHEET_CHANGES:,} changes a sheet. Save "
            "it as a file, and open that to go on."
        )
    after = scored(kept.after(event))
    return after, _change(after, event)


def _change(kept: KeptSheet, event: Event) -> Change:
    return Change(
        code=kept.code,
        version=kept.version,
        status=kept.status,
        bot_to_move=False,
        data=events.encode(event),
        writes=[listing(kept)],
    )


def _read_file(content: bytes) -> ScoreSheet:
    not_a_sheet = BadInput("That file is no score sheet that Parlour saved.")

    def refuse_game(*_: object) -> None:
        raise not_a_sheet

    if SHEET_FORMAT not in files.decode(content):
        raise not_a_sheet
    sheet = catalog.parse(content, refuse_game).game
    assert isinstance(sheet, ScoreSheet)
    check_length(sheet)
    if max(map(len, sheet.names)) > limits.MAX_NAME:
        raise BadInput(f"The limit on a name is {limits.MAX_NAME} characters.")
    return sheet
