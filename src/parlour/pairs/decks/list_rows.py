"""Making a deck of the rows of a list, whatever kind of file held them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from parlour.core.errors import BadInput
from parlour.core.text import quote
from parlour.core.words import Message, Plural, Sentences
from parlour.pairs.decks.choices import Choices
from parlour.pairs.decks.deck import (
    MAX_TEXT,
    Deck,
    Pair,
    check_size,
    check_text,
    tidy,
)

# Room for a list that has many a row to skip.
MAX_ROWS = 5_000
_SHOWN_ROWS = 50
UNTITLED = Message("My deck")
_HEADERS = (
    {"front", "back"},
    {"term", "definition"},
    {"word", "translation"},
    {"question", "answer"},
)

# Two of these side by side are no word and its translation.
_LANGUAGES = re.compile(
    "arabic|chinese|danish|dutch|english|finnish|french|german|greek|hindi|"
    "italian|japanese|korean|latin|norwegian|polish|portuguese|russian|"
    "spanish|swedish|turkish|ukrainian"
)


class Row(NamedTuple):
    """The cells of one line or row, which is counted from 1."""

    line: int
    cells: list[str]


class Note(NamedTuple):
    """What was skipped or changed, and where."""

    line: int
    text: Message

    @property
    def message(self) -> Message:
        """The note with its place."""
        return Message("Line {line}: {cause}", line=self.line, cause=self.text)

    def __str__(self) -> str:
        return str(self.message)


class Half(NamedTuple):
    """A row that has only one of its two sides."""

    # How many whole pairs come before it.
    place: int
    sides: tuple[str, str]


class ShownRow(NamedTuple):
    """A row of the grid, and whether it gave a pair or half of one."""

    number: int
    cells: list[str]
    is_used: bool


@dataclass(frozen=True)
class Reading:
    """A list as it was understood."""

    deck: Deck
    notes: Sequence[Note] = ()
    # Whether the first row was taken for a header.
    has_header: bool = False
    # For text: the name of the separator in use, and of each that would do.
    separator: str | None = None
    separators: Sequence[str] = ()
    # False if the deck's title is only the English of UNTITLED.
    has_title: bool = True
    halves: Sequence[Half] = ()
    # Why the deck has no pairs, if it has none.
    problem: Message | None = None
    sheet: str | None = None
    sheets: Sequence[str] = ()
    encoding: str | None = None
    lines: int | None = None
    columns: Sequence[int] = ()
    column_count: int = 0
    row_count: int = 0
    last_row: int = 0
    grid: Sequence[ShownRow] = ()


def in_order(notes: Iterable[Note]) -> list[Note]:
    """Sort notes.

    :param notes: any notes.
    :return: the notes by their lines.
    """
    return sorted(notes, key=lambda note: note.line)


def is_header(cells: Sequence[str]) -> bool:
    """Tell a header from a pair.

    :param cells: a row's cells.
    :return: whether it has one of the usual two names for the sides.
    """
    names = [tidy(cell).casefold() for cell in cells if cell]
    return any(
        {*two} in _HEADERS
        or (two[0] != two[1] and all(map(_LANGUAGES.fullmatch, two)))
        for two in pairwise(names)
    )


def check_rows(count: int) -> None:
    """Check the length of a list before reading it.

    :param count: its rows that are not empty.
    :return: nothing; BadInput is raised if no deck could hold them.
    """
    if count > MAX_ROWS:
        check_size(count)


def read_rows(given: Sequence[Row], title: str, choices: Choices) -> Reading:
    """Make a deck.

    :param given: every row.
    :param title: for a list that has none of its own.
    :param choices: what is not to be guessed.
    :return: the reading; BadInput is raised if there is no deck in it.
    """
    rows = [Row(line, [c and tidy(c) for c in cells]) for line, cells in given]
    rows = [row for row in rows if any(row.cells)]
    if not rows:
        raise BadInput("The list is empty.")
    check_rows(len(rows))
    notes, whole, has_header = [], rows, choices.header
    if above := _rows_above(rows):
        title, *others = ("".join(row.cells) for row in rows[:above])
        for row, text in zip(rows[1:], others, strict=False):
            note = Message("Skipped the heading {text}.", text=quote(text))
            notes.append(Note(row.line, note))
        rows = rows[above:]
    if has_header is None:
        has_header = is_header(rows[0].cells)
    rows = rows[has_header:]
    if runs := choices.rows:
        rows = [row for row in rows if any(row.line in run for run in runs)]
    columns = [n - 1 for n in choices.columns or ()] or _columns(rows)
    halves: list[Half] = []
    pairs = _pairs(rows, columns, notes, halves)
    problem = None
    if pairs:
        check_size(len(pairs))
    else:
        empty = Message("The list has no pairs.")
        problem = Sentences(empty, *(note.message for note in notes[:1]))
    used = {row.line for row in rows}
    title = _usable_title(title)
    deck = Deck(title or str(UNTITLED), tuple(pairs))
    return Reading(
        deck,
        in_order(notes),
        has_header,
        has_title=bool(title),
        halves=halves,
        problem=problem,
        columns=[column + 1 for column in columns[:2]],
        column_count=max(_columns(whole)) + 1,
        row_count=len(whole),
        last_row=whole[-1].line,
        grid=[
            ShownRow(line, [cell[:MAX_TEXT] for cell in cells], line in used)
            for line, cells in whole[:_SHOWN_ROWS]
        ],
    )


def _usable_title(text: str) -> str:
    """Make a title of a heading or a file's name, which is never refused.

    :param text: the heading or the name.
    :return: as much of the text as a title can hold, which may be nothing.
    """
    try:
        return check_text(tidy(text)[:MAX_TEXT])
    except BadInput:
        return ""


def _rows_above(rows: Sequence[Row]) -> int:
    """Find a title: lone cells that a gap or a header sets off from pairs.

    :param rows: the rows that are not empty.
    :return: how many come before the list itself.
    """
    is_wide = [sum(map(bool, row.cells)) > 1 for row in rows]
    if True not in is_wide:
        return 0
    first = is_wide.index(True)
    is_set_off = first and rows[first].line > rows[first - 1].line + 1
    is_short = first <= len(rows) - first
    return (
        first
        if is_header(rows[first].cells) or (is_set_off and is_short)
        else 0
    )


def _columns(rows: Sequence[Row]) -> list[int]:
    """Find the columns that hold something, less one that numbers the rows.

    :param rows: the list.
    :return: their indexes.
    """
    used = sorted({n for row in rows for n, c in enumerate(row.cells) if c})
    if len(used) <= 2:
        return used
    firsts = [_cell(row, used[0]).rstrip(".)") for row in rows]
    counting = [str(number + 1) for number in range(len(rows))]
    return used[1:] if firsts == counting else used


def _cell(row: Row, column: int) -> str:
    """Look in a row that may stop short.

    :param row: the row.
    :param column: an index.
    :return: the cell, or an empty text.
    """
    return row.cells[column] if column < len(row.cells) else ""


def _pairs(
    rows: Sequence[Row],
    columns: list[int],
    notes: list[Note],
    halves: list[Half],
) -> list[Pair]:
    """Make a pair of each row that has one.

    :param rows: the list, with no header.
    :param columns: the indexes of the two sides, and of any others.
    :param notes: gains a note for all that is left out.
    :param halves: gains each row that has one side.
    :return: the pairs, each once.
    """
    lines: dict[Pair, int] = {}
    surplus: list[tuple[int, str]] = []
    for row in rows:
        cells = [_cell(row, column) for column in columns[:2]]
        if len(columns) > 2:
            cells += row.cells[columns[2] :]
        if any(cells[:2]) and not all(cells[:2]):
            halves.append(Half(len(lines), (cells[0], cells[1])))
        try:
            pair = _pair(cells)
        except BadInput as error:
            # Translators: a line of a word list; the cause is a sentence.
            text = Message("Skipped. {cause}", cause=error.message)
            notes.append(Note(row.line, text))
            continue
        if pair in lines:
            text = Message(
                "Skipped {text}, which repeats line {line}.",
                text=quote(cells[0]),
                line=lines[pair],
            )
            notes.append(Note(row.line, text))
            continue
        lines[pair] = row.line
        if more := " ".join(filter(None, cells[2:])):
            surplus.append((row.line, more))
    if surplus:
        (line, more), *others = surplus
        notes.append(Note(line, _left_out(more, len(others))))
    return list(lines)


def _left_out(text: str, other_lines: int) -> Message:
    """Say that the cells after a pair's two were left out.

    :param text: those cells, of the first line that has any.
    :param other_lines: how many more lines have such cells.
    :return: the note's text.
    """
    if not other_lines:
        return Message(
            "Left out {text}, since a pair has two sides.", text=quote(text)
        )
    return Plural(
        "Left out {text}, and more on {count:,} other line, since a pair has "
        "two sides.",
        "Left out {text}, and more on {count:,} other lines, since a pair has "
        "two sides.",
        count=other_lines,
        text=quote(text),
    )


def _pair(cells: Sequence[str]) -> Pair:
    """Make one pair.

    :param cells: one, for two cards that are alike; or two or more.
    :return: the pair; BadInput is raised if a side will not do.
    """
    if not all(cells[:2]):
        lone = next(filter(None, cells), "")
        raise BadInput("{text} has no partner.", text=quote(lone))
    sides = [check_text(cell) for cell in cells[:2]]
    return sides[0], sides[-1]
