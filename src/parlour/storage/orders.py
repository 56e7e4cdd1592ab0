"""The deletions that the owner has asked for, kept until each is done."""

from types import MappingProxyType
from typing import Literal, NamedTuple

from parlour.storage.database import Database

Kind = Literal["player", "deck", "table"]
_TARGETS = MappingProxyType(
    {
        "player": "players WHERE id = ?",
        "deck": "decks WHERE id = ?",
        "table": "tables WHERE code = ?",
    }
)


class Order(NamedTuple):
    """One thing to delete."""

    kind: Kind
    # A player's id, a deck's id, or a table's or a sheet's code.
    target: str


def add(database: Database, order: Order) -> None:
    """Leave an order for whichever program holds the data folder."""
    with database.writing() as db:
        db.execute("INSERT OR IGNORE INTO orders VALUES (?, ?)", order)


def waiting(database: Database) -> list[Order]:
    """Return the orders that are not done yet, the oldest first."""
    query = "SELECT kind, target FROM orders ORDER BY rowid"
    return [Order(*row) for row in database.rows(query)]


def remove(database: Database, order: Order) -> None:
    """Drop an order that is done, or withdrawn."""
    with database.writing() as db:
        db.execute("DELETE FROM orders WHERE kind = ? AND target = ?", order)


def target_exists(database: Database, order: Order) -> bool:
    """Say whether the thing that an order names is still in the store."""
    query = f"SELECT count(*) FROM {_TARGETS[order.kind]}"
    return bool(database.number(query, order.target))


def delete_table(database: Database, code: str) -> None:
    """Remove a table or a sheet as pruning does, so finished results stay."""
    with database.writing() as db:
        db.execute("DELETE FROM tables WHERE code = ?", [code])
