"""Finishing what a deletion began, in steps that are too short to notice.

The copies of what was deleted are rewritten, and its photos' bytes dropped.
SQLite zeroes a deleted row, but two kinds of copy outlast that. The log holds
past writes until no reader needs them. And a row that once moved to another
page can have left a copy in the old page's free space, until the file is
rebuilt.
"""

import math
import time

from parlour.storage import pictures
from parlour.storage.database import STEP_SECONDS, Database
from parlour.storage.erasure import backlog

# Rebuilding cannot be done in steps. A store of this size takes a moment, and
# a larger one waits for a pause in play, or for the server to stop. A server
# that has neither must still erase, so it holds up play once a day.
SMALL_BYTES = 4_000_000
QUIET_SECONDS = 60
LONGEST_WAIT_SECONDS = 24 * 60 * 60
_SMALL_PAUSE_SECONDS = 1


class Tidier:
    """Clears what it can, without waiting for any other program.

    The store lists the erasures that are owed, and its triggers count deleted
    rows. So a crash loses no work, and what another program prunes is cleared
    too.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        # The count of deleted rows when the log was last emptied.
        self._emptied_at_count: int | None = None
        self._emptied_at = time.monotonic()
        self._rebuilt_at = -math.inf
        # When the store was last known to need no rebuild.
        self._clean_at = time.monotonic()

    def step(self, is_closed: bool = False) -> bool:
        """Take the next step, and say whether another should follow at once.

        While the server `is_closed` to players, a rebuild waits for nothing.
        """
        database = self._database
        if database.number("SELECT EXISTS (SELECT * FROM erasures)"):
            self._erase()
            return True
        count = database.number("SELECT total(count) FROM deleted")
        if not count:
            self._clean_at = time.monotonic()
        if count != self._emptied_at_count and pictures.drop_lost(database):
            return True
        if self._empty_log(count) and count and (is_closed or self._is_due()):
            self._rebuild(count)
        return False

    def _erase(self) -> None:
        deadline = time.monotonic() + STEP_SECONDS
        with self._database.writing() as db:
            db.execute("BEGIN IMMEDIATE")
            while backlog.erase_next(db) and time.monotonic() < deadline:
                pass

    def _rebuild(self, count: int) -> None:
        self._rebuilt_at = time.monotonic()
        with self._database.writing() as db:
            db.execute("VACUUM")
            db.execute("UPDATE deleted SET count = count - ?", [count])
        self._emptied_at_count = None
        self._empty_log(0)

    def _empty_log(self, count: int) -> bool:
        if count != self._emptied_at_count and self._database.empty_log():
            self._emptied_at_count, self._emptied_at = count, time.monotonic()
        return count == self._emptied_at_count

    def _is_due(self) -> bool:
        database, now = self._database, time.monotonic()
        pages = database.number("PRAGMA page_count")
        if pages * database.number("PRAGMA page_size") <= SMALL_BYTES:
            return now - self._rebuilt_at >= _SMALL_PAUSE_SECONDS
        # Another program that is still pruning must not find the store locked,
        # and a rebuild that failed, as on a full disk, is not tried at once.
        busy_at = max(database.written_at, self._emptied_at, self._rebuilt_at)
        waited = now - max(self._clean_at, self._rebuilt_at)
        return now - busy_at >= QUIET_SECONDS or waited >= LONGEST_WAIT_SECONDS
