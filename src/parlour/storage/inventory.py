"""What the store holds, as the owner's commands list it."""

import contextlib
import json
from typing import NamedTuple

from parlour.storage import history, players
from parlour.storage.database import Database
from parlour.storage.erasure.copies import DAMAGE
from parlour.storage.migrations import SLOW_GAMES_SINCE

_DECKS = """
    SELECT decks.id, title, player, name, size, decks.at
    FROM decks JOIN players ON player = players.id ORDER BY decks.at
"""
_TABLES = "SELECT code, kind, status, at FROM latest JOIN tables USING (code)"
# A table's last seating has all its names. Bytes are read, since one row of
# broken text would fail the whole query.
_SEATING = """
    SELECT CAST(data AS BLOB) FROM changes
    WHERE code = ? AND instr(data, '"seats":') ORDER BY version DESC LIMIT 1
"""
_EVENTS = (
    "SELECT CAST(data AS BLOB) FROM changes WHERE code = ? ORDER BY version"
)


class DeckRow(NamedTuple):
    """A deck, and who made it."""

    id: str
    title: str
    player: int
    player_name: str
    pairs: int
    changed_at: float


class TableRow(NamedTuple):
    """A table or a score sheet."""

    code: str
    # The name of the table's game, or else "sheet" or "damaged".
    game: str
    status: str
    changed_at: float
    # Of a table's seats, or every name that has been written on a sheet.
    names: list[str]


class DeckUse(NamedTuple):
    """How much hangs on a deck."""

    photos: int
    results: int
    assignments: int
    tables: int


class Belongings(NamedTuple):
    """What the deletion of a player removes or rewrites."""

    deck_titles: list[str]
    class_titles: list[str]
    pupil_names: list[str]
    photos: int
    # The codes of the tables that the player or their pupils have been at.
    codes: set[str]
    # Those of them that the player or a pupil has yet to finish.
    unfinished: set[str]


def guests(database: Database) -> set[int]:
    """Return the ids of the players whom nobody invited to a private server."""
    if database.version < SLOW_GAMES_SINCE:
        return set()
    return set(database.column("SELECT player FROM guests"))


def decks(database: Database) -> list[DeckRow]:
    """Return every player's decks, the latest changed last."""
    return [DeckRow(*row) for row in database.rows(_DECKS)]


def tables(database: Database) -> list[TableRow]:
    """Return every table and sheet, the latest changed last."""
    rows = database.rows(f"{_TABLES} ORDER BY at")
    return [_table_row(database, *row) for row in rows]


def table(database: Database, code: str) -> TableRow | None:
    """Return the table or sheet that has this code."""
    rows = database.rows(f"{_TABLES} WHERE code = ?", code)
    return _table_row(database, *rows[0]) if rows else None


def deck_use(database: Database, deck: str) -> DeckUse:
    """Count what goes with a deck, and the tables that show its cards."""
    sources = (
        "count(DISTINCT picture) FROM picture_uses WHERE picture NOT IN "
        "(SELECT picture FROM picture_uses WHERE deck != ?1) AND deck = ?1",
        "count(*) FROM deck_results WHERE deck = ?",
        "count(*) FROM assignments WHERE deck = ?",
        "count(*) FROM deck_tables JOIN tables USING (code) WHERE deck = ?",
    )
    return DeckUse(*(database.number(f"SELECT {s}", deck) for s in sources))


def belongings(database: Database, player: int) -> Belongings:
    """Return all that is a player's, or their pupils'."""
    everyone = player, *players.taught_by(database, player)
    own_decks = "SELECT title FROM decks WHERE player = ? ORDER BY at"
    classes = "SELECT title FROM classes WHERE teacher = ? ORDER BY at"
    pupils = (
        "SELECT name FROM players JOIN pupils ON player = players.id "
        "JOIN classes ON class_id = classes.id WHERE teacher = ?"
    )
    photos = "SELECT count(*) FROM pictures WHERE player = ?"
    codes = {c for each in everyone for c in players.tables_of(database, each)}
    return Belongings(
        database.column(own_decks, player),
        database.column(classes, player),
        database.column(pupils, player),
        database.number(photos, player),
        stored_among(database, codes),
        {c for each in everyone for c in history.unfinished(database, each)},
    )


def stored_among(database: Database, codes: set[str]) -> set[str]:
    """Return those of `codes` that name a table or a sheet."""
    return codes.intersection(database.column("SELECT code FROM tables"))


def _table_row(
    database: Database, code: str, kind: str, status: str, at: float
) -> TableRow:
    with contextlib.suppress(*DAMAGE):
        if kind == "sheet":
            return TableRow(code, kind, status, at, _on_sheet(database, code))
        seating = json.loads(database.column(_SEATING, code)[0])
        names = [s["name"] or s["bot"] for s in seating["seats"]]
        taken = [str(name) for name in names if name]
        return TableRow(code, str(seating["setup"]["game"]), status, at, taken)
    return TableRow(code, "damaged", status, at, [])


def _on_sheet(database: Database, code: str) -> list[str]:
    first, *rest = map(json.loads, database.column(_EVENTS, code))
    names = [each["name"] for each in first["sheet"]["players"]]
    for event in rest:
        names += event.get("names") or []
    return list(dict.fromkeys(map(str, names)))
