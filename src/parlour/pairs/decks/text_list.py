"""Making a grid of text, by the way of splitting it that fits best."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import NamedTuple

from parlour.core.text import lookup
from parlour.core.words import Listed, Message, Plural
from parlour.pairs.decks import line_groups, text_lines
from parlour.pairs.decks.choices import Choices
from parlour.pairs.decks.column_names import are_names
from parlour.pairs.decks.fit import fit, usual_width
from parlour.pairs.decks.grid import (
    MAX_ROWS,
    SAMPLE_SIZE,
    Remarked,
    Row,
    sample,
)
from parlour.pairs.decks.layout import lay_out
from parlour.pairs.decks.line_groups import Grouping
from parlour.pairs.decks.list_rows import taken_for_header
from parlour.pairs.decks.reading import Reading
from parlour.pairs.decks.separators import (
    LINE_BREAK,
    ONE_COLUMN,
    SEPARATORS,
    TAB,
    Way,
)

# A CSV file is far likelier to be split as a spreadsheet splits it.
_CSV_WEIGHT = 1.15
# A way that is only offered still has to be ranked once it is chosen.
_LEAST_WEIGHT = 0.5
# No guess needs more of a line than this.
_LONGEST_SAMPLED = 2_000
_MOSTLY = 0.8
_EXTRA_CELLS = Message(
    "This line has more cells than the others, so a card may be cut short. Put "
    "quotation marks round a card that has the separator in it."
)


class TextGrid(NamedTuple):
    """A text's rows, and how it was split into them."""

    rows: Iterator[Row]
    # Those that were given, and the header if the text marks one.
    choices: Choices
    separator: str
    separators: Sequence[str]
    lines: int
    last_line: int
    # The cells above a table's rule, if they were taken for a header although
    # they name no columns.
    doubtful_header: Sequence[str]

    def told(self, reading: Reading) -> Reading:
        """Say how the text was split.

        :param reading: that of its rows.
        :return: the reading with the separator and the lines to a pair.
        """
        if self.lines > 1 and not (
            self.choices.lines or self.choices.separator
        ):
            reading = reading.noting(
                Plural(
                    "Each pair was read from {count} line.",
                    "Each pair was read from {count} lines.",
                    count=self.lines,
                )
            )
        if self.doubtful_header:
            reading = reading.noting(taken_for_header(self.doubtful_header))
        if reading.row_count > MAX_ROWS:
            # So long a list is not split to its end.
            last_row = max(reading.last_row, self.last_line)
            reading = replace(reading, last_row=last_row)
        return replace(
            reading,
            separator=self.separator,
            separators=self.separators,
            lines=self.lines,
        )


class _Candidate(NamedTuple):
    """One way to make rows of lines."""

    separator: str
    way: Way
    grouping: Grouping | None

    def rows(
        self, lines: Iterable[Row], starts: Sequence[int] = ()
    ) -> Iterator[Row]:
        """Split a list.

        :param lines: the list.
        :param starts: the lines at which chosen rows begin.
        :return: its rows that are not empty.
        """
        split = self.way.split(lines)
        rows = (row for row in split if any(map(str.strip, row.cells)))
        if self.grouping:
            return line_groups.grouped(rows, self.grouping, starts)
        return rows


def split_text(text: str, is_csv: bool, choices: Choices) -> TextGrid:
    """Make a grid.

    :param text: the list.
    :param is_csv: whether it was saved as such, so that every comma counts.
    :param choices: what is not to be guessed.
    :return: the grid, whose rows are split as they are asked for.
    """
    if choices.separator is not None:
        lookup(SEPARATORS, choices.separator, _no_separator)
    lines = text_lines.filled_lines(text)
    head = list(islice(lines, MAX_ROWS))
    if len(head) == 1:
        (number, (line,), _), chosen = head[0], choices.separator
        items = text_lines.one_item_a_line(line, chosen, is_csv)
        lines = text_lines.filled_lines("\n" * (number - 1) + items)
        head = list(islice(lines, MAX_ROWS))
    marked: list[str] = []
    if not is_csv and (names := text_lines.table_header(head)) is not None:
        lines = text_lines.table_lines(chain(head, lines))
        if choices.header is None:
            marked = [*filter(None, map(str.strip, names.split("|")))]
            choices = replace(choices, header=bool(marked))
    else:
        dressing = [] if is_csv else text_lines.dressing_of(_cut(sample(head)))
        lines = text_lines.undressed(chain(head, lines), dressing)
    head = list(islice(lines, MAX_ROWS))
    first, spread = _cut(head[:SAMPLE_SIZE]), _cut(sample(head))
    offered = [name for name in SEPARATORS if _is_found(name, spread)]
    best = max(
        _candidates(first, spread, offered, choices),
        key=lambda each: _score(
            each, first if each.grouping else spread, is_csv, choices
        ),
    )
    starts = [run.start for run in choices.rows or ()]
    rows = best.rows(chain(head, lines), starts)
    top = list(best.rows(first))
    rows = text_lines.unquoted(rows, top, is_csv)
    return TextGrid(
        _checked(rows, top) if best.way.is_csv else rows,
        choices,
        best.separator,
        [name for name in SEPARATORS if name in (*offered, best.separator)],
        best.grouping.size if best.grouping else 1,
        text.rstrip().count("\n") + 1,
        () if are_names(marked) else marked,
    )


