"""What a running server reads and writes: journals, and reviews."""

import contextlib
import sqlite3
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from parlour.storage import marks, players, receipts, reported, upgrade_copies
from parlour.storage.database import Database, Usage
from parlour.storage.errors import StoreError, TableDamaged
from parlour.storage.migrations import MIGRATIONS
from parlour.storage.receipts import Receipt
from parlour.storage.tidying import Tidier


class Write(NamedTuple):
    """What a listener stores in the same commit as a change."""

    run: Callable[[sqlite3.Connection], None]
    # Whether it can erase text from the changed journal's own events.
    may_erase: bool = False


class Change(NamedTuple):
    """What took a journal to `version`; the first is version 1."""

    code: str
    version: int
    status: str
    bot_to_move: bool
    # An event, as JSON.
    data: str
    # With version 1: whose share of the limit the journal counts against, and
    # which kind of journal it is.
    address: str | None = None
    kind: str = "table"
    writes: Sequence[Write] = ()
    # If the change opens a journal or takes a seat: its request's receipt.
    receipt: Receipt | None = None


class StoredJournal(NamedTuple):
    """All that is stored under one code."""

    code: str
    kind: str
    # The mark of the address that opened it, unless that has been dropped.
    opener: str | None
    # Whether a hint was given. That makes no version, and so is no event.
    is_hinted: bool
    # Its events as JSON, the oldest first.
    changes: list[str]
    changed_at: float
    # The number of the latest message between its seats; 0 if there is none.
    last_message: int


class StoredReview(NamedTuple):
    """A game to review, and its report once there is one, both as JSON."""

    source: str
    report: str | None


