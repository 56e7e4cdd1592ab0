"""What a person may choose about how a list is read."""

import bisect
import re
from collections.abc import Iterable
from dataclasses import dataclass

from parlour.core.errors import BadInput
from parlour.core.text import quote

MAX_LINES = 9
_SPAN = re.compile(
    r"(\d{1,9})(?:\s*([-\u2013\u2014]|to)\s*(\d{1,9})?)?",
    re.ASCII | re.IGNORECASE,
)
# One number such as 10,500, unless it is row 10 and row 500.
THOUSANDS = re.compile(r"(?<!\d)\d{1,3}(?:,\d{3}(?!\d))+", re.ASCII)
_NUMBER = re.compile(r"\d{1,9}", re.ASCII)
# Past the last row of any file.
_NO_END = 10**9


@dataclass(frozen=True)
class Choices:
    """How to read a list. Whatever is None is guessed."""

    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None
    lines: int | None = None
    # Columns and rows are counted from 1.
    columns: tuple[int, ...] | None = None
    rows: tuple[range, ...] | None = None
    header: bool | None = None

    def __post_init__(self) -> None:
        if self.lines not in (None, *range(1, MAX_LINES + 1)):
            raise BadInput(
                "The lines to a pair must be from 1 to {most}.", most=MAX_LINES
            )

    def takes(self, row: int) -> bool:
        """Say whether a row is to be used.

        :param row: its number.
        :return: whether it is chosen, as all are if none is.
        """
        if self.rows is None:
            return True
        after = bisect.bisect(self.rows, row, key=lambda run: run.start)
        return after > 0 and row in self.rows[after - 1]


def parse_columns(given: str | Iterable[int] | None) -> tuple[int, ...] | None:
    """Read a choice of columns.

    :param given: text such as "1,3", or the numbers; one alone is both cards.
    :return: the numbers; BadInput is raised if they will not do.
    """
    if given is None:
        return None
    text = _as_text(given)
    parts = [part.strip() for part in text.split(",")]
    if len(parts) > 2 or not all(
        _NUMBER.fullmatch(part) and int(part) for part in parts
    ):
        raise BadInput(
            "{text} is no choice of columns. Give two numbers, counted from "
            "1, such as 1,3.",
            text=quote(text),
        )
    return tuple(dict.fromkeys(map(int, parts)))


def parse_rows(given: str | Iterable[int] | None) -> tuple[range, ...] | None:
    """Read a choice of rows.

    :param given: text such as "2-40,45", "100-" or "1 to 6; 9", or the numbers.
    :return: runs of numbers, in order and apart from each other; BadInput is
        raised if they will not do.
    """
    if given is None:
        return None
    spans = sorted(_spans(_as_text(given)), key=lambda span: span.start)
    runs = [spans[0]]
    for span in spans[1:]:
        if span.start > runs[-1].stop:
            runs.append(span)
        else:
            runs[-1] = range(runs[-1].start, max(runs[-1].stop, span.stop))
    return tuple(runs)


def _as_text(given: str | Iterable[int]) -> str:
    """Spell numbers as a flag or a query does.

    :param given: such text already, or the numbers.
    :return: the numbers, with commas between.
    """
    if isinstance(given, str) or not isinstance(given, Iterable):
        return str(given)
    return ", ".join(map(str, given))


def _spans(text: str) -> list[range]:
    """Read a choice of rows, in which a comma may also mark thousands.

    :param text: the choice.
    :return: the numbers of its parts; BadInput is raised unless just one of
        the comma's two meanings makes sense.
    """
    joined = THOUSANDS.sub(lambda found: found[0].replace(",", ""), text)
    # Nobody writes row 50 as the "050" of "10,050".
    is_padded = any(",0" in number for number in THOUSANDS.findall(text))
    readings = [
        [_span(part) for part in re.split("[,;]", each)]
        for each in dict.fromkeys([joined] if is_padded else [joined, text])
    ]
    sensible = [spans for spans in readings if all(spans)]
    if len(sensible) > 1:
        raise BadInput(
            "The rows {text} can be read in two ways. Write a long number "
            "with no comma, as in 1-10500, or put a space after the comma, as "
            "in 1-10, 500.",
            text=quote(text),
        )
    if not sensible:
        raise BadInput(
            "{text} is no choice of rows. Give their numbers, counted from 1, "
            "such as 2-40, 45.",
            text=quote(text),
        )
    return sensible[0]


def _span(text: str) -> range:
    """Read one part of a choice of rows.

    :param text: such as "45", "2-40" or "100-".
    :return: its numbers; none if it cannot be read.
    """
    if found := _SPAN.fullmatch(text.strip()):
        first, dash, last = found.groups()
        span = range(int(first), int(last or (_NO_END if dash else first)) + 1)
        if span.start:
            return span
    return range(0)