def _checked(rows: Iterator[Row], top: Sequence[Row]) -> Iterator[Row]:
    """Mark the rows that a comma or a semicolon in a card may have broken.

    :param rows: the list.
    :param top: its first rows.
    :return: the rows. If most have one width, the wider ones get a remark.
    """
    width = usual_width(top)
    is_even = sum(len(row.cells) == width for row in top) >= _MOSTLY * len(top)
    for row in rows:
        if is_even and any(map(str.strip, row.cells[width:])):
            cells = [
                cell and Remarked(cell, "wide", _EXTRA_CELLS)
                for cell in row.cells
            ]
            yield row._replace(cells=cells)
        else:
            yield row


def _cut(lines: Sequence[Row]) -> list[Row]:
    """Keep the work of guessing small.

    :param lines: some lines.
    :return: the beginning of each.
    """
    return [
        line._replace(cells=(line.cells[0][:_LONGEST_SAMPLED],))
        for line in lines
    ]


def _splits(way: Way, lines: Sequence[Row]) -> Iterator[bool]:
    """Try a way.

    :param way: the way.
    :param lines: a sample of the list.
    :return: for each row, whether it has several cells.
    """
    return (len(row.cells) > 1 for row in way.split(lines))


def _is_found(separator: str, lines: Sequence[Row]) -> bool:
    """Say whether a separator is worth offering.

    :param separator: its name.
    :param lines: a sample of the list.
    :return: whether it splits any line by itself, or is always a choice.
    """
    return separator in (LINE_BREAK, ONE_COLUMN) or any(
        any(_splits(way, lines))
        for way in SEPARATORS[separator]
        if not way.is_mixed
    )


def _candidates(
    first: Sequence[Row],
    spread: Sequence[Row],
    offered: Sequence[str],
    choices: Choices,
) -> Iterator[_Candidate]:
    """List the readings that the choices leave open.

    :param first: the list's first lines.
    :param spread: a sample of all its lines.
    :param offered: the separators that are found in it.
    :param choices: what is not to be guessed.
    :return: one candidate or more.
    """
    separator, size = choices.separator, choices.lines
    if separator == LINE_BREAK and size == 1:
        separator = None
    if size and size > 1 and separator in (None, ONE_COLUMN):
        separator = LINE_BREAK
    if separator:
        is_grouped = separator == LINE_BREAK or (size and size > 1)
        how = line_groups.grouping(first, size) if is_grouped else None
        for way in SEPARATORS[separator]:
            weight = way.weight or _LEAST_WEIGHT
            yield _Candidate(separator, way._replace(weight=weight), how)
        return
    # Nobody types a tab as part of a card, so even a few of them count.
    has_tabs = any(TAB.search(line.cells[0]) for line in spread)
    for name in offered:
        for way in SEPARATORS[name]:
            if name == LINE_BREAK:
                if not size:
                    yield _Candidate(name, way, line_groups.grouping(first))
            elif name == ONE_COLUMN:
                if not has_tabs:
                    yield _Candidate(name, way, None)
            elif way.weight and _is_fair(way, SEPARATORS[name][0], spread):
                yield _Candidate(name, way, None)


def _is_fair(way: Way, plain: Way, lines: Sequence[Row]) -> bool:
    """Keep one separator from taking the credit for another's lines.

    :param way: a way to split.
    :param plain: the way that uses its separator alone.
    :param lines: a sample of the list.
    :return: whether its own separator does a third of the work.
    """
    if not way.is_mixed:
        return True
    return 3 * sum(_splits(plain, lines)) >= sum(_splits(way, lines))


def _score(
    candidate: _Candidate, lines: Sequence[Row], is_csv: bool, choices: Choices
) -> float:
    """Rank a reading.

    :param candidate: the reading.
    :param lines: a sample of the list.
    :param is_csv: whether the list was saved as such.
    :param choices: the header, if that is chosen.
    :return: how likely the reading is, times how well it fits.
    """
    separator, way, grouping = candidate
    rows = list(candidate.rows(lines))
    layout = lay_out(rows, Choices(header=choices.header))
    is_split = len(layout.columns) > 1 or (layout.header and not layout.body)
    if separator != ONE_COLUMN and not is_split:
        return 0
    weight = way.weight * (grouping.evidence if grouping else 1)
    if is_csv and way.is_csv:
        weight *= _CSV_WEIGHT
    return weight * fit(layout, separator, is_csv)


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
