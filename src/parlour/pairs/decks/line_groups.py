"""Lists in which several lines make one pair."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from parlour.pairs.decks.grid import MAX_COLUMNS, Row
from parlour.pairs.decks.layout import NOT_LATIN

# Longer blocks are more often a week's words than one pair.
_MOST_GUESSED = 4
# Such as "Q:", "Answer 3:", "1." or a bullet.
_LABEL = re.compile(
    r"\s*(?:(?:- )?([^\W\d]{1,15}) ?\d*(?:[:\uff1a]|(?<=\b[QA])\.)"
    r"|\d+[.)] |[-*=] )"
)
# An indent, a pronunciation, a number, a question, and another alphabet.
_LOOKS = tuple(
    re.compile(look)
    for look in (
        r"\s",
        r"[/\[]",
        r"[\d.,]+\s*$",
        r".*[?\uff1f\u061f] ?$",
        rf"\W*{NOT_LATIN.pattern}",
    )
)
_MOSTLY = 0.6


class Grouping(NamedTuple):
    """How lines are gathered into rows."""

    size: int
    # Whether an empty line ends each row, however many lines that row has.
    is_in_blocks: bool
    # The labels that stand before the cards, and are no part of them.
    labels: frozenset[str]
    # The share of the list that bears this grouping out.
    evidence: float


def grouping(lines: Sequence[Row], size: int | None = None) -> Grouping:
    """Find the rhythm of a list.

    :param lines: its first lines, not yet split.
    :param size: the lines to a pair, or None to guess.
    :return: the grouping that is best borne out.
    """
    lines = [line for line in lines if not line.is_heading]
    sizes = [size] if size else range(2, _MOST_GUESSED + 1)
    return max((_of_size(lines, n) for n in sizes), key=lambda g: g.evidence)


def grouped(
    rows: Iterable[Row], how: Grouping, starts: Sequence[int] = ()
) -> Iterator[Row]:
    """Put the cells of several lines side by side.

    :param rows: the lines, split into cells.
    :param how: the grouping.
    :param starts: in order, the lines at which chosen rows begin. So choosing
        rows puts right a list that a title has put out of step.
    :return: the rows, each with the number of its first line.
    """
    group: list[Row] = []
    ahead = list(reversed(starts))
    for row in rows:
        is_start = False
        while ahead and ahead[-1] <= row.line:
            is_start = bool(ahead.pop())
        if how.is_in_blocks and group:
            is_full = row.line > group[-1].line + 1
        else:
            is_full = len(group) == how.size
        if group and (is_full or is_start or row.is_heading):
            yield _joined(group, how.labels)
            group = []
        if row.is_heading:
            yield row
        else:
            group.append(row)
    if group:
        yield _joined(group, how.labels)


def _of_size(lines: Sequence[Row], size: int) -> Grouping:
    """Try one number of lines to a pair.

    :param lines: the list's first lines.
    :param size: the number.
    :return: the grouping. Its evidence is blocks of that size between empty
        lines, or else lines whose looks take turns.
    """
    texts = [line.cells[0] for line in lines]
    counts = Counter(map(_label, texts))
    labels = frozenset(
        label
        for label, count in counts.items()
        if label is not None and count >= max(2, _MOSTLY * (len(texts) // size))
    )
    gaps = [
        place
        for place, (one, other) in enumerate(pairwise(lines), 1)
        if other.line > one.line + 1
    ]
    blocks = [end - start for start, end in pairwise([0, *gaps, len(lines)])]
    if blocks.count(size) >= max(2, len(blocks) / 2):
        return Grouping(size, True, labels, blocks.count(size) / len(blocks))
    looks = [
        (_label(text), *(bool(look.match(text)) for look in _LOOKS))
        for text in texts
    ]
    turns = list(zip(*(looks[n::size] for n in range(size)), strict=False))
    usual = Counter(turns).most_common()[0][0] if len(turns) > 1 else ()
    # Four lines that look like twice two are two pairs.
    is_varied = len(set(usual)) > 1 and usual[:2] != usual[2:]
    evidence = turns.count(usual) / len(turns) if is_varied else 0
    return Grouping(size, False, labels, evidence)


def _label(text: str) -> str | None:
    """Read a line's label.

    :param text: the line.
    :return: its word, which a number or a bullet lacks; None if it has none.
    """
    found = _LABEL.match(text)
    return (found[1] or "").casefold() if found else None


def _joined(group: Sequence[Row], labels: frozenset[str]) -> Row:
    """Make one row.

    :param group: its lines.
    :param labels: those to take off.
    :return: the row.
    """
    cells = [
        _LABEL.sub("", cell, count=1) if _label(cell) in labels else cell
        for row in group[:MAX_COLUMNS]
        for cell in row.cells
    ]
    return Row(group[0].line, cells[:MAX_COLUMNS])
