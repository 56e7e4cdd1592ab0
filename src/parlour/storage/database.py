"""A connection to the server's SQLite file, whose faults name their cause."""

import contextlib
import os
import sqlite3
import time
from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple, TypeVar

from parlour.core.words import Message
from parlour.storage import marks
from parlour.storage.errors import (
    StoreDamaged,
    StoreError,
    StoreLocked,
    TableGone,
)
from parlour.storage.migrations import MIGRATIONS

T = TypeVar("T")
FILE_NAME = "tables.db"
BUSY_SECONDS = 1.0
# Upkeep commits after this long, so that a move never waits long behind it.
STEP_SECONDS = 0.005
DAMAGED = Message("The store is damaged; restore it from a backup.")
_LOCKED = Message("The store is locked by another program.")
_READ_ONLY = Message("The store is read-only.")
_CAUSES = MappingProxyType(
    {
        sqlite3.SQLITE_FULL: Message(
            "The store cannot grow, because the disk is full."
        ),
        sqlite3.SQLITE_BUSY: _LOCKED,
        sqlite3.SQLITE_READONLY: _READ_ONLY,
        sqlite3.SQLITE_CANTOPEN: Message(
            "The store cannot be opened; check its permissions."
        ),
        sqlite3.SQLITE_IOERR: Message(
            "The store met a disk error; the disk may be full."
        ),
        sqlite3.SQLITE_CONSTRAINT: Message(
            "The store was changed by another program."
        ),
    }
)
# The low byte of an extended error code is the general kind of error.
_GENERAL_CODE = 0xFF


class Usage(NamedTuple):
    """How much of something the store holds."""

    total: int
    by_address: int


@contextlib.contextmanager
def explained(place: object = None) -> Iterator[None]:
    """Turn SQLite's errors, which can quote damaged bytes, into our own.

    A `place`, such as a path, is named before the cause.
    """
    try:
        yield
    except (sqlite3.Error, UnicodeDecodeError) as error:
        code = getattr(error, "sqlite_errorcode", 0)
        if code == sqlite3.SQLITE_CONSTRAINT_FOREIGNKEY:
            raise TableGone from None
        cause = _CAUSES.get(code & _GENERAL_CODE, DAMAGED)
        message = _at(place, cause) if place else cause
        if cause is _LOCKED:
            raise StoreLocked(message) from error
        if cause is DAMAGED:
            raise StoreDamaged(message) from error
        raise StoreError(message) from error


def _at(place: object, cause: Message) -> Message:
    # Translators: the place is a file, and the cause is a whole sentence.
    return Message("{place}: {cause}", place=place, cause=cause)


