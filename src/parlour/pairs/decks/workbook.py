"""Making a grid of a sheet in an xlsx file.

openpyxl would not say which columns are hidden unless it loaded the whole
workbook, and takes seconds over a long list even when it streams one.
"""

import contextlib
import posixpath
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import chain, islice
from string import digits
from types import MappingProxyType
from xml.etree.ElementTree import Element, ParseError

from parlour.core.errors import BadInput
from parlour.core.text import letters, quote
from parlour.core.words import Listed, Message, Plural
from parlour.pairs.decks import archive
from parlour.pairs.decks.choices import Choices
from parlour.pairs.decks.grid import MAX_COLUMNS, LazyCells, Row
from parlour.pairs.decks.list_rows import read_rows
from parlour.pairs.decks.reading import Reading
from parlour.pairs.decks.xlsx_cells import (
    BUILT_IN,
    EMPTY,
    FORMULA,
    Formats,
    Stored,
)
from parlour.pairs.decks.xlsx_parts import TOO_MUCH, Parts

_FOLDER = "xl"
_MOST_SHEETS = 250
_NAMED_SHEETS = 6
# So many rows of each sheet are looked at, to choose one.
_GLANCE = 12
_COLUMNS: Mapping[str, int] = MappingProxyType(
    {letters(index): index for index in range(MAX_COLUMNS)}
)
_YES = ("1", "true")
_DAMAGED = Message("The spreadsheet is damaged. Save it again.")
_TOO_FAR_RIGHT = Message(
    "Text to the right of column {last} is not read. Move it to the left if "
    "you need it.",
    last=letters(MAX_COLUMNS - 1).upper(),
)


def read_workbook(content: bytes, title: str, choices: Choices) -> Reading:
    """Make a deck of one sheet.

    :param content: a file that `entry_names` has passed.
    :param title: for a list that has none of its own.
    :param choices: what is not to be guessed.
    :return: the reading; BadInput is raised if there is no grid in it.
    """
    with _reporting_damage():
        book = _Workbook(content)
    sheets = {name: _Sheet(book, path) for name, path in book.sheets.items()}
    filled = [name for name, sheet in sheets.items() if sheet.top]
    if not filled:
        if any(sheet.is_too_wide for sheet in sheets.values()):
            raise BadInput(_TOO_FAR_RIGHT)
        raise BadInput("The list is empty.")
    if choices.sheet is None:
        # A cover or a page of instructions seldom has two columns.
        name = max(filled, key=lambda name: sheets[name].has_pairs())
    else:
        name = _chosen_sheet(choices.sheet, list(sheets))
    sheet = sheets[name]
    reading = read_rows(chain(sheet.top, sheet.rest), title, choices)
    reading = _with_hidden_columns(reading, sheet.hidden_columns, choices)
    if sheet.is_too_wide:
        reading = reading.noting(_TOO_FAR_RIGHT)
    if sheet.hidden_rows:
        reading = reading.noting(
            Plural(
                "Left out {count:,} hidden row.",
                "Left out {count:,} hidden rows.",
                count=sheet.hidden_rows,
            )
        )
    others = [quote(each) for each in filled if each != name]
    if others and choices.sheet is None:
        reading = reading.noting(
            Plural(
                "The cards are from the sheet {name}. There is {count} other "
                "sheet to choose: {others}.",
                "The cards are from the sheet {name}. There are {count} other "
                "sheets to choose, such as {others}.",
                name=quote(name),
                count=len(others),
                others=Listed(others[:_NAMED_SHEETS]),
            )
        )
    return replace(reading, sheet=name, sheets=filled)


