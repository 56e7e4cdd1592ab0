"""Making a deck of a grid, whatever kind of file it came from."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from parlour.core.errors import BadInput
from parlour.core.text import printable, quote
from parlour.core.words import Listed, Message, Plural, Sentences
from parlour.pairs.decks.choices import Choices
from parlour.pairs.decks.deck import MAX_PAIRS, MAX_TEXT, Deck, check_text, tidy
from parlour.pairs.decks.grid import MAX_ROWS, Remarked, Row
from parlour.pairs.decks.layout import Layout, lay_out
from parlour.pairs.decks.reading import (
    HALF,
    UNTITLED,
    Half,
    LineNotes,
    Note,
    Reading,
    ShownRow,
)

_SHOWN_ROWS = 50
_SHOWN_CHARACTERS = 40
_NAMED_COLUMNS = 6
# A lone cell such as "Week 3", "Verbs:", "[Food]" or "== Food ==".
_HEADING = re.compile(
    r"[^\W\d]+ \d{1,3}(?:[.:].*| [-\u2013] .*)?|.*:|\[.*\]|#.*|[-=*]{2}.*"
)
_TOO_MANY_PAIRS = Plural(
    "The limit on a deck is {count:,} pair. Choose fewer rows, or split the "
    "list.",
    "The limit on a deck is {count:,} pairs. Choose fewer rows, or split the "
    "list.",
    count=MAX_PAIRS,
)
_TOO_MANY_ROWS = Plural(
    "The limit on a list is {count:,} row.",
    "The limit on a list is {count:,} rows.",
    count=MAX_ROWS,
)


def read_rows(given: Iterable[Row], title: str, choices: Choices) -> Reading:
    """Make a deck.

    :param given: every row that is not empty.
    :param title: for a list that has none of its own.
    :param choices: what is not to be guessed.
    :return: the reading, which has a problem if there is no deck in it;
        BadInput is raised if there is not even a row.
    """
    rest = iter(given)
    head = list(islice(rest, MAX_ROWS))
    if not head:
        raise BadInput("The list is empty.")
    layout = lay_out(head, choices)
    rows = [row for row in layout.body if choices.takes(row.line)]
    row_count, last_row = len(head), head[-1].line
    for row in rest:
        row_count, last_row = row_count + 1, row.line
        if choices.takes(row.line):
            rows.append(row)
        is_past = choices.rows and row.line >= choices.rows[-1].stop
        if is_past or len(rows) > MAX_ROWS:
            break
    pairing = _Pairing(layout)
    column_count = max(len(row.cells) for row in (*head, *rows))
    problem = _unmet(choices, column_count, last_row) or pairing.take(rows)
    if layout.above and len(layout.above[0].filled()) == 1:
        title = layout.above[0].filled()[0]
    title = _usable_title(title)
    pairs = () if problem else tuple(pairing.lines)
    guesses = _guesses(layout, rows, choices, pairs)
    return Reading(
        Deck(title or str(UNTITLED), pairs),
        notes=[*map(Note, guesses), *pairing.notes.in_order()],
        halves=() if pairing.is_too_long else pairing.halves,
        problem=problem,
        has_title=bool(title),
        has_header=layout.header is not None,
        columns=[index + 1 for index in layout.columns],
        column_count=column_count,
        row_count=row_count,
        last_row=last_row,
        grid=_shown(head, rows, pairing.used),
    )


def _unmet(choices: Choices, columns: int, last_row: int) -> Message | None:
    """Check the choices against the grid.

    :param choices: the choices.
    :param columns: how many the grid has.
    :param last_row: the number of its last row.
    :return: the refusal of a choice that lies outside it.
    """
    if choices.columns and max(choices.columns) > columns:
        return Message(
            "The list has no column {number}: its last is column {last}.",
            number=max(choices.columns),
            last=columns,
        )
    if choices.rows and choices.rows[0].start > last_row:
        return Message(
            "The list has no such rows: it ends at row {last}.", last=last_row
        )
    return None


class _Pairing:
    """Makes a pair of each row that has one, and a note of all others."""

    def __init__(self, layout: Layout) -> None:
        """Begin with the rows above the list, of which a title needs no note.

        :param layout: the list's.
        """
        self._columns = layout.columns[0], layout.columns[-1]
        self._header = layout.header and self._sides(layout.header)
        # The line of each pair.
        self.lines: dict[tuple[str, str], int] = {}
        self.halves: list[Half] = []
        self.used: set[int] = set()
        self.notes = LineNotes()
        self.is_too_long = False
        for place, row in enumerate(layout.above):
            if place or len(row.filled()) > 1:
                self._skip_heading(row)

    def take(self, rows: Sequence[Row]) -> Message | None:
        """Read the chosen rows.

        :param rows: those rows.
        :return: why they make no deck, if they make none.
        """
        for place, row in enumerate(rows):
            if row.is_heading:
                self._skip_heading(row)
            else:
                self._take_row(row, _opens_block(rows, place))
            if len(self.lines) > MAX_PAIRS:
                self.is_too_long = True
                return _TOO_MANY_PAIRS
        if len(rows) > MAX_ROWS:
            self.is_too_long = True
            return Sentences(_TOO_MANY_ROWS, _TOO_MANY_PAIRS)
        if self.lines:
            return None
        # The first note of each kind says why.
        firsts = {n.kind: n for n in reversed(self.notes.in_order())}
        causes = sorted(firsts.values(), key=lambda note: note.line or 0)
        empty = Message("The list has no pairs.")
        return Sentences(empty, *(note.message for note in causes))

    def _sides(self, row: Row) -> tuple[str, str]:
        """Look at a row.

        :param row: the row.
        :return: the tidy text of its two sides.
        """
        first, second = self._columns
        return tidy(row.cell(first)), tidy(row.cell(second))

    def _take_row(self, row: Row, opens_block: bool) -> None:
        """Read one row.

        :param row: the row.
        :param opens_block: whether it stands where a heading would.
        :return: nothing.
        """
        cells = [row.cell(index) for index in dict.fromkeys(self._columns)]
        remarked = [cell for cell in cells if isinstance(cell, Remarked)]
        for cell in {cell.kind: cell for cell in remarked}.values():
            self.notes.add(cell.kind, row.line, cell.remark)
        if any(cell.spoils_row for cell in remarked):
            return
        sides = tidy(cells[0]), tidy(cells[-1])
        try:
            for side in filter(None, sides):
                check_text(side)
        except BadInput as error:
            # Translators: a line of a word list; the cause is a sentence.
            text = Message("Skipped. {cause}", cause=error.message)
            self.notes.add("unfit", row.line, text)
            return
        if sides == self._header:
            self._skip_heading(row)
        elif all(sides):
            self._add_pair(row, sides)
        elif remarked:
            self._add_half(row, sides)
        elif not any(sides):
            self._skip_empty(row)
        elif len(row.filled()) == 1 and (
            _HEADING.fullmatch(sides[0]) or (opens_block and sides[0])
        ):
            self._skip_heading(row)
        else:
            self._add_half(row, sides)
            lone = Message("{text} has no partner.", text=quote(max(sides)))
            text = Message("Skipped. {cause}", cause=lone)
            self.notes.add(HALF, row.line, text)

    def _add_pair(self, row: Row, sides: tuple[str, str]) -> None:
        """Keep a pair, unless it is there already.

        :param row: its row.
        :param sides: its texts.
        :return: nothing.
        """
        if sides in self.lines:
            text = Message(
                "Skipped {text}, which repeats line {line}.",
                text=quote(sides[0]),
                line=self.lines[sides],
            )
            self.notes.add("repeat", row.line, text)
        else:
            self.lines[sides] = row.line
            self.used.add(row.line)

    def _add_half(self, row: Row, sides: tuple[str, str]) -> None:
        """Keep a row for someone to complete, if it has a side at all.

        :param row: the row.
        :param sides: its texts.
        :return: nothing.
        """
        if any(sides):
            self.halves.append(Half(len(self.lines), sides))
            self.used.add(row.line)

    def _skip_heading(self, row: Row) -> None:
        """Note a heading.

        :param row: its row.
        :return: nothing.
        """
        words = quote(tidy(" ".join(row.filled())))
        text = Message("Skipped the heading {text}.", text=words)
        self.notes.add("heading", row.line, text)

    def _skip_empty(self, row: Row) -> None:
        """Note a row whose text is all in other columns.

        :param row: the row.
        :return: nothing.
        """
        if words := tidy(" ".join(row.filled())):
            text = Message(
                "Skipped {text}, which is not in the cards' columns.",
                text=quote(words),
            )
            self.notes.add("elsewhere", row.line, text)


def _opens_block(rows: Sequence[Row], place: int) -> bool:
    """Recognise where a heading stands.

    :param rows: the list.
    :param place: the index of a row.
    :return: whether it has an empty line above it, and none below.
    """
    if not 0 < place < len(rows) - 1:
        return False
    before, row, after = (each.line for each in rows[place - 1 : place + 2])
    return before + 1 < row == after - 1


def _usable_title(text: str) -> str:
    """Make a title of a heading or a file's name, which is never refused.

    :param text: the heading or the name.
    :return: as much of the text as a title can hold, which may be nothing.
    """
    try:
        return check_text(tidy(text)[:MAX_TEXT])
    except BadInput:
        return ""


def _guesses(
    layout: Layout,
    rows: Sequence[Row],
    choices: Choices,
    pairs: Sequence[tuple[str, str]],
) -> Iterator[Message]:
    """Own up to what may have been guessed wrongly.

    :param layout: the list's.
    :param rows: its chosen rows.
    :param choices: what was not guessed.
    :param pairs: the deck.
    :return: notes about the whole list.
    """
    alike = [first for first, second in pairs if first == second]
    if alike and len(layout.columns) == 1:
        yield Message(
            "Only one column was read, so both cards of each pair show the "
            "same text. If they should differ, choose the separator, the "
            "lines to a pair or the columns."
        )
    elif alike:
        yield Plural(
            "In {count:,} pair, both cards show the same text: {text}.",
            "In {count:,} pairs, both cards show the same text, such as "
            "{text}.",
            count=len(alike),
            text=quote(alike[0]),
        )
    if layout.header and layout.is_header_doubtful:
        yield taken_for_header(layout.header.filled())
    if not choices.columns and (others := _other_columns(layout, rows)):
        yield Plural(
            "The cards are from columns {used}. There is {count} other column "
            "to choose: {others}.",
            "The cards are from columns {used}. There are {count} other "
            "columns to choose, such as {others}.",
            count=len(others),
            used=Listed(index + 1 for index in layout.columns),
            others=Listed(others[:_NAMED_COLUMNS]),
        )


def taken_for_header(cells: Iterable[str]) -> Message:
    """Own up to a header that may be a pair.

    :param cells: its filled cells.
    :return: the note.
    """
    names = quote(tidy(", ".join(cells)))
    return Message("The row {text} was taken for a header.", text=names)


def _other_columns(layout: Layout, rows: Sequence[Row]) -> list[Message]:
    """Find what was left out, but for a column that only numbers the rows.

    :param layout: the list's.
    :param rows: its chosen rows.
    :return: each such column's number, with its name or its first cell.
    """
    rows = [row for row in rows if not row.is_heading]
    width = max((len(row.cells) for row in rows), default=0)
    others = []
    for index in sorted(set(range(width)) - set(layout.columns)):
        cells = (row.cell(index) for row in rows)
        first = next(filter(str.strip, cells), None)
        is_numbering = all(
            row.cell(index).strip(" .)") == str(number)
            for number, row in enumerate(rows, 1)
        )
        if first and not is_numbering:
            name = layout.header.cell(index) if layout.header else ""
            text = quote(tidy(name) or tidy(first))
            # Translators: a column's number, and its name or its first cell.
            named = Message("{number} ({text})", number=index + 1, text=text)
            others.append(named)
    return others


def _shown(
    head: Sequence[Row], chosen: Sequence[Row], used: set[int]
) -> list[ShownRow]:
    """Show enough of the grid to choose by.

    :param head: the list's first rows.
    :param chosen: the rows that were chosen.
    :param used: the lines that gave a pair or half of one.
    :return: the top of the grid, and that of the chosen rows if it is lower.
    """
    rows = list(head[:_SHOWN_ROWS])
    if chosen and chosen[0].line > rows[-1].line:
        rows = rows[: _SHOWN_ROWS // 2] + list(chosen[: _SHOWN_ROWS // 2])
    return [
        ShownRow(line, list(map(_cut_short, cells)), line in used)
        for line, cells, _ in rows
    ]


def _cut_short(cell: str) -> str:
    """Fit a cell into the grid.

    :param cell: the cell.
    :return: its beginning.
    """
    text = tidy(cell)
    more = "\N{HORIZONTAL ELLIPSIS}" if len(text) > _SHOWN_CHARACTERS else ""
    return printable(text[:_SHOWN_CHARACTERS]) + more
