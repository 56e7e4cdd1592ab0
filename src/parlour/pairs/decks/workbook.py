"""Reading a list from a spreadsheet's xlsx file."""

import io
import re
import warnings
from dataclasses import replace
from datetime import date, datetime, time
from typing import Any

from openpyxl.reader.excel import ExcelReader

from parlour.core.errors import BadInput
from parlour.core.text import quote
from parlour.core.words import Message
from parlour.pairs.decks.choices import Choices
from parlour.pairs.decks.list_rows import (
    MAX_ROWS,
    Note,
    Reading,
    Row,
    in_order,
    read_rows,
)
from parlour.pairs.decks.metered_archive import TOO_MUCH, MeteredArchive

_MOST_COLUMNS = 26
# Many cells can share one long text, which the file holds only once.
_MOST_CHARACTERS = 5_000_000
_DIGITS = 12
_DECIMALS = re.compile(r"0\.(0+)")
_DAMAGED = Message("The spreadsheet is damaged. Save it again.")


def read_workbook(content: bytes, title: str, choices: Choices) -> Reading:
    """Make a deck of the first sheet that holds anything.

    :param content: the file, whose size when expanded has been checked.
    :param title: for a list that has none of its own.
    :param choices: what is not to be guessed.
    :return: the reading; BadInput is raised if there is no deck in it.
    """
    archive = MeteredArchive(content)
    try:
        # It warns of every feature that it leaves out, such as styles.
        with warnings.catch_warnings(action="ignore"):
            rows, notes = _first_sheet(content, archive)
    # openpyxl has no error of its own for a damaged file.
    except Exception:
        raise BadInput(TOO_MUCH if archive.is_spent else _DAMAGED) from None
    if sum(len(cell) for row in rows for cell in row.cells) > _MOST_CHARACTERS:
        raise BadInput(TOO_MUCH)
    reading = read_rows(rows, title, choices)
    return replace(reading, notes=in_order([*reading.notes, *notes]))


def _first_sheet(
    content: bytes, archive: MeteredArchive
) -> tuple[list[Row], list[Note]]:
    """Read cells as they are shown.

    :param content: the file.
    :param archive: the same file, which meters all that is read.
    :return: the rows, and notes on whatever may come as a surprise.
    """
    reader = ExcelReader(
        io.BytesIO(content), read_only=True, data_only=True, keep_links=False
    )
    reader.archive = archive
    reader.read()
    rows: list[Row] = []
    notes: list[Note] = []
    for sheet in reader.wb.worksheets:
        cells = sheet.iter_rows(1, MAX_ROWS + 1, 1, _MOST_COLUMNS)
        filled = (
            (line, row)
            for line, row in enumerate(cells, 1)
            if any(cell.value is not None for cell in row)
        )
        if rows and any(filled):
            text = Message(
                "Left out the sheet {name}, and any after it. To use one, "
                "copy its cells and paste them.",
                name=quote(sheet.title),
            )
            return rows, [*notes, Note(1, text)]
        for line, row in filled:
            rows.append(Row(line, [_shown(cell) for cell in row]))
            notes += [
                Note(line, _date_note(cell))
                for cell in row
                if isinstance(cell.value, date)
            ]
    return rows, notes


def _date_note(cell: Any) -> Message:
    """Warn that a spreadsheet may have made a date of what was typed.

    :param cell: a cell that holds a date.
    :return: the note's text.
    """
    return Message(
        "The spreadsheet holds a date, {date}. If you meant a "
        "fraction or a sum, type it with ' in front.",
        date=_shown(cell),
    )


def _shown(cell: Any) -> str:
    """Write a cell much as a spreadsheet shows it.

    :param cell: the cell.
    :return: its text.
    """
    match value := cell.value:
        case None:
            return ""
        case bool():
            return str(value).upper()
        case int() | float():
            return _number(value, cell.number_format)
        case datetime() if value.time() == time():
            return str(value.date())
        case time() if not value.second:
            return value.isoformat("minutes")
    return str(value)


def _number(value: float, number_format: str) -> str:
    """Write a number.

    :param value: the number.
    :param number_format: the format of the number's cell.
    :return: its text, with the decimals and the per cent sign that it shows.
    """
    sign = "%" if number_format.endswith("%") else ""
    value *= 100 if sign else 1
    if decimals := _DECIMALS.search(number_format):
        return f"{value:.{len(decimals[1])}f}{sign}"
    return f"{value:.{_DIGITS}g}{sign}"