def _with_hidden_columns(
    reading: Reading, indexes: set[int], choices: Choices
) -> Reading:
    """Name the hidden columns, and refuse a choice of one.

    :param reading: that of a sheet.
    :param indexes: those of the sheet's hidden columns.
    :param choices: the columns, if they are chosen.
    :return: the reading, with no deck if a hidden column is chosen.
    """
    hidden = sorted(index + 1 for index in indexes)
    reading = replace(reading, hidden_columns=hidden)
    chosen = [number for number in choices.columns or () if number in hidden]
    if not chosen:
        return reading
    problem = Message(
        "Column {number} is hidden in the spreadsheet. Choose another column, "
        "or unhide it and save the file again.",
        number=chosen[0],
    )
    empty = replace(reading.deck, pairs=())
    return replace(reading, deck=empty, halves=(), notes=(), problem=problem)


class _Workbook:
    """What the sheets of a file share."""

    def __init__(self, content: bytes) -> None:
        """Read all but the sheets.

        :param content: the file.
        """
        self.parts = Parts(content)
        root = self.parts.whole(f"{_FOLDER}/workbook.xml")
        links = self.parts.whole(f"{_FOLDER}/_rels/workbook.xml.rels")
        # The path of each sheet that is not hidden, by its name.
        self.sheets = _visible_sheets(root, _targets(links, "worksheet"))
        self.texts = [
            _text_of(item)
            for path in _targets(links, "sharedStrings").values()
            for item in self.parts.elements(path, "si")
        ]
        codes = [
            code
            for path in _targets(links, "styles").values()
            for code in _format_codes(self.parts.whole(path))
        ]
        settings = root.iterfind("{*}workbookPr")
        is_1904 = any(each.get("date1904") in _YES for each in settings)
        self.formats = Formats(codes, is_1904)
        # A program that works no formula out, such as XlsxWriter, stores 0 for
        # each, and asks the spreadsheet program to work them all out.
        is_stale = any(
            each.get("fullCalcOnLoad") in _YES
            for each in root.iterfind("{*}calcPr")
        )
        self.stand_in = "0" if is_stale else None


class _Sheet:
    """The rows that a sheet shows, which are read as they are asked for."""

    def __init__(self, book: _Workbook, path: str) -> None:
        """Read the first few rows.

        :param book: its workbook.
        :param path: its part.
        """
        self._book = book
        self.hidden_columns: set[int] = set()
        self.hidden_rows = 0
        self.is_too_wide = False
        self.rest = self._rows(path)
        self.top = list(islice(self.rest, _GLANCE))

    def has_pairs(self) -> bool:
        """Say whether half of its first rows have two cells or more."""
        wide = sum(len(row.filled()) > 1 for row in self.top)
        return 2 * wide >= len(self.top)

    def _rows(self, path: str) -> Iterator[Row]:
        """Read the sheet.

        :param path: its part.
        :return: its rows that show something.
        """
        line = 0
        with _reporting_damage():
            for element in self._book.parts.elements(path, "col", "row"):
                if element.tag.endswith("col"):
                    self._hide(element)
                    continue
                line = int(element.get("r") or line + 1)
                stored = self._cells(element)
                if stored and element.get("hidden") in _YES:
                    self.hidden_rows += 1
                elif stored:
                    yield Row(line, LazyCells(stored, self._book.formats.show))

    def _hide(self, columns: Element) -> None:
        """Take note of hidden columns.

        :param columns: the settings of a run of columns.
        :return: nothing.
        """
        has_no_width = float(columns.get("width", 1)) == 0
        if has_no_width or columns.get("hidden") in _YES:
            first, last = (int(columns.attrib[end]) for end in ("min", "max"))
            run = range(max(0, first - 1), min(last, MAX_COLUMNS))
            self.hidden_columns.update(run)

    def _cells(self, row: Element) -> list[Stored]:
        """Read a row.

        :param row: its element.
        :return: its cells, up to the last that shows something.
        """
        stored: list[Stored] = []
        namespace, index = row.tag.removesuffix("row"), -1
        for cell in row:
            name = cell.get("r", "").rstrip(digits)
            index = _COLUMNS.get(name, MAX_COLUMNS) if name else index + 1
            is_shown = len(cell) and index not in self.hidden_columns
            if is_shown and (value := self._stored(cell, namespace)):
                if index >= MAX_COLUMNS:
                    self.is_too_wide = True
                    break
                stored += [EMPTY] * (index - len(stored))
                stored[index:] = [value]
        return stored

    def _stored(self, cell: Element, namespace: str) -> Stored | None:
        """Read a cell.

        :param cell: its element.
        :param namespace: that of its tags.
        :return: its value, or None if it is empty.
        """
        kind, value = cell.get("t", "n"), cell.findtext(f"{namespace}v")
        style = int(cell.get("s") or 0)
        if kind == "inlineStr":
            value = "".join(map(_text_of, cell.findall(f"{namespace}is")))
        elif kind == "s" and value:
            value = self._book.texts[int(value)]
        elif (
            value in (None, "", self._book.stand_in)
            and cell.find(f"{namespace}f") is not None
        ):
            # A formula may have been worked out, and have given an empty text.
            is_worked_out = kind == "str" and value == ""
            return None if is_worked_out else Stored(FORMULA, "", style)
        return Stored(kind, value, style) if value and value.strip() else None


