"""Taking a deleted deck out of the games that were dealt from it."""

import sqlite3

from parlour.core.protocols import Json
from parlour.storage.erasure import copies


def erase(db: sqlite3.Connection, code: str) -> None:
    """Make a table, its review and its puzzles show letters."""
    db.execute("DELETE FROM picture_uses WHERE code = ?", [code])
    copies.rewrite_seatings(db, code, _strip_event)
    copies.rewrite_reviews(db, copies.REVIEWS, _strip_subject, code)
    copies.rewrite_puzzles(db, code, _strip_subject)


def _strip_event(event: Json) -> None:
    event["setup"].update(deck=None, drawn=None, theme="letters")
    if event["record"] is not None:
        _strip_record(event["record"])


def _strip_subject(subject: Json) -> None:
    subject["table"].update(theme="letters")
    _strip_record(subject["record"])


def _strip_record(record: Json) -> None:
    record["start"].pop("deck", None)
    record["start"].pop("sides", None)
