"""Looking for faults in the store, without changing a row of it."""

import contextlib
import shutil
import sqlite3
import sys
from pathlib import Path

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
_SCHEMA = "SELECT name FROM sqlite_master WHERE sql IS NOT NULL"


def look(database: Database) -> bool:
    """Check the store's files and its lock, and write nothing.

    It returns whether there is cause to doubt that a write would work.
    """
    database.check_files()
    with database.rehearsing():
        return database.is_in_doubt or _room(database) < _AMPLE_BYTES


def try_writing(database: Database) -> None:
    """Write a row and take it back, which reuses one stretch of the log."""
    with database.rehearsing() as db:
        (usual,) = db.execute("PRAGMA cache_size").fetchone()
        # With no cache to wait in, the row goes to the disk before any commit.
        db.execute("PRAGMA cache_size=0")
        try:
            db.execute("INSERT INTO site VALUES (zeroblob(?))", [_TRIAL_BYTES])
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
        contextlib.closing(sqlite3.connect(":memory:")) as model,
        contextlib.closing(
            sqlite3.connect(address, timeout=BUSY_SECONDS, uri=True)
        ) as db,
    ):
        model.executescript("".join(MIGRATIONS))
        is_whole = set(model.execute(_SCHEMA)) <= set(db.execute(_SCHEMA))
        verdict = db.execute("PRAGMA quick_check(1)").fetchall()
    if not is_whole or verdict != [("ok",)]:
        raise StoreDamaged(DAMAGED)


def _room(database: Database) -> int:
    """Return how many bytes the store's log can surely grow by."""
    try:
        room = shutil.disk_usage(database.folder).free
        logged = database.log_path.stat().st_size
    except OSError:
        return 0
    if sys.platform != "win32":
        import resource

        limit, _ = resource.getrlimit(resource.RLIMIT_FSIZE)
        if limit != resource.RLIM_INFINITY:
            return min(room, limit - logged)
    return room
