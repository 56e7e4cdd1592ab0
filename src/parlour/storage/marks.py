"""The mark that the store keeps in place of an address, to count its share.

There are few enough addresses to try them all against any full hash. A mark is
a keyed hash so short that 65,536 IPv4 addresses have each one, and its key is
in a file of its own, which no backup holds.
"""

import contextlib
import hmac
import secrets
import sqlite3
from pathlib import Path

from parlour.core import files

KEY_FILE_NAME = "shares.key"
# Something counts against its address's share for this long.
KEPT_SECONDS = 30 * 24 * 3600
_KEY_BYTES = 32
_MARK_BYTES = 2
_PRIVATE = 0o600
# The rows of these tables outlive their marks.
_MARKED = ("players", "decks", "pictures")


def read_key(folder: Path) -> bytes:
    """Return the folder's key. A new one starts every share afresh."""
    path = folder / KEY_FILE_NAME
    with contextlib.suppress(OSError):
        if len(key := path.read_bytes()) == _KEY_BYTES:
            return key
    key = secrets.token_bytes(_KEY_BYTES)
    # A key that cannot be saved still serves until the server stops.
    with contextlib.suppress(OSError):
        path.touch(_PRIVATE)
        files.write_bytes(path, key)
    return key


def mark_of(address: str, key: bytes) -> str:
    """Return an address's mark."""
    digest = hmac.digest(key, address.encode(errors="replace"), "sha256")
    return digest[:_MARK_BYTES].hex()


def drop_old(db: sqlite3.Connection, before: float) -> None:
    """Drop the marks on whatever was made before a time."""
    db.execute(
        "DELETE FROM table_addresses WHERE ? > (SELECT at FROM changes "
        "WHERE code = table_addresses.code AND version = 1)",
        [before],
    )
    db.execute(
        "DELETE FROM upload_addresses WHERE ? > "
        "(SELECT at FROM reviews WHERE id = upload_addresses.id)",
        [before],
    )
    for table in _MARKED:
        db.execute(
            f"UPDATE {table} SET address = '' WHERE address != '' AND at < ?",
            [before],
        )


def replace_addresses(db: sqlite3.Connection, key: bytes) -> None:
    """Put a mark in place of each address that an older store kept."""
    db.create_function("mark", 1, lambda address: mark_of(str(address), key))
    for table in ("table_addresses", "upload_addresses", *_MARKED):
        db.execute(f"UPDATE {table} SET address = mark(address)")
