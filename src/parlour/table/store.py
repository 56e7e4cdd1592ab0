"""The SQLite file that keeps every table, as a list of changes to each."""

import contextlib
import os
import sqlite3
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import platformdirs

from parlour.table.errors import StoreError

FILE_NAME = "tables.db"
_LOCK_NAME = "server.lock"
_BUSY_SECONDS = 1.0
_PRIVATE = 0o600
# Item N takes a store from `user_version` N to N + 1. Only ever append.
MIGRATIONS = (
    """
    CREATE TABLE tables (code TEXT PRIMARY KEY) WITHOUT ROWID;
    CREATE TABLE changes (
        code TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        version INTEGER NOT NULL,
        status TEXT NOT NULL,
        bot_to_move INTEGER NOT NULL,
        data TEXT NOT NULL,
        at REAL NOT NULL,
        PRIMARY KEY (code, version)
    );
    CREATE VIEW latest AS
        SELECT changes.* FROM tables CROSS JOIN changes
        WHERE changes.code = tables.code AND version =
            (SELECT max(version) FROM changes WHERE code = tables.code);
    """,
    """
    CREATE TABLE reviews (
        id TEXT PRIMARY KEY,
        code TEXT UNIQUE REFERENCES tables ON DELETE CASCADE,
        at REAL NOT NULL,
        source TEXT NOT NULL,
        report TEXT
    );
    """,
)
_DAMAGED = "is damaged; restore it from a backup"
_CAUSES = (
    (sqlite3.SQLITE_FULL, "cannot grow, because the disk is full"),
    (sqlite3.SQLITE_BUSY, "is locked by another program"),
    (sqlite3.SQLITE_READONLY, "is read-only"),
    (sqlite3.SQLITE_CANTOPEN, "cannot be opened; check its permissions"),
    (sqlite3.SQLITE_IOERR, "met a disk error; the disk may be full"),
    (sqlite3.SQLITE_CONSTRAINT, "was changed by another program"),
)


class Change(NamedTuple):
    """What took a table to `version`; the first is version 1."""

    code: str
    version: int
    status: str
    bot_to_move: bool
    data: str


def default_folder() -> Path:
    """Return where tables are kept unless a flag says otherwise."""
    return platformdirs.user_data_path("parlour", appauthor=False)


@contextlib.contextmanager
def _explained(subject: str = "The store") -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        primary = getattr(error, "sqlite_errorcode", 0) & 0xFF
        cause = dict(_CAUSES).get(primary, _DAMAGED)
        raise StoreError(f"{subject} {cause}.") from error


