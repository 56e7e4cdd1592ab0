"""Each player's list of tables, which keeps a result when its table goes."""

import sqlite3
import time
from typing import NamedTuple

from parlour.storage.database import Database

_ROWS = """
    SELECT code, seat, status, at, summary, mu, sigma,
        code IN (SELECT code FROM tables)
    FROM player_tables WHERE player = ?
"""


class Member(NamedTuple):
    """A player at a table."""

    player: int
    # None for a host who does not play.
    seat: int | None
    # The mean and spread of their rating, after a game that counts.
    rating: tuple[float, float] | None = None


class Listing(NamedTuple):
    """How a table stands in its players' lists."""

    game: str
    members: tuple[Member, ...]
    # As JSON.
    summary: str


class HistoryRow(NamedTuple):
    """A table in one player's list."""

    code: str
    seat: int | None
    status: str
    at: float
    summary: str
    mu: float | None
    sigma: float | None
    # Whether the table itself is still in the store.
    is_kept: bool


def write(
    db: sqlite3.Connection, code: str, status: str, listing: Listing
) -> None:
    """List a table for its members alone, within the caller's transaction."""
    players = [member.player for member in listing.members]
    db.execute(
        "DELETE FROM player_tables WHERE code = ? "
        f"AND player NOT IN ({', '.join('?' * len(players))})",
        [code, *players],
    )
    # Selecting from `players` passes over anyone who has been forgotten.
    upsert = """
        INSERT INTO player_tables
        SELECT NULL, id, :code, :seat, :game, :status, :at, :summary, :mu,
            :sigma FROM players WHERE id = :player
        ON CONFLICT (code, player) DO UPDATE
        SET (seat, status, at, summary, mu, sigma) =
            (:seat, :status, :at, :summary, :mu, :sigma)
    """
    shared = {"code": code, "status": status, "at": time.time()}
    for member in listing.members:
        mu, sigma = member.rating or (None, None)
        own = {**member._asdict(), "mu": mu, "sigma": sigma}
        db.execute(upsert, listing._asdict() | shared | own)


def newest(
    database: Database, player: int, skip: int, most: int
) -> list[HistoryRow]:
    """Return some of a player's tables, the last that they joined first."""
    query = f"{_ROWS} ORDER BY id DESC LIMIT ? OFFSET ?"
    with database.reading() as db:
        rows = db.execute(query, [player, most, skip])
        return [HistoryRow(*row) for row in rows]


def unfinished(database: Database, player: int) -> list[str]:
    """Return the codes of a player's tables that are not over."""
    query = (
        "SELECT code FROM player_tables WHERE player = ? AND status != 'over'"
    )
    with database.reading() as db:
        return [code for (code,) in db.execute(query, [player])]


def counted(
    database: Database, player: int, game: str, most: int
) -> list[HistoryRow]:
    """Return a player's latest results that count, the last first."""
    query = f"{_ROWS} AND game = ? AND mu IS NOT NULL ORDER BY at DESC LIMIT ?"
    with database.reading() as db:
        rows = db.execute(query, [player, game, most])
        return [HistoryRow(*row) for row in rows]
