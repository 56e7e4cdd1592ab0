"""The data folder, which one server at a time may use."""

import contextlib
import errno
import os
import sqlite3
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from parlour.storage.database import BUSY_SECONDS, FILE_NAME, explained
from parlour.storage.errors import FolderInUse, StoreError

_LOCK_NAME = "server.lock"
_PRIVATE = 0o600


@contextlib.contextmanager
def claim(folder: Path) -> Iterator[None]:
    """Make `folder` ready, and keep other servers out of it meanwhile."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        # The store holds the deals, so other users must not read it.
        if not (folder / FILE_NAME).exists():
            (folder / FILE_NAME).touch(_PRIVATE)
        with contextlib.suppress(FileExistsError):
            (folder / _LOCK_NAME).touch(exist_ok=False)
            hand_over(folder / _LOCK_NAME, folder)
    except OSError as error:
        raise StoreError(
            f"Tables cannot be kept in {folder}: {error.strerror}. "
            "Choose another folder with --data-dir or PARLOUR_DATA_DIR."
        ) from None
    # SQLite would open such a file for reading, and never try again.
    for name in (FILE_NAME, f"{FILE_NAME}-wal", f"{FILE_NAME}-shm", _LOCK_NAME):
        path = folder / name
        if path.exists() and not os.access(path, os.W_OK):
            why = os.strerror(errno.EACCES)
            raise StoreError(f"{path} cannot be written: {why}.")
    # SQLite's lock works on every system, and dies with its process.
    with explained(folder / _LOCK_NAME):
        lock = sqlite3.connect(folder / _LOCK_NAME, timeout=BUSY_SECONDS)
    with contextlib.closing(lock):
        try:
            lock.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise StoreError(
                    f"{folder / _LOCK_NAME} cannot be locked: {error}. It "
                    "holds nothing, so it can be removed."
                ) from None
            raise FolderInUse(
                f"Another Parlour server is using {folder}. Stop it, or "
                "choose another folder with --data-dir or PARLOUR_DATA_DIR."
            ) from None
        yield


def hand_over(path: Path, folder: Path) -> None:
    """Give a file that root has made to the user who owns `folder`'s store."""
    if sys.platform != "win32" and os.geteuid() == 0:
        owner = (folder / FILE_NAME).stat()
        # Some disks, such as a memory stick's, know no owners.
        with contextlib.suppress(PermissionError):
            os.lchown(path, owner.st_uid, owner.st_gid)
