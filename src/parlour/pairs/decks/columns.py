"""Guessing which two columns of a grid are the cards."""

import re
from collections.abc import Callable, Sequence
from itertools import combinations, pairwise

from parlour.pairs.decks.column_names import is_aside, is_name
from parlour.pairs.decks.deck import MAX_TEXT
from parlour.pairs.decks.grid import Row, is_filled

NUMBER = re.compile(r"[-+#]?\d[\d\s.,:/%)-]*(?:e[-+]?\d+)?", re.IGNORECASE)
PRONUNCIATION = re.compile(r"/.+/|\[.+\]|.*[\u0250-\u02d0].*")
_GRAMMAR = (
    r"(?:(?:n|v|vt|vi|a|adj|adv|prep|pron|conj|det|num|interj|art|m|f|pl"
    r"|noun|verb|adjective|adverb|preposition|pronoun|conjunction|phrase"
    r"|der|die|das|true|false)\b[\s.,/()]*)+"
)
# What is left of a column's merit if all of its cells are of such a kind.
_POOR_CELLS = (
    (NUMBER, 0.2),
    (re.compile(rf"\(?{_GRAMMAR}", re.IGNORECASE), 0.1),
    # An address or a file.
    (
        re.compile(
            r".*(?:://|\w\.(?:org|com|mp3|ogg|wav|jpe?g|png|gif|svg)\b).*"
        ),
        0.1,
    ),
    # An id or a level, such as w001 or B2.
    (re.compile(r"(?=\D*\d)(?=.*[A-Za-z])[\w#:-]+", re.ASCII), 0.4),
    (PRONUNCIATION, 0.3),
    # More than a card holds.
    (re.compile(rf".{{{MAX_TEXT + 1},}}", re.DOTALL), 0.4),
)
# Beside Chinese characters: kana, pinyin with its tones, or romaji.
_SPELT_OUT = re.compile(
    r"[\u3040-\u30ff\W]+|.*[āáǎàēéěèīíǐìōóǒòūúǔùǖǘǚǜ].*|(?:[a-zü:]+[1-5] ?)+"
    r"|(?:[b-df-hjkmnpr-twyz]{0,3}[aeiou]|[n '-])++",
    re.IGNORECASE,
)
_MOSTLY = 0.8
_READING = 0.3
_COUNTING = 0.3
_NAMED_AS_SIDE = 1.4
_NAMED_AS_ASIDE = 0.15
# Words may repeat a little. A level or a lesson repeats far more.
_VARIED_ENOUGH = 0.7
# Lists put what matters first, so each column is worth this much of the last.
_FURTHER_RIGHT = 0.93
_BOTH_EAST_ASIAN = 0.6
_ECHO = 0.1
# Only so many of the best columns are tried in twos.
_FINALISTS = 5


def guess_columns(rows: Sequence[Row], header: Row | None) -> tuple[int, ...]:
    """Choose the cards.

    :param rows: a sample of the list.
    :param header: its header, if it has one.
    :return: the indexes of the best two columns, or of the only one.
    """
    width = max((len(row.cells) for row in rows), default=0)
    columns = {
        index: [row.cell(index) for row in rows] for index in range(width)
    }
    columns = {
        index: [cell.strip()[: 2 * MAX_TEXT] for cell in cells]
        for index, cells in columns.items()
        if any(map(is_filled, cells))
    }
    # A named column that is still empty leaves halves to complete.
    named = [n for n, name in enumerate(header.cells if header else ()) if name]
    if len(columns) == 1 and len(named) == 2 and set(columns) < set(named):
        return tuple(named)
    if len(columns) <= 2:
        return tuple(columns) or (0,)
    is_asian = any(share(_is_east_asian, c) > 1 / 2 for c in columns.values())
    merits = {
        index: _merit(cells, header.cell(index) if header else "", is_asian)
        * _FURTHER_RIGHT**place
        for place, (index, cells) in enumerate(columns.items())
    }
    finalists = sorted(merits, key=merits.__getitem__, reverse=True)

    def worth(two: tuple[int, int]) -> float:
        one, other = two
        contrast = _contrast(columns[one], columns[other])
        return merits[one] * merits[other] * contrast

    return max(combinations(sorted(finalists[:_FINALISTS]), 2), key=worth)


def share(test: Callable[[str], object], cells: Sequence[str]) -> float:
    """Measure a column.

    :param test: something that a cell may pass.
    :param cells: the column.
    :return: the share of its filled cells that pass.
    """
    filled = list(filter(None, cells))
    return sum(map(bool, map(test, filled))) / max(1, len(filled))


def _merit(cells: Sequence[str], name: str, is_asian: bool) -> float:
    """Judge a column as one side of the cards.

    :param cells: the column.
    :param name: its header, or an empty text.
    :param is_asian: whether the list is East Asian, and may be spelt out.
    :return: about 1 for a full column of different words, and less for others.
    """
    filled = list(filter(None, cells))
    variety = len(set(filled)) / max(1, len(filled))
    # Each gap would leave half a pair, so gaps count twice.
    fullness = (len(filled) / len(cells)) ** 2
    merit = fullness * min(1, variety / _VARIED_ENOUGH)
    for pattern, left in _POOR_CELLS:
        merit *= 1 - (1 - left) * share(pattern.fullmatch, filled)
    if _counts_up(filled):
        merit *= _COUNTING
    if is_aside(name):
        return merit * _NAMED_AS_ASIDE
    if is_name(name):
        return merit * _NAMED_AS_SIDE
    if is_asian and share(_SPELT_OUT.fullmatch, filled) > _MOSTLY:
        return merit * _READING
    return merit


def _is_east_asian(cell: str) -> bool:
    """Recognise Chinese, Japanese and Korean.

    :param cell: a cell that is not empty.
    :return: whether its highest character is one of theirs.
    """
    return "\u3040" <= max(cell) <= "\uffff"


def _counts_up(cells: Sequence[str]) -> bool:
    """Recognise the numbers of rows or of lessons.

    :param cells: a column's filled cells.
    :return: whether they are whole numbers that never fall.
    """
    numbers = [cell.rstrip(".)") for cell in cells]
    return all(map(str.isdecimal, numbers)) and all(
        int(one) <= int(other) for one, other in pairwise(numbers)
    )


def _contrast(one: Sequence[str], other: Sequence[str]) -> float:
    """Judge two columns as partners.

    :param one: a column.
    :param other: a column to the right of it.
    :return: 1, or less if the second only repeats or respells the first, as a
        plural, an example or another form of the characters does.
    """
    both = [(a, b) for a, b in zip(one, other, strict=True) if a and b]
    echoes = sum(a == b or (len(a) > 2 and a in b) for a, b in both)
    contrast = 1 - (1 - _ECHO) * echoes / max(1, len(both))
    if min(share(_is_east_asian, each) for each in (one, other)) > 1 / 2:
        return contrast * _BOTH_EAST_ASIAN
    return contrast
