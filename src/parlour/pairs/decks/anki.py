"""Reading Anki's notes in plain text."""

import html
import re
from types import MappingProxyType

from parlour.core.errors import BadInput
from parlour.core.text import quote
from parlour.pairs.decks.choices import Choices
from parlour.pairs.decks.list_rows import Reading, Row, read_rows
from parlour.pairs.decks.text_list import delimited, filled_lines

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
# Python's HTMLParser takes minutes over a field of tags that never close.
_MARKUP = re.compile(
    r'<!--(?:.*?-->|.*)|<([/!a-z]\w*+)(?:"[^"<]*"|[^<>])*+>',
    re.IGNORECASE | re.DOTALL,
)
_LONG_NUMBER = re.compile(r"&#\d{20,};?")
_BREAKS = ("br", "div", "p", "li")


def is_anki(text: str) -> bool:
    """Tell Anki's files from other lists.

    :param text: a list.
    :return: whether it opens with one of Anki's settings.
    """
    return bool(_SETTING.match(text.lstrip("\n")))


def read_anki(text: str, title: str, choices: Choices) -> Reading:
    """Make a deck.

    :param text: the file.
    :param title: the title, if the file names no deck.
    :param choices: what is not to be guessed.
    :return: the reading; BadInput is raised if there is no deck in it.
    """
    settings, start = {}, len(text) - len(text.lstrip("\n"))
    while found := _SETTING.match(text, start):
        settings[found[1].lower()], start = found[2], found.end()
    lines = filled_lines(text[start:], first=1 + text.count("\n", 0, start))
    rows = delimited(lines, _delimiter(settings.get("separator", "tab")))
    others = {v.strip() for name, v in settings.items() if " column" in name}
    is_html = settings.get("html", "").strip().lower() == "true"
    content = [
        Row(
            line,
            [
                _plain(cell, is_html)
                for number, cell in enumerate(cells, 1)
                if str(number) not in others
            ],
        )
        for line, cells in rows
    ]
    return read_rows(content, settings.get("deck", title), choices)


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


def _plain(cell: str, is_html: bool) -> str:
    """Take the markup out of a field.

    :param cell: the field.
    :param is_html: whether it has tags, besides Anki's mark for a sound.
    :return: its text.
    """
    cell = _SOUND.sub("", cell)
    if not is_html or not cell:
        return cell
    text = _MARKUP.sub(
        lambda tag: " " if (tag[1] or "").lower() in _BREAKS else "", cell
    )
    # No character has so long a number, and Python refuses to convert some.
    return html.unescape(_LONG_NUMBER.sub("\N{REPLACEMENT CHARACTER}", text))
