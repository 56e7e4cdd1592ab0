"""Teachers' classes, and the players who are their pupils."""

import sqlite3
import time
from collections.abc import Sequence
from typing import NamedTuple

from parlour.storage import players, receipts
from parlour.storage.database import Database, Usage
from parlour.storage.receipts import Receipt

_PUPILS = (
    "SELECT id, name, class_id, code, salt "
    "FROM pupils JOIN players ON id = player"
)


class StoredClass(NamedTuple):
    """A class and its teacher."""

    id: str
    teacher: int
    title: str


class ListedClass(NamedTuple):
    """A class in its teacher's list."""

    id: str
    title: str
    pupils: int


class Login(NamedTuple):
    """How a pupil signs in."""

    # It is kept as it is, so that the teacher can print a card again.
    code: str
    # The pupil's token is worked out from this and the code.
    salt: str
    token_hash: str


class Pupil(NamedTuple):
    """A pupil. Their id is their id as a player."""

    id: int
    name: str
    class_id: str
    code: str
    salt: str


def find(database: Database, class_id: str) -> StoredClass | None:
    """Return the class with this id."""
    query = "SELECT id, teacher, title FROM classes WHERE id = ?"
    return database.first(StoredClass, query, class_id)


def of_teacher(database: Database, teacher: int) -> list[ListedClass]:
    """Return a teacher's classes, the oldest first."""
    query = (
        "SELECT id, title, (SELECT count(*) FROM pupils WHERE class_id = id) "
        "FROM classes WHERE teacher = ? ORDER BY at"
    )
    return [ListedClass(*row) for row in database.rows(query, teacher)]


def add(
    database: Database,
    made: StoredClass,
    pupils: Sequence[tuple[str, Login]],
    address: str,
    receipt: Receipt | None,
) -> None:
    """Keep a new class with its named pupils, and its request's receipt."""
    with database.writing() as db:
        db.execute(
            "INSERT INTO classes VALUES (?, ?, ?, ?)", [*made, time.time()]
        )
        _enrol(db, made.id, pupils, database.mark(address))
        receipts.add(db, receipt, "class_id", made.id)


def add_pupils(
    database: Database,
    class_id: str,
    pupils: Sequence[tuple[str, Login]],
    address: str,
    receipt: Receipt | None,
) -> None:
    """Keep more named pupils. The request's receipt goes with the first."""
    with database.writing() as db:
        first, *_ = _enrol(db, class_id, pupils, database.mark(address))
        receipts.add(db, receipt, "player", first)


def retitle(database: Database, class_id: str, title: str) -> None:
    """Change a class's title."""
    with database.writing() as db:
        query = "UPDATE classes SET title = ? WHERE id = ?"
        db.execute(query, [title, class_id])


def delete(database: Database, class_id: str) -> None:
    """Remove a class whose pupils have been forgotten, and what it was set."""
    with database.writing() as db:
        db.execute("DELETE FROM classes WHERE id = ?", [class_id])


def pupils_of(database: Database, class_id: str) -> list[Pupil]:
    """Return a class's pupils, in the order of the teacher's list."""
    query = f"{_PUPILS} WHERE class_id = ? ORDER BY id"
    return [Pupil(*row) for row in database.rows(query, class_id)]


def pupil_with(database: Database, code: str) -> Pupil | None:
    """Return the pupil who has this code."""
    return database.first(Pupil, f"{_PUPILS} WHERE code = ?", code)


def reissue(database: Database, pupil: int, login: Login) -> None:
    """Give a pupil a new code and token, and void the old ones."""
    with database.writing() as db:
        query = "UPDATE pupils SET code = ?, salt = ? WHERE player = ?"
        db.execute(query, [login.code, login.salt, pupil])
        players.set_token(db, pupil, login.token_hash)


def usage(database: Database, address: str) -> Usage:
    """Count all the pupils, and those that were made from `address`."""
    return database.usage("pupils JOIN players ON id = player", address)


def _enrol(
    db: sqlite3.Connection,
    class_id: str,
    pupils: Sequence[tuple[str, Login]],
    mark: str,
) -> list[int]:
    ids = []
    for name, login in pupils:
        ids.append(players.insert(db, login.token_hash, name, mark))
        db.execute(
            "INSERT INTO pupils VALUES (?, ?, ?, ?)",
            [ids[-1], class_id, login.code, login.salt],
        )
    return ids