class Database:
    """One connection, for one thread at a time. Faults raise StoreError."""

    _JOURNAL_MODE = "WAL"

    def __init__(self, folder: Path) -> None:
        path = folder / FILE_NAME
        if not path.is_file():
            raise StoreError("There are no tables in {folder}.", folder=folder)
        self.folder = folder
        self._path = path
        self.log_path = Path(f"{path.resolve()}-wal")
        self._identity = path.stat()
        self._waits_for_locks = True
        # Set by a write that fails, until a trial shows that writes work.
        self.is_in_doubt = False
        # When the last transaction ended, by the monotonic clock.
        self.written_at = time.monotonic()
        self.log_emptied_at = self.written_at
        with explained(path), contextlib.ExitStack() as failure:
            self._db = sqlite3.connect(
                path, timeout=BUSY_SECONDS, check_same_thread=False
            )
            failure.callback(self._db.close)
            self.version = self._read_version()
            # Anything less can lose a commit when the power fails. Only
            # macOS needs `fullfsync`; other systems ignore it. A deleted
            # photo must not live on in the file's free pages.
            self._db.executescript(
                f"PRAGMA journal_mode={self._JOURNAL_MODE};"
                "PRAGMA synchronous=FULL; PRAGMA fullfsync=ON;"
                "PRAGMA foreign_keys=ON; PRAGMA secure_delete=ON"
            )
            failure.pop_all()

    def close(self) -> None:
        """Close the connection."""
        self._db.close()

    @contextlib.contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """Lend the connection for queries."""
        with self._explained():
            yield self._db

    def rows(self, query: str, *parameters: object) -> list[Any]:
        """Return the rows that `query` selects."""
        with self._explained():
            return self._db.execute(query, parameters).fetchall()

    def column(self, query: str, *parameters: object) -> list[Any]:
        """Return the values of the one column that `query` selects."""
        return [value for (value,) in self.rows(query, *parameters)]

    def first(
        self, kind: Callable[..., T], query: str, *parameters: object
    ) -> T | None:
        """Return the first row that `query` selects as a `kind`, or None."""
        rows = self.rows(query, *parameters)
        return kind(*rows[0]) if rows else None

    def number(self, query: str, *parameters: object) -> int:
        """Return the one number that `query` selects."""
        return int(self.column(query, *parameters)[0])

    def usage(self, table: str, address: str) -> Usage:
        """Count a table's rows, and those that have the mark of `address`."""
        every = f"SELECT count(*) FROM {table}"
        own = self.number(f"{every} WHERE address = ?", self.mark(address))
        return Usage(self.number(every), own)

    def count(self) -> int:
        """Return the number of game tables."""
        return self.number("SELECT count(*) FROM tables")

    @contextlib.contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """Lend the connection for one transaction."""
        self._check_in_place()
        with self._explained():
            try:
                with self._db:
                    yield self._db
            except sqlite3.OperationalError:
                # Until a write succeeds, none waits for a lock. Otherwise
                # every table's reads and writes would queue up behind it.
                self._wait_for_locks(False)
                self.is_in_doubt = True
                raise
            self._wait_for_locks(True)
            self.written_at = time.monotonic()

    @contextlib.contextmanager
    def rehearsing(self) -> Iterator[sqlite3.Connection]:
        """Lend a transaction that waits for no lock, and is rolled back."""
        with self._without_waiting():
            self._db.execute("BEGIN IMMEDIATE")
            try:
                yield self._db
            finally:
                self._db.rollback()

    def check_files(self) -> os.stat_result:
        """Return the store's status, if its files are in place and writable."""
        status = self._check_in_place()
        if not self.log_path.exists():
            raise StoreError(
                "The store's log was moved or removed while in use; put it "
                "back, or restart the server."
            )
        paths = self.folder, self._path, self.log_path
        if not all(os.access(path, os.W_OK) for path in paths):
            raise StoreError(_READ_ONLY)
        return status

    def empty_log(self) -> bool:
        """Drop the log of past writes; False if another program needs it."""
        with self._without_waiting():
            # A reader is reported in the row, and raises nothing.
            query = "PRAGMA wal_checkpoint(TRUNCATE)"
            is_busy, _, _ = self._db.execute(query).fetchone()
        self.log_emptied_at = time.monotonic()
        return not is_busy

    def mark(self, address: str) -> str:
        """Return what is kept in place of an address."""
        return marks.mark_of(address, self._key)

    @cached_property
    def _key(self) -> bytes:
        return marks.read_key(self.folder)

    @contextlib.contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            with explained():
                yield
        except StoreDamaged:
            # The cache would keep a bad page after the file is mended.
            with contextlib.suppress(sqlite3.Error):
                self._db.execute("PRAGMA shrink_memory")
            raise

    @contextlib.contextmanager
    def _without_waiting(self) -> Iterator[None]:
        waited = self._waits_for_locks
        with self._explained():
            self._wait_for_locks(False)
            try:
                yield
            finally:
                self._wait_for_locks(waited)

    def _wait_for_locks(self, wanted: bool) -> None:
        if wanted != self._waits_for_locks:
            wait_ms = round(BUSY_SECONDS * 1000) if wanted else 0
            self._db.execute(f"PRAGMA busy_timeout={wait_ms}")
            self._waits_for_locks = wanted

    def _check_in_place(self) -> os.stat_result:
        # SQLite would write on to a file that no restart could find.
        with contextlib.suppress(OSError):
            if os.path.samestat(status := self._path.stat(), self._identity):
                return status
        raise StoreError(
            "The store was moved or removed while in use; put it back."
        )

    def _read_version(self) -> int:
        version: int = self._db.execute("PRAGMA user_version").fetchone()[0]
        if version < 0:
            raise StoreError(_at(self._path, DAMAGED))
        if version > len(MIGRATIONS):
            raise StoreError(
                "The store {path} is from a later Parlour; upgrade to open it.",
                path=self._path,
            )
        return version

    def _upgrade(self) -> None:
        # It is one transaction, so a store is never left half upgraded.
        with explained(self._path), self._db:
            scripts = "".join(MIGRATIONS[self.version :])
            self._db.executescript(f"BEGIN; {scripts}")
            if self.version:
                # Imported late, since it loads the games and their coaches.
                from parlour.storage.upgrades.steps import upgrade_rows

                upgrade_rows(self._db, self.version, self._key)
            self._db.execute(f"PRAGMA user_version={len(MIGRATIONS)}")
        self.version = len(MIGRATIONS)
