"""Finding the cells of a grid, as it is typed or a spreadsheet saves it."""

import math
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from parlour.qwirkle.board import Cell
from parlour.qwirkle.positions.draft import BadPosition

_SEPARATOR = re.compile(r"[\t,;]")
_WORD = re.compile(r"\S+")
# Dots, underscores, or any dash that a phone or spreadsheet makes of a hyphen.
_EMPTY = re.compile(r"[._\u00b7\u2010-\u2015\u2212-]*")
# Where a space is missing between a tile and the next cell, or the last.
_RUN_TOGETHER = re.compile(
    r"(?<=[A-Za-z]\d)(?=\.|[A-Za-z]\d)|(?<=\.)(?=[A-Za-z])"
)
_LABEL = re.compile(r"-?[0-9]{1,9}")
# A tile's code and a space.
_CELL_WIDTH = 3


class Line(NamedTuple):
    """A line of the text, counted from 1."""

    number: int
    text: str


def is_blank(text: str) -> bool:
    """Say whether a line holds nothing, or only a spreadsheet's empty cells."""
    return not _SEPARATOR.sub("", text).strip()


def cells_of(lines: Sequence[Line]) -> Iterator[tuple[Cell, str, int]]:
    """Yield each cell that is not empty, with its text and its line."""
    filled = [n for n, line in enumerate(lines) if not is_blank(line.text)]
    if not filled:
        return
    lines = lines[filled[0] : filled[-1] + 1]
    rows = _by_alignment(lines) or [_words(line.text) for line in lines]
    origin = _labelled_origin(rows)
    if origin:
        lines, rows = lines[1:], [row[1:] for row in rows[1:]]
    top, left = origin or (0, 0)
    for row, (line, words) in enumerate(zip(lines, rows, strict=True), top):
        for column, word in enumerate(words, left):
            if not _EMPTY.fullmatch(word):
                yield Cell(row, column), word, line.number


def _words(text: str) -> list[str]:
    pieces = _SEPARATOR.split(_RUN_TOGETHER.sub(" ", text))
    return [word for piece in pieces for word in piece.split() or [""]]


def _labelled_origin(rows: Sequence[list[str]]) -> Cell | None:
    """Return the first cell of a grid with numbers round it, as we print it."""
    across = [word for word in rows[0] if word]
    down = [row[0] for row in rows[1:]]
    if down and all(map(_LABEL.fullmatch, [*across, *down])):
        return Cell(int(down[0]), int(across[0]))
    return None


def _by_alignment(lines: Sequence[Line]) -> list[list[str]] | None:
    """Return the rows of a grid whose empty cells are only runs of spaces."""
    found = [list(_WORD.finditer(line.text)) for line in lines]
    words = [word for row in found for word in row]
    if any(_SEPARATOR.search(line.text) for line in lines) or any(
        _EMPTY.fullmatch(word[0]) or _LABEL.fullmatch(word[0]) for word in words
    ):
        return None
    left = min(word.start() for word in words)
    pitch = math.gcd(*(word.start() - left for word in words))
    if pitch >= _CELL_WIDTH:
        placed = [{(w.start() - left) // pitch: w[0] for w in r} for r in found]
        return [
            [row.get(n, "") for n in range(max(row, default=0) + 1)]
            for row in placed
        ]
    is_ragged = len({len(row) for row in found if row}) > 1
    for line in lines:
        text = line.text[left:].rstrip()
        is_indented = text.startswith(" " * _CELL_WIDTH)
        if is_indented or (is_ragged and " " * (_CELL_WIDTH + 1) in text):
            raise BadPosition(
                "The spaces on line {line} could stand for empty cells, "
                "but the columns do not line up. Write a dot in each empty "
                "cell.",
                line=line.number,
            )
    return None
