"""Copying the store, even while a server writes to it."""

import contextlib
import os
import re
import sqlite3
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from parlour.core.files import sync_folder
from parlour.storage.database import DAMAGED, Database, explained
from parlour.storage.errors import StoreError
from parlour.storage.folder import hand_over

_PRIVATE_FOLDER = 0o700
# The time is in UTC, so the names sort by age even when the clocks change.
_DATED_FORMAT = "tables-%Y-%m-%dT%H%M%SZ.db"
_DATED_NAME = re.compile(r"tables-\d{4}-\d\d-\d\dT\d{6}Z\.db")
_UNFINISHED_PREFIX = ".parlour-backup-"
# An unfinished copy that is this old was left by a program that was killed.
_ABANDONED_SECONDS = 3_600
_NAME_WAIT_SECONDS = 0.1


class Rotation(NamedTuple):
    """What one dated backup did."""

    copy: Path
    tables: int
    removed: list[Path]


def back_up(database: Database, target: Path) -> int:
    """Write a checked copy of one moment; return its number of tables."""
    if os.path.lexists(target):
        raise StoreError(f"{target} exists already; choose a new name.")
    return write_copy(database, target)


def write_copy(database: Database, target: Path) -> int:
    """Do as `back_up` does, but replace `target` once the new copy is sound."""
    try:
        handle, name = tempfile.mkstemp(
            ".tmp", _UNFINISHED_PREFIX, target.parent
        )
    except OSError as error:
        raise _unwritable(target, error) from None
    os.close(handle)
    try:
        count = _copy(database, name)
        Path(name).replace(target)
        sync_folder(target.parent)
        return count
    finally:
        Path(name).unlink(missing_ok=True)


def rotate(database: Database, folder: Path, keep: int) -> Rotation:
    """Add a dated copy to `folder`, then remove all but the newest `keep`.

    Another store's copies stay, so a wrong data folder costs no backup.
    """
    make_folder(database, folder)
    remove_unfinished(folder, time.time() - _ABANDONED_SECONDS)
    while (copy := folder / _dated_name()).exists():
        time.sleep(_NAME_WAIT_SECONDS)
    tables = back_up(database, copy)
    hand_over(copy, database.folder)
    # The new copy stays even if a wrong clock has dated the others later.
    others = [
        path
        for path in folder.iterdir()
        if _DATED_NAME.fullmatch(path.name) and path != copy and path.is_file()
    ]
    own_keys = None, _push_key(copy)
    own = [path for path in others if _push_key(path) in own_keys]
    surplus = sorted(own, reverse=True)[keep - 1 :]
    for path in surplus:
        path.unlink(missing_ok=True)
    return Rotation(copy, tables, surplus)


def make_folder(database: Database, folder: Path) -> None:
    """Make a private folder for copies of a store, unless it exists."""
    if not folder.is_dir():
        try:
            folder.mkdir(_PRIVATE_FOLDER, parents=True)
        except OSError as error:
            raise _unwritable(folder, error) from None
        hand_over(folder, database.folder)


def remove_unfinished(folder: Path, before: float) -> None:
    """Remove the unfinished copies that were last written before a time."""
    for path in folder.glob(f"{_UNFINISHED_PREFIX}*"):
        with contextlib.suppress(OSError):
            if path.stat().st_mtime < before:
                path.unlink()


def _push_key(copy: Path) -> bytes | None:
    """Return a copy's key for alerts, which no other store has, if any."""
    address = f"{copy.absolute().as_uri()}?immutable=1"
    with (
        contextlib.suppress(sqlite3.Error),
        contextlib.closing(sqlite3.connect(address, uri=True)) as db,
    ):
        for (key,) in db.execute("SELECT secret FROM push_key").fetchall():
            return bytes(key)
    return None


def _dated_name() -> str:
    return time.strftime(_DATED_FORMAT, time.gmtime())


def _unwritable(path: Path, error: OSError) -> StoreError:
    return StoreError(f"{path} cannot be written: {error.strerror}.")


def _copy(database: Database, name: str) -> int:
    with (
        database.reading() as source,
        explained("In the store or its copy"),
        contextlib.closing(sqlite3.connect(name)) as copy,
    ):
        source.backup(copy)
        copy.execute("PRAGMA journal_mode=DELETE")
        if copy.execute("PRAGMA quick_check").fetchone() != ("ok",):
            raise StoreError(DAMAGED)
        return int(copy.execute("SELECT count(*) FROM tables").fetchone()[0])
