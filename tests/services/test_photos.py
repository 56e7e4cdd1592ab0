"""A card's picture looks as the photo does, and costly ones are refused."""

import io
import random
import struct
import zlib

import pytest
from PIL import ExifTags, Image, ImageOps

from parlour.core.errors import BadInput
from parlour.pairs.decks import archive
from parlour.pairs.decks.choices import Choices
from parlour.pairs.decks.deck import Deck, Picture
from parlour.services.pairs.colours import display_p3
from parlour.services.pairs.photos import MAX_CARD_BYTES, SIDE_PIXELS, shrink
from parlour.services.pairs.sent_files import read_list

WITH_TAGS = pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "AVIF"])
RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255,) * 3
# The red and the green of sRGB, as Display P3 writes them.
P3_RED, P3_GREEN = (234, 51, 35), (117, 251, 76)
TEXT, RATIONAL = 2, 5
# Each is a tag, its type, its count and its value or where to find that.
ODD_TAGS = {
    "a resolution as text": (ExifTags.Base.XResolution, TEXT, 2, b"7"),
    "a resolution as a word": (ExifTags.Base.XResolution, TEXT, 4, b"big"),
    "a maker as a fraction": (ExifTags.Base.Make, RATIONAL, 1, b"\0\0\0\x08"),
    "a maker out of reach": (ExifTags.Base.Make, TEXT, 9, b"\x7f"),
    "a place as text": (ExifTags.IFD.GPSInfo, TEXT, 2, b"N"),
}


def saved(image, kind, **options):
    content = io.BytesIO()
    image.save(content, kind, **options)
    return content.getvalue()


def card_of(content):
    return Image.open(io.BytesIO(shrink(content)))


def quartered(size=(96, 64)):
    image = Image.new("RGB", (2, 2))
    image.putdata([RED, GREEN, BLUE, WHITE])
    return image.resize(size, Image.Resampling.NEAREST)


def assert_looks_like(card, wanted):
    assert card.size == wanted.size
    for across, down in ((1, 1), (1, 7), (7, 1), (7, 7)):
        at = card.width * across // 8, card.height * down // 8
        assert card.getpixel(at) == pytest.approx(wanted.getpixel(at), abs=12)


@WITH_TAGS
@pytest.mark.parametrize("orientation", range(1, 9))
def test_each_orientation_is_set_upright(kind, orientation):
    image = quartered()
    image.getexif()[ExifTags.Base.Orientation] = orientation
    content = saved(image, kind, exif=image.getexif().tobytes())
    assert_looks_like(card_of(content), ImageOps.exif_transpose(image))


@WITH_TAGS
@pytest.mark.parametrize("odd", ODD_TAGS)
def test_an_odd_tag_spoils_neither_the_photo_nor_its_turn(kind, odd):
    exif = Image.Exif()
    exif[ExifTags.Base.ImageDescription] = "ab"
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.Base.ResolutionUnit] = 2
    tags = exif.tobytes()
    sound = struct.pack(
        ">HHI4s", ExifTags.Base.ImageDescription, TEXT, 3, b"ab"
    )
    spoilt = struct.pack(">HHI4s", *ODD_TAGS[odd])
    # Pillow will not write such an AVIF, and a PNG's tags have a checksum.
    if kind == "AVIF":
        content = saved(quartered(), kind, exif=tags).replace(sound, spoilt)
    else:
        content = saved(quartered(), kind, exif=tags.replace(sound, spoilt))
    assert spoilt in content
    assert_looks_like(card_of(content), quartered().rotate(-90, expand=True))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize("tags", [b"nonsense", b"II*\0", b"II*\0\xff\xff\0\0"])
def test_a_photo_whose_tags_are_nonsense_is_left_as_it_is(kind, tags):
    content = saved(quartered(), kind, exif=b"Exif\0\0" + tags)
    assert_looks_like(card_of(content), quartered())


@WITH_TAGS
@pytest.mark.parametrize(("held", "shown"), [(P3_RED, RED), (P3_GREEN, GREEN)])
def test_display_p3_keeps_its_colours_and_loses_its_profile(kind, held, shown):
    image = Image.new("RGB", (16, 16), held)
    exact = {"quality": 100, "lossless": True}
    card = card_of(saved(image, kind, icc_profile=display_p3(), **exact))
    assert_looks_like(card, Image.new("RGB", image.size, shown))
    assert "icc_profile" not in card.info


