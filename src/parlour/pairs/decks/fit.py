"""Scoring how well one way of splitting a text fits the whole list."""

import re
from collections import Counter
from collections.abc import Sequence
from string import digits

from parlour.pairs.decks.grid import Row
from parlour.pairs.decks.layout import LATIN, NOT_LATIN, Layout

# A row that splits into two clean sides scores 1. Each flaw leaves this much.
_HALF_A_PAIR = 0.3
_ODD_WIDTH = 0.8
_TAB_LEFT = 0.2
_SEPARATOR_LEFT = 0.9
_CUT_BESIDE_SEPARATOR = 0.6
_CUT_IN_BRACKETS = 0.5
_CUT_IN_NUMBER = 0.3
_CUT_IN_PROSE = 0.95
_MIXED_ALPHABETS = 0.85
# This is left of the list's score if its first column is a few labels.
_LABELS = 0.6

_SEPARATOR = re.compile(r"[,;|][^\s\d]| [-\u2013\u2014=|] ")
_STRAY = tuple(",;")


def fit(layout: Layout, separator: str, is_table: bool) -> float:
    """Score a reading.

    :param layout: a sample of the list, split in one way.
    :param separator: the name of that way.
    :param is_table: whether a program wrote the file, so every comma counts.
    :return: from 0 to 1, which is two clean sides on every line.
    """
    rows = [row for row in layout.body if not row.is_heading]
    if not rows:
        return 1 if layout.header else 0
    width = len(layout.header.cells) if layout.header else usual_width(rows)
    is_table = is_table or layout.header is not None
    is_punctuation = separator in ("comma", "semicolon") and not is_table

    def row_fit(row: Row) -> float:
        first, second = (row.cell(layout.columns[n]) for n in (0, -1))
        one, other = first.strip(), second.strip()
        if not (one and other):
            return _HALF_A_PAIR if len(row.cells) > 1 else 0
        cells = "\n".join(map(str.strip, row.cells))
        score = 1.0
        if len(row.cells) != width:
            score *= _ODD_WIDTH
        if "\t" in cells:
            score *= _TAB_LEFT
        if _SEPARATOR.search(cells):
            score *= _SEPARATOR_LEFT
        if one.endswith(_STRAY) or other.startswith(_STRAY):
            score *= _CUT_BESIDE_SEPARATOR
        if _is_open(one) or _is_open(other):
            score *= _CUT_IN_BRACKETS
        if LATIN.search(one) and NOT_LATIN.search(one):
            score *= _MIXED_ALPHABETS
        if is_punctuation and second.startswith(" "):
            score *= _CUT_IN_PROSE
        is_figures = first[-1].isdigit() and second[0].isdigit()
        if is_punctuation and separator == "comma" and is_figures:
            score *= _CUT_IN_NUMBER
        return score

    score = sum(map(row_fit, rows)) / len(rows)
    firsts = {row.cell(layout.columns[0]) for row in rows}
    if separator == "colon":
        # "Q1" and "Q2" are one label.
        firsts = {first.rstrip(digits) or first for first in firsts}
    if (
        any(firsts)
        and len(firsts) <= len({tuple(row.cells) for row in rows}) / 2
    ):
        score *= _LABELS
    return score


def usual_width(rows: Sequence[Row]) -> int:
    """Count cells.

    :param rows: some rows.
    :return: the commonest number of cells in those that were split at all.
    """
    widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    return max(widths, key=widths.__getitem__, default=1)


def _is_open(side: str) -> bool:
    """Look for a cut in the wrong place.

    :param side: a side that is not empty.
    :return: whether it has half of a pair of brackets, or is left with a
        quotation mark that was only there to hold a cell together.
    """
    return side.count("(") != side.count(")") or '"' in (side[0], side[-1])
