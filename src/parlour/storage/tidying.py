"""Clearing the store's files of the bytes of rows that were deleted.

SQLite zeroes a deleted row, but two kinds of copy outlast that. The log holds
past writes until no reader needs them. And a row that once moved to another
page can have left a copy in the old page's free space, until the file is
rebuilt.
"""

import math
import time

from parlour.storage.database import Database

# Rebuilding holds up every table. A store of this size takes a moment, and
# a larger one waits for a pause in play.
SMALL_BYTES = 4_000_000
QUIET_SECONDS = 60
LONGEST_WAIT_SECONDS = 3_600
_SMALL_PAUSE_SECONDS = 1


class Tidier:
    """Clears what it can, without waiting. Call it until nothing is left.

    The store's triggers count deleted rows, so a crash loses no work, and what
    another program prunes is cleared too.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        # The count of deleted rows when the log was last emptied.
        self._emptied_at_count: int | None = None
        self._emptied_at = time.monotonic()
        self._owed_since = math.inf
        self._rebuilt_at = -math.inf

    def tidy(self, at_once: bool = False) -> None:
        """Empty the log if need be, and rebuild the file if that is due."""
        database = self._database
        count = database.number("SELECT total(count) FROM deleted")
        if self._empty_log(count) and count and (self._is_due() or at_once):
            self._rebuilt_at = time.monotonic()
            with database.writing() as db:
                db.execute("VACUUM")
                db.execute("UPDATE deleted SET count = count - ?", [count])
            self._emptied_at_count, self._owed_since = None, math.inf
            self._empty_log(0)

    def _empty_log(self, count: int) -> bool:
        if count != self._emptied_at_count and self._database.empty_log():
            self._emptied_at_count, self._emptied_at = count, time.monotonic()
        return count == self._emptied_at_count

    def _is_due(self) -> bool:
        database, now = self._database, time.monotonic()
        self._owed_since = min(self._owed_since, now)
        pages = database.number("PRAGMA page_count")
        if pages * database.number("PRAGMA page_size") <= SMALL_BYTES:
            return now - self._rebuilt_at >= _SMALL_PAUSE_SECONDS
        # Another program that is still pruning must not find it locked.
        busy_at = max(database.written_at, self._emptied_at)
        is_quiet = now - busy_at >= QUIET_SECONDS
        is_overdue = now - self._owed_since >= LONGEST_WAIT_SECONDS
        # One that failed, as on a full disk, is not tried again at once.
        has_rested = now - self._rebuilt_at >= QUIET_SECONDS
        return has_rested and (is_quiet or is_overdue)
