"""Opening, finding and changing sheets. The store is the only truth."""

import asyncio
from collections.abc import Callable
from weakref import WeakValueDictionary

from parlour import catalog
from parlour.core import files
from parlour.core.errors import BadInput
from parlour.core.record_json import SHEET_FORMAT
from parlour.qwirkle.sheets import sheet_json
from parlour.qwirkle.sheets.entries import Points
from parlour.qwirkle.sheets.sheet import ScoreSheet
from parlour.services import limits, tokens
from parlour.services.errors import Conflict
from parlour.services.jobs.lanes import Jobs
from parlour.services.qwirkle.sheets import events
from parlour.services.qwirkle.sheets.events import Event, Mode, Opened
from parlour.services.qwirkle.sheets.listing import listing
from parlour.services.qwirkle.sheets.scorepad import (
    Caller,
    Scorepad,
    check_length,
    rebuild,
    scored,
)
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
        self._remembered: dict[str, Scorepad] = {}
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
            sheet=sheet_json.to_json(sheet),
            mode=mode,
            keeper_key=keeper.token_hash,
            keeper=keeper.player,
            claims=[
                keeper.player if each == seat else None
                for each in range(len(sheet.names))
            ],
        )
        code, changes = tokens.new_code(), [events.encode(event)]
        pad = await self._jobs.thread.run(address, rebuild, code, changes)
        first = _change(pad, event)._replace(is_sheet=True)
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

    async def find(self, code: str, address: str) -> Scorepad | None:
        """Return the latest version of the sheet with this code, if any."""
        version = await self._writer.call(Store.sheet_version, code)
        pad = self._remembered.get(code)
        if not version:
            return None
        if pad is None or pad.version != version:
            changes = await self._writer.call(Store.changes, code, True)
            if not changes:
                return None
            with self._writer.reporting():
                thread = self._jobs.thread
                pad = await thread.run(address, rebuild, code, changes)
        return self._remember(pad)

    async def change(
        self, code: str, how: Callable[[Scorepad], Event | None], address: str
    ) -> Scorepad:
        """Store the event that `how` makes of the latest version, if any."""
        async with self._locks.setdefault(code, asyncio.Lock()):
            pad = await self.find(code, address)
            if pad is None:
                raise TableGone
            made = await self._jobs.thread.run(address, _apply, pad, how)
            if made is None:
                return pad
            after, change = made
            await self._writer.append(change)
            return self._remember(after)

    async def write(
        self,
        code: str,
        revision: int,
        request_id: str,
        how: Callable[[Scorepad], Event],
        address: str,
    ) -> Scorepad:
        """Make a keeper's change once, if they saw the latest revision."""

        def once(pad: Scorepad) -> Event | None:
            if request_id in pad.requests:
                return None
            if revision != len(pad.requests):
                raise Conflict(
                    "stale", "The sheet was changed on another screen."
                )
            return how(pad)

        return await self.change(code, once, address)

    def _remember(self, pad: Scorepad) -> Scorepad:
        self._remembered.pop(pad.code, None)
        self._remembered[pad.code] = pad
        if len(self._remembered) > _REMEMBERED:
            del self._remembered[next(iter(self._remembered))]
        return pad


def _apply(
    pad: Scorepad, how: Callable[[Scorepad], Event | None]
) -> tuple[Scorepad, Change] | None:
    event = how(pad)
    if event is None:
        return None
    # Counted apart, so that no watcher can use up the keeper's changes.
    edits = len(pad.requests)
    is_claim = isinstance(event, events.Claimed)
    if is_claim and pad.version - edits > limits.MAX_SEAT_CHANGES:
        raise BadInput(
            f"The limit is {limits.MAX_SEAT_CHANGES} claims a sheet."
        )
    if not is_claim and edits >= limits.MAX_SHEET_CHANGES:
        raise BadInput(
            f"The limit is {limits.MAX_SHEET_CHANGES:,} changes a sheet. Save "
            "it as a file, and open that to go on."
        )
    after = scored(pad.after(event))
    return after, _change(after, event)


def _change(pad: Scorepad, event: Event) -> Change:
    return Change(
        code=pad.code,
        version=pad.version,
        status=pad.status,
        bot_to_move=False,
        data=events.encode(event),
        writes=[listing(pad)],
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
