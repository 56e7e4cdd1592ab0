"""Reading the XML in an xlsx file with bounded work, however it is packed.

Only what is really read counts, so pictures and other sheets cost nothing.
"""

import io
import re
import zipfile
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element, ParseError, XMLPullParser, fromstring

from parlour.core.errors import BadInput
from parlour.core.files import MEGABYTE
from parlour.core.words import Message

TOO_MUCH = Message(
    "The spreadsheet holds too many cells, styles or sheets. "
    "Copy the list's cells and paste them, or save the sheet "
    "as CSV."
)
_PIECE_BYTES = 32_768
# Empty rows are expanded but not parsed, so they may take far more.
_MOST_EXPANDED_BYTES = 500 * MEGABYTE
_MOST_PARSED_BYTES = 80 * MEGABYTE
_MOST_TAGS = 4_000_000
# The styles, and each row, are held in memory whole.
_MOST_BYTES_WHOLE = 10 * MEGABYTE
_MOST_TAGS_WHOLE = 400_000
_ROW = b'<row r="'
_VALUES = (b"</v>", b"</is>", b"<f")
# This leaves no room for entities, which can expand hugely.
_PROLOGUE = re.compile(
    rb"(?:\xef\xbb\xbf)?(?:\s++|<\?.*?\?>|<!--.*?-->)*+<[A-Za-z][^\0]",
    re.DOTALL,
)


class Parts:
    """An archive of XML that raises BadInput once too much has been read."""

    def __init__(self, content: bytes) -> None:
        """Open the archive.

        :param content: a file that `entry_names` has passed.
        """
        self._archive = zipfile.ZipFile(io.BytesIO(content))
        self._expanded = self._parsed = self._tags = 0

    def whole(self, name: str) -> Element:
        """Read a small part.

        :param name: its path.
        :return: its root.
        """
        with self._archive.open(name) as part:
            data = part.read(_MOST_BYTES_WHOLE + 1)
        _check_whole(len(data), data.count(b"<"))
        _check_prologue(data)
        self._spend(data)
        return fromstring(data)

    def elements(self, name: str, *wanted: str) -> Iterator[Element]:
        """Read a large part.

        :param name: its path.
        :param wanted: the names of elements, without their namespace.
        :return: those elements, each of which is emptied after its turn.
        """
        parser: Any = XMLPullParser()
        endings = tuple(f"}}{each}" for each in wanted)
        size = tags = 0
        for piece in self._pieces(name):
            size, tags = size + len(piece), tags + self._spend(piece)
            _check_whole(size, tags)
            parser.feed(piece)
            for _, element in parser.read_events():
                if element.tag.endswith(endings):
                    yield element
                    element.clear()
                    size = tags = 0
        parser.close()

    def _pieces(self, name: str) -> Iterator[bytes]:
        """Expand a part, and drop its long runs of empty rows unparsed.

        :param name: its path.
        :return: the rest of its bytes.
        """
        with self._archive.open(name) as part:
            held = part.read(_PIECE_BYTES)
            _check_prologue(held)
            while more := part.read(_PIECE_BYTES):
                self._expanded += len(more)
                if self._expanded > _MOST_EXPANDED_BYTES:
                    raise BadInput(TOO_MUCH)
                before, row, after = more.rpartition(_ROW)
                piece, held = held + before, row + after
                is_whole_rows = row and piece.startswith(_ROW)
                if not is_whole_rows or any(v in piece for v in _VALUES):
                    yield piece
            yield held

    def _spend(self, data: bytes) -> int:
        """Count what is about to be parsed.

        :param data: some XML.
        :return: its tags; BadInput is raised past a limit.
        """
        tags = data.count(b"<")
        self._parsed += len(data)
        self._tags += tags
        if self._parsed > _MOST_PARSED_BYTES or self._tags > _MOST_TAGS:
            raise BadInput(TOO_MUCH)
        return tags


def _check_whole(size: int, tags: int) -> None:
    """Check what is held in memory at once.

    :param size: its bytes.
    :param tags: its tags.
    :return: nothing; BadInput is raised past a limit.
    """
    if size > _MOST_BYTES_WHOLE or tags > _MOST_TAGS_WHOLE:
        raise BadInput(TOO_MUCH)


def _check_prologue(data: bytes) -> None:
    """Refuse a document type, which no spreadsheet has.

    :param data: the beginning of a part.
    :return: nothing; ParseError is raised unless its root comes first.
    """
    if not _PROLOGUE.match(data):
        raise ParseError("The part does not begin with its root.")
