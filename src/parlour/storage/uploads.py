"""Uploaded games, which are found by their content and reviewed once."""

import hashlib
import time

from parlour.storage.database import Database, Usage


def review_of(database: Database, source: str) -> str | None:
    """Return the id of a game's review, if the game was uploaded before."""
    query = "SELECT review FROM uploads WHERE fingerprint = ?"
    return database.first(str, query, _fingerprint(source))


def add(database: Database, review_id: str, source: str, address: str) -> None:
    """Keep a game that `address` sent to be reviewed."""
    with database.writing() as db:
        db.execute(
            "INSERT INTO reviews VALUES (?, NULL, ?, ?, NULL)",
            [review_id, time.time(), source],
        )
        db.execute(
            "INSERT INTO uploads VALUES (?, ?)",
            [_fingerprint(source), review_id],
        )
        db.execute(
            "INSERT INTO upload_addresses VALUES (?, ?)",
            [review_id, database.mark(address)],
        )


def code_of(database: Database, review_id: str) -> str | None:
    """Return the code of a review's table or sheet; None for a mere upload."""
    query = "SELECT code FROM reviews WHERE id = ? AND code IS NOT NULL"
    return database.first(str, query, review_id)


def usage(database: Database, address: str) -> Usage:
    """Count all the uploaded games, and those that `address` sent."""
    every = "SELECT count(*) FROM reviews WHERE code IS NULL"
    own = "SELECT count(*) FROM upload_addresses WHERE address = ?"
    mark = database.mark(address)
    return Usage(database.number(every), database.number(own, mark))


def _fingerprint(source: str) -> str:
    return hashlib.sha256(source.encode()).hexdigest()
