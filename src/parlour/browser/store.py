"""The store as a browser holds it: one file in memory."""

import contextlib
from collections.abc import Iterator

from parlour.storage.errors import StoreError
from parlour.storage.store import Store


class MemoryStore(Store):
    """Has each commit in its one file, where the page's Disk looks for it.

    SQLite checks the file's change counter before each transaction, so it also
    notices when the Disk undoes a commit.
    """

    _JOURNAL_MODE = "MEMORY"
    _is_closed = False

    def close(self) -> None:
        """Close the connection, and refuse the work that still comes."""
        super().close()
        self._is_closed = True

    @contextlib.contextmanager
    def _explained(self) -> Iterator[None]:
        # The app runs on for a moment after a saved file has replaced the
        # store. SQLite's error for a closed connection would read as damage.
        if self._is_closed:
            raise StoreError("Parlour is starting again on this device.")
        with super()._explained():
            yield

    def _copy_before_upgrade(self) -> None:
        """Make none, since a copy in memory would go with the tab."""
