"""Opening and changing score sheets, each as a change to its journal."""

from collections.abc import Callable

from parlour import catalog
from parlour.core import files
from parlour.core.errors import BadFile, BadInput
from parlour.core.record_json import SHEET_FORMAT
from parlour.core.words import Plural
from parlour.qwirkle.sheets import sheet_json
from parlour.qwirkle.sheets.entries import Points
from parlour.qwirkle.sheets.sheet import ScoreSheet
from parlour.services import limits, tokens
from parlour.services.jobs.lanes import Jobs
from parlour.services.journals.journal import Caller, Journal
from parlour.services.journals.service import Attempt, JournalService
from parlour.services.journals.snapshot import change_to
from parlour.services.qwirkle.sheets.events import (
    Claimed,
    Continued,
    Event,
    Mode,
    Opened,
)
from parlour.services.qwirkle.sheets.journal import SheetJournal
from parlour.services.qwirkle.sheets.scorepad import Scorepad, check_length
from parlour.storage.receipts import Receipt
from parlour.storage.store import Change

_READING_SECONDS = 30


class SheetService:
    """Keeps score sheets. They share the tables' codes and limits.

    Scoring a long sheet takes milliseconds, so it is done off the event loop.
    """

    def __init__(self, jobs: Jobs, journals: JournalService) -> None:
        self._jobs = jobs
        self._journals = journals

    async def open(
        self,
        sheet: ScoreSheet,
        mode: Mode,
        keeper: Caller,
        seat: int | None,
        address: str,
        receipt: Receipt | None = None,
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
        code = tokens.new_code()
        pad, change = await self._jobs.thread.run(
            address, lambda: _scored(Scorepad.opened(code, event), event)
        )
        change = change._replace(receipt=receipt)
        await self._journals.open(SheetJournal, pad, change, address)
        return code

    async def open_next(self, journal: Journal[Scorepad], address: str) -> str:
        """Return the code of the next game's sheet, opening it if need be."""
        journals, code = self._journals, tokens.new_code()
        # An erasure can hold the sheet for seconds. That wait comes first, so
        # that no new journal waits behind it for `opening`.
        async with journals.holding(journal) as pad:
            pad.check_over()
        async with journals.opening, journals.holding(journal) as pad:
            # The next sheet may have been pruned since it was opened.
            find = journals.cache.find
            if pad.next and await find(SheetJournal, pad.next, address):
                return pad.next
            opened, continued = pad.again(), Continued(code=code)
            fresh = _scored(Scorepad.opened(code, opened), opened)
            step = await self._jobs.thread.run(
                address, _scored, pad.after(continued), continued
            )
            async with journals.making(SheetJournal, *fresh, address) as first:
                await journals.commit(journal, *step, first)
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

    async def write(
        self,
        journal: Journal[Scorepad],
        attempt: Attempt,
        how: Callable[[Scorepad], Event],
        address: str,
    ) -> Scorepad:
        """Make a keeper's change once, and return the sheet as it then is."""
        pad, _ = await self._journals.write_once(
            journal,
            attempt,
            lambda pad: self._jobs.thread.run(address, _apply, pad, how),
        )
        return pad

    async def reseat(
        self,
        journal: Journal[Scorepad],
        how: Callable[[Scorepad], Claimed],
        address: str,
    ) -> Scorepad:
        """Claim or free a seat, by the event that `how` makes."""
        async with self._journals.holding(journal) as pad:
            step = await self._jobs.thread.run(address, _apply, pad, how)
            await self._journals.commit(journal, *step)
            return journal.latest


def _apply(
    pad: Scorepad, how: Callable[[Scorepad], Event]
) -> tuple[Scorepad, Change]:
    event = how(pad)
    # Claims are counted apart, so that no watcher uses up the keeper's edits.
    is_claim = isinstance(event, Claimed)
    if is_claim and pad.version - pad.revision > limits.MAX_SEAT_CHANGES:
        raise BadInput(
            Plural(
                "The limit is {count} claim a sheet.",
                "The limit is {count} claims a sheet.",
                count=limits.MAX_SEAT_CHANGES,
            )
        )
    if not is_claim and pad.revision >= limits.MAX_SHEET_CHANGES:
        raise BadInput(
            Plural(
                "The limit is {count:,} change a sheet. Save it as a file, and "
                "open that to go on.",
                "The limit is {count:,} changes a sheet. Save it as a file, "
                "and open that to go on.",
                count=limits.MAX_SHEET_CHANGES,
            )
        )
    return _scored(pad.after(event), event)


def _scored(pad: Scorepad, event: Event) -> tuple[Scorepad, Change]:
    return pad.scored(), change_to(pad, event)


def _read_file(content: bytes) -> ScoreSheet:
    not_a_sheet = BadInput("That file is no score sheet that Parlour saved.")

    def refuse_game(*_: object) -> None:
        raise not_a_sheet

    try:
        text = files.decode(content)
    except BadFile:
        raise not_a_sheet from None
    if SHEET_FORMAT not in text:
        raise not_a_sheet
    sheet = catalog.parse(content, refuse_game).game
    assert isinstance(sheet, ScoreSheet)
    check_length(sheet)
    if max(map(len, sheet.names)) > limits.MAX_NAME:
        raise BadInput(
            Plural(
                "The limit on a name is {count} character.",
                "The limit on a name is {count} characters.",
                count=limits.MAX_NAME,
            )
        )
    return sheet
