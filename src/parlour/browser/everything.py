"""All that a device holds, as one file: the store, and the page's values.

The file is gzip of a copy of the store with one more SQL table. So it has a
checksum, and a file from an earlier Parlour is upgraded as any store is.
"""

import contextlib
import gzip
import io
import sqlite3
import tempfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from parlour.browser.store import MemoryStore
from parlour.core.errors import BadFile, BadInput
from parlour.core.fields import parse_object
from parlour.core.files import MEGABYTE, check_size
from parlour.core.protocols import Json
from parlour.storage import probes
from parlour.storage.database import FILE_NAME, Database, explained
from parlour.storage.errors import StoreError
from parlour.storage.migrations import MIGRATIONS

# Python in a browser has 4 GB at most, and opening a file makes a few copies.
MAX_BYTES = 1_000 * MEGABYTE
_QUICKEST = 1
_GZIP_START = b"\x1f\x8b"
_SQLITE_START = b"SQLite format 3\0"
_PAGE_TABLE = "page_values"


class Contents(NamedTuple):
    """What a person would miss from a store."""

    players: list[str]
    games: int
    sheets: int
    decks: int
    uploads: int


def contents(store: Database) -> Contents:
    """Say what a store holds."""
    of_kind = "SELECT count(*) FROM tables WHERE kind = ?"
    return Contents(
        store.column("SELECT CAST(name AS TEXT) FROM players ORDER BY id"),
        store.number(of_kind, "table"),
        store.number(of_kind, "sheet"),
        store.number("SELECT count(*) FROM decks"),
        store.number("SELECT count(*) FROM reviews WHERE code IS NULL"),
    )


def pack(store: Database, page_values: str) -> bytes:
    """Return the file. `page_values` is a JSON object."""
    with (
        store.reading() as source,
        contextlib.closing(sqlite3.connect(":memory:")) as copy,
    ):
        source.backup(copy)
        with copy:
            copy.execute(f"CREATE TABLE {_PAGE_TABLE} (json TEXT NOT NULL)")
            copy.execute(f"INSERT INTO {_PAGE_TABLE} VALUES (?)", [page_values])
        # The file must not hold what was deleted a moment ago.
        copy.execute("VACUUM")
        return gzip.compress(copy.serialize(), _QUICKEST)


def look_into(file: bytes) -> tuple[Contents, Json]:
    """Return what a file holds and the page's values, or raise BadFile."""
    with _opened(file) as (_, found, page_values):
        return found, page_values


def replace(store: Database, file: bytes) -> None:
    """Overwrite a store with a file's.

    The store is closed, since whatever is in memory is now about another one.
    """
    with _opened(file) as (saved, _, _):
        with saved.reading() as source, store.reading() as target:
            source.backup(target)
        store.close()


@contextlib.contextmanager
def _opened(file: bytes) -> Iterator[tuple[Database, Contents, Json]]:
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        _expand(file, folder / FILE_NAME)
        try:
            with explained():
                page_values = _take_page_values(folder / FILE_NAME)
            saved = MemoryStore(folder)
            stack.callback(saved.close)
            with saved.reading() as db:
                probes.check_schema(db)
            found = contents(saved)
        except StoreError:
            raise _damaged() from None
        yield saved, found, page_values


def _expand(file: bytes, path: Path) -> None:
    if not file.startswith(_GZIP_START):
        raise _wrong_kind()
    try:
        with gzip.open(io.BytesIO(file)) as packed, path.open("wb") as plain:
            part = packed.read(MEGABYTE)
            if not part.startswith(_SQLITE_START):
                raise _wrong_kind()
            while part:
                plain.write(part)
                check_size(plain.tell(), MAX_BYTES)
                part = packed.read(MEGABYTE)
    except (EOFError, gzip.BadGzipFile, zlib.error):
        raise _damaged() from None


def _take_page_values(path: Path) -> Json:
    with contextlib.closing(sqlite3.connect(path)) as db:
        if db.execute("PRAGMA quick_check").fetchone() != ("ok",):
            raise _damaged()
        if not db.execute(f"PRAGMA table_info({_PAGE_TABLE})").fetchall():
            raise _wrong_kind()
        if db.execute("PRAGMA user_version").fetchone()[0] > len(MIGRATIONS):
            raise BadFile(
                "That file is from a later Parlour. Open this page with a "
                "network, so that it can upgrade, and try again."
            )
        query = f"SELECT CAST(max(json) AS TEXT) FROM {_PAGE_TABLE}"
        (text,) = db.execute(query).fetchone()
        db.execute(f"DROP TABLE {_PAGE_TABLE}")
    try:
        return parse_object(text or "")
    except BadInput:
        raise _damaged() from None


def _wrong_kind() -> BadFile:
    return BadFile(
        "That file was not made by “Save everything”. Choose the one whose "
        "name ends in .parlour."
    )


def _damaged() -> BadFile:
    return BadFile("The file is damaged or cut short. Save or send it again.")
