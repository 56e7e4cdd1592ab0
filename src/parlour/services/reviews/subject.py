"""A game under review, as the store keeps it."""

import contextlib
import json
from collections.abc import Iterator
from dataclasses import dataclass, replace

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
    # The `code` and the look of its table, if it had one.
    table: Json | None = None

    def to_text(self) -> str:
        """Return the form that the store keeps."""
        return json.dumps(
            {
                "record": catalog.to_json(self.record),
                "warnings": [*map(str, self.record.warnings)],
                "table": self.table,
            }
        )


def read_subject(text: str, check: SizeCheck | None = None) -> Subject:
    """Return the subject that `Subject.to_text` wrote."""
    data = json.loads(text)
    record = catalog.from_json(data["record"], check)
    warned = replace(record, warnings=tuple(data["warnings"]))
    return Subject(warned, data["table"])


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
