"""Writing CSV for spreadsheets, in which users' text stays text."""

import csv
import datetime
import io
import re
from collections.abc import Iterable

# None is an empty cell. Pass a number or a date as one, and not as text.
Cell = str | int | float | datetime.date | None
_GUARD = "'"
# Japanese spreadsheets also run the wide forms of these signs.
_FORMULA = re.compile(r"[\t\r]|\s*[-=+@\uff0d\uff1d\uff0b\uff20]")
# A spreadsheet makes a number, a date or a time of 007, 1.50, 1/2 or 1e5.
_FIGURES = re.compile(r"[\s.,($£€]*\d[\d\s.,:/%)$£€-]*([eE][-+]?\d+)?")
# A longer whole number would be shown with an exponent.
_SHOWN_AS_TYPED = re.compile(r"0|[1-9][0-9]{0,10}")


def csv_bytes(rows: Iterable[Iterable[Cell]]) -> bytes:
    """Return a CSV file, with the byte-order mark that Excel needs.

    Text that a spreadsheet would run or change gets an apostrophe before it.
    """
    text = io.StringIO()
    csv.writer(text).writerows(map(_guarded, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def unguarded(cell: str) -> str:
    """Return the text that `csv_bytes` was given for a cell that it wrote."""
    if cell.startswith(_GUARD) and _needs_guard(cell):
        return cell.removeprefix(_GUARD)
    return cell


def _guarded(cell: Cell) -> Cell:
    if isinstance(cell, str) and _needs_guard(cell):
        return _GUARD + cell
    return cell


def _needs_guard(text: str) -> bool:
    # Text that looks guarded is guarded again, so that `unguarded` is exact.
    bare = text.lstrip(_GUARD)
    if _SHOWN_AS_TYPED.fullmatch(bare):
        return False
    return bool(_FORMULA.match(bare) or _FIGURES.fullmatch(bare))
