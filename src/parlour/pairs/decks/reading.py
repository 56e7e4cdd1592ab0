"""A list as it was understood, and the notes that tell how."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from parlour.core.words import Message, Plural
from parlour.pairs.decks.deck import Deck

UNTITLED = Message("My deck")
# The kind of note that says what `Reading.halves` holds.
HALF = "half"
_MOST_OF_A_KIND = 10


class Note(NamedTuple):
    """What was guessed, skipped or changed."""

    text: Message
    # None if the note is about the whole list.
    line: int | None = None
    kind: str = ""

    @property
    def message(self) -> Message:
        """The note with its place."""
        if self.line is None:
            return self.text
        return Message("Line {line}: {cause}", line=self.line, cause=self.text)

    def __str__(self) -> str:
        return str(self.message)


class LineNotes:
    """Keeps the first few notes of each kind, and counts the others."""

    def __init__(self) -> None:
        self._kept: list[Note] = []
        self._counts = Counter[str]()

    def add(self, kind: str, line: int, text: Message) -> None:
        """Note a line.

        :param kind: the same for all notes that say much the same.
        :param line: its number.
        :param text: what to say of it.
        :return: nothing.
        """
        self._counts[kind] += 1
        if self._counts[kind] <= _MOST_OF_A_KIND:
            self._kept.append(Note(text, line, kind))

    def in_order(self) -> list[Note]:
        """Return the notes, with a count after the last one of each kind."""
        last = {note.kind: note for note in self._kept}
        notes = []
        for note in self._kept:
            notes.append(note)
            more = self._counts[note.kind] - _MOST_OF_A_KIND
            if more > 0 and note is last[note.kind]:
                text = Plural(
                    "{count:,} more line is like line {line}.",
                    "{count:,} more lines are like line {line}.",
                    count=more,
                    line=note.line,
                )
                notes.append(Note(text, kind=note.kind))
        return notes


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
    """A deck, how it was read from a list, and what else could be chosen."""

    deck: Deck
    notes: Sequence[Note] = ()
    halves: Sequence[Half] = ()
    # Why the deck has no pairs, if it has none.
    problem: Message | None = None
    # False if the deck's title is only the English of UNTITLED.
    has_title: bool = True
    sheet: str | None = None
    sheets: Sequence[str] = ()
    encoding: str | None = None
    encodings: Sequence[str] = ()
    separator: str | None = None
    separators: Sequence[str] = ()
    lines: int | None = None
    has_header: bool = False
    # Counted from 1.
    columns: Sequence[int] = ()
    hidden_columns: Sequence[int] = ()
    column_count: int = 0
    row_count: int = 0
    last_row: int = 0
    grid: Sequence[ShownRow] = ()

    def noting(self, text: Message) -> Self:
        """Add a note about the whole list.

        :param text: what to say, before all else.
        :return: the reading with that note.
        """
        return replace(self, notes=[Note(text), *self.notes])