def test_an_avif_may_name_display_p3_by_its_number():
    plain = saved(Image.new("RGB", (16, 16), P3_RED), "AVIF", quality=100)
    at = plain.index(b"colrnclx") + len(b"colrnclx")
    named = plain[:at] + b"\0\x0c" + plain[at + 2 :]
    assert_looks_like(card_of(plain), Image.new("RGB", (16, 16), P3_RED))
    assert_looks_like(card_of(named), Image.new("RGB", (16, 16), RED))


@pytest.mark.parametrize(
    ("mode", "profile"), [("RGB", b"nonsense"), ("CMYK", display_p3())], ids=len
)
def test_a_profile_of_no_use_is_passed_over(mode, profile):
    content = saved(quartered().convert(mode), "JPEG", icc_profile=profile)
    assert_looks_like(card_of(content), quartered())


@pytest.mark.parametrize(
    ("mode", "kind"),
    [("1", "PNG"), ("LA", "PNG"), ("P", "GIF"), ("RGB", "BMP")],
)
def test_a_photo_of_many_strips_is_shrunk_whole(mode, kind):
    image = quartered((2_101, 1_051)).convert(mode, dither=Image.Dither.NONE)
    wanted = image.convert("RGB").resize((512, 256))
    assert_looks_like(card_of(saved(image, kind)), wanted)


@pytest.mark.parametrize(
    ("mode", "colour", "options", "shown"),
    [
        ("RGBA", (255, 0, 0, 128), {}, (255, 127, 127)),
        ("P", 0, {"transparency": 0}, WHITE),
        ("I;16", 0x8000, {}, (128, 128, 128)),
    ],
)
def test_a_png_is_shown_on_white_in_eight_bits(mode, colour, options, shown):
    content = saved(Image.new(mode, (16, 16), colour), "PNG", **options)
    assert_looks_like(card_of(content), Image.new("RGB", (16, 16), shown))


def png_claiming(width, height):
    content = saved(quartered(), "PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + content[24:29]
    checksum = struct.pack(">I", zlib.crc32(header))
    return content[:12] + header + checksum + content[33:]


def claiming(kind, layout, old, new, **options):
    content = saved(quartered(), kind, **options)
    return content.replace(struct.pack(layout, *old), struct.pack(layout, *new))


def progressive_claiming(width, height, subsampling):
    options = {"progressive": True, "subsampling": subsampling}
    return claiming("JPEG", ">HH", (64, 96), (height, width), **options)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (png_claiming(1, 50_000_000), "side is 65,535 pixels"),
        (png_claiming(50_000_000, 1), "side is 65,535 pixels"),
        (claiming("WEBP", "<HH", (96, 64), (4_001, 4_000)), "16 megapixels"),
        (claiming("AVIF", ">II", (96, 64), (4_001, 4_000)), "16 megapixels"),
        (progressive_claiming(8_000, 6_000, "4:4:4"), "42 megapixels"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_costly_picture_is_refused_by_its_header_alone(content, words):
    with pytest.raises(BadInput, match=words):
        shrink(content)


def test_a_deck_of_many_huge_pictures_is_refused_by_their_headers():
    ids = [f"{number:032x}" for number in range(7)]
    deck = Deck("Huge", tuple((Picture(id, "A photo"), id) for id in ids))
    content = archive.pack(deck, dict.fromkeys(ids, png_claiming(7_000, 7_000)))
    with pytest.raises(BadInput, match="300 megapixels in all"):
        read_list(content, "", Choices(), player=1)


@pytest.mark.parametrize("mode", ["L", "RGB"])
def test_even_noise_makes_a_picture_that_fits_in_a_full_deck_s_file(mode):
    size = SIDE_PIXELS, SIDE_PIXELS
    noise = random.Random(1).randbytes(len(mode) * SIDE_PIXELS**2)
    harsh = Image.frombytes(mode, size, noise).point(lambda v: 255 * (v % 2))
    assert len(shrink(saved(harsh, "PNG"))) <= MAX_CARD_BYTES
