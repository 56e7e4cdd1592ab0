"""The high scores: a small SQLite file, so that games can end at once."""

import errno
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from parlour.core.record import Record

FILE_NAME = "scores.sqlite3"
VERSION = 1
PLACES = 10
_WAIT_SECONDS = 10
_SCHEMA = """
CREATE TABLE scores (
    game TEXT NOT NULL,
    rules TEXT NOT NULL,
    name TEXT NOT NULL,
    score INTEGER NOT NULL,
    moves INTEGER NOT NULL,
    players INTEGER NOT NULL,
    day TEXT NOT NULL
)
"""
_BEST = """
SELECT * FROM (
    SELECT rowid, row_number() OVER (
        PARTITION BY game, rules ORDER BY score DESC, moves, rowid
    ) AS place, game, rules, name, score, moves, players, day
    FROM scores
) WHERE place <= ? ORDER BY game, rules, place
"""


class ScoreRow(NamedTuple):
    """One person's result, and its place among those of its rule set."""

    place: int
    game: str
    rules: str
    name: str
    score: int
    # How many moves this player made; fewer wins a tie.
    moves: int
    players: int
    day: str


def add(folder: Path, record: Record) -> list[ScoreRow]:
    """Store the people's scores, and return those that won a place."""
    game, day = record.game, time.strftime("%Y-%m-%d")
    movers = [step.seat for step in game.history]
    seats = len(game.names)
    rows = [
        (game.name, game.rules, name, score, movers.count(seat), seats, day)
        for seat, (name, score) in enumerate(
            zip(game.names, game.scores, strict=True)
        )
        if not (record.bots and record.bots[seat])
    ]
    if not rows:
        return []
    folder.mkdir(parents=True, exist_ok=True)
    with _open(folder / FILE_NAME) as store:
        store.execute("BEGIN IMMEDIATE")
        if not _version(store):
            store.execute(_SCHEMA)
            store.execute(f"PRAGMA user_version = {VERSION}")
        insert = "INSERT INTO scores VALUES (?, ?, ?, ?, ?, ?, ?)"
        added = {store.execute(insert, row).lastrowid for row in rows}
        placed = store.execute(_BEST, (PLACES,)).fetchall()
        store.execute("COMMIT")
    return [ScoreRow(*row) for number, *row in placed if number in added]


def best(folder: Path) -> list[ScoreRow]:
    """Return the best of each game and rule set; may raise OSError."""
    if not (folder / FILE_NAME).exists():
        return []
    with _open(folder / FILE_NAME) as store:
        if not _version(store):
            return []
        return [ScoreRow(*row) for _, *row in store.execute(_BEST, (PLACES,))]


@contextmanager
def _open(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        with closing(
            sqlite3.connect(path, timeout=_WAIT_SECONDS, isolation_level=None)
        ) as store:
            # Without this, macOS leaves a commit in the drive's own cache.
            store.execute("PRAGMA fullfsync = ON")
            yield store
    except sqlite3.Error as error:
        cause = f"The high scores cannot be used ({error})"
        raise OSError(errno.EIO, cause, str(path)) from None


def _version(store: sqlite3.Connection) -> int:
    version: int = store.execute("PRAGMA user_version").fetchone()[0]
    if version > VERSION:
        raise sqlite3.DatabaseError(f"version {version} needs a newer Parlour")
    return version
