"""Players' decks, and what the games that were dealt from them leave."""

import sqlite3
import time
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from parlour.storage import receipts
from parlour.storage.database import Database, Usage
from parlour.storage.erasure import backlog, photos
from parlour.storage.errors import DeckGone
from parlour.storage.pictures import unsaved
from parlour.storage.receipts import Receipt

# These all come before a deck's data in its row, so they are quick to read.
_COLUMNS = (
    "id, player, version, link, title, size, "
    "id IN (SELECT deck FROM copy_links)"
)
_TABLES = "SELECT code FROM deck_tables WHERE deck = ?"


class StoredDeck(NamedTuple):
    """A deck and its owner, without the pairs."""

    id: str
    player: int
    version: int
    # What a class opens it by, until that is withdrawn.
    link: str | None
    title: str
    size: int
    # Whether it has a link by which a colleague can copy it.
    has_copy_link: bool = False


class Content(NamedTuple):
    """One version of a deck."""

    version: int
    bytes: int
    # As JSON.
    data: str


class OtherBytes(NamedTuple):
    """The bytes that all decks but one take."""

    total: int
    by_address: int
    by_player: int


def find(database: Database, name: str) -> StoredDeck | None:
    """Return the deck that has this id, or this link."""
    query = f"SELECT {_COLUMNS} FROM decks WHERE id = ? OR link = ?"
    return database.first(StoredDeck, query, name, name)


def find_by_copy_link(database: Database, link: str) -> StoredDeck | None:
    """Return the deck that has this link for colleagues."""
    query = (
        f"SELECT {_COLUMNS} FROM decks "
        "WHERE id = (SELECT deck FROM copy_links WHERE link = ?)"
    )
    return database.first(StoredDeck, query, link)


def content(database: Database, deck: str) -> Content | None:
    """Return a deck as it now is."""
    query = "SELECT version, bytes, data FROM decks WHERE id = ?"
    return database.first(Content, query, deck)


def twins(database: Database, deck: StoredDeck, data: str) -> list[str]:
    """Return the ids of the owner's decks that have just this data."""
    # The title and the size rule most decks out before their data is read.
    query = (
        "SELECT id FROM decks "
        "WHERE player = ? AND title = ? AND size = ? AND data = ?"
    )
    return database.column(query, deck.player, deck.title, deck.size, data)


def of_player(database: Database, player: int) -> list[StoredDeck]:
    """Return a player's decks, the latest changed first."""
    query = f"SELECT {_COLUMNS} FROM decks WHERE player = ? ORDER BY at DESC"
    return [StoredDeck(*row) for row in database.rows(query, player)]


def usage(database: Database, address: str) -> Usage:
    """Count all the decks, and those that were made from `address`."""
    return database.usage("decks", address)


def bytes_of(database: Database, deck: str) -> int:
    """Return the bytes that a deck takes; 0 if it is not stored."""
    return sum(database.column("SELECT bytes FROM decks WHERE id = ?", deck))


def other_bytes(
    database: Database, deck: StoredDeck, address: str
) -> OtherBytes:
    """Add up the other decks, for one that `address` is about to write.

    A deck counts against the address that made it, for as long as it has that
    address's mark, and then against the next address to change it.
    """
    marks = database.column("SELECT address FROM decks WHERE id = ?", deck.id)
    query = """
        SELECT total(bytes), total(bytes * (address = ?)),
            total(bytes * (player = ?))
        FROM decks INDEXED BY deck_bytes
        WHERE rowid IS NOT (SELECT rowid FROM decks WHERE id = ?)
    """
    mark = "".join(marks) or database.mark(address)
    (sums,) = database.rows(query, mark, deck.player, deck.id)
    return OtherBytes(*map(int, sums))


def keep(
    database: Database,
    deck: StoredDeck,
    data: str,
    pictures: Sequence[str],
    address: str,
    receipt: Receipt | None,
    set_rows: Mapping[str, str],
) -> None:
    """Write a new deck with its request's receipt, or a deck's new version.

    `set_rows` has each assignment's rows in the new version, by its id.
    """
    upsert = """
        INSERT INTO decks VALUES (
            :id, :player, :version, NULL, :title, :size, :address, :at, :data,
            length(CAST(:data AS BLOB))
        )
        ON CONFLICT (id) DO UPDATE SET (version, title, size, at, data, bytes) =
            (:version, :title, :size, :at, :data, excluded.bytes),
            address = coalesce(nullif(address, ''), :address)
    """
    old_uses = "SELECT rowid FROM picture_uses WHERE deck = ? AND code IS NULL"
    made = {"address": database.mark(address), "at": time.time(), "data": data}
    with database.writing() as db:
        removed = pictures_of(database, deck.id) - set(pictures)
        before = photos.described(db, deck.id) if removed else {}
        db.execute(upsert, deck._asdict() | made)
        receipts.add(db, receipt, "deck", deck.id)
        db.executemany(
            "UPDATE assignments SET rows = ? WHERE id = ?",
            [(rows, assignment) for assignment, rows in set_rows.items()],
        )
        old = db.execute(old_uses, [deck.id]).fetchall()
        # The new uses come first, since a picture goes with its last use.
        _use(db, deck.id, None, pictures)
        db.executemany("DELETE FROM picture_uses WHERE rowid = ?", old)
        if removed:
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


def add_copy_link(database: Database, deck: str, link: str) -> str:
    """Give a deck a link for colleagues if it has none; return its link."""
    query = "SELECT link FROM copy_links WHERE deck = ?"
    if kept := database.first(str, query, deck):
        return kept
    with database.writing() as db:
        check_exists(db, deck)
        db.execute("INSERT INTO copy_links VALUES (?, ?)", [link, deck])
    return link


def drop_copy_link(database: Database, deck: str) -> None:
    """Withdraw a deck's link for colleagues."""
    with database.writing() as db:
        db.execute("DELETE FROM copy_links WHERE deck = ?", [deck])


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
    with database.writing() as db:
        backlog.add(db, "deck", db.execute(_TABLES, [deck.id]))
        db.execute("DELETE FROM decks WHERE id = ?", [deck.id])
        found = unsaved(database, deck.player)
        db.executemany(
            "DELETE FROM pictures WHERE id = ?",
            [(picture,) for picture in found if picture not in spared],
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


def _use(
    db: sqlite3.Connection, deck: str, code: str | None, pictures: Sequence[str]
) -> None:
    db.executemany(
        "INSERT INTO picture_uses SELECT id, ?, ? FROM pictures WHERE id = ?",
        [(deck, code, picture) for picture in pictures],
    )
