"""Making a card's picture of a photo. This runs in a worker."""

import contextlib
import io
import math
import warnings
from collections.abc import Iterator
from types import MappingProxyType

from PIL import AvifImagePlugin, Image, UnidentifiedImageError
from PIL.JpegImagePlugin import JpegImageFile

from parlour.core import files
from parlour.core.errors import BadInput
from parlour.core.words import Plural
from parlour.services.pairs import colours, orientation
from parlour.services.pairs.shrunk_photos import (
    MAX_BYTES,
    MAX_CARD_BYTES,
    SIDE_PIXELS,
)

MAX_MEGAPIXELS = 51
# The most that a JPEG can have. Each row costs memory, however short it is.
MAX_SIDE_PIXELS = 65_535
# A picture takes the first quality that keeps it within MAX_CARD_BYTES.
_QUALITIES = (82, 60, 40, 20)
# Pillow knows many more formats, and hands some of them to other programs.
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "BMP")
_EXIF = b"Exif"
_TOO_MANY_PIXELS = Plural(
    "The limit on a picture is {count} megapixel.",
    "The limit on a picture is {count} megapixels.",
    count=MAX_MEGAPIXELS,
)
# How much of a file reader's memory the decoding of a photo may take.
_DECODING_MEGABYTES = 256
_BYTES_A_PIXEL = 4
# The decoders of WebP and AVIF hold this many copies of a picture at once.
_COPIES = MappingProxyType({"WEBP": 4, "AVIF": 4})
_BYTES_A_JPEG_SAMPLE = 2
# Each thread reserves memory, and Pillow would start one for every core.
_AVIF_THREADS = 2
# A quick, rough shrinking stops at this size, and a fine one does the rest.
_ROUGH_PIXELS = 2 * SIDE_PIXELS
_STRIP_PIXELS = 1_000_000
_SIXTEEN_TO_EIGHT_BITS = 1 / 256


def shrink(content: bytes) -> bytes:
    """Return a small, upright JPEG that holds the pixels and nothing else."""
    files.check_size(len(content), MAX_BYTES)
    with _refusing_faults():
        card = _card(content)
    for quality in _QUALITIES:
        jpeg = io.BytesIO()
        card.save(jpeg, "JPEG", quality=quality, optimize=True)
        if jpeg.tell() <= MAX_CARD_BYTES:
            break
    return jpeg.getvalue()


def megapixels(content: bytes) -> float:
    """Return a photo's size by its header, or raise BadInput."""
    with _refusing_faults():
        return _megapixels(_opened(content))


def _megapixels(photo: Image.Image) -> float:
    return photo.width * photo.height / 1_000_000


@contextlib.contextmanager
def _refusing_faults() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except (BadInput, MemoryError):
        raise
    except Image.DecompressionBombError:
        raise BadInput(_TOO_MANY_PIXELS) from None
    except UnidentifiedImageError:
        raise BadInput(
            "This is not a picture that Parlour reads. Use JPEG, PNG, "
            "WebP, GIF, AVIF or BMP; a HEIC photo can be exported as "
            "JPEG."
        ) from None
    # Each of Pillow's decoders has errors of its own.
    except Exception:
        raise BadInput("The picture is damaged or cut short.") from None


def _card(content: bytes) -> Image.Image:
    photo = _opened(content)
    _check_size(photo)
    # A JPEG can be decoded at a fraction of its size, which is far quicker.
    photo.draft(None, (_ROUGH_PIXELS, _ROUGH_PIXELS))
    card = _roughly_shrunk(photo)
    card.thumbnail((SIDE_PIXELS, SIDE_PIXELS))
    card = colours.in_srgb(card, colours.profile_of(photo, content))
    return orientation.upright(card, photo)


def _opened(content: bytes) -> Image.Image:
    AvifImagePlugin.DEFAULT_MAX_THREADS = _AVIF_THREADS
    try:
        return Image.open(io.BytesIO(content), formats=_FORMATS)
    except Exception:
        if _EXIF not in content:
            raise
    # Pillow reads some tags as it opens a file, and gives up at an odd one.
    # Under another name they are passed over.
    hidden = content.replace(_EXIF, _EXIF.swapcase(), 1)
    photo = Image.open(io.BytesIO(hidden), formats=_FORMATS)
    if isinstance(photo, JpegImageFile):
        photo.info["exif"] = content[content.index(_EXIF) :]
    return photo


def _check_size(photo: Image.Image) -> None:
    """Refuse by its header a picture that would take too much memory."""
    if _megapixels(photo) > MAX_MEGAPIXELS:
        raise BadInput(_TOO_MANY_PIXELS)
    if max(photo.size) > MAX_SIDE_PIXELS:
        raise BadInput(
            Plural(
                "The limit on a picture's side is {count:,} pixel.",
                "The limit on a picture's side is {count:,} pixels.",
                count=MAX_SIDE_PIXELS,
            )
        )
    most = int(_DECODING_MEGABYTES / _bytes_a_pixel(photo))
    if _megapixels(photo) > most:
        raise BadInput(
            Plural(
                "The limit on a picture of this kind is {count} megapixel. "
                "Make it smaller, or save it as an ordinary JPEG.",
                "The limit on a picture of this kind is {count} megapixels. "
                "Make it smaller, or save it as an ordinary JPEG.",
                count=most,
            )
        )


def _bytes_a_pixel(photo: Image.Image) -> float:
    if isinstance(photo, JpegImageFile) and photo.info.get("progressive"):
        # Every sample is held until the last scan, whatever size is wanted.
        samples = [across * down for _, across, down, _ in photo.layer]
        return _BYTES_A_JPEG_SAMPLE * sum(samples) / max(samples)
    return _BYTES_A_PIXEL * _COPIES.get(str(photo.format), 1)


def _roughly_shrunk(photo: Image.Image) -> Image.Image:
    """Return a new image, so that no place, time or camera comes along.

    It is made a strip at a time, since a second whole copy would not fit.
    """
    factor = max(1, max(photo.size) // _ROUGH_PIXELS)
    width, height = (math.ceil(side / factor) for side in photo.size)
    small = Image.new(colours.mode_of(photo), (width, height))
    rows = factor * math.ceil(_STRIP_PIXELS / photo.width / factor)
    for top in range(0, photo.height, rows):
        strip = photo.crop((0, top, photo.width, min(top + rows, photo.height)))
        flat = _on_white(strip).convert(small.mode)
        small.paste(flat.reduce(factor), (0, top // factor))
    return small


def _on_white(strip: Image.Image) -> Image.Image:
    if strip.mode == "I;16":
        strip = strip.point(lambda value: value * _SIXTEEN_TO_EIGHT_BITS)
    if not strip.has_transparency_data:
        return strip
    white = Image.new("RGBA", strip.size, "white")
    return Image.alpha_composite(white, strip.convert("RGBA"))
