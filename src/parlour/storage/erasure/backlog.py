"""The erasures that a deletion owes, which are then done a few at a time.

A deck or a player can have been copied into thousands of rows, and to rewrite
them all in one commit would hold up every table. So the deleting commit only
lists that work, and a restart carries on with the list.
"""

import contextlib
import json
import sqlite3
from collections.abc import Callable, Iterable, Mapping
from types import MappingProxyType
from typing import Literal

from parlour.storage.erasure import copies, decks, photos, players

Kind = Literal["deck", "photos", "descriptions", "player"]
# A kind is stored, so it keeps its name and its arguments.
_ERASURES: Mapping[Kind, Callable[..., None]] = MappingProxyType(
    {
        "deck": decks.erase,
        "photos": photos.release,
        "descriptions": photos.erase_from_results,
        "player": players.erase_one,
    }
)


def add(
    db: sqlite3.Connection, kind: Kind, calls: Iterable[tuple[object, ...]]
) -> None:
    """List some erasures, each by its arguments, in the caller's commit."""
    db.executemany(
        "INSERT INTO erasures VALUES (?, ?)",
        [(kind, json.dumps(arguments)) for arguments in calls],
    )


def erase_next(db: sqlite3.Connection) -> bool:
    """Do the oldest erasure in the caller's commit; False if there is none."""
    # Bytes are read, since one row of broken text would fail the whole query.
    query = (
        "SELECT rowid, CAST(kind AS BLOB), CAST(arguments AS BLOB) "
        "FROM erasures ORDER BY rowid LIMIT 1"
    )
    for row, kind, arguments in db.execute(query).fetchall():
        # If damage kept an erasure listed, no later one would ever be done.
        with contextlib.suppress(*copies.DAMAGE):
            _ERASURES[kind.decode()](db, *json.loads(arguments))
        db.execute("DELETE FROM erasures WHERE rowid = ?", [row])
        return True
    return False
