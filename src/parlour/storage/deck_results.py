"""The results that games with a deck leave, which outlive their tables."""

import sqlite3
import time
from collections.abc import Mapping
from typing import NamedTuple

from parlour.storage.database import Database

# Of one player, with one deck or one assignment.
RESULTS_KEPT = 20
_COLUMNS = "player, assignment, number, at, data"
_SERIES = "deck = :deck AND player = :player AND assignment IS :assignment"
_ADD = f"""
    INSERT INTO deck_results SELECT
        :deck, id, :is_reported, :at, :data, :assignment,
        (SELECT coalesce(max(number), 0) + 1 FROM deck_results WHERE {_SERIES})
    FROM players WHERE id = :player AND (
        :assignment IS NULL OR :assignment IN (SELECT id FROM assignments)
    )
"""
# An assignment's first result stays, since progress is measured from it.
_DROP_OLD = f"""
    DELETE FROM deck_results WHERE {_SERIES}
    AND (assignment IS NULL OR number > 1)
    AND number <= (
        SELECT max(number) - :kept FROM deck_results WHERE {_SERIES}
    )
"""
_OF_PUPILS = (
    "FROM pupils CROSS JOIN deck_results USING (player) WHERE class_id = ? "
    "AND player = coalesce(?, player) AND assignment NOT NULL"
)


class Source(NamedTuple):
    """What a game was dealt from, and so who sees its results."""

    deck: str
    # Whether the deck's link opened it, so that the deck's owner sees them.
    is_reported: bool
    assignment: str | None


class ResultRow(NamedTuple):
    """One player's result."""

    player: int
    assignment: str | None
    # Which of their games with that deck or assignment it was, from 1.
    number: int
    at: float
    data: str


def add(
    db: sqlite3.Connection, source: Source, results: Mapping[int, str]
) -> None:
    """Keep each player's result, and drop their oldest of the same kind."""
    for player, data in results.items():
        row = {"player": player, "at": time.time(), "data": data}
        values = source._asdict() | row | {"kept": RESULTS_KEPT}
        db.execute(_ADD, values)
        db.execute(_DROP_OLD, values)


def own_results(database: Database, deck: str, player: int) -> list[str]:
    """Return one player's results with a deck, the oldest first."""
    query = "SELECT data FROM deck_results WHERE deck = ? AND player = ?"
    return database.column(f"{query} ORDER BY rowid", deck, player)


def reported(database: Database, deck: str) -> list[ResultRow]:
    """Return the results that a deck's link brought, the newest first."""
    query = (
        f"SELECT {_COLUMNS} FROM deck_results "
        "WHERE deck = ? AND is_reported ORDER BY rowid DESC"
    )
    return [ResultRow(*row) for row in database.rows(query, deck)]


def first_and_latest(
    database: Database, class_id: str, pupil: int | None = None
) -> list[ResultRow]:
    """Return those two results of each assignment, for a class or a pupil."""
    # With `max`, SQLite takes the other columns from the row that has it.
    query = (
        f"SELECT {_COLUMNS} {_OF_PUPILS} AND number = 1 UNION "
        f"SELECT player, assignment, max(number), at, data {_OF_PUPILS} "
        "GROUP BY player, assignment ORDER BY 3"
    )
    rows = database.rows(query, class_id, pupil, class_id, pupil)
    return [ResultRow(*row) for row in rows]


def of_class(
    database: Database, class_id: str, pupil: int | None, assignment: str | None
) -> list[ResultRow]:
    """Return a class's results, or only a pupil's or an assignment's."""
    query = (
        f"SELECT {_COLUMNS} {_OF_PUPILS} "
        "AND assignment = coalesce(?, assignment) ORDER BY at DESC"
    )
    rows = database.rows(query, class_id, pupil, assignment)
    return [ResultRow(*row) for row in rows]
