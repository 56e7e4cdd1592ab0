"""Bounding the work of reading an xlsx file, however small it is packed.

Only what is really read counts, so pictures and later sheets cost nothing.
"""

import io
import zipfile
from typing import IO, Any, NoReturn
from xml.parsers import expat

from parlour.core.errors import BadInput
from parlour.core.files import MEGABYTE
from parlour.core.words import Message

TOO_MUCH = Message(
    "The spreadsheet holds too many cells, styles or sheets. "
    "Copy the list's cells and paste them, or save the sheet "
    "as CSV."
)
_MOST_BYTES = 5 * MEGABYTE
_MOST_ELEMENTS = 200_000
_MOST_OPENINGS = 500
# openpyxl streams the cells. It reads the styles and all else whole, and takes
# about this much longer over each of their elements.
_WEIGHT_READ_WHOLE = 5


class MeteredArchive(zipfile.ZipFile):
    """An archive of XML that raises BadInput once too much has been read."""

    def __init__(self, content: bytes) -> None:
        """Open the archive.

        :param content: a file that `entry_names` has passed.
        """
        super().__init__(io.BytesIO(content))
        self._bytes = self._elements = self._openings = 0

    @property
    def is_spent(self) -> bool:
        """Whether a limit has been passed."""
        return (
            self._bytes > _MOST_BYTES
            or self._elements > _MOST_ELEMENTS
            or self._openings > _MOST_OPENINGS
        )

    def spend(self, size: int = 0, elements: int = 0) -> None:
        """Count what has been read.

        :param size: its bytes.
        :param elements: its XML elements.
        :return: nothing; BadInput is raised past a limit.
        """
        self._bytes += size
        self._elements += elements
        if self.is_spent:
            raise BadInput(TOO_MUCH)

    def open(self, *arguments: Any, **options: Any) -> Any:
        """Open a part, which many sheets may name as theirs.

        :param arguments: those of `ZipFile.open`.
        :param options: likewise.
        :return: the part, to be read.
        """
        self._openings += 1
        return _Part(super().open(*arguments, **options), self)


class _Part(io.RawIOBase):
    """Counts a part's XML before its reader builds anything from it."""

    def __init__(self, source: IO[bytes], archive: MeteredArchive) -> None:
        """Begin at the part's first byte.

        :param source: the part.
        :param archive: where it is counted.
        """
        self._source = source
        self._archive = archive
        self._parser = expat.ParserCreate()
        self._parser.EntityDeclHandler = _refuse_entity

    def read(self, size: int = -1) -> bytes:
        """Read on.

        :param size: the most bytes wanted, or -1 for all.
        :return: the bytes; BadInput is raised past a limit.
        """
        archive, is_whole = self._archive, size < 0
        data = self._source.read(_MOST_BYTES + 1 if is_whole else size)
        archive.spend(size=len(data))
        weight = _WEIGHT_READ_WHOLE if is_whole else 1
        self._parser.StartElementHandler = lambda *_: archive.spend(0, weight)
        self._parser.Parse(data)
        return data


def _refuse_entity(*declaration: object) -> NoReturn:
    """Refuse an entity: no spreadsheet has one, and it can expand hugely.

    :param declaration: the parts of an XML entity's declaration.
    :return: never.
    """
    raise expat.ExpatError("The XML declares an entity.")
