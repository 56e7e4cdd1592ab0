"""Keeping only a player's latest reported tables, which then fill no share."""

import contextlib

from parlour.services import limits
from parlour.services.journals.cache import JournalCache
from parlour.services.tables.table import Table
from parlour.storage import history, reported
from parlour.storage.errors import StoreError
from parlour.storage.reported import Stage
from parlour.storage.store import Change, Write
from parlour.storage.writer import Writer


class ReportedTables:
    """Lists each new reported table, and removes its host's oldest."""

    def __init__(self, writer: Writer, cache: JournalCache) -> None:
        self._writer = writer
        self._cache = cache

    async def listed(self, table: Table, first: Change) -> tuple[Change, bool]:
        """Return a new table's first change, and whether it needs a share.

        A table that has a guest, or may get one, may have to stay for good.
        """
        host = _seated_host(table)
        if host is None:
            return first, True
        # Results outlive their tables, and no quota would bound those.
        results = await self._writer.call(history.count, host)
        if results >= limits.MAX_RESULTS_OUTSIDE_SHARES:
            return first, True
        stage = _stage(table)
        write = Write(lambda db: reported.add(db, table.code, host, stage))
        needs_share = table.has_guest or table.status == "waiting"
        return first._replace(writes=(*first.writes, write)), needs_share

    async def trim(self, table: Table) -> None:
        """Remove the tables that a newly stored one makes surplus."""
        host = _seated_host(table)
        if host is None:
            return
        kept = limits.MAX_FINISHED_REPORTED, limits.MAX_UNFINISHED_REPORTED
        # The new table is stored already, and the next one tries again.
        with contextlib.suppress(StoreError):
            for code in await self._writer.call(reported.trim, host, *kept):
                self._cache.forget(code)


def note_stage(before: Table | None, after: Table) -> Write | None:
    """Listen to tables, and store each change in whether one may be removed."""
    # A table whose deck was deleted is no longer reported, but is still listed.
    if before is None or _stage(before) == _stage(after):
        return None
    return Write(lambda db: reported.update(db, after.code, _stage(after)))


def _seated_host(table: Table) -> int | None:
    """Return the player who hosts a reported table and plays there, if any."""
    is_seated = any(seat.player == table.host_player for seat in table.seats)
    return table.host_player if table.setup.is_reported and is_seated else None


def _stage(table: Table) -> Stage:
    return Stage(table.has_guest, table.status == "over")
