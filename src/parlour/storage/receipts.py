"""What each request made, so that a repeat of the request makes nothing.

A receipt is stored in the same commit as the thing that was made, and is
deleted with that thing.
"""

import sqlite3
from typing import Literal, NamedTuple

from parlour.storage.database import Database

# The column that names what was made. A seat's receipt has its table's code.
Column = Literal["player", "code", "deck", "class_id"]
# Any number of requests can be answered with a deck that was there already.
MOST_A_DECK = 20


class Receipt(NamedTuple):
    """What is kept of a request. Neither field gives its token away."""

    # A hash that only someone with the request's secret id can work out.
    key: str
    # The token is worked out from this and the request.
    salt: str


class Made(NamedTuple):
    """A stored receipt's salt, and what its request made."""

    salt: str
    # A player's id, a table's or a sheet's code, or a deck's or class's id.
    name: str


def find(database: Database, key: str) -> Made | None:
    """Return what a request made, if that is still in the store."""
    query = (
        "SELECT salt, CAST(coalesce(player, code, deck, class_id) AS TEXT) "
        "FROM receipts WHERE key = ?"
    )
    return database.first(Made, query, key)


def add(
    db: sqlite3.Connection,
    receipt: Receipt | None,
    column: Column,
    made: str | int | None,
) -> None:
    """Keep a request's receipt, if it has one, in the caller's commit."""
    if receipt is not None:
        db.execute(
            f"INSERT INTO receipts (key, salt, {column}) VALUES (?, ?, ?)",
            [*receipt, made],
        )


def add_for_old_deck(
    database: Database, receipt: Receipt | None, deck: str
) -> None:
    """Keep the receipt of a request that found its deck already stored."""
    with database.writing() as db:
        add(db, receipt, "deck", deck)
        # The oldest receipt stays, since its request may have made the deck.
        db.execute(
            "DELETE FROM receipts WHERE rowid IN (SELECT rowid FROM receipts "
            "WHERE deck = :deck ORDER BY rowid DESC LIMIT -1 OFFSET :latest) "
            "AND rowid > (SELECT min(rowid) FROM receipts WHERE deck = :deck)",
            {"deck": deck, "latest": MOST_A_DECK - 1},
        )
