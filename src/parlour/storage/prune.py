"""Removing old tables, uploads and players, even while a server runs."""

import time
from collections.abc import Collection, Iterator
from typing import NamedTuple

from parlour.storage.database import Database
from parlour.storage.migrations import DECKS_SINCE, PLAYERS_SINCE, REVIEWS_SINCE

# This many tables go at a time, and a server can write in between.
_BATCH = 100
_PAUSE_SECONDS = 0.025


class Rows(NamedTuple):
    """A kind of thing that one statement can remove."""

    # The first version of the store that has them.
    since: int
    # Selects those from before a time.
    old: str
    # Narrows that down, in a store that has decks.
    unless: str = ""


UPLOADS = Rows(REVIEWS_SINCE, "FROM reviews WHERE code IS NULL AND at < ?")
PLAYERS_WITH_NO_GAME = Rows(
    PLAYERS_SINCE,
    "FROM players WHERE at < ? "
    "AND id NOT IN (SELECT player FROM player_tables)",
    "AND id NOT IN (SELECT player FROM decks UNION "
    "SELECT player FROM player_puzzles)",
)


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


def count_old(database: Database, rows: Rows, before: float) -> int:
    """Return how many of `rows` were made before a time."""
    if database.version < rows.since:
        return 0
    return database.number(f"SELECT count(*) {_old(database, rows)}", before)


def remove_old(database: Database, rows: Rows, before: float) -> int:
    """Remove those of `rows` that were made before a time; return how many."""
    if database.version < rows.since:
        return 0
    with database.writing() as db:
        return db.execute(f"DELETE {_old(database, rows)}", [before]).rowcount


def _old(database: Database, rows: Rows) -> str:
    has_decks = database.version >= DECKS_SINCE
    return f"{rows.old} {rows.unless}" if has_decks else rows.old
