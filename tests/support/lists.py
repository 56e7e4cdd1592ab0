"""Word lists for tests, as text, as spreadsheets and as archives."""

import io
import zipfile

import openpyxl

from parlour.pairs.decks.choices import Choices, parse_rows
from parlour.pairs.decks.reader import parse
from tests.support.games import DATA

LISTS = DATA / "lists"
PETS = (("cat", "kissa"), ("dog", "koira"))


def read(content, name="", rows=None, **choices):
    content = content.encode() if isinstance(content, str) else content
    return parse(content, name, Choices(rows=parse_rows(rows), **choices))


def said(reading):
    return "\n".join(map(str, reading.notes))


def workbook(*sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    return book


def saved(book):
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def zipped(**entries):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as packed:
        for name, data in entries.items():
            packed.writestr(name, data)
    return content.getvalue()
