"""Each player's list of tables, which keeps a result when its table goes."""

import math
import sqlite3
import time
from collections.abc import Callable, Mapping
from typing import NamedTuple

from parlour.storage.database import Database
from parlour.storage.errors import PlayerGone

_ROWS = """
    SELECT code, seat, status, at, summary, mu, sigma,
        code IN (SELECT code FROM tables), coalesce(is_host, 0), id
    FROM player_tables LEFT JOIN visits USING (player, code) WHERE player = ?
"""
_RATING = """
    SELECT mu, sigma, at FROM player_tables
    WHERE player = ? AND game = ? AND mu IS NOT NULL ORDER BY at DESC LIMIT 1
"""
_VISIT = """
    INSERT INTO visits VALUES (?, ?, ?) ON CONFLICT (player, code)
    DO UPDATE SET is_host = excluded.is_host WHERE is_host != excluded.is_host
"""
_UPSERT = """
    INSERT INTO player_tables
        (player, code, game, seat, status, at, summary, mu, sigma)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (code, player)
    DO UPDATE SET (seat, status, at, summary, mu, sigma) =
        (excluded.seat, excluded.status, excluded.at, excluded.summary,
        excluded.mu, excluded.sigma)
"""
# The mean and spread of some players' ratings, by their ids.
Ratings = Mapping[int, tuple[float, float]]


class Listing(NamedTuple):
    """How a table stands in its players' lists."""

    code: str
    game: str
    status: str
    # Each player's seat, by their id. It is None for a host who does not play,
    # for a player who is invited, and for one whose seat was given away.
    seats: Mapping[int, int | None]
    # The id of the player who hosts the table, or keeps the sheet.
    host: int | None
    # As JSON.
    summary: str
    # When a game that counts ends: the new ratings, given those of the players
    # who have one. It runs in the commit, so no other result comes between.
    rate: Callable[[Ratings], Ratings] | None = None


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
    # Whether the player hosts it. That is not known once the table has gone.
    is_host: bool
    # It is higher for a table that the player joined later.
    id: int


def write(db: sqlite3.Connection, listing: Listing) -> None:
    """List a table for its players alone, within the caller's transaction."""
    code, players = listing.code, list(listing.seats)
    db.execute(
        "DELETE FROM player_tables WHERE code = ? "
        f"AND player NOT IN ({', '.join('?' * len(players))})",
        [code, *players],
    )
    for player in players:
        known = db.execute("SELECT 1 FROM players WHERE id = ?", [player])
        if not known.fetchone():
            raise PlayerGone
        db.execute(_VISIT, [player, code, player == listing.host])
    at, ratings = time.time(), dict[int, tuple[float, float]]()
    if listing.rate is not None:
        for player in players:
            if row := db.execute(_RATING, [player, listing.game]).fetchone():
                mu, sigma, rated_at = row
                ratings[player] = mu, sigma
                # The latest result holds the rating, whatever the clock does.
                at = max(at, math.nextafter(rated_at, math.inf))
        ratings = dict(listing.rate(ratings))
    for player, seat in listing.seats.items():
        result = seat, listing.status, at, listing.summary
        rating = ratings.get(player, (None, None))
        db.execute(_UPSERT, [player, code, listing.game, *result, *rating])


def newest(
    database: Database, player: int, skip: int, most: int
) -> list[HistoryRow]:
    """Return some of a player's tables, the last that they joined first.

    Every unfinished table comes before any finished one.
    """
    query = f"{_ROWS} ORDER BY status = 'over', id DESC LIMIT ? OFFSET ?"
    rows = database.rows(query, player, most, skip)
    return [HistoryRow(*row) for row in rows]


def count(database: Database, player: int) -> int:
    """Return how many tables a player's list has."""
    query = "SELECT count(*) FROM player_tables WHERE player = ?"
    return database.number(query, player)


def unfinished(database: Database, player: int) -> list[str]:
    """Return the codes of a player's tables that are not over."""
    query = (
        "SELECT code FROM player_tables WHERE player = ? AND status != 'over'"
    )
    return database.column(query, player)


def counted(
    database: Database, player: int, game: str, most: int
) -> list[HistoryRow]:
    """Return a player's latest results that count, the last first."""
    query = f"{_ROWS} AND game = ? AND mu IS NOT NULL ORDER BY at DESC LIMIT ?"
    rows = database.rows(query, player, game, most)
    return [HistoryRow(*row) for row in rows]
