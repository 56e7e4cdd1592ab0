"""How the store fails."""


class StoreError(OSError):
    """The store cannot be read or written; the message names the cause."""


class TableGone(Exception):
    """A table was pruned while it was in use."""

    def __init__(self) -> None:
        super().__init__("This table is gone.")


class PlayerGone(Exception):
    """A player was forgotten while a request of theirs was under way."""

    def __init__(self) -> None:
        super().__init__("That player has been forgotten.")


class DeckGone(Exception):
    """A deck was deleted while a table was being dealt from it."""

    def __init__(self) -> None:
        super().__init__("This deck was deleted.")


def damaged_table(code: str) -> StoreError:
    """Return the error for a table that cannot be read back."""
    return StoreError(
        f"Table {code} is damaged in the store; restore it from a backup."
    )
