"""Who has sat with whom, and who will not be asked to play by whom."""

from collections.abc import Collection
from typing import NamedTuple

from parlour.storage.database import Database

# Pupils play what their teacher sets, so they neither ask nor are asked.
_SAT_WITH = """
    SELECT players.id, name FROM player_tables AS own
    JOIN player_tables AS other USING (code)
    JOIN players ON players.id = other.player
    WHERE own.player = ?1 AND other.player != ?1
        AND own.seat IS NOT NULL AND other.seat IS NOT NULL
        AND NOT EXISTS (SELECT * FROM pupils WHERE player IN (?1, players.id))
        AND NOT EXISTS (
            SELECT * FROM blocks WHERE player = ?1 AND blocked = players.id
                OR player = players.id AND blocked = ?1
        )
    GROUP BY players.id ORDER BY max(own.id) DESC, players.id
"""
_ASKED = """
    SELECT code FROM player_tables AS asked JOIN visits AS host USING (code)
    WHERE asked.player = ? AND host.player = ? AND host.is_host
        AND status = 'waiting' AND seat IS NULL
"""


class Opponent(NamedTuple):
    """Another player."""

    id: int
    name: str


def sat_with(database: Database, player: int) -> list[Opponent]:
    """Return those whom a player may ask, the latest opponent first."""
    return [Opponent(*row) for row in database.rows(_SAT_WITH, player)]


def asked_to(database: Database, player: int, host: int) -> list[str]:
    """Return the codes of the tables where a host keeps a seat for a player."""
    return database.column(_ASKED, player, host)


def blocked_by(database: Database, player: int) -> list[Opponent]:
    """Return those whom a player has blocked."""
    query = (
        "SELECT id, name FROM blocks JOIN players ON id = blocked "
        "WHERE player = ?"
    )
    return [Opponent(*row) for row in database.rows(query, player)]


def blockers_among(database: Database, players: Collection[int]) -> set[int]:
    """Return those of some players who have blocked another of them."""
    return {
        player
        for player in players
        if any(each.id in players for each in blocked_by(database, player))
    }


def block(database: Database, player: int, other: int) -> bool:
    """Block another player; False unless the two have been at one table."""
    met = (
        "SELECT code FROM player_tables AS own JOIN player_tables AS other "
        "USING (code) WHERE own.player = ? AND other.player = ? LIMIT 1"
    )
    if player == other or not database.rows(met, player, other):
        return False
    with database.writing() as db:
        query = "INSERT OR IGNORE INTO blocks VALUES (?, ?)"
        db.execute(query, [player, other])
    return True


def unblock(database: Database, player: int, other: int) -> None:
    """Let another player ask again."""
    with database.writing() as db:
        query = "DELETE FROM blocks WHERE player = ? AND blocked = ?"
        db.execute(query, [player, other])
