"""Reading the notes in an Anki package, which holds an SQLite database."""

import contextlib
import sqlite3

from parlour.core.errors import BadInput
from parlour.core.words import Message, Sentences
from parlour.pairs.decks import archive
from parlour.pairs.decks.anki import as_cells
from parlour.pairs.decks.choices import Choices
from parlour.pairs.decks.grid import MAX_COLUMNS, Row
from parlour.pairs.decks.list_rows import read_rows
from parlour.pairs.decks.reading import Reading

_UNREAD = Message(
    "This is an Anki package that Parlour cannot read. In Anki, export the "
    "deck as Notes in Plain Text."
)
# The newest kind is packed in a way that Python lacks. Beside it, and beside
# the second, lies an older one whose only note says to update Anki.
_NEWEST = "collection.anki21b"
_COLLECTIONS = ("collection.anki21", "collection.anki2")
_BETWEEN_FIELDS = "\x1f"
# A view or a computed column could run for ever, where a table cannot.
_IS_STORED = """
    SELECT 1 FROM pragma_table_list('notes'), pragma_table_xinfo('notes') AS c
    WHERE pragma_table_list.type = 'table' AND c.name = 'flds' AND NOT c.hidden
"""
_FIELDS = "SELECT CAST(flds AS TEXT) FROM notes WHERE flds != '' ORDER BY rowid"
# These two bytes of the file say whether it keeps a write-ahead log, which a
# database in memory may not.
_LOG_BYTES = slice(18, 20)


def read_package(content: bytes, title: str, choices: Choices) -> Reading:
    """Make a deck.

    :param content: the file.
    :param title: the title.
    :param choices: what is not to be guessed.
    :return: the reading; BadInput, which names the kind of file, is raised if
        its notes cannot be read.
    """
    try:
        data = _collection(content)
    except BadInput as error:
        raise BadInput(Sentences(_UNREAD, error.message)) from None
    if not data:
        raise BadInput(_UNREAD)
    data[_LOG_BYTES] = b"\1\1"
    try:
        with contextlib.closing(sqlite3.connect(":memory:")) as database:
            database.deserialize(data)
            if not database.execute(_IS_STORED).fetchone():
                raise BadInput(_UNREAD)
            rows = (
                Row(n, as_cells(text.split(_BETWEEN_FIELDS)[:MAX_COLUMNS]))
                for n, (text,) in enumerate(database.execute(_FIELDS), 1)
            )
            return read_rows(rows, title, choices)
    # SQLite's own message may quote bytes of the file that are not text.
    except (sqlite3.Error, UnicodeDecodeError):
        raise BadInput(_UNREAD) from None


def _collection(content: bytes) -> bytearray:
    """Take the database out.

    :param content: the file.
    :return: the database, or nothing if there is none that can be read.
    """
    names = archive.entry_names(content)
    found = [name for name in _COLLECTIONS if name in names]
    if _NEWEST in names or not found:
        return bytearray()
    return bytearray(archive.read_entry(content, found[0]))
