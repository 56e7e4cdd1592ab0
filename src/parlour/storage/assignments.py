"""What teachers have set, and which pupils have started it."""

import sqlite3
import time
from typing import NamedTuple

from parlour.storage import decks
from parlour.storage.database import Database

_ASSIGNMENTS = (
    "SELECT assignments.id, class_id, teacher, deck, rows, cards, is_open, "
    "assignments.at, decks.title FROM assignments "
    "JOIN classes ON classes.id = class_id LEFT JOIN decks ON decks.id = deck"
)


class Assignment(NamedTuple):
    """A deck, or some of its rows, that a class is to play at one size."""

    id: str
    class_id: str
    teacher: int
    deck: str
    # Such as "1-20,25"; None for the whole deck. It is empty if the deck has
    # lost all the rows that were chosen.
    rows: str | None
    cards: int
    is_open: bool = True
    at: float = 0
    # None for a deck that comes with Parlour.
    deck_title: str | None = None

    @property
    def can_start(self) -> bool:
        """Whether a pupil may begin a game of it."""
        return bool(self.is_open) and self.rows != ""


class Start(NamedTuple):
    """That a pupil has begun an assignment."""

    assignment: str
    player: int
    # The code of their latest table for it, while that game is unfinished.
    unfinished: str | None


def find(database: Database, assignment: str) -> Assignment | None:
    """Return the assignment with this id."""
    query = f"{_ASSIGNMENTS} WHERE assignments.id = ?"
    return database.first(Assignment, query, assignment)


def of_class(database: Database, class_id: str) -> list[Assignment]:
    """Return what a class was set, the newest first."""
    query = f"{_ASSIGNMENTS} WHERE class_id = ? ORDER BY assignments.at DESC"
    return [Assignment(*row) for row in database.rows(query, class_id)]


def chosen_rows(database: Database, deck: str) -> dict[str, str]:
    """Return the rows of each assignment that has only some of a deck."""
    query = "SELECT id, rows FROM assignments WHERE deck = ? AND rows NOT NULL"
    return dict(database.rows(query, deck))


def add(database: Database, made: Assignment) -> None:
    """Keep a new assignment, unless its deck has been deleted meanwhile."""
    with database.writing() as db:
        if made.deck_title is not None:
            decks.check_exists(db, made.deck)
        db.execute(
            "INSERT INTO assignments VALUES "
            "(:id, :class_id, :deck, :rows, :cards, :is_open, :at)",
            made._replace(at=time.time())._asdict(),
        )


def set_open(database: Database, assignment: str, is_open: bool) -> None:
    """Let pupils start an assignment, or stop them."""
    with database.writing() as db:
        query = "UPDATE assignments SET is_open = ? WHERE id = ?"
        db.execute(query, [is_open, assignment])


def delete(database: Database, assignment: str) -> None:
    """Remove an assignment, with its results."""
    with database.writing() as db:
        db.execute("DELETE FROM assignments WHERE id = ?", [assignment])


def add_start(
    db: sqlite3.Connection, assignment: str, player: int | None, code: str
) -> None:
    """Note a pupil's new table, unless the assignment has gone meanwhile."""
    db.execute(
        "INSERT OR REPLACE INTO assignment_starts "
        "SELECT player, id, ? FROM assignments JOIN pupils USING (class_id) "
        "WHERE id = ? AND player = ?",
        [code, assignment, player],
    )


def starts(
    database: Database, class_id: str, pupil: int | None = None
) -> list[Start]:
    """Return what a class's pupils have begun, or what one of them has."""
    query = """
        SELECT assignment, player, (
            SELECT code FROM player_tables AS own
            WHERE own.code = starts.code AND own.player = starts.player
                AND status != 'over'
        )
        FROM pupils JOIN assignment_starts AS starts USING (player)
        WHERE class_id = ? AND player = coalesce(?, player)
    """
    return [Start(*row) for row in database.rows(query, class_id, pupil)]
