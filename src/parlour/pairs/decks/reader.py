"""The one reader of decks, for the library, the terminal and the page.

Each kind of file becomes a grid of cells, of which `list_rows` makes a deck.
The readers of the rarer kinds are imported late, so that a game starts soon.
"""

import codecs
import re
import warnings
from collections.abc import Iterable
from dataclasses import replace
from pathlib import PurePath

from parlour.core import files
from parlour.core.csv_text import unguarded
from parlour.core.errors import BadFile, BadInput
from parlour.pairs.decks import archive, other_files
from parlour.pairs.decks.anki import is_anki, read_anki
from parlour.pairs.decks.choices import Choices, parse_columns, parse_rows
from parlour.pairs.decks.deck import Deck
from parlour.pairs.decks.encodings import list_text
from parlour.pairs.decks.grid import LazyCells
from parlour.pairs.decks.list_rows import read_rows
from parlour.pairs.decks.reading import Reading
from parlour.pairs.decks.text_lines import unwrapped
from parlour.pairs.decks.text_list import split_text

MAX_FILE_BYTES = 30 * files.MEGABYTE
MAX_TEXT_BYTES = 10 * files.MEGABYTE
_GUESSED = Choices()
_WORKBOOK_ENTRY = "xl/workbook.xml"
_ANKI_ENTRY = b"collection.anki2"
_OPENS_WITH_A_PAIR = re.compile(r"\s*+[^\t\n]{1,200}+\t[^\s<]")
# Any comments, and then the beginning of an object or of a list.
_JSON = re.compile(
    r"((?:\s*+(?:#|//).*+)*+)"
    r'\s*+(?:\{\s*"[^"\n]*"\s*:|\[\s*(?:\{\s*"|\[\s*["\d]|"))'
)


def read_deck(
    path: files.StrPath,
    *,
    sheet: str | int | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    lines: int | None = None,
    columns: str | Iterable[int] | None = None,
    rows: str | Iterable[int] | None = None,
    header: bool | None = None,
) -> Deck:
    """Read a list, and warn of what was guessed or skipped.

    Whatever is not given is guessed. Sheets, columns and rows count from 1.

    :param path: text, CSV, JSON, xlsx, Anki's notes, or a deck's file.
    :param sheet: a sheet's name or number.
    :param encoding: such as "cp1251".
    :param separator: what is between the sides, such as "tab" or "dash".
    :param lines: how many lines make a pair.
    :param columns: such as (1, 3) or "1,3"; or one column, for both cards.
    :param rows: such as range(2, 41) or "2-40,45".
    :param header: whether the first row is a header.
    :return: a deck of texts, in which a picture is its description; BadFile
        is raised if there is none.
    """
    choices = Choices(
        sheet=None if sheet is None else str(sheet),
        encoding=encoding,
        separator=separator,
        lines=lines,
        columns=parse_columns(columns),
        rows=parse_rows(rows),
        header=header,
    )
    reading = read_file(path, choices)
    for note in reading.notes:
        warnings.warn(str(note), stacklevel=2)
    return reading.deck


def read_file(path: files.StrPath, choices: Choices) -> Reading:
    """Do what `read_deck` does, with notes in place of warnings.

    :param path: the file.
    :param choices: what is not to be guessed.
    :return: the reading.
    """
    content = files.read_bytes(path, MAX_FILE_BYTES)
    reading = parse(content, PurePath(path).name, choices)
    texts = tuple((str(one), str(other)) for one, other in reading.deck.pairs)
    return replace(reading, deck=replace(reading.deck, pairs=texts))


def parse(
    content: bytes, name: str = "", choices: Choices = _GUESSED
) -> Reading:
    """Read a list of any kind.

    :param content: a file's bytes.
    :param name: the file's name, if it has one.
    :param choices: what is not to be guessed.
    :return: the reading; BadFile is raised if there is no deck in it.
    """
    reading = preview(content, name, choices)
    if reading.problem:
        raise BadFile(reading.problem)
    return reading


def preview(content: bytes, name: str, choices: Choices) -> Reading:
    """Do what `parse` does, but return a grid that gave no deck too.

    :param content: a file's bytes.
    :param name: the file's name, if it has one.
    :param choices: what is not to be guessed.
    :return: the reading; BadFile is raised if the file has no grid.
    """
    path = PurePath(name)
    try:
        if archive.is_archive(content):
            return _read_archive(content, path.stem, choices)
        if refusal := other_files.named_by_start(content):
            raise BadInput(refusal)
        files.check_size(len(content), MAX_TEXT_BYTES)
        try:
            decoded = list_text(content, choices.encoding)
        except BadFile:
            raise BadInput(other_files.NO_LIST) from None
        is_marked = content.startswith(codecs.BOM_UTF8)
        return decoded.told(_read_text(decoded.text, path, is_marked, choices))
    except BadInput as error:
        raise BadFile(error.message) from None


def _read_text(
    text: str, path: PurePath, is_marked: bool, choices: Choices
) -> Reading:
    """Read a list that is text.

    :param text: the list.
    :param path: its file's name, which may be empty.
    :param is_marked: whether it had UTF-8's mark, as a deck's own CSV has.
    :param choices: what is not to be guessed.
    :return: the reading.
    """
    text = unwrapped(text)
    # A list's first card may look like XML or JSON, but then a tab follows it.
    if not _OPENS_WITH_A_PAIR.match(text):
        if refusal := other_files.named_by_text(text):
            raise BadInput(refusal)
        if (found := _JSON.match(text)) and choices.separator is None:
            from parlour.pairs.decks.json_list import read_json

            text = "\n" * found[1].count("\n") + text[found.end(1) :]
            return read_json(text, path.stem, choices)
    is_csv = path.suffix.lower() == ".csv" or (is_marked and not path.name)
    if is_anki(text):
        return read_anki(text, path.stem, is_csv, choices)
    grid = split_text(text, is_csv, choices)
    rows = grid.rows
    if is_csv and is_marked:
        rows = (r._replace(cells=LazyCells(r.cells, unguarded)) for r in rows)
    return grid.told(read_rows(rows, path.stem, grid.choices))


def _read_archive(content: bytes, title: str, choices: Choices) -> Reading:
    """Read a deck's own file, a spreadsheet or an Anki package.

    :param content: its bytes.
    :param title: for a list that has none of its own.
    :param choices: what is not to be guessed.
    :return: the reading.
    """
    # A package is named as one even if it has too many pictures to be opened.
    if _ANKI_ENTRY in content:
        from parlour.pairs.decks.anki_package import read_package

        return read_package(content, title, choices)
    names = archive.entry_names(content)
    if _WORKBOOK_ENTRY in names:
        from parlour.pairs.decks.workbook import read_workbook

        return read_workbook(content, title, choices)
    if archive.DECK_ENTRY in names:
        return Reading(archive.unpack(content))
    raise BadInput(other_files.named_by_entries(names))
