"""Finding the title, the header and the cards' columns in a grid."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from parlour.pairs.decks.choices import Choices
from parlour.pairs.decks.column_names import (
    OWN_HEADER,
    are_names,
    has_sure_name,
    is_name,
)
from parlour.pairs.decks.columns import (
    NUMBER,
    PRONUNCIATION,
    guess_columns,
    share,
)
from parlour.pairs.decks.grid import Row, sample

# A letter of the alphabet that English is written in, and one of any other.
# Listing the others' ranges would take a third of a game's start to compile.
LATIN = re.compile(r"[A-Za-z\xc0-\u024f\u1e00-\u1eff]")
NOT_LATIN = re.compile(r"[^\W\d\x00-\u036f\u1e00-\u1eff]")
_LABEL = re.compile(r"(?:[^\W\d]|#)[\w ./()-]{0,30}")
# How far down a header is looked for, in rows that have several cells.
_HEADER_DEPTH = 6
_ENOUGH_ROWS = 3
_MOSTLY = 0.8
_NEARLY_ALL = 0.95


class Layout(NamedTuple):
    """Which part of a grid is what."""

    # The rows before the list itself, such as a title.
    above: Sequence[Row]
    header: Row | None
    body: Sequence[Row]
    # The indexes of the two sides, or one index if both cards are alike.
    columns: tuple[int, ...]
    # Whether only its looks made a header of the header.
    is_header_doubtful: bool


def lay_out(rows: Sequence[Row], choices: Choices) -> Layout:
    """Guess whatever has not been chosen.

    :param rows: the rows that are not empty.
    :param choices: the header and the columns, if they are chosen.
    :return: the layout.
    """
    start = _start(rows)
    above, body = rows[:start], rows[start:]
    seen = [
        row._replace(cells=list(row.cells))
        for row in sample(body)
        if not row.is_heading
    ]
    has_header, is_doubtful = choices.header, False
    if has_header is None:
        is_named = _is_named_header(seen)
        is_doubtful = not is_named and _stands_out(seen)
        has_header = is_named or is_doubtful
    header = None
    if has_header and body:
        header, body, seen = body[0], body[1:], seen[1:]
    columns = tuple(number - 1 for number in choices.columns or ())
    columns = columns or guess_columns(seen, header)
    return Layout(above, header, body, columns, is_doubtful)


def _start(rows: Sequence[Row]) -> int:
    """Pass over a title: what a mark, a gap or a header sets off from pairs.

    :param rows: the rows that are not empty.
    :return: how many come before the list itself.
    """
    marked = next((n for n, r in enumerate(rows) if not r.is_heading), 0)
    if labelled := _labelled(rows):
        return labelled
    widths: dict[int, int] = {}
    for place, row in enumerate(rows):
        if len(row.cells) > 1 and (width := len(row.filled())) > 1:
            widths[place] = width
        if len(widths) == _HEADER_DEPTH:
            break
    if not widths:
        return marked
    first = min(widths)
    for place, width in widths.items():
        is_widest = all(widths[n] < width for n in widths if n < place)
        is_apart = _follows_gap(rows, place) and place < len(rows) - place
        if (is_widest or is_apart) and are_names(rows[place].filled()):
            return place
    if _follows_gap(rows, first) and first <= len(rows) - first:
        return first
    return marked


def _labelled(rows: Sequence[Row]) -> int:
    """Pass over facts about the list, such as "Author:" beside a name.

    :param rows: the rows that are not empty.
    :return: how many such rows come first; 0 if later rows are like them.
    """
    seen = rows[: 2 * _HEADER_DEPTH]
    is_label = [
        len(row.filled()) > 1 and row.cell(0).rstrip().endswith(":")
        for row in seen
    ]
    count = sum(is_label)
    is_few = 2 * count < len(seen)
    return count if is_few and all(is_label[:count]) else 0


def _follows_gap(rows: Sequence[Row], place: int) -> bool:
    """Look for an empty row.

    :param rows: the rows that are not empty.
    :param place: the index of one.
    :return: whether an empty row parts it from the one before.
    """
    return place > 0 and rows[place].line > rows[place - 1].line + 1


def _is_named_header(rows: Sequence[Row]) -> bool:
    """Recognise a header by its words.

    :param rows: a sample of the list, from its first row.
    :return: whether that row names columns, unlike those after it. In a list
        of languages every row may seem to.
    """
    if rows and tuple(rows[0].filled()) == OWN_HEADER:
        return True
    named = [row for row in rows[:_HEADER_DEPTH] if are_names(row.filled())]
    if not named or named[0] is not rows[0]:
        return False
    # Each row of some exports begins with the names of its two languages.
    if any(row.cell(0) == rows[0].cell(0) for row in named[1:2]):
        return rows[0].cells == named[1].cells
    return len(named) < _ENOUGH_ROWS


def _stands_out(rows: Sequence[Row]) -> bool:
    """Recognise a header by its looks.

    :param rows: a sample of the list, from its first row.
    :return: whether that row is labels, and one is a usual name, or they are
        unlike the numbers, pronunciations, alphabet or small letters below.
    """
    if len(rows) < _ENOUGH_ROWS:
        return False
    first, *others = rows
    labels = [cell.strip() for cell in first.filled()]
    if len(set(labels)) < 2 or share(_LABEL.fullmatch, labels) < _MOSTLY:
        return False
    if has_sure_name(labels) and not any(map(is_name, others[0].filled())):
        return True
    tests = NUMBER.fullmatch, PRONUNCIATION.fullmatch, NOT_LATIN.search
    capitalised = 0
    for index, name in enumerate(map(str.strip, first.cells)):
        cells = [row.cell(index).strip() for row in others]
        is_full = sum(map(bool, cells)) >= max(_ENOUGH_ROWS, len(cells) / 2)
        if not (is_full and name):
            continue
        if any(not t(name) and share(t, cells) >= _NEARLY_ALL for t in tests):
            return True
        is_small = share(str.islower, cells) >= _NEARLY_ALL
        capitalised += name[0].isupper() and is_small
    # One capital may only be that of a name, or of a typist's first word.
    return capitalised > 1 and len(others) >= _HEADER_DEPTH
