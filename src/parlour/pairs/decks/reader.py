"""The one reader of decks, for the library, the terminal and the page."""

import warnings
from dataclasses import replace
from pathlib import PurePath

from parlour.core import files
from parlour.core.errors import BadFile, BadInput
from parlour.core.words import Message
from parlour.pairs.decks import archive
from parlour.pairs.decks.anki import is_anki, read_anki
from parlour.pairs.decks.choices import Choices
from parlour.pairs.decks.deck import Deck
from parlour.pairs.decks.list_rows import Reading
from parlour.pairs.decks.text_list import read_lines

MAX_FILE_BYTES = 30 * files.MEGABYTE
MAX_TEXT_BYTES = files.MEGABYTE
_GUESSED = Choices()
_WORKBOOK_ENTRY = "xl/workbook.xml"
_NO_LIST = Message(
    "This file is not a list. Parlour reads text, CSV, xlsx, "
    "Anki's notes in plain text and its own decks. Save it as "
    "one of those, or paste the list."
)
# PDF, RTF and saved games are text, but reading their lines
# as cards would be nonsense.
_DOCUMENTS = ("%PDF-", "{\\rtf", '{\n  "format": "parlour-')


def read_deck(path: files.StrPath) -> Deck:
    """Read a list, and warn of each line that is skipped.

    :param path: text, CSV, xlsx, Anki's notes in plain text, or a deck's file.
    :return: a deck of texts, in which a picture is its description; BadFile
        is raised if there is none.
    """
    reading = read_file(path)
    for note in reading.notes:
        warnings.warn(str(note), stacklevel=2)
    return reading.deck


def read_file(path: files.StrPath) -> Reading:
    """Do what `read_deck` does, with notes in place of warnings.

    :param path: the file.
    :return: the reading.
    """
    content = files.read_bytes(path, MAX_FILE_BYTES)
    reading = parse(content, PurePath(path).name)
    texts = tuple((str(one), str(other)) for one, other in reading.deck.pairs)
    return replace(reading, deck=replace(reading.deck, pairs=texts))


def parse(
    content: bytes,
    name: str = "",
    choices: Choices = _GUESSED,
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
            return _parse_archive(content, path.stem, choices)
        text = _text_of(content)
        if is_anki(text):
            return read_anki(text, path.stem, choices)
        is_csv = path.suffix.lower() == ".csv"
        return read_lines(text, path.stem, is_csv, choices)
    except BadInput as error:
        raise BadFile(error.message) from None


def _text_of(content: bytes) -> str:
    """Read a file that should be a list in text.

    :param content: its bytes.
    :return: the text; BadInput is raised for any other kind of file.
    """
    try:
        text = files.decode(content)
    except BadFile:
        raise BadInput(_NO_LIST) from None
    if text.startswith(_DOCUMENTS):
        raise BadInput(_NO_LIST)
    files.check_size(len(content), MAX_TEXT_BYTES)
    return text


def _parse_archive(content: bytes, title: str, choices: Choices) -> Reading:
    """Read a deck's own file, or a spreadsheet.

    :param content: its bytes.
    :param title: for a list that has none of its own.
    :param choices: what is not to be guessed.
    :return: the reading.
    """
    names = archive.entry_names(content)
    if archive.DECK_ENTRY in names:
        return Reading(archive.unpack(content))
    if _WORKBOOK_ENTRY not in names:
        raise BadInput(_NO_LIST)
    # Imported late, since it takes longer to load than a game does to start.
    from parlour.pairs.decks.workbook import read_workbook

    return read_workbook(content, title, choices)
