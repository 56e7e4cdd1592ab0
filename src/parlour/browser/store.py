"""The store as a browser holds it: one file in memory."""

from parlour.storage.store import Store


class MemoryStore(Store):
    """Has each commit in its one file, where the page's Disk looks for it.

    SQLite checks the file's change counter before each transaction, so it also
    notices when the Disk undoes a commit.
    """

    _JOURNAL_MODE = "MEMORY"

    def _copy_before_upgrade(self) -> None:
        """Make none, since a copy in memory would go with the tab."""