@contextlib.contextmanager
def claim(folder: Path) -> Iterator[None]:
    """Make `folder` ready, and keep other servers out of it meanwhile."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        # The store holds the deals, so other users must not read it.
        if not (folder / FILE_NAME).exists():
            (folder / FILE_NAME).touch(_PRIVATE)
    except OSError as error:
        raise StoreError(
            f"Tables cannot be kept in {folder}: {error.strerror}. "
            "Choose another folder with --data-dir."
        ) from None
    # SQLite's lock works on every system, and dies with its process.
    with _explained(f"The file {folder / _LOCK_NAME}"):
        lock = sqlite3.connect(folder / _LOCK_NAME, timeout=_BUSY_SECONDS)
    with contextlib.closing(lock):
        try:
            lock.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE")
        except sqlite3.Error:
            raise StoreError(
                f"Another Parlour server is using {folder}. Stop it, or "
                "choose another folder with --data-dir."
            ) from None
        yield


class Store:
    """One connection, for one thread at a time. Faults raise StoreError."""

    def __init__(self, folder: Path) -> None:
        path = folder / FILE_NAME
        if not path.is_file():
            raise StoreError(f"There are no tables in {folder}.")
        with _explained(f"The store {path}"), contextlib.ExitStack() as failure:
            self._db = sqlite3.connect(
                path, timeout=_BUSY_SECONDS, check_same_thread=False
            )
            failure.callback(self._db.close)
            self._prepare(path)
            failure.pop_all()

    def close(self) -> None:
        """Close the connection."""
        self._db.close()

    def append(self, changes: Sequence[Change]) -> None:
        """Put all of `changes` on the disk, or none."""
        with _explained(), self._db:
            for change in changes:
                if change.version == 1:
                    self._db.execute(
                        "INSERT INTO tables VALUES (?)", [change.code]
                    )
                self._db.execute(
                    "INSERT INTO changes VALUES (?, ?, ?, ?, ?, ?)",
                    [*change, time.time()],
                )

    def changes(self, code: str) -> list[str]:
        """Return the data of a table's changes; none for an unknown code."""
        query = "SELECT data FROM changes WHERE code = ? ORDER BY version"
        with _explained():
            return [data for (data,) in self._db.execute(query, [code])]

    def count(self) -> int:
        """Return the number of tables."""
        with _explained():
            query = "SELECT count(*) FROM tables"
            return int(self._db.execute(query).fetchone()[0])

    def awaiting_bots(self) -> list[str]:
        """Return the codes of the tables where a bot is to move."""
        with _explained():
            query = "SELECT code FROM latest WHERE bot_to_move"
            return [code for (code,) in self._db.execute(query)]

    def add_review(self, name: str, code: str | None, source: str) -> None:
        """Keep a game to review: a table's, or with no code an upload."""
        with _explained(), self._db:
            self._db.execute(
                "INSERT INTO reviews VALUES (?, ?, ?, ?, NULL)",
                [name, code, time.time(), source],
            )

    def finish_review(self, name: str, report: str) -> None:
        """Keep what a review found."""
        with _explained(), self._db:
            query = "UPDATE reviews SET report = ? WHERE id = ?"
            self._db.execute(query, [report, name])

    def review(self, name: str) -> tuple[str, str | None] | None:
        """Return a review's source, and its report once there is one."""
        query = "SELECT source, report FROM reviews WHERE id = ?"
        with _explained():
            row = self._db.execute(query, [name]).fetchone()
        return (row[0], row[1]) if row else None

    def count_uploads(self) -> int:
        """Return the number of reviews that belong to no table."""
        with _explained():
            query = "SELECT count(*) FROM reviews WHERE code IS NULL"
            return int(self._db.execute(query).fetchone()[0])

    def prune(self, before: float, unfinished: bool) -> int:
        """Remove the tables last changed before a time; return how many.

        Their reviews go with them, and so do uploads that are as old.
        """
        with _explained(), self._db:
            self._db.execute(
                "DELETE FROM reviews WHERE code IS NULL AND at < ?", [before]
            )
            return self._db.execute(
                "DELETE FROM tables WHERE code IN (SELECT code FROM latest "
                "WHERE at < ? AND (? OR status = 'over'))",
                [before, unfinished],
            ).rowcount

    def backup(self, target: Path) -> None:
        """Write a checked copy of one moment to a new file."""
        if os.path.lexists(target):
            raise StoreError(f"{target} exists already; choose a new name.")
        try:
            handle, name = tempfile.mkstemp(".tmp", ".parlour-", target.parent)
        except OSError as error:
            raise StoreError(
                f"{target} cannot be written: {error.strerror}."
            ) from None
        os.close(handle)
        try:
            with (
                _explained("The store or its copy"),
                contextlib.closing(sqlite3.connect(name)) as copy,
            ):
                self._db.backup(copy)
                copy.execute("PRAGMA journal_mode=DELETE")
                if copy.execute("PRAGMA quick_check").fetchone() != ("ok",):
                    raise StoreError(f"The store {_DAMAGED}.")
            Path(name).replace(target)
        finally:
            Path(name).unlink(missing_ok=True)

    def _prepare(self, path: Path) -> None:
        (version,) = self._db.execute("PRAGMA user_version").fetchone()
        if version > len(MIGRATIONS):
            raise StoreError(
                f"The store {path} is from a later Parlour; upgrade to open it."
            )
        # Anything less than FULL can lose a commit when the power fails.
        self._db.executescript(
            "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL;"
            "PRAGMA foreign_keys=ON"
        )
        for number, script in enumerate(MIGRATIONS[version:], version + 1):
            self._db.executescript(
                f"BEGIN; {script}; PRAGMA user_version={number}; COMMIT"
            )
