"""Reading Anki's notes in plain text."""

import html
import re
from collections.abc import Sequence
from functools import partial
from types import MappingProxyType

from parlour.core.errors import BadInput
from parlour.core.text import quote
from parlour.core.words import Message
from parlour.pairs.decks.choices import Choices
from parlour.pairs.decks.grid import LazyCells, Remarked, Row
from parlour.pairs.decks.list_rows import read_rows
from parlour.pairs.decks.reading import Reading
from parlour.pairs.decks.separators import delimited
from parlour.pairs.decks.text_lines import filled_lines
from parlour.pairs.decks.text_list import split_text

_SETTING = re.compile(
    r"#(separator|html|tags|columns|notetype|deck|if matches"
    r"|(?:guid|notetype|deck|tags) column):(.*)\n",
    re.IGNORECASE,
)
_DELIMITERS = MappingProxyType(
    {
        "tab": "\t",
        "comma": ",",
        "semicolon": ";",
        "space": " ",
        "pipe": "|",
        "colon": ":",
    }
)
_SOUND = re.compile(r"\[sound:[^\[\]]*\]")
_CLOZE = re.compile(r"\{\{c\d+::")
_PICTURE = re.compile(r"<img\s[^<>]{0,200}?src=", re.IGNORECASE)
# Older versions of Anki write no settings, but their fields give them away.
_SIGNS = (
    _SOUND,
    _CLOZE,
    _PICTURE,
    re.compile(r"<(?<=\w<)(?:br ?/?|div)>\w"),
    re.compile(r"&(?<=\w&)nbsp;\w"),
)
# Python's HTMLParser takes minutes over a field of tags that never close.
_MARKUP = re.compile(
    r'<!--(?:.*?-->|.*)|<([/!a-z]\w*+)(?:"[^"<]*"|[^<>])*+>',
    re.IGNORECASE | re.DOTALL,
)
_LONG_NUMBER = re.compile(r"&#\d{20,};?")
_BREAKS = ("br", "div", "p", "li")
_CLOZE_NOTE = Message(
    "Skipped an Anki cloze note, which has gaps to fill and not two sides."
)
_PICTURE_NOTE = Message(
    "This Anki note has a picture, which is not read. Add it as a photo."
)
_SOUND_NOTE = Message(
    "One side of this Anki note is only a sound, which a card cannot hold."
)


def is_anki(text: str) -> bool:
    """Tell Anki's files from other lists.

    :param text: a list.
    :return: whether it opens with one of Anki's settings, or has its markup.
    """
    return bool(_SETTING.match(text.lstrip("\n"))) or any(
        sign.search(text) for sign in _SIGNS
    )


def read_anki(text: str, title: str, is_csv: bool, choices: Choices) -> Reading:
    """Make a deck.

    :param text: the file.
    :param title: the title, if the file names no deck.
    :param is_csv: whether it was saved as such.
    :param choices: what is not to be guessed.
    :return: the reading.
    """
    settings, start = {}, len(text) - len(text.lstrip("\n"))
    while found := _SETTING.match(text, start):
        settings[found[1].lower()], start = found[2], found.end()
    # Empty lines stand in for the settings, so that lines keep their numbers.
    text = "\n" * text.count("\n", 0, start) + text[start:]
    others = {v.strip() for name, v in settings.items() if " column" in name}
    is_html = settings.get("html", "true").strip().lower() == "true"

    def of_fields(row: Row) -> Row:
        numbered = enumerate(row.cells, 1)
        fields = ["" if str(n) in others else field for n, field in numbered]
        return row._replace(cells=as_cells(fields, is_html))

    title = settings.get("deck", title)
    if settings and "\t" in text:
        settings.setdefault("separator", "tab")
    if "separator" in settings and not (choices.separator or choices.lines):
        rows = delimited(filled_lines(text), _delimiter(settings["separator"]))
        filled = (row for row in rows if any(map(str.strip, row.cells)))
        return read_rows(map(of_fields, filled), title, choices)
    grid = split_text(text, is_csv, choices)
    return grid.told(read_rows(map(of_fields, grid.rows), title, grid.choices))


def as_cells(fields: Sequence[str], is_html: bool = True) -> Sequence[str]:
    """Make a row of a note.

    :param fields: its fields.
    :param is_html: whether they have tags, besides Anki's mark for a sound.
    :return: their text, with a remark on whatever no card can show.
    """
    return LazyCells(fields, partial(_cell, is_html=is_html))


def _delimiter(setting: str) -> str:
    """Read the setting of the separator.

    :param setting: its name, or the character itself.
    :return: the character.
    """
    if setting in _DELIMITERS.values():
        return setting
    if found := _DELIMITERS.get(setting.strip().lower()):
        return found
    raise BadInput("Anki has no separator called {name}.", name=quote(setting))


def _cell(field: str, is_html: bool) -> str:
    """Take the markup out of a field.

    :param field: the field.
    :param is_html: whether it has tags.
    :return: its text.
    """
    text, sounds = _SOUND.subn("", field)
    if is_html:
        text = _MARKUP.sub(
            lambda tag: " " if (tag[1] or "").lower() in _BREAKS else "", text
        )
        # No character has so long a number, and Python refuses some.
        text = _LONG_NUMBER.sub("\N{REPLACEMENT CHARACTER}", text)
        text = html.unescape(text)
    if _CLOZE.search(text):
        return Remarked(text, "cloze", _CLOZE_NOTE, spoils_row=True)
    if is_html and _PICTURE.search(field):
        return Remarked(text, "picture", _PICTURE_NOTE)
    if sounds and not text.strip():
        return Remarked(text, "sound", _SOUND_NOTE)
    return text
