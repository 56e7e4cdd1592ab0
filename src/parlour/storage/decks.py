"""Players' decks, and what the games that were dealt from them leave."""

import sqlite3
import time
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from parlour.storage import receipts
from parlour.storage.database import Database, Usage
from parlour.storage.erasure import backlog, photos
from parlour.storage.errors import DeckGone
from parlour.storage.receipts import Receipt

RESULTS_KEPT = 20
_COLUMNS = "id, player, version, link, title, size"
_TABLES = "SELECT code FROM deck_tables WHERE deck = ?"


class StoredDeck(NamedTuple):
    """A deck and its owner."""

    id: str
    player: int
    version: int
    # What a class opens it by, until that is withdrawn.
    link: str | None
    title: str
    size: int
    # As JSON; empty in a list of decks.
    data: str = ""


class ResultRow(NamedTuple):
    """One player's result."""

    player: int
    at: float
    data: str


def find(database: Database, name: str) -> StoredDeck | None:
    """Return the deck that has this id, or this link."""
    query = f"SELECT {_COLUMNS}, data FROM decks WHERE id = ? OR link = ?"
    return database.first(StoredDeck, query, name, name)


def twin(database: Database, player: int, data: str) -> str | None:
    """Return the id of a player's deck that is just like this one."""
    query = "SELECT id FROM decks WHERE player = ? AND data = ?"
    return database.first(str, query, player, data)


def of_player(database: Database, player: int) -> list[StoredDeck]:
    """Return a player's decks without their data, the latest changed first."""
    query = f"SELECT {_COLUMNS} FROM decks WHERE player = ? ORDER BY at DESC"
    return [StoredDeck(*row) for row in database.rows(query, player)]


def usage(database: Database, address: str) -> Usage:
    """Count all the decks, and those that were made from `address`."""
    return database.usage("decks", address)


def keep(
    database: Database,
    deck: StoredDeck,
    pictures: Sequence[str],
    address: str,
    receipt: Receipt | None = None,
) -> None:
    """Write a new deck with its request's receipt, or a deck's new version."""
    upsert = """
        INSERT INTO decks VALUES (
            :id, :player, :version, NULL, :title, :size, :address, :at, :data,
            length(CAST(:data AS BLOB))
        )
        ON CONFLICT (id) DO UPDATE SET (version, title, size, at, data, bytes) =
            (:version, :title, :size, :at, :data, excluded.bytes)
    """
    old_uses = "SELECT rowid FROM picture_uses WHERE deck = ? AND code IS NULL"
    made = {"address": database.mark(address), "at": time.time()}
    with database.writing() as db:
        held = pictures_of(database, deck.id)
        before = photos.described(db, deck.id)
        db.execute(upsert, deck._asdict() | made)
        receipts.add(db, receipt, "deck", deck.id)
        old = db.execute(old_uses, [deck.id]).fetchall()
        # The new uses come first, since a picture goes with its last use.
        _use(db, deck.id, None, pictures)
        db.executemany("DELETE FROM picture_uses WHERE rowid = ?", old)
        if removed := held - set(pictures):
            texts = [t for picture in removed for t in before.get(picture, ())]
            _erase_photos_later(db, deck.id, texts)


def _erase_photos_later(
    db: sqlite3.Connection, deck: str, descriptions: list[str]
) -> None:
    backlog.add(db, "photos", db.execute(_TABLES, [deck]))
    # Results outlive their tables, so they are also found by their players.
    query = "SELECT DISTINCT player FROM deck_results WHERE deck = ?"
    players = db.execute(query, [deck])
    calls = ((deck, descriptions, [player]) for (player,) in players)
    backlog.add(db, "descriptions", calls)


def set_link(database: Database, deck: str, link: str | None) -> None:
    """Give a deck a link, or withdraw it."""
    with database.writing() as db:
        db.execute("UPDATE decks SET link = ? WHERE id = ?", [link, deck])


def tables_of(database: Database, deck: str) -> set[str]:
    """Return the codes of the tables that were dealt from a deck."""
    return set(database.column(_TABLES, deck))


def pictures_of(database: Database, deck: str) -> set[str]:
    """Return the ids of the photos that a deck has now."""
    query = "SELECT picture FROM picture_uses WHERE deck = ? AND code IS NULL"
    return set(database.column(query, deck))


def delete(
    database: Database, deck: StoredDeck, spared: Collection[str]
) -> None:
    """Remove a deck and its results, and list its games to be rewritten.

    Its owner's pictures go too, unless another deck has them or they are
    `spared`: any of them may have been sent for this deck and left unused.
    """
    unused = (
        "SELECT id FROM pictures WHERE player = ? "
        "AND id NOT IN (SELECT picture FROM picture_uses)"
    )
    with database.writing() as db:
        backlog.add(db, "deck", db.execute(_TABLES, [deck.id]))
        db.execute("DELETE FROM decks WHERE id = ?", [deck.id])
        found = db.execute(unused, [deck.player]).fetchall()
        db.executemany(
            "DELETE FROM pictures WHERE id = ?",
            [(picture,) for (picture,) in found if picture not in spared],
        )


def check_exists(db: sqlite3.Connection, deck: str) -> None:
    """Raise DeckGone if a player's deck has been deleted."""
    if not db.execute("SELECT 1 FROM decks WHERE id = ?", [deck]).fetchone():
        raise DeckGone


def add_table(
    db: sqlite3.Connection, deck: str, code: str, pictures: Sequence[str]
) -> None:
    """Note that a new table shows a player's deck, and these photos of it."""
    check_exists(db, deck)
    db.execute("INSERT INTO deck_tables VALUES (?, ?)", [deck, code])
    _use(db, deck, code, pictures)


def add_results(
    db: sqlite3.Connection,
    deck: str,
    results: Mapping[int, str],
    is_reported: bool,
) -> None:
    """Keep each player's result, and drop their oldest with this deck."""
    for player, result in results.items():
        db.execute(
            "INSERT INTO deck_results SELECT ?, id, ?, ?, ? FROM players "
            "WHERE id = ?",
            [deck, is_reported, time.time(), result, player],
        )
        db.execute(
            "DELETE FROM deck_results WHERE rowid IN (SELECT rowid FROM "
            "deck_results WHERE deck = ? AND player = ? "
            "ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
            [deck, player, RESULTS_KEPT],
        )


def own_results(database: Database, deck: str, player: int) -> list[str]:
    """Return one player's results with a deck, the oldest first."""
    query = "SELECT data FROM deck_results WHERE deck = ? AND player = ?"
    return database.column(f"{query} ORDER BY rowid", deck, player)


def reported(database: Database, deck: str, most: int) -> list[ResultRow]:
    """Return the results that a deck's owner may see, the newest first."""
    query = (
        "SELECT player, at, data FROM deck_results "
        "WHERE deck = ? AND is_reported ORDER BY rowid DESC LIMIT ?"
    )
    return [ResultRow(*row) for row in database.rows(query, deck, most)]


def _use(
    db: sqlite3.Connection, deck: str, code: str | None, pictures: Sequence[str]
) -> None:
    db.executemany(
        "INSERT INTO picture_uses SELECT id, ?, ? FROM pictures WHERE id = ?",
        [(deck, code, picture) for picture in pictures],
    )
