"""How the store fails."""

from parlour.core.errors import Explained
from parlour.core.words import Message


class StoreError(Explained, OSError):
    """The store cannot be read or written; the message names the cause."""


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


def damaged_table(code: str) -> StoreError:
    """Return the error for a table that cannot be read back."""
    return StoreError(
        "Table {code} is damaged in the store; restore it from a backup.",
        code=code,
    )
