"""The ways to split lines of text into cells."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain, islice, tee
from types import MappingProxyType
from typing import NamedTuple

from parlour.pairs.decks.grid import MAX_COLUMNS, Row
from parlour.pairs.decks.layout import LATIN, NOT_LATIN

ONE_COLUMN = "none"
LINE_BREAK = "line"
# Before it is split, a line is a row of one cell.
Split = Callable[[Iterable[Row]], Iterator[Row]]

# A comma, Chinese, Japanese and Arabic ones too, that is not in a number.
LISTING_COMMA = re.compile(r"(?<!\d),|,(?!\d)|[\uff0c\u3001\u060c]")
SEMICOLON = re.compile(r"[;\uff1b\u061b]")
# In "10 - 3 = 7" and "12 : 3 = 4" the first sign belongs to the sum.
_NOT_IN_A_SUM = r"(?!\s?[\d(][^=]{0,40}=)"
TAB = re.compile(r"(?<=\S) *+\t\s*+(?=\S)")
_EQUALS = re.compile(r"[=\uff1d](?!>)")
_ARROW = re.compile(r"<?(?:--?|=)>|[\u2192\u2194\u21d2\u2794\u279c]")
_DASH = re.compile(
    rf"(?:\s--?(?=\s|$)|(?<!\d)[\u2013\u2014]++|[\u2013\u2014]++(?!\d))"
    rf"{_NOT_IN_A_SUM}"
)
_LOOSE_HYPHEN = re.compile(rf"(?:\s-(?=[^\W\d])|(?<=\w)-\s){_NOT_IN_A_SUM}")
# Neither a time nor an address is split.
_COLON = re.compile(rf"(?:(?<!\d):++|:++(?!\d)|\uff1a)(?!//){_NOT_IN_A_SUM}")
# Quizlet lets people make up a separator, and they pick one that no card has.
_SLASH = re.compile(r" / |(?<![:/])/{2,}")
_WIDE_GAP = re.compile(r"[ \xa0]{2,}|\u3000+")
_A, _OTHER = LATIN.pattern, NOT_LATIN.pattern
_WORD_END = r"(?:[^\s\w]|\d){0,3}"
# A dictionary puts a part of speech, such as "vt.", before the meaning.
_GRAMMAR = r"(?:[a-z]{1,4}\.[ &/]{0,3}){0,3}"
_ALPHABET_CHANGE = re.compile(
    rf"((?:(?!{_OTHER}).){{0,200}}?{_A}{_WORD_END})\s++({_GRAMMAR}{_OTHER}.*)"
    rf"|((?:(?!{_A}).){{0,200}}{_OTHER}{_WORD_END})\s++([\[/]?{_A}.*)"
)
_PRONUNCIATION = re.compile(r" (\[[^\[\]]{1,60}\]|/[^\s/][^/]{0,60}/) (?=\S)")
# Such as "Week 3 - Animals".
_NUMBERED_HEADING = re.compile(r"[^\W\d]+ \d{1,3} [-\u2013] ")
# A character that no list holds, so that each line is one cell.
_NO_DELIMITER = "\x1f"
_MOST_LINES_A_CELL = 200
# A list that mixes separators is a little less likely than one that does not.
_MIXED = 0.97


class Way(NamedTuple):
    """One way to split at a separator."""

    split: Split
    # How likely a list is to be meant so, if it fits perfectly. A way that
    # would spoil many a list has 0, and so is only offered.
    weight: float
    # Whether it splits by other separators the lines that lack its own.
    is_mixed: bool = False
    # Whether it is how a spreadsheet writes a CSV file.
    is_csv: bool = False


def delimited(lines: Iterable[Row], delimiter: str) -> Iterator[Row]:
    """Split text as a spreadsheet wrote it.

    :param lines: the list.
    :param delimiter: one character.
    :return: its rows.
    """
    rest = iter(lines)
    while line := next(rest, None):
        if line.is_heading:
            yield line
            continue
        text, quoted = line.cells[0], None
        if '"' in text:
            rest, ahead = tee(rest)
            quoted = _quoted(chain([line], ahead), delimiter)
        cells, count = quoted or (text.split(delimiter, MAX_COLUMNS), 1)
        for _ in range(count - 1):
            next(rest)
        yield Row(line.line, cells[:MAX_COLUMNS])


def _quoted(
    lines: Iterable[Row], delimiter: str
) -> tuple[list[str], int] | None:
    """Read one row that may have cells in quotation marks.

    :param lines: the list, from that row on.
    :param delimiter: one character.
    :return: its cells and how many lines it takes; or None if the mark is
        only typed text, which opens no cell.
    """
    texts = (f"{line.cells[0]}\n" for line in islice(lines, _MOST_LINES_A_CELL))
    reader = csv.reader(
        texts, delimiter=delimiter, skipinitialspace=True, strict=True
    )
    try:
        cells = next(reader)
    except csv.Error:
        return None
    # Two stray marks would swallow the rows between them.
    for cell in cells if reader.line_num > 1 else ():
        later = cell.split("\n")[1:]
        if later and all(
            line.count(delimiter) > line.count(f"{delimiter} ")
            for line in later
        ):
            return None
    return cells, reader.line_num


def _each(cut: Callable[[str], Sequence[str]]) -> Split:
    """Make a way to split a list of a way to split a line.

    :param cut: gives the cells of a line.
    :return: the way, which leaves headings whole.
    """
    return lambda lines: (
        line if line.is_heading else Row(line.line, cut(line.cells[0]))
        for line in lines
    )


def _at(*patterns: re.Pattern[str] | str, most: int = MAX_COLUMNS - 1) -> Split:
    """Split text as a person typed it.

    :param patterns: the separator, and others for the lines that lack it.
    :param most: how often to split each line.
    :return: the way.
    """

    def cut(text: str) -> Sequence[str]:
        tried = (re.split(each, text, maxsplit=most) for each in patterns)
        return next((cells for cells in tried if len(cells) > 1), [text])

    return _each(cut)


def _table_cells(text: str) -> Sequence[str]:
    """Split a line of a table such as Markdown's.

    :param text: the line, with or without a bar at each end.
    :return: its cells.
    """
    inner = text.strip().removeprefix("|").removesuffix("|")
    cells = re.split(r"(?<!\\)\|", inner, maxsplit=MAX_COLUMNS - 1)
    return [cell.replace(r"\|", "|") for cell in cells]


def _lined_up(text: str) -> Sequence[str]:
    """Split a line that has as many tabs as it took to line two sides up.

    :param text: the line.
    :return: its cells; a line with more than two is left whole.
    """
    cells = re.split(r"(?<=[^\t])\t+", text, maxsplit=2)
    return cells if len(cells) == 2 else [text]


def _tabbed_or_typed(text: str) -> Sequence[str]:
    """Split a line of a list that was partly pasted and partly typed.

    :param text: the line.
    :return: its cells; a numbered heading is left whole.
    """
    if "\t" in text or _NUMBERED_HEADING.match(text):
        return _lined_up(text)
    tried = (each.split(text, maxsplit=1) for each in (_ARROW, _EQUALS, _DASH))
    return next((cells for cells in tried if len(cells) > 1), [text])


def _by_alphabet(text: str) -> Sequence[str]:
    """Split a line at the space where it changes to another alphabet.

    :param text: the line.
    :return: its cells.
    """
    found = _ALPHABET_CHANGE.match(text)
    return list(filter(None, found.groups())) if found else [text]


def _typed(pattern: re.Pattern[str], weight: float) -> tuple[Way, ...]:
    """List the ways to read a separator that people type.

    :param pattern: the separator.
    :param weight: that of its ways.
    :return: at each one, at the first, and where the typist went from one
        separator to another.
    """
    mixed = _at(pattern, TAB, _EQUALS, _DASH, _COLON, _LOOSE_HYPHEN, most=1)
    return (
        Way(_at(pattern), weight),
        Way(_at(pattern, most=1), weight),
        Way(mixed, weight * _MIXED, is_mixed=True),
    )


def _cells(delimiter: str, weight: float) -> Way:
    """Make the way in which spreadsheets use a separator.

    :param delimiter: one character.
    :param weight: that of the way.
    :return: the way.
    """
    split = partial(delimited, delimiter=delimiter)
    return Way(split, weight, is_csv=delimiter in ",;")


# Of two ways that fit alike, the earlier is taken.
SEPARATORS: Mapping[str, tuple[Way, ...]] = MappingProxyType(
    {
        "tab": (
            _cells("\t", 1),
            Way(_each(_lined_up), 0.99),
            Way(_each(_tabbed_or_typed), _MIXED, is_mixed=True),
        ),
        "pipe": (_cells("|", 0.98), Way(_each(_table_cells), 0.98)),
        "semicolon": (
            _cells(";", 0.94),
            Way(_at(";(?! )"), 0.94),
            Way(_at(SEMICOLON), 0.7),
        ),
        "arrow": (
            Way(_at(_ARROW), 0.97),
            Way(_at(_ARROW, TAB, most=1), 0.97 * _MIXED, is_mixed=True),
        ),
        "equals": _typed(_EQUALS, 0.96),
        "dash": _typed(_DASH, 0.95),
        "comma": (
            Way(_at(LISTING_COMMA), 0.919),
            _cells(",", 0.92),
            Way(_at(",(?! )"), 0.92),
        ),
        "colon": _typed(_COLON, 0.9),
        "space": (
            Way(_each(lambda text: _WIDE_GAP.split(text.strip())), 0.85),
            Way(_at(_PRONUNCIATION, most=1), 0.84),
            Way(_each(_by_alphabet), 0.8),
            Way(_each(lambda text: text.split(maxsplit=1)), 0),
        ),
        "slash": (Way(_at(_SLASH), 0.6), Way(_at("/", most=1), 0)),
        "hyphen": (Way(_at("[-\u2013\u2014]", most=1), 0),),
        # Each line is one cell, and several lines are a row.
        LINE_BREAK: (_cells(_NO_DELIMITER, 0.7),),
        ONE_COLUMN: (_cells(_NO_DELIMITER, 0.42),),
    }
)
