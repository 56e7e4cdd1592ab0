"""How the store fails."""

from parlour.core.errors import Explained
from parlour.core.words import Message

# So many characters of a code let the owner find its table in a list.
_LOGGED_CODE = 3


class StoreError(Explained, OSError):
    """The store cannot be read or written; the message names the cause."""

    def for_log(self) -> str:
        """Return the error as a log may hold it."""
        return str(self)


class StoreLocked(StoreError):
    """Another program is writing to the store."""


class StoreDamaged(StoreError):
    """SQLite cannot make sense of the store's file."""


class FolderInUse(StoreError):
    """A server, or a command in its place, holds the data folder."""


class TableGone(Explained):
    """A table was pruned while it was in use."""

    def __init__(self) -> None:
        super().__init__(Message("This table is gone."))


class PlayerGone(Explained):
    """A player was forgotten while a request of theirs was under way."""

    def __init__(self) -> None:
        super().__init__(Message("That player has been forgotten."))


class DeckGone(Explained):
    """A deck was deleted while a table was being dealt from it."""

    def __init__(self) -> None:
        super().__init__(Message("This deck was deleted."))


class TableDamaged(StoreError):
    """A table cannot be read back."""

    def __init__(self, code: str) -> None:
        super().__init__(
            Message(
                "Table {code} is damaged in the store; restore it from a "
                "backup.",
                code=code,
            )
        )
        self._code = code

    def for_log(self) -> str:
        """Return the error with too little of the code to open the table."""
        return str(self).replace(self._code, f"{self._code[:_LOGGED_CODE]}...")
