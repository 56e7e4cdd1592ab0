"""The short messages that the people at a table write to each other."""

from typing import NamedTuple

from parlour.storage.database import Database


class StoredMessage(NamedTuple):
    """One message. Its number is higher than any before it at its table."""

    number: int
    # The hash of the writer's seat's token, and of the request's id.
    token_hash: str
    request_hash: str | None
    name: str
    text: str
    at: float


def add(
    database: Database, code: str, message: StoredMessage, most: int
) -> bool:
    """Keep a message, and a table's `most` latest; False for a repeat."""
    sent = "SELECT 1 FROM messages WHERE code = ? AND request_hash = ?"
    if database.rows(sent, code, message.request_hash):
        return False
    with database.writing() as db:
        db.execute(
            "INSERT INTO messages VALUES (?, ?, ?, ?, ?, ?, ?)",
            [code, *message],
        )
        db.execute(
            "DELETE FROM messages WHERE code = ? AND number <= ?",
            [code, message.number - most],
        )
    return True


def of_table(database: Database, code: str) -> list[StoredMessage]:
    """Return a table's messages, the oldest first."""
    query = (
        f"SELECT {', '.join(StoredMessage._fields)} FROM messages "
        "WHERE code = ? ORDER BY number"
    )
    return [StoredMessage(*row) for row in database.rows(query, code)]
