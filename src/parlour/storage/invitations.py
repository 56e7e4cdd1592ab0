"""The invitations that have not been used yet, each kept as a hash."""

import sqlite3
import time

from parlour.storage.database import Database
from parlour.storage.errors import PlayerGone

_OPEN = "FROM invitations WHERE token_hash = ? AND expires > ?"


def add(
    database: Database, token_hash: str, inviter: int | None, seconds: float
) -> None:
    """Keep an invitation for some `seconds`. The owner's has no inviter."""
    now = time.time()
    with database.writing() as db:
        db.execute("DELETE FROM invitations WHERE expires <= ?", [now])
        known = db.execute("SELECT 1 FROM players WHERE id = ?", [inviter])
        if inviter is not None and not known.fetchone():
            raise PlayerGone
        db.execute(
            "INSERT INTO invitations VALUES (?, ?, ?)",
            [token_hash, inviter, now + seconds],
        )


def count(database: Database, inviter: int) -> int:
    """Return how many of a member's invitations can still be used."""
    query = "SELECT count(*) FROM invitations WHERE inviter = ? AND expires > ?"
    return database.number(query, inviter, time.time())


def is_open(database: Database, token_hash: str) -> bool:
    """Say whether an invitation can still be used."""
    return bool(database.rows(f"SELECT 1 {_OPEN}", token_hash, time.time()))


def spend(db: sqlite3.Connection, token_hash: str) -> bool:
    """Use up an invitation in the caller's commit; False if it is not open."""
    spent = db.execute(f"DELETE {_OPEN}", [token_hash, time.time()])
    return spent.rowcount > 0


def withdraw(database: Database, inviter: int) -> None:
    """Remove all of a member's invitations."""
    with database.writing() as db:
        db.execute("DELETE FROM invitations WHERE inviter = ?", [inviter])
