"""The stored players, and the tokens that stand for them."""

import sqlite3
import time
from typing import NamedTuple

from parlour.storage import invitations, receipts
from parlour.storage.database import Database, Usage
from parlour.storage.erasure import backlog
from parlour.storage.migrations import CLASSES_SINCE, SLOW_GAMES_SINCE
from parlour.storage.receipts import Receipt

_NO_PUPILS = "WHERE players.id NOT IN (SELECT pupils.player FROM pupils)"


class StoredPlayer(NamedTuple):
    """Someone whom the server remembers."""

    id: int
    name: str
    # For a pupil, whom a teacher made and looks after.
    class_id: str | None


class Holder(NamedTuple):
    """Whose a token is."""

    player: int
    # If the token is from a link to one seat: the hash of that seat's token.
    seat_hash: str | None


class PlayerRow(NamedTuple):
    """A player, as the operator sees them."""

    id: int
    name: str
    tables: int
    last_active: float


def add(
    database: Database,
    token_hash: str,
    name: str,
    address: str,
    receipt: Receipt | None = None,
    invitation_hash: str | None = None,
) -> bool:
    """Keep a new player and their request's receipt, and spend any invitation.

    If the invitation is not open, this keeps nothing and returns False.
    """
    with database.writing() as db:
        if invitation_hash and not invitations.spend(db, invitation_hash):
            return False
        player = insert(db, token_hash, name, database.mark(address))
        receipts.add(db, receipt, "player", player)
    return True


def add_guest(
    database: Database,
    token_hash: str,
    name: str,
    address: str,
    receipt: Receipt | None,
    seat_hash: str,
) -> int:
    """Keep the guest who came by a seat's token, and return their id."""
    with database.writing() as db:
        player = insert(db, token_hash, name, database.mark(address))
        db.execute("INSERT INTO guests VALUES (?, ?)", [player, seat_hash])
        receipts.add(db, receipt, "player", player)
    return player


def has_guest(database: Database, seat_hash: str) -> bool:
    """Say whether a guest has come by this seat's token."""
    query = "SELECT 1 FROM guests WHERE seat_hash = ?"
    return bool(database.rows(query, seat_hash))


def is_member(database: Database, player: int) -> bool:
    """Say whether a player exists, and is neither a guest nor a pupil."""
    query = (
        f"SELECT 1 FROM players {_NO_PUPILS} "
        "AND id NOT IN (SELECT player FROM guests) AND id = ?"
    )
    return bool(database.rows(query, player))


def admit(database: Database, player: int, invitation_hash: str) -> bool:
    """Spend an invitation on a guest; return whether they are a member now."""
    if is_member(database, player):
        return True
    with database.writing() as db:
        if not invitations.spend(db, invitation_hash):
            return False
        db.execute("DELETE FROM guests WHERE player = ?", [player])
    return True


def insert(
    db: sqlite3.Connection, token_hash: str, name: str, mark: str
) -> int:
    """Add a player in the caller's commit, and return their id."""
    added = db.execute(
        "INSERT INTO players VALUES (NULL, ?, ?, ?, ?)",
        [token_hash, name, mark, time.time()],
    )
    assert added.lastrowid is not None
    return added.lastrowid


def usage(database: Database, address: str) -> Usage:
    """Count the players who are not pupils, and those from `address`."""
    return database.usage(f"(SELECT * FROM players {_NO_PUPILS})", address)


def find(database: Database, token_hash: str) -> StoredPlayer | None:
    """Return the player whose own token this is."""
    query = (
        "SELECT id, name, class_id FROM players "
        "LEFT JOIN pupils ON player = id WHERE token_hash = ?"
    )
    return database.first(StoredPlayer, query, token_hash)


