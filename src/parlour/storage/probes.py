"""Looking for faults in the store, without changing a row of it."""

import contextlib
import shutil
import sqlite3
import sys
from functools import cache
from pathlib import Path
from typing import NamedTuple

from parlour.core.files import MEGABYTE
from parlour.storage.database import (
    BUSY_SECONDS,
    DAMAGED,
    FILE_NAME,
    Database,
    explained,
)
from parlour.storage.errors import StoreDamaged
from parlour.storage.migrations import MIGRATIONS

# This is more than a move writes.
_TRIAL_BYTES = 128_000
# With less room than this, only a trial shows whether writes still work.
_AMPLE_BYTES = MEGABYTE
# A commit reaches the store's own file only once the log has 1,000 pages.
_LONG_LOG_BYTES = 4 * MEGABYTE
_SCHEMA = "SELECT name FROM sqlite_master WHERE sql IS NOT NULL"


class Stamp(NamedTuple):
    """What shows that the store's file has changed, and who changed it."""

    # The file's time and size.
    file: tuple[int, int]
    # The last time at which this connection may have written to that file.
    own_write: float


def stamp(database: Database) -> Stamp:
    """Return the present stamp of a store whose files are in place."""
    status = database.check_files()
    own_write = database.log_emptied_at
    if _logged_bytes(database) >= _LONG_LOG_BYTES:
        own_write = max(own_write, database.written_at)
    return Stamp((status.st_mtime_ns, status.st_size), own_write)


def look(database: Database) -> bool:
    """Check the store's files, lock and SQL tables, and write nothing.

    It returns whether there is cause to doubt that a write would work.
    """
    database.check_files()
    with database.rehearsing() as db:
        check_schema(db)
    return database.is_in_doubt or _room(database) < _AMPLE_BYTES


def check_schema(db: sqlite3.Connection) -> None:
    """Raise StoreDamaged if a store of this version lacks a part."""
    if not _whole_schema() <= set(db.execute(_SCHEMA)):
        raise StoreDamaged(DAMAGED)


def try_writing(database: Database) -> None:
    """Write a row and take it back, which reuses one stretch of the log."""
    with database.rehearsing() as db:
        (usual,) = db.execute("PRAGMA cache_size").fetchone()
        # With no cache to wait in, the row goes to the disk before any commit.
        db.execute("PRAGMA cache_size=0")
        try:
            trial = "INSERT INTO site (url) VALUES (zeroblob(?))"
            db.execute(trial, [_TRIAL_BYTES])
        finally:
            db.execute(f"PRAGMA cache_size={usual}")
    database.is_in_doubt = False


def scan(folder: Path) -> None:
    """Read the whole store for damage, on a connection of its own.

    The server's connection would answer from its cache, and moves would wait.
    """
    address = f"{(folder / FILE_NAME).absolute().as_uri()}?mode=ro"
    with (
        explained(),
        contextlib.closing(
            sqlite3.connect(address, timeout=BUSY_SECONDS, uri=True)
        ) as db,
    ):
        if db.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
            raise StoreDamaged(DAMAGED)


@cache
def _whole_schema() -> frozenset[tuple[str]]:
    with contextlib.closing(sqlite3.connect(":memory:")) as model:
        model.executescript("".join(MIGRATIONS))
        return frozenset(model.execute(_SCHEMA))


def _room(database: Database) -> int:
    """Return how many bytes the store's log can surely grow by."""
    try:
        room = shutil.disk_usage(database.folder).free
    except OSError:
        return 0
    if sys.platform != "win32":
        import resource

        limit, _ = resource.getrlimit(resource.RLIMIT_FSIZE)
        if limit != resource.RLIM_INFINITY:
            return min(room, limit - _logged_bytes(database))
    return room


def _logged_bytes(database: Database) -> int:
    try:
        return database.log_path.stat().st_size
    except OSError:
        return 0
