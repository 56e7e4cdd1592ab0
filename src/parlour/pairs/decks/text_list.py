"""Reading a list that was typed, pasted or saved as text."""

import csv
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise
from types import MappingProxyType

from parlour.core.errors import BadInput
from parlour.core.text import lookup
from parlour.core.words import Listed, Message
from parlour.pairs.decks.choices import Choices
from parlour.pairs.decks.list_rows import (
    Reading,
    Row,
    check_rows,
    is_header,
    read_rows,
)

ONE_COLUMN = "none"
_COMMA = "comma"
_LINE_BREAK = "line"
# A comma, Chinese, Japanese and Arabic ones too, that is not in a number.
_LISTING_COMMA = re.compile(r"(?<!\d),|,(?!\d)|[\uff0c\u3001\u060c]")
_SEMICOLON = re.compile(r"[;\uff1b\u061b]")
# In "10 - 3 = 7" and "12 : 3 = 4" the first sign belongs to the sum.
_NOT_IN_A_SUM = r"(?![\d(][^=]{0,40}=)"
_DASH = re.compile(rf"\s[-\u2013\u2014]\s{_NOT_IN_A_SUM}")
_COLON = re.compile(rf"(?::\s|\uff1a){_NOT_IN_A_SUM}")
_BULLET = re.compile(r"^ *(\d+[.)]|[-*\u2022]) +", re.MULTILINE)
_QUOTED_CELL = re.compile(r'^"|, ?"', re.MULTILINE)
# Excel's way of naming the separator, on a line of its own.
_SEPARATOR_LINE = re.compile(r'\A"?sep=."?$', re.MULTILINE)
# A character that no list holds, so that each line is one cell.
_NO_DELIMITER = "\x1f"
# What a spreadsheet writes for a row with nothing in it.
_EMPTY_ROW = re.compile(r'(?:[,;\s]|"")*+')
# The lines that hold something, each after its number.
Lines = Sequence[tuple[int, str]]


def filled_lines(text: str, first: int = 1) -> Lines:
    """Leave out the empty lines, so that no later step spends time on them.

    :param text: the list.
    :param first: the number of its first line.
    :return: the other lines; BadInput is raised if no deck could hold them.
    """
    with_previous = pairwise(["", *text.split("\n")])
    lines = [
        (number, line)
        for number, (previous, line) in enumerate(with_previous, first)
        # One comma could be a card, but a run of them is empty rows.
        if line.strip()
        and not (line == previous and _EMPTY_ROW.fullmatch(line))
    ]
    check_rows(len(lines))
    return lines


def delimited(lines: Lines, delimiter: str) -> list[Row]:
    """Split text as a spreadsheet wrote it.

    :param lines: the list.
    :param delimiter: one character.
    :return: its rows.
    """
    # Typed text can hold a quotation mark that opens no quoted cell.
    for quoting in (csv.QUOTE_MINIMAL, csv.QUOTE_NONE):
        reader = csv.reader(
            (f"{line}\n" for _, line in lines),
            delimiter=delimiter,
            quoting=quoting,
            skipinitialspace=True,
            strict=True,
        )
        rows, start = [], 0
        try:
            for cells in reader:
                rows.append(Row(lines[start][0], cells))
                start = reader.line_num
        except csv.Error:
            continue
        return rows
    raise BadInput(
        "Line {line} is far too long for a card.", line=lines[start][0]
    )


def _split(lines: Lines, pattern: re.Pattern[str], most: int = 1) -> list[Row]:
    """Split text as a person typed it.

    :param lines: the list.
    :param pattern: the separator.
    :param most: how often to split each line, or 0 for every time.
    :return: its rows.
    """
    return [Row(number, pattern.split(line, most)) for number, line in lines]


def _two_lines_a_pair(lines: Lines) -> list[Row]:
    """Split text that has each side on a line of its own.

    :param lines: the list.
    :return: its rows.
    """
    rows = [row for row in delimited(lines, _NO_DELIMITER) if any(row.cells)]
    return [
        Row(
            rows[n].line,
            [cell for row in rows[n : n + 2] for cell in row.cells],
        )
        for n in range(0, len(rows), 2)
    ]


# In the order in which they are tried.
SEPARATORS: Mapping[str, Callable[[Lines], list[Row]]] = MappingProxyType(
    {
        "tab": partial(delimited, delimiter="\t"),
        "semicolon": partial(delimited, delimiter=";"),
        "equals": partial(_split, pattern=re.compile("=")),
        "dash": partial(_split, pattern=_DASH),
        _COMMA: partial(delimited, delimiter=","),
        "colon": partial(_split, pattern=_COLON),
        "hyphen": partial(_split, pattern=re.compile("[-\u2013\u2014]")),
        _LINE_BREAK: _two_lines_a_pair,
        ONE_COLUMN: partial(delimited, delimiter=_NO_DELIMITER),
    }
)
# These would spoil many a list, so they are only offered.
_BY_CHOICE = ("hyphen", _LINE_BREAK)
# Someone who types a list may well go from one of these to another.
_TYPED = ("equals", "dash", "colon")


