"""Turning a photo upright, whatever is wrong with its other tags.

Pillow's `exif_transpose` writes every tag anew, and fails at an odd one.
"""

import contextlib
import struct
from types import MappingProxyType

from PIL import ExifTags, Image

# What sets a photo upright, by its EXIF orientation.
_TURNS = MappingProxyType(
    {
        2: Image.Transpose.FLIP_LEFT_RIGHT,
        3: Image.Transpose.ROTATE_180,
        4: Image.Transpose.FLIP_TOP_BOTTOM,
        5: Image.Transpose.TRANSPOSE,
        6: Image.Transpose.ROTATE_270,
        7: Image.Transpose.TRANSVERSE,
        8: Image.Transpose.ROTATE_90,
    }
)
_EXIF_MARK = b"Exif\0\0"
_COUNT_BYTES = 2
_ENTRY_BYTES = 12


def upright(card: Image.Image, photo: Image.Image) -> Image.Image:
    """Return `card`, turned as the tags of the `photo` that it shows ask."""
    turn = _TURNS.get(_orientation(photo))
    return card if turn is None else card.transpose(turn)


def _orientation(photo: Image.Image) -> int:
    # Odd tags raise errors of many kinds, and the pixels are sound anyway.
    with contextlib.suppress(Exception):
        return int(photo.getexif()[ExifTags.Base.Orientation])
    # Pillow reads no tag that comes after one whose value is out of reach.
    with contextlib.suppress(struct.error):
        tags = photo.info.get("exif", b"").removeprefix(_EXIF_MARK)
        order = "<" if tags.startswith(b"II") else ">"
        _, start = struct.unpack_from(f"{order}4sI", tags)
        (count,) = struct.unpack_from(f"{order}H", tags, start)
        for number in range(count):
            entry = start + _COUNT_BYTES + number * _ENTRY_BYTES
            tag, _, _, value = struct.unpack_from(f"{order}HHIH", tags, entry)
            if tag == ExifTags.Base.Orientation:
                return int(value)
    return 1
