"""The steps of an upgrade that SQL cannot take, since they read rows' JSON."""

import sqlite3

from parlour.core.protocols import Json
from parlour.storage import marks
from parlour.storage.erasure import copies
from parlour.storage.migrations import CLEAN_SINCE, HOSTS_SINCE, RESHAPED_SINCE
from parlour.storage.upgrades.hosts import note_hosts
from parlour.storage.upgrades.leftovers import clean_up
from parlour.storage.upgrades.reviews import reshape_reviews
from parlour.storage.upgrades.setups import reshape_setups


def upgrade_rows(db: sqlite3.Connection, version: int, key: bytes) -> None:
    """Rewrite the rows of a store of `version`, whose tables are today's."""
    if version < RESHAPED_SINCE:
        _reshape(db, version, key)
    if version < HOSTS_SINCE:
        note_hosts(db)


def _reshape(db: sqlite3.Connection, version: int, key: bytes) -> None:
    # The rows are reshaped before they are cleaned, because cleaning uses the
    # erasure of today.
    with_own_pairs = reshape_setups(db)
    reshape_reviews(db, version)
    if version < CLEAN_SINCE:
        marks.replace_addresses(db, key)
        clean_up(db, with_own_pairs)
    # Cleaning reads a puzzle's English reason, so this step must follow it.
    copies.rewrite(db, copies.EVERY_PUZZLE, _drop_reason)
    # Free space can hold the old form of any row, so the file is rebuilt.
    db.execute("UPDATE deleted SET count = count + 1")


def _drop_reason(puzzle: Json) -> None:
    """Drop the coach's sentence, which is now worded for each reader."""
    puzzle.pop("reason", None)
