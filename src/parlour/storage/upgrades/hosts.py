"""Noting who hosts each table and keeps each sheet, for the players' lists."""

import contextlib
import sqlite3

from parlour.storage.erasure import copies


def note_hosts(db: sqlite3.Connection) -> None:
    """Mark each host's visit, from the events of the table or the sheet."""
    for (code,) in db.execute("SELECT DISTINCT code FROM visits").fetchall():
        for event in copies.events(db, code):
            host = event.get("host_player") or event.get("keeper")
            if isinstance(host, int):
                # Damage can leave a number that is too large for SQLite.
                with contextlib.suppress(OverflowError):
                    db.execute(
                        "UPDATE visits SET is_host = 1 "
                        "WHERE player = ? AND code = ?",
                        [host, code],
                    )
