"""The lines of a list in text, without their bullets and other dressing."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from parlour.pairs.decks.column_names import are_names
from parlour.pairs.decks.grid import MAX_COLUMNS, LazyCells, Row
from parlour.pairs.decks.separators import LISTING_COMMA, SEMICOLON

# A run of what a spreadsheet writes for an empty row is taken in one step, but
# its first line is kept, since one comma could be a card.
_LINE = re.compile(r'^(?:\s*\n|((?:[,;\t ]|"")++\n)\1*+|(.+))', re.MULTILINE)
# Excel's way of naming the separator, on a line of its own.
_SEPARATOR_LINE = re.compile(r'\A"?sep=."?$', re.MULTILINE)
# The settings that open a page of a site or a notebook in Markdown.
_FRONT_MATTER = re.compile(
    r"\A---\n(?=(?:.+\n){0,9}?(?:title|tags|layout):)(?:.+\n){1,20}?---\n"
)
_FENCE = re.compile(r"```\w*\n")
_QUOTED_CELL = re.compile(r'^"|, ?"')
_COMMENT = re.compile(r"\s*(?:#++ ++(?![-=:|\u2013])|// *+)(?=\S)")
# A line with a cell boundary is a row, unless it carries on a comment.
_BOUNDARY = re.compile(r"\t|[,;]\S")
_RULE = re.compile(r"\s*[-=_*|:+][-=_*|:+ ]{2,}")
_TABLE_RULE = re.compile(r"(?=.*\|)(?=.*(?:--|\|:?-:?\|))[-|:+ ]+")
# Bold or code, italics, and a link. The last group of each is its text.
_MARKDOWN = re.compile(
    r"(\*\*|`)(.{1,200}?)\1"
    r"|(?<![\w*])([*_])([^\W\d_][^*_]{0,200}+)(?<! )\3(?!\w)"
    r"|\[([^\[\]]{1,200})\]\([^()\s]{1,300}\)"
)
_BREAK = re.compile(r"<br ?/?>")
# Each of these is taken off a typed list if most of its lines have it.
_DRESSING = (
    re.compile(r"^ *(?:\d+[.)]|[-*>\u2022]) +(?:\[[ x]\] )?(?![-=:\u2013] )"),
    re.compile(r"^ *\d+[.)\u3001](?=[^\W\d])"),
    # A word processor puts a tab after a bullet.
    re.compile(r"^ *(?:\d+[.)]|[-*\u2022])\t(?=[^\t]*?(?: [-\u2013=]|:) )"),
    _MARKDOWN,
    re.compile(rf"(?<=[^,;])(?:[,;]|{_BREAK.pattern}) ?$"),
)
_MOSTLY = 2 / 3
_QUOTED = re.compile(r"""\s*(["'])(.*)\1\s*""")


def unwrapped(text: str) -> str:
    """Take away what a program put before or round the list.

    :param text: the file.
    :return: the list, whose lines keep their numbers.
    """
    if fence := _FENCE.match(text):
        text = "\n" + text[fence.end() :].rstrip().removesuffix("```")
    text = _SEPARATOR_LINE.sub("", text, count=1)
    return _FRONT_MATTER.sub(lambda found: "\n" * found[0].count("\n"), text)


def filled_lines(text: str) -> Iterator[Row]:
    """Leave out the empty lines, so that no later step spends time on them.

    :param text: the list.
    :return: the other lines, each as a row of one cell.
    """
    number, counted = 1, 0
    for found in _LINE.finditer(text):
        line = found[1] or found[2]
        if line and not line.isspace():
            number += text.count("\n", counted, found.start())
            counted = found.start()
            yield Row(number, (line.removesuffix("\n"),))


def one_item_a_line(line: str, separator: str | None, is_csv: bool) -> str:
    """Break up a list that was typed on one line.

    :param line: the list.
    :param separator: the one that was chosen for its pairs, if any.
    :param is_csv: whether it was saved as such.
    :return: the list, with a line for each item.
    """
    cells = re.split("[,;]", line, maxsplit=MAX_COLUMNS)
    is_one_pair = is_csv and 1 in (line.count(","), len(cells) - 1)
    if is_one_pair or are_names(cells):
        return line
    if separator != "semicolon" and SEMICOLON.search(line):
        return SEMICOLON.sub("\n", line)
    if separator == "comma" or "\t" in line or _QUOTED_CELL.search(line):
        return line
    return LISTING_COMMA.sub("\n", line)


def table_header(lines: Sequence[Row]) -> str | None:
    """Recognise Markdown's tables.

    :param lines: the list.
    :return: the line above the first table's rule, or None if there is none.
    """
    texts = pairwise(line.cells[0] for line in lines)
    return next((up for up, text in texts if _TABLE_RULE.fullmatch(text)), None)


def table_lines(lines: Iterable[Row]) -> Iterator[Row]:
    """Read a document that has tables in it.

    :param lines: the document.
    :return: its lines without markup. All but the tables' rows are headings,
        as is the header of every table after the first.
    """
    held, tables = None, 0
    for number, (text,), _ in lines:
        if _TABLE_RULE.fullmatch(text):
            tables += 1
            if held and tables > 1:
                held = held._replace(is_heading=True)
            continue
        if held:
            yield held
        plain = _MARKDOWN.sub(_kept, _BREAK.sub(" ", text))
        held = Row(number, (plain,))
        if "|" not in text:
            held = Row(number, (plain.strip("# "),), is_heading=True)
    if held:
        yield held


def dressing_of(lines: Sequence[Row]) -> list[re.Pattern[str]]:
    """Find what a typist has put round the pairs.

    :param lines: a sample of the list.
    :return: the bullets, numbers and the like that most lines have.
    """
    texts = [line.cells[0] for line in undressed(lines) if not line.is_heading]
    found = []
    for pattern in _DRESSING:
        if sum(bool(pattern.search(t)) for t in texts) >= _MOSTLY * len(texts):
            found.append(pattern)
            texts = [pattern.sub(_kept, text) for text in texts]
    return found


def undressed(
    lines: Iterable[Row], dressing: Sequence[re.Pattern[str]] = ()
) -> Iterator[Row]:
    """Mark the comments, and take the dressing off the other lines.

    :param lines: the list.
    :param dressing: what `dressing_of` found.
    :return: the lines.
    """
    last_comment = -1
    for number, (text,), _ in lines:
        mark = _COMMENT.match(text)
        if mark and (number == last_comment + 1 or not _BOUNDARY.search(text)):
            last_comment = number
            yield Row(number, (text[mark.end() :],), is_heading=True)
        elif _RULE.fullmatch(text) and len(set(text.strip())) == 1:
            yield Row(number, (text,), is_heading=True)
        else:
            for pattern in dressing:
                text = pattern.sub(_kept, text)
            yield Row(number, (text,))


def _kept(dressing: re.Match[str]) -> str:
    """Take off a piece of dressing.

    :param dressing: the piece.
    :return: the text within it, if it has any.
    """
    return dressing[dressing.lastindex] if dressing.lastindex else ""


def unquoted(
    rows: Iterator[Row], first: Sequence[Row], is_csv: bool
) -> Iterator[Row]:
    """Take off the quotation marks of a list that has them on most rows.

    :param rows: the list, split into cells.
    :param first: its first rows.
    :param is_csv: whether it was saved as such. One quoted side is then text.
    :return: the rows.
    """
    enough = all if is_csv else any
    quoted = sum(enough(map(_QUOTED.fullmatch, row.filled())) for row in first)
    if quoted < max(2, _MOSTLY * len(first)):
        return rows
    return (row._replace(cells=LazyCells(row.cells, _bare)) for row in rows)


def _bare(cell: str) -> str:
    """Take one cell out of its quotation marks.

    :param cell: the cell.
    :return: its text.
    """
    found = _QUOTED.fullmatch(cell)
    return found[2] if found else cell
