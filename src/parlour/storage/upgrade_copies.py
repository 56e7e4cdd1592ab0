"""The copy of the store that an upgrade leaves, for a way back."""

import contextlib
import logging
import math
import time
from pathlib import Path

from parlour.storage import backup
from parlour.storage.database import Database
from parlour.storage.errors import StoreError
from parlour.storage.folder import hand_over

FOLDER_NAME = "before-upgrade"
# A copy still holds the players who are forgotten later, so it cannot stay.
KEPT_DAYS = 14
_DAY_SECONDS = 86_400
_log = logging.getLogger(__name__)


def make(database: Database) -> None:
    """Keep a checked copy of a store that is about to be upgraded.

    Each version has one name, so a server that keeps crashing makes one copy.
    """
    folder = database.folder / FOLDER_NAME
    copy = folder / f"tables-{database.version}.db"
    try:
        backup.make_folder(database, folder)
        backup.remove_unfinished(folder, math.inf)
        backup.write_copy(database, copy)
        hand_over(copy, database.folder)
    except OSError as error:
        raise StoreError(
            "The store was not upgraded, because it could not be copied to "
            "{folder} first. {cause}",
            folder=folder,
            cause=error.message
            if isinstance(error, StoreError)
            else error.strerror,
        ) from None


def kept(database: Database) -> dict[Path, float]:
    """Return each copy, with the time at which it is to be removed."""
    copies = {}
    for path in (database.folder / FOLDER_NAME).glob("tables-*.db"):
        version = path.stem.removeprefix("tables-")
        with contextlib.suppress(OSError):
            if version.isdecimal():
                copies[path] = path.stat().st_mtime + KEPT_DAYS * _DAY_SECONDS
    return copies


def announce(database: Database) -> None:
    """Tell the owner where each copy is, and when it goes."""
    for path, until in kept(database).items():
        _log.info(
            "%s holds the store as it was before its upgrade. The server "
            "removes that copy on %s.",
            path,
            time.strftime("%Y-%m-%d", time.localtime(until)),
        )


def remove_old(database: Database, now: float) -> None:
    """Remove the copies whose time is up, and their folder once it is empty."""
    for path, until in kept(database).items():
        if until <= now:
            # A copy that cannot be removed is named at each start.
            with contextlib.suppress(OSError):
                path.unlink()
                path.parent.rmdir()