class Store(Database):
    """The server's own connection, which brings an older store up to date."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        is_old = 0 < self.version < len(MIGRATIONS)
        with contextlib.ExitStack() as failure:
            failure.callback(self.close)
            if is_old:
                self._copy_before_upgrade()
            if self.version < len(MIGRATIONS):
                self._upgrade()
            failure.pop_all()
        self._tidier = Tidier(self)
        # The marks of tables that outlive a forgotten player, by code. They
        # are off the disk, but being forgotten must not free a share.
        self._unstored_marks: dict[str, str] = {}
        if is_old:
            self.tidy_at_once()

    def _copy_before_upgrade(self) -> None:
        upgrade_copies.make(self)

    def append(self, changes: Sequence[Change]) -> None:
        """Put all of `changes` on the disk, or none."""
        with self.writing() as db:
            for change in changes:
                _append(
                    db, change, change.address and self.mark(change.address)
                )

    def forget(
        self, player: int, leavings: Sequence[Change], codes: set[str]
    ) -> bool:
        """Store a player's leaving of their games, and erase them: all or none.

        It stores nothing, and returns False, if the player's tables are no
        longer just `codes`.
        """
        opened = (
            "FROM table_addresses WHERE code IN "
            "(SELECT code FROM visits WHERE player = ?)"
        )
        with self.writing() as db:
            db.execute("BEGIN IMMEDIATE")
            if players.tables_of(self, player) != codes:
                return False
            for change in leavings:
                _append(db, change, None)
            held = dict(db.execute(f"SELECT code, address {opened}", [player]))
            db.execute(f"DELETE {opened}", [player])
            players.forget(db, player)
        self._unstored_marks |= held
        return True

    def tidy(self) -> bool:
        """Take a step in clearing what was deleted; True if more is to do."""
        return self._tidier.step()

    def tidy_at_once(self) -> None:
        """Clear all that was deleted, while no play can be held up."""
        # What fails here stays listed, and is done while a server runs.
        with contextlib.suppress(StoreError):
            while self._tidier.step(is_closed=True):
                pass

    def drop_old_marks(self, now: float) -> None:
        """Let whatever is old enough count against no address's share."""
        before = now - marks.KEPT_SECONDS
        with self.writing() as db:
            marks.drop_old(db, before)
        opened = "SELECT total(at) FROM changes WHERE code = ? AND version = 1"
        self._unstored_marks = {
            code: mark
            for code, mark in self._unstored_marks.items()
            if self.number(opened, code) >= before
        }

    def journal(
        self, code: str, version: int | None = None
    ) -> StoredJournal | None:
        """Return what a code names, up to a version or to its end."""
        query = """
            SELECT kind, address, code IN hinted_tables,
                (SELECT at FROM latest WHERE code = ?1),
                (SELECT coalesce(max(number), 0) FROM messages WHERE code = ?1)
            FROM tables LEFT JOIN table_addresses USING (code) WHERE code = ?1
        """
        rows = self.rows(query, code)
        changes = self.changes(code)[:version]
        if not (rows and changes):
            return None
        kind, opener, hinted, *rest = rows[0]
        return StoredJournal(code, kind, opener, bool(hinted), changes, *rest)

    def played_at(self, code: str, version: int) -> float:
        """Return when a version was stored, or the game began if later."""
        query = (
            "SELECT coalesce(min(at), 0) FROM changes "
            "WHERE code = ? AND version >= ? AND status != 'waiting'"
        )
        return self.number(query, code, version)

    def changes(self, code: str) -> list[str]:
        """Return the data of a journal's changes; none for an unknown code."""
        query = "SELECT version, data FROM changes WHERE code = ? ORDER BY 1"
        rows = dict(self.rows(query, code))
        if list(rows) != list(range(1, len(rows) + 1)):
            raise TableDamaged(code)
        return list(rows.values())

    def mark_hinted(self, code: str) -> None:
        """Note that a hint was given at a table. That makes no new version."""
        with self.writing() as db:
            db.execute("INSERT OR IGNORE INTO hinted_tables VALUES (?)", [code])

    def data_version(self) -> int:
        """Return a number that changes whenever another program writes."""
        return self.number("PRAGMA data_version")

    def missing(self, codes: Sequence[str]) -> list[str]:
        """Return those of `codes` that name no journal."""
        query = "SELECT count(*) FROM tables WHERE code = ?"
        return [code for code in codes if not self.number(query, code)]

    def table_usage(self, address: str) -> Usage:
        """Count the tables that stay, and those that `address` opened."""
        removable = self.number(f"SELECT count(*) FROM {reported.REMOVABLE}")
        own = (
            "SELECT count(*) FROM table_addresses WHERE address = ? AND NOT "
            f"EXISTS (SELECT * FROM {reported.REMOVABLE} "
            "AND code = table_addresses.code)"
        )
        mark = self.mark(address)
        unstored = [c for c, m in self._unstored_marks.items() if m == mark]
        kept = len(unstored) - len(self.missing(unstored))
        return Usage(self.count() - removable, self.number(own, mark) + kept)

    def awaiting_bots(self) -> list[str]:
        """Return the codes of the tables where a bot is to move."""
        return self.column("SELECT code FROM latest WHERE bot_to_move")

    def add_review(self, review_id: str, source: str, code: str) -> None:
        """Keep a table's game to review. It goes when the table goes."""
        with self.writing() as db:
            db.execute(
                "INSERT INTO reviews VALUES (?, ?, ?, ?, NULL)",
                [review_id, code, time.time(), source],
            )

    def link_review(self, review_id: str, code: str) -> None:
        """Make an upload the one review of a score sheet."""
        with self.writing() as db:
            db.execute("UPDATE reviews SET code = NULL WHERE code = ?", [code])
            db.execute(
                "UPDATE reviews SET code = (SELECT code FROM tables WHERE "
                "code = ?) WHERE id = ? AND code IS NULL",
                [code, review_id],
            )
            db.execute(
                "INSERT OR IGNORE INTO sheet_reviews "
                "SELECT ?, id FROM reviews WHERE id = ?",
                [code, review_id],
            )

    def finish_review(self, review_id: str, source: str, report: str) -> None:
        """Keep what a review found, unless its game was rewritten meanwhile."""
        with self.writing() as db:
            query = "UPDATE reviews SET report = ? WHERE id = ? AND source = ?"
            db.execute(query, [report, review_id, source])

    def review(self, review_id: str) -> StoredReview | None:
        """Return a review, done or not, or None if there is no such one."""
        query = "SELECT source, report FROM reviews WHERE id = ?"
        return self.first(StoredReview, query, review_id)


def _append(db: sqlite3.Connection, change: Change, mark: str | None) -> None:
    code, version, status, bot_to_move, data, *_ = change
    if version == 1:
        db.execute("INSERT INTO tables VALUES (?, ?)", [code, change.kind])
    if mark:
        db.execute("INSERT INTO table_addresses VALUES (?, ?)", [code, mark])
    db.execute(
        "INSERT INTO changes VALUES (?, ?, ?, ?, ?, ?)",
        [code, version, status, bot_to_move, data, time.time()],
    )
    receipts.add(db, change.receipt, "code", code)
    for write in change.writes:
        write.run(db)
