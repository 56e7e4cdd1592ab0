"""The encodings that a list in text may be in."""

import codecs
from collections.abc import Mapping
from dataclasses import replace
from types import MappingProxyType
from typing import NamedTuple

from parlour.core import files
from parlour.core.errors import BadInput
from parlour.core.text import quote
from parlour.core.words import Message
from parlour.pairs.decks.reading import Reading

# These are guessed among and offered, by Python's names. With rarer ones to
# choose from as well, the guess is wrong more often.
ENCODINGS: Mapping[str, Message] = MappingProxyType(
    {
        "utf-8": Message("Unicode (UTF-8)"),
        "cp1252": Message("Western European (Windows-1252)"),
        "mac-roman": Message("Western European (Mac)"),
        "cp850": Message("Western European (DOS)"),
        "cp1250": Message("Central European (Windows-1250)"),
        "iso8859-2": Message("Central European (ISO 8859-2)"),
        "cp852": Message("Central European (DOS)"),
        "cp1257": Message("Baltic (Windows-1257)"),
        "cp1254": Message("Turkish (Windows-1254)"),
        "cp1251": Message("Cyrillic (Windows-1251)"),
        "koi8-r": Message("Cyrillic (KOI8-R)"),
        "koi8-u": Message("Cyrillic (KOI8-U)"),
        "iso8859-5": Message("Cyrillic (ISO 8859-5)"),
        "cp866": Message("Cyrillic (DOS)"),
        "cp1253": Message("Greek (Windows-1253)"),
        "iso8859-7": Message("Greek (ISO 8859-7)"),
        "cp1255": Message("Hebrew (Windows-1255)"),
        "cp1256": Message("Arabic (Windows-1256)"),
        "cp874": Message("Thai (Windows-874)"),
        "cp1258": Message("Vietnamese (Windows-1258)"),
        "gb18030": Message("Simplified Chinese (GB 18030)"),
        "big5hkscs": Message("Traditional Chinese (Big5)"),
        "cp932": Message("Japanese (Shift JIS)"),
        "euc_jis_2004": Message("Japanese (EUC)"),
        "cp949": Message("Korean (Windows-949)"),
        "utf-16": Message("Unicode (UTF-16)"),
        "utf-16-le": Message("Unicode (UTF-16, little-endian)"),
        "utf-16-be": Message("Unicode (UTF-16, big-endian)"),
        "utf-32": Message("Unicode (UTF-32)"),
    }
)
# Python has these codecs too, but no file is written in them.
_NOT_FOR_FILES = ("idna", "punycode", "raw-unicode-escape", "unicode-escape")
_UNREADABLE = "\N{REPLACEMENT CHARACTER}"


class ListText(NamedTuple):
    """A list's text, and how it was decoded."""

    text: str
    encoding: str
    is_chosen: bool

    def told(self, reading: Reading) -> Reading:
        """Say how the text was decoded.

        :param reading: that of the text.
        :return: the reading with its encoding, and any note on that.
        """
        name = label(self.encoding)
        if self.is_chosen and _UNREADABLE in self.text:
            before = self.text.partition(_UNREADABLE)[0]
            reading = reading.noting(
                Message(
                    "Some letters, first on line {line}, cannot be read in "
                    "the encoding {name}.",
                    line=before.count("\n") + 1,
                    name=name,
                )
            )
        elif not self.is_chosen and self.encoding != files.UTF_8:
            reading = reading.noting(
                Message(
                    "The file is not UTF-8, and was read as {name}. If "
                    "letters look wrong, choose another encoding.",
                    name=name,
                )
            )
        is_plain = self.text.isascii() and self.encoding == files.UTF_8
        offered = {} if is_plain else dict.fromkeys([*ENCODINGS, self.encoding])
        return replace(reading, encoding=self.encoding, encodings=[*offered])


def label(encoding: str) -> Message:
    """Name an encoding for a person.

    :param encoding: Python's name for it.
    :return: its alphabet or its region, if it is one of ENCODINGS.
    """
    other = Message("Other ({name})", name=encoding)
    return ENCODINGS.get(encoding, other)


def list_text(content: bytes, chosen: str | None) -> ListText:
    """Decode a list.

    :param content: its bytes.
    :param chosen: any of Python's names for an encoding; None to guess.
    :return: the text; BadFile is raised if the guess is that it is no text.
    """
    if chosen is None:
        return ListText(*files.decode_among(content, ENCODINGS), False)
    try:
        name = codecs.lookup(chosen).name
        if name not in _NOT_FOR_FILES:
            text = content.decode(name, "replace").removeprefix("\ufeff")
            return ListText(files.with_newlines(text), name, True)
    except (LookupError, ValueError):
        pass
    raise BadInput(
        "There is no encoding called {name}. Give one such as utf-8 or cp1251.",
        name=quote(chosen),
    )
