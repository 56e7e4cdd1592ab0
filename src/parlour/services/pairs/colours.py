"""Bringing a photo's colours into sRGB, which a card's picture is shown in."""

import io
import re
import struct
from types import MappingProxyType

from PIL import Image, ImageCms

_GREY_MODES = ("1", "L", "LA", "I;16")
# An AVIF may name its colours by a number, which Pillow does not pass on.
_AVIF_PRIMARIES = re.compile(rb"colrnclx(..)", re.DOTALL)
_DISPLAY_P3_NUMBER = b"\x00\x0c"
# Display P3 differs from sRGB only in these tags: its primaries under D50.
_DISPLAY_P3 = MappingProxyType(
    {
        b"rXYZ": (0.51512, 0.24120, -0.00105),
        b"gXYZ": (0.29198, 0.69225, 0.04189),
        b"bXYZ": (0.15710, 0.06657, 0.78407),
    }
)
_ICC_HEADER_BYTES = 128
_ICC_TYPE_BYTES = 8
_ICC_ONE = 1 << 16


def profile_of(photo: Image.Image, content: bytes) -> bytes | None:
    """Return the ICC profile of a photo that was opened from `content`."""
    profile: bytes | None = photo.info.get("icc_profile")
    if not profile and photo.format == "AVIF":
        primaries = _AVIF_PRIMARIES.search(content)
        if primaries and primaries[1] == _DISPLAY_P3_NUMBER:
            return display_p3()
    return profile


def mode_of(photo: Image.Image) -> str:
    """Return the mode, with no alpha or palette, that its profile is for."""
    if photo.mode in _GREY_MODES:
        return "L"
    return "CMYK" if photo.mode == "CMYK" else "RGB"


def in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    """Return an RGB image that looks as `image` does under `profile`."""
    if profile:
        try:
            transform = ImageCms.buildTransform(
                io.BytesIO(profile), _srgb(), image.mode, "RGB"
            )
        except ImageCms.PyCMSError:
            # A browser too shows a photo whose profile is of no use.
            return image.convert("RGB")
        return transform.apply(image)
    return image.convert("RGB")


def display_p3() -> bytes:
    """Return an ICC profile of Display P3."""
    profile = bytearray(_srgb().tobytes())
    for tag, primary in _DISPLAY_P3.items():
        entry = profile.index(tag, _ICC_HEADER_BYTES)
        _, start = struct.unpack_from(">4sI", profile, entry)
        numbers = (round(each * _ICC_ONE) for each in primary)
        struct.pack_into(">3i", profile, start + _ICC_TYPE_BYTES, *numbers)
    return bytes(profile)


def _srgb() -> ImageCms.ImageCmsProfile:
    return ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB"))
