"""Writing a spreadsheet's cell as the spreadsheet shows it."""

import re
from collections.abc import Sequence
from datetime import datetime
from types import MappingProxyType
from typing import NamedTuple

from xlfmt import format_value

from parlour.core.text import quote
from parlour.core.words import Message
from parlour.pairs.decks.grid import Remarked

GENERAL = "General"
# A file gives only the number of these formats (ECMA-376, part 1, 18.8.30).
# The short dates follow the reader's system, so they are written as ISO's.
BUILT_IN = MappingProxyType(
    {
        0: GENERAL,
        1: "0",
        2: "0.00",
        3: "#,##0",
        4: "#,##0.00",
        9: "0%",
        10: "0.00%",
        11: "0.00E+00",
        12: "# ?/?",
        13: "# ??/??",
        14: "yyyy-mm-dd",
        15: "d-mmm-yy",
        16: "d-mmm",
        17: "mmm-yy",
        18: "h:mm AM/PM",
        19: "h:mm:ss AM/PM",
        20: "h:mm",
        21: "h:mm:ss",
        22: "yyyy-mm-dd h:mm",
        37: "#,##0 ;(#,##0)",
        38: "#,##0 ;(#,##0)",
        39: "#,##0.00;(#,##0.00)",
        40: "#,##0.00;(#,##0.00)",
        45: "mm:ss",
        46: "[h]:mm:ss",
        47: "mmss.0",
        48: "##0.0E+0",
        49: "@",
    }
)
# Excel takes no longer format.
_LONGEST_FORMAT = 255
# Excel writes a longer whole number with an exponent.
_PLAIN_NUMBER = re.compile(r"-?[1-9]\d{0,10}|0")
_LITERAL = re.compile(r'"[^"]*"|\[[^\]]*\]|[\\_*].')
_LITERAL_OR_DOT = re.compile(rf"({_LITERAL.pattern})|[.,](?!0)")
_CLOCK_CODE = re.compile("[dymhs]", re.IGNORECASE)
_DATE_CODE = re.compile("[dy]|mmm", re.IGNORECASE)
# These ask for another script's digits.
_OTHER_DIGITS = re.compile(r"\[(?:DBNum|NatNum|\$[^\]]*-\w{7,8}\])", re.I)
_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")
_NO_VALUE = Message(
    "A formula has no value in the file. Open the file in a spreadsheet "
    "program, and save it again."
)


class Stored(NamedTuple):
    """A cell as its file holds it."""

    # As the file names it, such as "n" for a number, or else FORMULA.
    kind: str
    value: str
    style: int


FORMULA = "formula"
EMPTY = Stored("str", "", 0)


class Formats(NamedTuple):
    """How a workbook shows its values."""

    # That of each style, or None if it depends on the reader's country.
    codes: Sequence[str | None]
    counts_from_1904: bool

    def show(self, cell: Stored) -> str:
        """Write a cell.

        :param cell: the cell.
        :return: its text, with a remark if that may come as a surprise.
        """
        kind, value, style = cell
        code = self.codes[style] if 0 <= style < len(self.codes) else GENERAL
        if kind == FORMULA:
            return Remarked("", FORMULA, _NO_VALUE)
        if kind == "b":
            return "FALSE" if value in ("0", "false") else "TRUE"
        if kind == "e":
            note = Message(
                "The cell shows the error {text}.", text=quote(value)
            )
            return Remarked("", "error", note)
        if kind in ("n", "d"):
            return self._number(kind, value, code)
        text = _ESCAPE.sub(lambda found: chr(int(found[1], 16)), value)
        if text and code and "@" in code and len(code) <= _LONGEST_FORMAT:
            return self._formatted(text, code) or text
        return text

    def _number(self, kind: str, value: str, code: str | None) -> str:
        """Write a number, which may stand for a date or a time.

        :param kind: "d" if the value is a date in ISO's form.
        :param value: as it is stored.
        :param code: its format.
        :return: its text.
        """
        if code == GENERAL and _PLAIN_NUMBER.fullmatch(value):
            return value
        try:
            number = (
                datetime.fromisoformat(value) if kind == "d" else float(value)
            )
        except ValueError:
            return _unformatted(value)
        text = None
        if code and len(code) <= _LONGEST_FORMAT:
            text = self._formatted(number, code)
        if not code or text is None or _OTHER_DIGITS.search(code):
            return _unformatted(self._formatted(number, GENERAL) or value)
        if _DATE_CODE.search(_LITERAL.sub("", code)):
            note = Message(
                "The spreadsheet holds a date, {date}. If you meant a "
                "fraction or a sum, type it with ' in front.",
                date=quote(text),
            )
            return Remarked(text, "date", note)
        return text

    def _formatted(self, value: object, code: str) -> str | None:
        """Apply a format.

        :param value: a number, a date or a text.
        :param code: the format.
        :return: the text, or None if the two do not go together.
        """
        if _CLOCK_CODE.search(_LITERAL.sub("", code)):
            # The library would drop the dots of "dd.mm.yyyy" and "h.mm".
            code = _LITERAL_OR_DOT.sub(lambda f: f[1] or rf"\{f[0]}", code)
        try:
            return str(format_value(value, code, self.counts_from_1904))
        # The library has no error of its own for a format that is unsound.
        except Exception:
            return None


def _unformatted(text: str) -> str:
    """Own up to a format that could not be applied.

    :param text: the bare value.
    :return: the cell.
    """
    note = Message(
        "The cell's format is not known, so {text} may not be what the "
        "spreadsheet shows.",
        text=quote(text),
    )
    return Remarked(text, "format", note)
