"""A host with no Pillow keeps a small photo as it is, and refuses the rest."""

import contextlib
import io
import random

import pytest
from PIL import Image

from parlour.core.errors import BadInput
from parlour.pairs.decks import archive
from parlour.pairs.decks.choices import Choices
from parlour.services.pairs import photos
from parlour.services.pairs.sent_files import read_list
from parlour.services.pairs.shrunk_photos import untagged
from tests.support.decks import photo
from tests.support.games import DATA

SMALL = 512, 300


def noise(kind="JPEG", size=(64, 48), **options):
    pixels = random.Random(0).randbytes(3 * size[0] * size[1])
    content = io.BytesIO()
    Image.frombytes("RGB", size, pixels).save(content, kind, **options)
    return content.getvalue()


def pixels_of(jpeg):
    return Image.open(io.BytesIO(jpeg)).tobytes()


@pytest.mark.parametrize(
    "jpeg",
    [
        photos.shrink(noise(size=(512, 512))),
        noise(size=(512, 512), quality=82, optimize=True),
        noise(progressive=True),
        noise(restart_marker_blocks=1),
    ],
    ids=[
        "a server's largest",
        "an earlier release's",
        "progressive",
        "restarts",
    ],
)
def test_a_small_jpeg_is_kept_to_the_byte(jpeg):
    assert untagged(jpeg) == jpeg


def test_tags_and_whatever_follows_the_picture_are_dropped():
    tagged = photo(size=SMALL)
    kept = untagged(tagged + tagged)
    assert b"Secret" in tagged and b"Secret" not in kept
    assert not Image.open(io.BytesIO(kept)).getexif()
    assert pixels_of(kept) == pixels_of(tagged)


@pytest.mark.parametrize(
    "content",
    [
        b"",
        noise("PNG"),
        photo(size=(513, 10)),
        photo(size=SMALL, turned=True),
        noise(size=(512, 512), quality=95),
    ],
    ids=["empty", "png", "wide", "turned", "heavy"],
)
def test_a_photo_that_needs_redrawing_is_refused(content):
    with pytest.raises(BadInput, match="not a small, upright JPEG"):
        untagged(content)


def test_a_cut_or_garbled_jpeg_raises_only_bad_input():
    jpeg = noise(size=(8, 8))
    for place in range(2, len(jpeg)):
        with pytest.raises(BadInput, match="damaged or cut short"):
            untagged(jpeg[:place])
        for byte in b"\0", b"\xff":
            with contextlib.suppress(BadInput):
                untagged(jpeg[:place] + byte + jpeg[place + 1 :])


def test_a_decks_file_goes_from_a_server_to_the_site_and_back():
    content = (DATA / "frozen/deck-1.zip").read_bytes()
    for has_pillow in False, True, False:
        found, jpegs = read_list(content, "", Choices(), 1, has_pillow)
        content = archive.pack(found.deck, jpegs)
        (jpeg,) = jpegs.values()
        red, green, _ = Image.open(io.BytesIO(jpeg)).getpixel((2, 2))
        assert red > 200 > green
