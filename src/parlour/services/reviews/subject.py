"""A game under review, as the store keeps it."""

import contextlib
import json
from collections.abc import Iterator
from dataclasses import dataclass

from parlour import catalog
from parlour.core.errors import BadInput
from parlour.core.protocols import Json
from parlour.core.record import Record
from parlour.core.record_json import SizeCheck
from parlour.storage.errors import StoreError


class TooLarge(BadInput):
    """A game is more than a server will review."""


@dataclass(frozen=True)
class Subject:
    """A game to review, and how the page should present it."""

    record: Record
    # The `code` and the `theme` of its table, if it had one.
    table: Json | None = None
    # Whether a part of its file was left out, such as a forfeit that is false.
    is_partial: bool = False

    def to_text(self) -> str:
        """Return the form that the store keeps."""
        data = {"record": catalog.to_json(self.record), "table": self.table}
        partial = {"is_partial": True} if self.is_partial else {}
        return json.dumps(data | partial)


def read_subject(text: str, check: SizeCheck | None = None) -> Subject:
    """Return the subject that `Subject.to_text` wrote."""
    data = json.loads(text)
    record = catalog.from_json(data["record"], check)
    return Subject(record, data["table"], "is_partial" in data)


@contextlib.contextmanager
def undamaged() -> Iterator[None]:
    """Turn a failure to read what the store holds into a StoreError."""
    try:
        yield
    except TooLarge:
        raise
    except (ValueError, LookupError, TypeError):
        raise StoreError(
            "This review is damaged in the store; restore it from a backup."
        ) from None
