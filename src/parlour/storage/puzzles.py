"""The puzzles that each player has met, and those from their own games."""

import time
from collections.abc import Mapping
from typing import NamedTuple

from parlour.storage.database import Database


class Standing(NamedTuple):
    """How a player stands with one puzzle."""

    id: str
    misses: int = 0
    solved: bool = False
    # When the puzzle comes back, in seconds since 1970.
    due: float = 0.0
    is_own: bool = False


class Ungathered(NamedTuple):
    """A player's seat in a review that has not been searched for mistakes."""

    player: int
    seat: int
    review: str


def standings(database: Database, player: int) -> list[Standing]:
    """Return a player's standings, in the order of meeting the puzzles."""
    query = (
        "SELECT id, misses, solved, due, own IS NOT NULL FROM player_puzzles "
        "WHERE player = ? ORDER BY rowid"
    )
    return [Standing(*row) for row in database.rows(query, player)]


def keep(database: Database, player: int, standing: Standing) -> None:
    """Write how a player stands with a puzzle."""
    upsert = """
        INSERT INTO player_puzzles
        SELECT id, :id, :misses, :solved, :due, NULL FROM players
        WHERE id = :player ON CONFLICT (player, id)
        DO UPDATE SET (misses, solved, due) = (:misses, :solved, :due)
    """
    with database.writing() as db:
        db.execute(upsert, standing._asdict() | {"player": player})


def own(database: Database, player: int, puzzle: str) -> str | None:
    """Return one of a player's own puzzles, as JSON."""
    query = (
        "SELECT own FROM player_puzzles "
        "WHERE player = ? AND id = ? AND own IS NOT NULL"
    )
    return database.first(str, query, player, puzzle)


def ungathered(
    database: Database, player: int | None, review: str | None, most: int
) -> list[Ungathered]:
    """Return the newest unsearched seats of one player, or in one review."""
    which = "reviews.id" if review else "player"
    query = f"""
        SELECT player, seat, reviews.id FROM reviews
        JOIN player_tables USING (code)
        WHERE {which} = ? AND report IS NOT NULL AND seat IS NOT NULL
        AND NOT EXISTS (
            SELECT * FROM gathered_reviews AS done
            WHERE review = reviews.id AND done.player = player_tables.player
        ) ORDER BY reviews.at DESC LIMIT ?
    """
    rows = database.rows(query, review or player, most)
    return [Ungathered(*row) for row in rows]


def seat_in(database: Database, player: int, review: str) -> int | None:
    """Return a player's seat in the game of a finished review, if any."""
    query = (
        "SELECT seat FROM reviews JOIN player_tables USING (code) "
        "WHERE reviews.id = ? AND player = ? AND report IS NOT NULL "
        "AND seat IS NOT NULL"
    )
    return database.first(int, query, review, player)


def add_own(
    database: Database, source: Ungathered, found: Mapping[str, str], most: int
) -> None:
    """Keep the puzzles found in a review, and the player's `most` latest.

    Solved puzzles are the first to go.
    """
    player, _, review = source
    is_done = "SELECT 1 FROM reviews WHERE id = ? AND report IS NOT NULL"
    with database.writing() as db:
        # A name or a deck may have been erased from the game meanwhile.
        if not db.execute(is_done, [review]).fetchone():
            return
        db.execute(
            "INSERT OR IGNORE INTO gathered_reviews (player, review) "
            "VALUES (?, ?)",
            [player, review],
        )
        db.executemany(
            "INSERT OR IGNORE INTO player_puzzles VALUES (?, ?, 0, 0, ?, ?)",
            [(player, key, time.time(), text) for key, text in found.items()],
        )
        db.execute(
            "DELETE FROM player_puzzles WHERE rowid IN (SELECT rowid FROM "
            "player_puzzles WHERE player = ? AND own IS NOT NULL "
            "ORDER BY solved, rowid DESC LIMIT -1 OFFSET ?)",
            [player, most],
        )
