"""The SQLite file that keeps every table, as a list of changes to each."""

import contextlib
import errno
import os
import sqlite3
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from parlour.storage.errors import StoreError, TableGone, damaged_table

FILE_NAME = "tables.db"
_LOCK_NAME = "server.lock"
_BUSY_SECONDS = 1.0
_PRIVATE = 0o600
# Pruning takes this many tables at a time, and lets a server write between.
_PRUNE_BATCH = 100
_PRUNE_PAUSE_SECONDS = 0.025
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


@contextlib.contextmanager
def _explained(subject: str = "The store") -> Iterator[None]:
    try:
        yield
    # SQLite's own message can quote damaged bytes.
    except (sqlite3.Error, UnicodeDecodeError) as error:
        code = getattr(error, "sqlite_errorcode", 0)
        if code == sqlite3.SQLITE_CONSTRAINT_FOREIGNKEY:
            raise TableGone from None
        cause = dict(_CAUSES).get(code & 0xFF, _DAMAGED)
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
    # SQLite would open such a file for reading, and never try again.
    for name in (FILE_NAME, f"{FILE_NAME}-wal", f"{FILE_NAME}-shm", _LOCK_NAME):
        path = folder / name
        if path.exists() and not os.access(path, os.W_OK):
            why = os.strerror(errno.EACCES)
            raise StoreError(f"{path} cannot be written: {why}.")
    # SQLite's lock works on every system, and dies with its process.
    with _explained(f"The file {folder / _LOCK_NAME}"):
        lock = sqlite3.connect(folder / _LOCK_NAME, timeout=_BUSY_SECONDS)
    with contextlib.closing(lock):
        try:
            lock.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise StoreError(
                    f"{folder / _LOCK_NAME} cannot be locked: {error}. It "
                    "holds nothing, so it can be removed."
                ) from None
            raise StoreError(
                f"Another Parlour server is using {folder}. Stop it, or "
                "choose another folder with --data-dir."
            ) from None
        yield


def _count_tables(db: sqlite3.Connection) -> int:
    return int(db.execute("SELECT count(*) FROM tables").fetchone()[0])


class Store:
    """One connection, for one thread at a time. Faults raise StoreError."""

    def __init__(self, folder: Path) -> None:
        path = folder / FILE_NAME
        if not path.is_file():
            raise StoreError(f"There are no tables in {folder}.")
        self._path, self._identity = path, path.stat()
        self._patient = True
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
        with self._writing():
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
        query = "SELECT version, data FROM changes WHERE code = ? ORDER BY 1"
        with _explained():
            rows = dict(self._db.execute(query, [code]))
        if list(rows) != list(range(1, len(rows) + 1)):
            raise damaged_table(code)
        return list(rows.values())

    def count(self) -> int:
        """Return the number of tables."""
        with _explained():
            return _count_tables(self._db)

    def awaiting_bots(self) -> list[str]:
        """Return the codes of the tables where a bot is to move."""
        with _explained():
            query = "SELECT code FROM latest WHERE bot_to_move"
            return [code for (code,) in self._db.execute(query)]

    def add_review(self, name: str, code: str | None, source: str) -> None:
        """Keep a game to review: a table's, or with no code an upload."""
        with self._writing():
            self._db.execute(
                "INSERT INTO reviews VALUES (?, ?, ?, ?, NULL)",
                [name, code, time.time(), source],
            )

    def finish_review(self, name: str, report: str) -> None:
        """Keep what a review found."""
        with self._writing():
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

    def prune_uploads(self, before: float) -> int:
        """Remove the games uploaded before a time; return how many."""
        query = "DELETE FROM reviews WHERE code IS NULL AND at < ?"
        with self._writing():
            return self._db.execute(query, [before]).rowcount

    def prune(self, before: float, unfinished: bool) -> Iterator[int]:
        """Remove the tables last changed before a time, with their reviews.

        It yields how many went in each batch, as that batch is stored.
        """
        old = "SELECT code FROM latest WHERE at < ? AND (? OR status = 'over')"
        with _explained():
            found = self._db.execute(old, [before, unfinished]).fetchall()
        for start in range(0, len(found), _PRUNE_BATCH):
            batch = found[start : start + _PRUNE_BATCH]
            with self._writing():
                # Someone may have come back to one of them meanwhile.
                removed = self._db.executemany(
                    f"DELETE FROM tables WHERE code = ({old} AND code = ?)",
                    [(before, unfinished, code) for (code,) in batch],
                ).rowcount
            yield removed
            time.sleep(_PRUNE_PAUSE_SECONDS)

    def backup(self, target: Path) -> int:
        """Write a checked copy of one moment; return its number of tables."""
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
                count = _count_tables(copy)
            Path(name).replace(target)
            return count
        finally:
            Path(name).unlink(missing_ok=True)

    @contextlib.contextmanager
    def _writing(self) -> Iterator[None]:
        # SQLite would write on to a file that no restart could find.
        if not self._is_in_place():
            raise StoreError(
                "The store was moved or removed while in use; put it back."
            )
        patient = True
        with _explained():
            try:
                with self._db:
                    yield
            except sqlite3.OperationalError:
                # The next write will not wait for a lock, or every table's
                # reads and writes would queue up behind it.
                patient = False
                raise
            finally:
                if patient != self._patient:
                    wait_ms = round(_BUSY_SECONDS * 1000) if patient else 0
                    self._db.execute(f"PRAGMA busy_timeout={wait_ms}")
                    self._patient = patient

    def _is_in_place(self) -> bool:
        try:
            return os.path.samestat(self._path.stat(), self._identity)
        except OSError:
            return False

    def _prepare(self, path: Path) -> None:
        (version,) = self._db.execute("PRAGMA user_version").fetchone()
        if version < 0:
            raise StoreError(f"The store {path} {_DAMAGED}.")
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