def read_lines(
    text: str,
    title: str,
    is_csv: bool,
    choices: Choices,
) -> Reading:
    """Make a deck.

    :param text: the list.
    :param title: for a list that has none of its own.
    :param is_csv: whether it was saved as such, so that every comma counts.
    :param choices: what is not to be guessed.
    :return: the reading; BadInput is raised if there is no deck in it.
    """
    separator = _LINE_BREAK if choices.lines == 2 else choices.separator
    text = _SEPARATOR_LINE.sub("", text)
    lines = filled_lines(text)
    if len(lines) == 1 and not is_header(re.split("[,;]", lines[0][1])):
        text = _one_item_a_line(text, separator)
    elif all(_BULLET.match(line) for _, line in lines):
        text = _BULLET.sub("", text)
    lines = filled_lines(text)
    tried = {name: split(lines) for name, split in SEPARATORS.items()}
    fitting = [name for name, rows in tried.items() if _share_split(rows)]
    typed = _split(lines, _LISTING_COMMA, most=0)
    has_cells = _QUOTED_CELL.search(text) or any(
        is_header(row.cells) for row in tried[_COMMA]
    )
    # Choosing the comma is how to split "7,49", which could be a number.
    needs_all = separator == _COMMA and _share_split(typed) < 1 / 2
    if not (is_csv or has_cells or (needs_all and _COMMA in fitting)):
        tried[_COMMA] = typed
    tried |= {name: _mixed(name, tried) for name in _TYPED if name in fitting}
    likeliest = _likeliest(tried)
    separator = separator or likeliest
    rows = lookup(tried, separator, _no_separator)
    if likeliest != ONE_COLUMN:
        fitting = [name for name in fitting if name not in _BY_CHOICE]
    offered = {*fitting, separator, ONE_COLUMN}
    return replace(
        read_rows(rows, title, choices),
        separator=separator,
        lines=2 if separator == _LINE_BREAK else 1,
        separators=[name for name in SEPARATORS if name in offered],
    )


def _one_item_a_line(text: str, separator: str | None) -> str:
    """Break up a list that was typed on one line.

    :param text: the list.
    :param separator: the one that was chosen for its pairs, if any.
    :return: the list, with a line for each item.
    """
    if separator != "semicolon" and _SEMICOLON.search(text):
        return _SEMICOLON.sub("\n", text)
    if separator == _COMMA or "\t" in text or _QUOTED_CELL.search(text):
        return text
    return _LISTING_COMMA.sub("\n", text)


def _mixed(name: str, tried: Mapping[str, list[Row]]) -> list[Row]:
    """Split a list by one typed separator, and what that leaves by the others.

    :param name: the separator.
    :param tried: the list, as split by each.
    :return: its rows.
    """
    if _share_split(tried[name]) < max(_share_split(tried[n]) for n in _TYPED):
        return tried[name]
    ways = zip(*(tried[each] for each in (name, *_TYPED)), strict=True)
    return [max(rows, key=lambda row: len(row.cells)) for rows in ways]


def _share_split(rows: list[Row]) -> float:
    """Measure how well a separator suits a list.

    :param rows: the list, as split by it.
    :return: the share of its lines that it splits.
    """
    filled = [row for row in rows if "".join(row.cells).strip()]
    return sum(len(row.cells) > 1 for row in filled) / max(1, len(filled))


def _likeliest(tried: Mapping[str, list[Row]]) -> str:
    """Choose a separator.

    :param tried: the list, as split by each.
    :return: the first that splits nearly as many lines as any, if that is
        half of them. One stray semicolon must not decide for a whole list.
    """
    shares = {n: _share_split(tried[n]) for n in tried if n not in _BY_CHOICE}
    enough = max(1 / 2, 2 / 3 * max(shares.values()))
    # Nobody types a tab as part of a card, so even a few of them count.
    otherwise = "tab" if shares["tab"] else ONE_COLUMN
    return next((n for n in shares if shares[n] >= enough), otherwise)


def _no_separator(name: str, choices: Listed) -> Message:
    """Say that a name is not a separator's.

    :param name: the name, in quotes.
    :param choices: the names that there are.
    :return: the refusal.
    """
    return Message(
        "There is no separator called {name}; choose {choices}.",
        name=name,
        choices=choices,
    )
