"""Copying the store, even while a server writes to it."""

import contextlib
import os
import sqlite3
import tempfile
from pathlib import Path

from parlour.storage.database import DAMAGED, Database, explained
from parlour.storage.errors import StoreError


def back_up(database: Database, target: Path) -> int:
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
        count = _copy(database, name)
        Path(name).replace(target)
        return count
    finally:
        Path(name).unlink(missing_ok=True)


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
