"""The pictures of players' decks."""

import time
from collections.abc import Mapping, Sequence

from parlour.storage.database import Database, Usage

# The bytes of this many pictures are overwritten in one commit.
_LOST_A_STEP = 10


def usage(database: Database, address: str) -> Usage:
    """Count all the pictures, and those that `address` sent."""
    return database.usage("pictures", address)


def add(
    database: Database, player: int, jpegs: Mapping[str, bytes], address: str
) -> None:
    """Keep pictures, by id, for a deck that is being made."""
    mark = database.mark(address)
    with database.writing() as db:
        db.executemany(
            "INSERT INTO pictures SELECT ?, id, ?, ? FROM players "
            "WHERE id = ? ON CONFLICT (id) DO UPDATE SET at = excluded.at",
            [(picture, mark, time.time(), player) for picture in jpegs],
        )
        db.executemany(
            "INSERT OR IGNORE INTO jpegs SELECT id, :jpeg FROM pictures "
            "WHERE id = :id",
            [{"id": id, "jpeg": jpeg} for id, jpeg in jpegs.items()],
        )


def drop_unused(database: Database, before: float) -> None:
    """Remove the pictures that were sent `before`, and that no deck took."""
    with database.writing() as db:
        db.execute(
            "DELETE FROM pictures WHERE at < ? "
            "AND id NOT IN (SELECT picture FROM picture_uses)",
            [before],
        )


def drop_lost(database: Database) -> int:
    """Drop the bytes of a few pictures that were deleted; return how many."""
    lost = "FROM jpegs WHERE id NOT IN (SELECT id FROM pictures)"
    if not database.number(f"SELECT EXISTS (SELECT id {lost})"):
        return 0
    with database.writing() as db:
        query = f"DELETE FROM jpegs WHERE id IN (SELECT id {lost} LIMIT ?)"
        return db.execute(query, [_LOST_A_STEP]).rowcount


def owned(database: Database, player: int) -> set[str]:
    """Return the ids of a player's pictures."""
    query = "SELECT id FROM pictures WHERE player = ?"
    return set(database.column(query, player))


def unsaved(database: Database, player: int) -> set[str]:
    """Return the ids of a player's pictures that are in no deck or game."""
    query = (
        "SELECT id FROM pictures WHERE player = ? "
        "AND id NOT IN (SELECT picture FROM picture_uses)"
    )
    return set(database.column(query, player))


def of_player(
    database: Database, player: int, ids: Sequence[str]
) -> dict[str, bytes]:
    """Return the pictures among `ids` that are this player's."""
    marks = ", ".join("?" * len(ids))
    query = (
        "SELECT id, jpeg FROM pictures JOIN jpegs USING (id) "
        f"WHERE player = ? AND id IN ({marks})"
    )
    return dict(database.rows(query, player, *ids))


def of_table(database: Database, code: str) -> dict[str, bytes]:
    """Return the pictures of a table's cards, in the order of their ids."""
    query = (
        "SELECT id, jpeg FROM pictures JOIN jpegs USING (id) WHERE id IN "
        "(SELECT picture FROM picture_uses WHERE code = ?) ORDER BY id"
    )
    return dict(database.rows(query, code))
