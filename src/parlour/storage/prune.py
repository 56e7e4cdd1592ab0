"""Removing old tables, uploads and players, even while a server runs."""

import time
from collections import deque
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from parlour.storage import pictures
from parlour.storage.database import STEP_SECONDS, Database
from parlour.storage.migrations import (
    CLASSES_SINCE,
    DECKS_SINCE,
    PLAYERS_SINCE,
    RESHAPED_SINCE,
    REVIEWS_SINCE,
    SLOW_GAMES_SINCE,
)

# People who live apart can leave a game for weeks, and mean to come back.
SLOW_GAME_DAYS = 90
_SLOW_GAME_SECONDS = SLOW_GAME_DAYS * 86_400
# Between two commits, a running server has this long for its own.
_PAUSE_SECONDS = 0.025


class Rows(NamedTuple):
    """A kind of thing that one statement can remove."""

    # The first version of the store that has them.
    since: int
    table: str
    # The condition that picks those from before a time.
    old: str
    # Each narrows that down, from the version of the store that it names.
    unless: tuple[tuple[int, str], ...] = ()


UPLOADS = Rows(REVIEWS_SINCE, "reviews", "code IS NULL AND at < ?")
PLAYERS_WITH_NO_GAME = Rows(
    PLAYERS_SINCE,
    "players",
    "at < ? AND NOT EXISTS "
    "(SELECT * FROM player_tables WHERE player = players.id)",
    (
        (DECKS_SINCE, "id IN (SELECT player FROM decks)"),
        (DECKS_SINCE, "id IN (SELECT player FROM player_puzzles)"),
        (CLASSES_SINCE, "id IN (SELECT teacher FROM classes)"),
        (CLASSES_SINCE, "id IN (SELECT player FROM pupils)"),
        (
            SLOW_GAMES_SINCE,
            "id IN (SELECT player FROM subscriptions "
            "WHERE id IN (SELECT subscription FROM alerts))",
        ),
        # An invitation goes with its inviter, and someone may yet open it.
        (
            SLOW_GAMES_SINCE,
            "EXISTS (SELECT * FROM invitations WHERE inviter = players.id "
            "AND expires > CAST(strftime('%s') AS REAL))",
        ),
    ),
)


def old_tables(
    database: Database, before: float, statuses: Collection[str]
) -> list[tuple[str, int]]:
    """Return the code and version of each such table last changed `before`."""
    query = "SELECT code, version, status FROM latest WHERE at < ?"
    rows = database.rows(query, before)
    return [
        (code, version) for code, version, status in rows if status in statuses
    ]


def slow_games(database: Database) -> set[str]:
    """Return the unfinished tables that several players may come back to.

    A player who is invited to a table counts, since the table is in their list.
    """
    if database.version < PLAYERS_SINCE:
        return set()
    query = """
        SELECT code FROM latest WHERE status != 'over' AND at >= ? AND 2 <=
            (SELECT count(*) FROM player_tables WHERE code = latest.code)
    """
    return set(database.column(query, time.time() - _SLOW_GAME_SECONDS))


def remove_tables(
    database: Database, tables: list[tuple[str, int]]
) -> Iterator[int]:
    """Remove what `old_tables` found, with the tables' reviews.

    It yields how many went in each batch, as that batch is stored.
    """
    # A table with a later version is one that someone came back to meanwhile.
    unless_used = (
        "DELETE FROM tables WHERE code = "
        "(SELECT code FROM latest WHERE code = ? AND version = ?)"
    )
    return _in_steps(database, unless_used, tables)


def count_old(database: Database, rows: Rows, before: float) -> int:
    """Return how many of `rows` were made before a time."""
    if database.version < rows.since:
        return 0
    return database.number(f"SELECT count(*) {_old(database, rows)}", before)


def remove_old(database: Database, rows: Rows, before: float) -> int:
    """Remove those of `rows` that were made before a time; return how many."""
    if database.version < rows.since:
        return 0
    old = _old(database, rows)
    found = database.rows(f"SELECT ?, rowid {old}", before, before)
    return sum(_in_steps(database, f"DELETE {old} AND rowid = ?", found))


def _old(database: Database, rows: Rows) -> str:
    spared = (
        f" AND NOT {condition}"
        for since, condition in rows.unless
        if database.version >= since
    )
    return f"FROM {rows.table} WHERE {rows.old}{''.join(spared)}"


def _in_steps(
    database: Database, statement: str, calls: Iterable[Sequence[object]]
) -> Iterator[int]:
    """Run a deletion with each set of parameters; yield each commit's count."""
    waiting = deque(calls)
    while waiting:
        removed = 0
        with database.writing() as db:
            db.execute("BEGIN IMMEDIATE")
            deadline = time.monotonic() + STEP_SECONDS
            while waiting:
                removed += db.execute(statement, waiting.popleft()).rowcount
                if time.monotonic() >= deadline:
                    break
        yield removed
        time.sleep(_PAUSE_SECONDS)
    # No server may be running to drop the photos that went with those rows.
    while database.version >= RESHAPED_SINCE and pictures.drop_lost(database):
        time.sleep(_PAUSE_SECONDS)
