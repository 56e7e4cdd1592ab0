"""The reported tables that make way for their host's newer ones.

Their results are kept elsewhere, so the tables themselves need not pile up.
Only a table that is listed here is ever removed in this way.
"""

import sqlite3
from typing import NamedTuple

from parlour.storage.database import Database

# These can be removed, so they count against no limit on tables. A game that a
# guest is still playing cannot be, and so it counts.
REMOVABLE = "reported_tables WHERE (is_over OR NOT has_guest)"
# The last used come first, so a game that was resumed counts as new.
_SURPLUS = f"""
    SELECT code, has_guest FROM {REMOVABLE} AND player = ? AND is_over = ?
    ORDER BY (
        SELECT at FROM changes WHERE code = reported_tables.code
        ORDER BY version DESC LIMIT 1
    ) DESC LIMIT -1 OFFSET ?
"""


class Stage(NamedTuple):
    """What decides whether a table may be removed."""

    has_guest: bool
    is_over: bool


def add(db: sqlite3.Connection, code: str, host: int, stage: Stage) -> None:
    """List a new table, in the commit that stores it."""
    db.execute(
        "INSERT INTO reported_tables SELECT ?, id, ?, ? FROM players "
        "WHERE id = ?",
        [code, *stage, host],
    )


def update(db: sqlite3.Connection, code: str, stage: Stage) -> None:
    """Note a table's new stage, if the table is listed."""
    db.execute(
        "UPDATE reported_tables SET has_guest = ?, is_over = ? WHERE code = ?",
        [*stage, code],
    )


def trim(
    database: Database, host: int, finished: int, unfinished: int
) -> list[str]:
    """Remove a host's tables past so many of each kind; return their codes."""
    surplus = [
        *database.rows(_SURPLUS, host, True, finished),
        *database.rows(_SURPLUS, host, False, unfinished),
    ]
    if surplus:
        with database.writing() as db:
            for code, has_guest in surplus:
                _remove(db, code, has_guest)
    return [code for code, _ in surplus]


def _remove(db: sqlite3.Connection, code: str, has_guest: bool) -> None:
    query = "SELECT count(*) FROM reviews WHERE code = ?"
    (reviews,) = db.execute(query, [code]).fetchone()
    # A review may have left puzzles, and an erasure finds those by these rows.
    if not reviews:
        db.execute("DELETE FROM deck_tables WHERE code = ?", [code])
    if not (reviews or has_guest):
        # A result with a rating is part of the player's record.
        query = "DELETE FROM player_tables WHERE code = ? AND mu IS NULL"
        db.execute(query, [code])
    if db.execute("DELETE FROM tables WHERE code = ?", [code]).rowcount:
        # Nobody asked for this to be erased, so it calls for no rebuild of the
        # file. A later deletion of the player or the deck still does.
        db.execute("UPDATE deleted SET count = count - ?", [1 + reviews])
