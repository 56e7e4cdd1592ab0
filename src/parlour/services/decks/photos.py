"""Making a card's picture of a photo. This runs in a worker."""

import io
import warnings

from PIL import Image, ImageOps, UnidentifiedImageError

from parlour.core import files
from parlour.core.errors import BadInput

MAX_BYTES = 15 * files.MEGABYTE
MAX_MEGAPIXELS = 51
SIDE_PIXELS = 512
_QUALITY = 82
# Pillow knows many more, and hands some of them to other programs.
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "BMP")
_TOO_MANY_PIXELS = f"The limit on a picture is {MAX_MEGAPIXELS} megapixels."
_SIXTEEN_TO_EIGHT_BITS = 1 / 256


def shrink(content: bytes) -> bytes:
    """Return a small, upright JPEG that holds the pixels and nothing else."""
    files.check_size(len(content), MAX_BYTES)
    try:
        with warnings.catch_warnings(action="ignore"):
            card = _on_white(_upright(content))
    except BadInput:
        raise
    except Image.DecompressionBombError:
        raise BadInput(_TOO_MANY_PIXELS) from None
    except UnidentifiedImageError:
        raise BadInput(
            "This is not a picture that Parlour reads. Use JPEG, PNG, WebP, "
            "GIF, AVIF or BMP; a HEIC photo can be exported as JPEG."
        ) from None
    # Each of Pillow's decoders has errors of its own.
    except Exception:
        raise BadInput("The picture is damaged or cut short.") from None
    jpeg = io.BytesIO()
    card.save(jpeg, "JPEG", quality=_QUALITY, optimize=True)
    return jpeg.getvalue()


def _upright(content: bytes) -> Image.Image:
    photo: Image.Image = Image.open(io.BytesIO(content), formats=_FORMATS)
    if photo.width * photo.height > MAX_MEGAPIXELS * 1_000_000:
        raise BadInput(_TOO_MANY_PIXELS)
    # A JPEG can be decoded at a fraction of its size, which is far quicker.
    photo.draft(None, (2 * SIDE_PIXELS, 2 * SIDE_PIXELS))
    return ImageOps.exif_transpose(photo)


def _on_white(photo: Image.Image) -> Image.Image:
    """Return a new image, so that no place, time or camera comes along."""
    if photo.mode == "I;16":
        photo = photo.point(lambda value: value * _SIXTEEN_TO_EIGHT_BITS)
    photo = photo.convert("RGBA")
    photo.thumbnail((SIDE_PIXELS, SIDE_PIXELS))
    card = Image.new("RGB", photo.size, "white")
    card.paste(photo, mask=photo)
    return card
