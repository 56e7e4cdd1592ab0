"""The size of a card's picture, and taking a photo that is that small already.

A host with no Pillow cannot redraw a photo, so its page does.
"""

import re
import struct
from collections.abc import Iterator

from parlour.core import files
from parlour.core.errors import BadInput
from parlour.core.words import Message

MAX_BYTES = 15 * files.MEGABYTE
SIDE_PIXELS = 512
# At this size, the file of a deck with the most photos can be read again.
MAX_CARD_BYTES = 115_000
# Earlier releases kept a picture at one quality, whatever size that gave.
_MOST_BYTES_TAKEN = 250_000
_NOT_SHRUNK = Message(
    "This is not a small, upright JPEG, as Parlour saves in a deck's file. Add "
    "the photo to the deck with Add photos instead."
)
_DAMAGED = Message("The picture is damaged or cut short.")
# A JPEG is a series of segments. Each begins with a marker, whose second byte
# is its kind, and then gives its length. Pixels follow a scan's segment.
_START, _END = b"\xff\xd8", b"\xff\xd9"
_MARKER = re.compile(rb"\xff[^\x00\xd0-\xd7\xff]")
_LENGTH_BYTES = 2
_SCAN = 0xDA
# The kinds of frame that browsers draw. A frame gives the height and width.
_FRAMES = frozenset({0xC0, 0xC1, 0xC2})
_SIDES = struct.Struct(">5xHH")
# The segments that can tell of a place, a time or a camera: all those for
# applications, and comments. JFIF's, ICC's and Adobe's only describe colours.
_TAGS = frozenset({*range(0xE0, 0xF0), 0xFE}) - {0xE0, 0xE2, 0xEE}
# EXIF's entry for any orientation but upright, in each order of bytes.
_TURNED = re.compile(
    rb"\x01\x12\0\x03\0\0\0\x01\0[\x02-\x08]"
    rb"|\x12\x01\x03\0\x01\0\0\0[\x02-\x08]\0"
)


def untagged(content: bytes) -> bytes:
    """Return a small, upright JPEG without its tags, or raise BadInput."""
    if len(content) > _MOST_BYTES_TAKEN or not content.startswith(_START):
        raise BadInput(_NOT_SHRUNK)
    segments = list(_segments(content))
    frames = [segment for kind, segment in segments if kind in _FRAMES]
    has_pixels = any(kind == _SCAN for kind, _ in segments)
    if len(frames) != 1 or len(frames[0]) < _SIDES.size or not has_pixels:
        raise BadInput(_DAMAGED)
    is_small = all(0 < n <= SIDE_PIXELS for n in _SIDES.unpack_from(frames[0]))
    tags = (segment for kind, segment in segments if kind in _TAGS)
    if not is_small or any(map(_TURNED.search, tags)):
        raise BadInput(_NOT_SHRUNK)
    kept = (segment for kind, segment in segments if kind not in _TAGS)
    return b"".join([_START, *kept, _END])


def _segments(jpeg: bytes) -> Iterator[tuple[int, bytes]]:
    """Yield each segment's kind, and its bytes up to the next marker."""
    marker = _MARKER.search(jpeg, len(_START))
    while marker and marker[0] != _END:
        (start, body), (_, kind) = marker.span(), marker[0]
        length = int.from_bytes(jpeg[body : body + _LENGTH_BYTES])
        if marker := _MARKER.search(jpeg, body + length):
            yield kind, jpeg[start : marker.start()]
    if not marker:
        raise BadInput(_DAMAGED)
