"""Reading and rewriting the JSON that the store keeps about one table.

Rows are edited as plain JSON, since replaying each game would hold up every
other table. A damaged row is passed over, so that it stops no erasure.
"""

import contextlib
import json
import sqlite3
from collections.abc import Callable, Iterator
from typing import NamedTuple

from parlour.core.protocols import Json

# It changes the JSON that it is given.
Edit = Callable[[Json], None]
DAMAGE = (ValueError, LookupError, TypeError, AttributeError)


class Place(NamedTuple):
    """A column of JSON, and the condition that picks some of its rows."""

    table: str
    column: str
    condition: str


# Each of these takes a table's code. A move holds no name and no deck.
EVENTS = Place(
    "changes", "data", """code = ? AND data NOT LIKE '{"event":"moved"%'"""
)
SUMMARIES = Place("player_tables", "summary", "code = ?")
REVIEWS = Place("reviews", "source", "code = ?")
# This also takes a text to look for, which spares parsing other games' puzzles.
_PUZZLES = Place(
    "player_puzzles",
    "own",
    "player IN (SELECT player FROM player_tables WHERE code = ?) "
    "AND instr(own, ?)",
)
# These take no code.
EVERY_REVIEW = Place("reviews", "source", "true")
EVERY_PUZZLE = Place("player_puzzles", "own", "own IS NOT NULL")


def read(
    db: sqlite3.Connection, place: Place, *parameters: object
) -> Iterator[tuple[int, Json]]:
    """Yield the id and the JSON of each row, the oldest first."""
    # Bytes are read, since one row of broken text would fail the whole query.
    query = (
        f"SELECT rowid, CAST({place.column} AS BLOB) FROM {place.table} "
        f"WHERE {place.condition} ORDER BY rowid"
    )
    for row, text in db.execute(query, parameters).fetchall():
        with contextlib.suppress(ValueError):
            if isinstance(data := json.loads(text), dict):
                yield row, data


def rewrite(
    db: sqlite3.Connection, place: Place, edit: Edit, *parameters: object
) -> list[int]:
    """Edit each row, and return the ids of those that changed."""
    update = f"UPDATE {place.table} SET {place.column} = ? WHERE rowid = ?"
    changed = []
    for row, data in read(db, place, *parameters):
        with contextlib.suppress(*DAMAGE):
            before = _text(data)
            edit(data)
            if (after := _text(data)) != before:
                db.execute(update, [after, row])
                changed.append(row)
    return changed


def events(db: sqlite3.Connection, code: str) -> list[Json]:
    """Return a table's or a sheet's events, less the moves."""
    return [event for _, event in read(db, EVENTS, code)]


def add_version(db: sqlite3.Connection, code: str, event: Json) -> None:
    """Give a rewritten table a new version, so that screens fetch it again.

    No change that was made from the old rows can be stored after it. It keeps
    the time of the last change, which pruning goes by.
    """
    db.execute(
        "INSERT INTO changes SELECT code, version + 1, status, bot_to_move, "
        "?, at FROM changes WHERE code = ? ORDER BY version DESC LIMIT 1",
        [_text(event), code],
    )


def rewrite_seatings(db: sqlite3.Connection, code: str, edit: Edit) -> None:
    """Edit a table's events; if any changed, repeat its latest seating."""
    if rewrite(db, EVENTS, edit, code):
        seatings = [event for event in events(db, code) if "seats" in event]
        # Damage may have left none, and the table's other copies must still go.
        if seatings:
            add_version(db, code, seatings[-1])


def rewrite_reviews(
    db: sqlite3.Connection, place: Place, edit: Edit, *parameters: object
) -> None:
    """Edit reviewed games. A report quotes its game, so it is made again."""
    changed = rewrite(db, place, edit, *parameters)
    db.executemany(
        "UPDATE reviews SET report = NULL WHERE rowid = ?",
        [(row,) for row in changed],
    )


def rewrite_puzzles(
    db: sqlite3.Connection, code: str, edit: Edit, of_sheet: bool = False
) -> None:
    """Edit the copy of a game that each puzzle from it holds.

    A sheet's puzzles do not name their sheet, so `edit` is given each puzzle
    that the sheet's players have from any sheet.
    """
    wanted = None if of_sheet else code

    def edit_if_wanted(subject: Json) -> None:
        if (subject["table"] or {}).get("code") == wanted:
            edit(subject)

    rewrite(db, _PUZZLES, in_puzzle(edit_if_wanted), code, wanted or "")


def in_puzzle(edit: Edit) -> Edit:
    """Return the edit of a puzzle that applies `edit` to the puzzle's game."""

    def edit_puzzle(puzzle: Json) -> None:
        subject = json.loads(puzzle["subject"])
        before = _text(subject)
        edit(subject)
        if (after := _text(subject)) != before:
            puzzle["subject"] = after

    return edit_puzzle


def _text(data: Json) -> str:
    return json.dumps(data, separators=(",", ":"))