@contextlib.contextmanager
def _reporting_damage() -> Iterator[None]:
    """Raise BadInput for any fault in reading a file's parts."""
    try:
        yield
    except BadInput:
        raise
    except (*archive.DAMAGE, LookupError, ParseError):
        raise BadInput(_DAMAGED) from None


def _targets(links: Element, kind: str) -> dict[str, str]:
    """Find a workbook's parts of one kind.

    :param links: its relationships.
    :param kind: the last word of their type.
    :return: their paths, by id.
    """
    return {
        link.attrib["Id"]: posixpath.normpath(
            posixpath.join("/", _FOLDER, link.attrib["Target"])
        ).lstrip("/")
        for link in links
        if link.get("Type", "").endswith(f"/{kind}")
    }


def _visible_sheets(root: Element, paths: Mapping[str, str]) -> dict[str, str]:
    """List the sheets.

    :param root: the workbook's.
    :param paths: of the sheets of cells, by id.
    :return: the path of each that is not hidden, by its name.
    """
    sheets = root.findall("{*}sheets/{*}sheet")
    if len(sheets) > _MOST_SHEETS:
        raise BadInput(TOO_MUCH)
    return {
        sheet.attrib["name"]: paths[id]
        for sheet in sheets
        if sheet.get("state", "visible") == "visible"
        for key, id in sheet.items()
        if key.endswith("}id") and id in paths
    }


def _format_codes(styles: Element) -> list[str | None]:
    """Read the number formats.

    :param styles: the root of a workbook's styles.
    :return: the format of each style of cell, if it is known.
    """
    codes = dict(BUILT_IN) | {
        int(each.attrib["numFmtId"]): each.attrib["formatCode"]
        for each in styles.iterfind("{*}numFmts/{*}numFmt")
    }
    cells = styles.iterfind("{*}cellXfs/{*}xf")
    return [codes.get(int(each.get("numFmtId", 0))) for each in cells]


def _text_of(item: Element) -> str:
    """Read a text, which may be in runs of different fonts.

    :param item: its element.
    :return: the text, without the readings that Japanese keeps beside it.
    """
    namespace = item.tag[: item.tag.find("}") + 1]
    runs = item, *item.findall(f"{namespace}r")
    return "".join([run.findtext(f"{namespace}t", "") for run in runs])


def _chosen_sheet(chosen: str, names: list[str]) -> str:
    """Look a sheet up.

    :param chosen: its name, or else its number.
    :param names: those of the sheets that are not hidden.
    :return: its name; BadInput is raised if there is no such sheet.
    """
    numbered = {str(number): name for number, name in enumerate(names, 1)}
    if name := chosen if chosen in names else numbered.get(chosen):
        return name
    raise BadInput(
        "There is no sheet called {name}; choose {choices}.",
        name=quote(chosen),
        choices=Listed(map(quote, names), "or"),
    )
