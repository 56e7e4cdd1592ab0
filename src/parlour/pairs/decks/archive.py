"""A deck as one file with its pictures: a zip archive."""

import contextlib
import io
import json
import zipfile
import zlib
from collections.abc import Iterator, Mapping

from parlour.core import files
from parlour.core.errors import BadInput
from parlour.core.fields import field, parse_object
from parlour.core.words import Plural
from parlour.pairs.decks.deck import Deck, from_json, to_json

FORMAT = "parlour-deck"
VERSION = 1
DECK_ENTRY = "deck.json"
MAX_EXPANDED_BYTES = 40 * files.MEGABYTE
_MOST_ENTRIES = 2_000
_ENTRY_MARK = b"PK\x01\x02"
_TOO_LARGE = Plural(
    "The limit on what a file expands to is {megabytes} MB, in {count:,} part.",
    "The limit on what a file expands to is {megabytes} MB, in {count:,} "
    "parts.",
    megabytes=MAX_EXPANDED_BYTES // files.MEGABYTE,
    count=_MOST_ENTRIES,
)
# The largest deck comes to a little over 8 MB.
_MAX_JSON_BYTES = 10 * files.MEGABYTE
# All that `zipfile` raises for a file that is cut, garbled or encrypted.
DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    KeyError,
    OSError,
    OverflowError,
    RuntimeError,
    ValueError,
)


def is_archive(content: bytes) -> bool:
    """Tell an archive, as an xlsx file is too, from text.

    :param content: a file.
    :return: whether it begins as an archive does.
    """
    return content.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def entry_names(content: bytes) -> list[str]:
    """Look into an archive without expanding it.

    :param content: the file.
    :return: what it holds; BadInput is raised if that is too many parts.
    """
    # Entries are counted first, since opening makes an object of every entry.
    if content.count(_ENTRY_MARK) > _MOST_ENTRIES:
        raise BadInput(_TOO_LARGE)
    with _opened(content) as archive:
        entries = archive.infolist()
    # Other methods of packing expand without bound, whatever size they claim.
    plain = zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED
    if any(entry.compress_type not in plain for entry in entries):
        raise BadInput("The archive is packed in an unusual way.")
    return [entry.filename for entry in entries]


def pack(deck: Deck, pictures: Mapping[str, bytes]) -> bytes:
    """Write the file.

    :param deck: the deck.
    :param pictures: each of its pictures as a JPEG, by id.
    :return: the file.
    """
    data = {"format": FORMAT, "version": VERSION} | to_json(deck)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        text = json.dumps(data, ensure_ascii=False, indent=1)
        archive.writestr(DECK_ENTRY, text, zipfile.ZIP_DEFLATED)
        for picture, jpeg in pictures.items():
            archive.writestr(_entry_of(picture), jpeg)
    return packed.getvalue()


def unpack(content: bytes) -> Deck:
    """Read the deck.

    :param content: a file that `entry_names` has passed.
    :return: the deck; BadInput is raised at a fault.
    """
    with _opened(content) as archive:
        size = sum(entry.file_size for entry in archive.infolist())
    if size > MAX_EXPANDED_BYTES:
        raise BadInput(_TOO_LARGE)
    text = read_entry(content, DECK_ENTRY)
    files.check_size(len(text), _MAX_JSON_BYTES)
    data = parse_object(files.decode(text))
    if data.get("format") != FORMAT:
        raise BadInput(
            "This is no deck: 'format' must be '{name}'.", name=FORMAT
        )
    if field(data, "version", int) > VERSION:
        raise BadInput("This deck is from a later Parlour; upgrade to open it.")
    return from_json(data)


def unpack_picture(content: bytes, picture: str) -> bytes:
    """Read one picture.

    :param content: a file that `entry_names` has passed.
    :param picture: an id in its deck.
    :return: whatever the file holds under that id.
    """
    return read_entry(content, _entry_of(picture))


def _entry_of(picture: str) -> str:
    """Name a picture's place in the archive.

    :param picture: its id.
    :return: the path.
    """
    return f"pictures/{picture}.jpg"


def read_entry(content: bytes, name: str) -> bytes:
    """Expand one entry.

    :param content: a file that `entry_names` has passed.
    :param name: the entry's name.
    :return: its bytes, and no more of them than it claims to have; BadInput
        is raised if that is too much.
    """
    with _opened(content) as archive:
        if archive.getinfo(name).file_size <= MAX_EXPANDED_BYTES:
            with archive.open(name) as entry:
                return entry.read(MAX_EXPANDED_BYTES)
    raise BadInput(_TOO_LARGE)


@contextlib.contextmanager
def _opened(content: bytes) -> Iterator[zipfile.ZipFile]:
    """Open an archive.

    :param content: the file.
    :return: the archive; any fault in reading it raises BadInput.
    """
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            yield archive
    except DAMAGE:
        raise BadInput(
            "The file is damaged or cut short. Save or download it again."
        ) from None
