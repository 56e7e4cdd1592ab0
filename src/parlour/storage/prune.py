"""Removing old tables and uploads, even while a server uses the store."""

import time
from collections.abc import Collection, Iterator

from parlour.storage.database import Database
from parlour.storage.migrations import REVIEWS_SINCE

# This many tables go at a time, and a server can write in between.
_BATCH = 100
_PAUSE_SECONDS = 0.025
_OLD_UPLOADS = "FROM reviews WHERE code IS NULL AND at < ?"


def old_tables(
    database: Database, before: float, statuses: Collection[str]
) -> list[tuple[str, int]]:
    """Return the code and version of each such table last changed `before`."""
    query = "SELECT code, version, status FROM latest WHERE at < ?"
    with database.reading() as db:
        rows = db.execute(query, [before]).fetchall()
    return [
        (code, version) for code, version, status in rows if status in statuses
    ]


def remove_tables(
    database: Database, tables: list[tuple[str, int]]
) -> Iterator[int]:
    """Remove what `old_tables` found, with the tables' reviews.

    It yields how many went in each batch, as that batch is stored.
    """
    # A table with a later version is one that someone came back to meanwhile.
    unless_used = (
        "DELETE FROM tables WHERE code = "
        "(SELECT code FROM latest WHERE code = ? AND version = ?)"
    )
    for start in range(0, len(tables), _BATCH):
        with database.writing() as db:
            batch = tables[start : start + _BATCH]
            removed = db.executemany(unless_used, batch).rowcount
        yield removed
        time.sleep(_PAUSE_SECONDS)


def count_old_uploads(database: Database, before: float) -> int:
    """Return how many games were uploaded before a time."""
    if database.version < REVIEWS_SINCE:
        return 0
    return database.number(f"SELECT count(*) {_OLD_UPLOADS}", before)


def remove_uploads(database: Database, before: float) -> int:
    """Remove the games that were uploaded before a time; return how many."""
    if database.version < REVIEWS_SINCE:
        return 0
    with database.writing() as db:
        return db.execute(f"DELETE {_OLD_UPLOADS}", [before]).rowcount