def holder(database: Database, token_hash: str) -> Holder | None:
    """Return the player who has this token, as their own or in a link."""
    query = (
        "SELECT id, NULL FROM players WHERE token_hash = ? UNION ALL "
        "SELECT player, seat_hash FROM seat_links WHERE token_hash = ?"
    )
    return database.first(Holder, query, token_hash, token_hash)


def add_seat_link(
    database: Database, token_hash: str, player: int, seat_hash: str
) -> None:
    """Let one more token stand for a player's seat."""
    with database.writing() as db:
        db.execute(
            "INSERT OR IGNORE INTO seat_links "
            "SELECT ?, id, ? FROM players WHERE id = ?",
            [token_hash, seat_hash, player],
        )


def rename(database: Database, player: int, name: str) -> None:
    """Change the name that a player brings to new tables."""
    with database.writing() as db:
        db.execute("UPDATE players SET name = ? WHERE id = ?", [name, player])


def replace_token(database: Database, player: int, token_hash: str) -> None:
    """Give a player a new token; void the old one, its links and alerts."""
    with database.writing() as db:
        set_token(db, player, token_hash)


def set_token(db: sqlite3.Connection, player: int, token_hash: str) -> None:
    """Do what `replace_token` does, in the caller's commit."""
    query = "UPDATE players SET token_hash = ? WHERE id = ?"
    db.execute(query, [token_hash, player])
    db.execute("DELETE FROM seat_links WHERE player = ?", [player])
    # A lost device must get no more alerts. The owner's commands also come
    # here with a store from before there were alerts.
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if version >= SLOW_GAMES_SINCE:
        db.execute("DELETE FROM subscriptions WHERE player = ?", [player])


def taught_by(database: Database, teacher: int) -> list[int]:
    """Return the ids of the pupils in all of a player's classes."""
    query = (
        "SELECT player FROM pupils JOIN classes ON id = class_id "
        "WHERE teacher = ?"
    )
    return database.column(query, teacher)


def tables_of(database: Database, player: int) -> set[str]:
    """Return the codes of the tables that may hold a player's name or decks."""
    with database.reading() as db:
        return _visited(db, player) | _dealt_from_decks(db, player)


def forget(db: sqlite3.Connection, player: int) -> None:
    """Remove a player and list their games to be rewritten, in one commit."""
    found = db.execute("SELECT name FROM players WHERE id = ?", [player])
    (name,) = found.fetchone() or (None,)
    # Bytes are read, since one row of broken text would fail the whole query.
    rows = db.execute(
        "SELECT code, CAST(summary AS BLOB) FROM player_tables "
        "WHERE player = ?",
        [player],
    )
    summaries = {code: text.decode(errors="replace") for code, text in rows}
    calls = [(c, player, name, summaries.get(c)) for c in _visited(db, player)]
    backlog.add(db, "deck", [(code,) for code in _dealt_from_decks(db, player)])
    backlog.add(db, "player", calls)
    db.execute("DELETE FROM players WHERE id = ?", [player])


def everyone(database: Database) -> list[PlayerRow]:
    """Return every player who is not a pupil, the oldest first."""
    no_pupils = _NO_PUPILS if database.version >= CLASSES_SINCE else ""
    query = f"""
        SELECT players.id, name, count(code),
            coalesce(max(player_tables.at), players.at)
        FROM players LEFT JOIN player_tables ON player = players.id
        {no_pupils} GROUP BY players.id ORDER BY players.id
    """
    return [PlayerRow(*row) for row in database.rows(query)]


def _visited(db: sqlite3.Connection, player: int) -> set[str]:
    query = (
        "SELECT code FROM visits WHERE player = :player UNION "
        "SELECT code FROM player_tables WHERE player = :player"
    )
    return {code for (code,) in db.execute(query, {"player": player})}


def _dealt_from_decks(db: sqlite3.Connection, player: int) -> set[str]:
    query = (
        "SELECT code FROM deck_tables JOIN decks ON deck = id WHERE player = ?"
    )
    return {code for (code,) in db.execute(query, [player])}
