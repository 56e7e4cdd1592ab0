"""Reading a file that was sent, with its pictures. This runs in a worker.

The readers and Pillow are imported late, since the app starts without them.
"""

import contextlib
import hashlib
from collections.abc import Iterator
from dataclasses import replace

from parlour.core.errors import BadInput
from parlour.core.text import quote
from parlour.core.words import Plural
from parlour.pairs.decks import archive
from parlour.pairs.decks.choices import Choices
from parlour.pairs.decks.deck import Deck
from parlour.pairs.decks.reading import Reading
from parlour.services import limits
from parlour.services.pairs import shrunk_photos

_ID_LENGTH = 32
# The pictures of an exported deck come to 53 megapixels at most.
_MOST_MEGAPIXELS = 300


def check_picture_count(deck: Deck) -> None:
    """Raise BadInput if a deck has more pictures than a server keeps."""
    if len(deck.pictures) > limits.MAX_PICTURES_A_DECK:
        raise BadInput(
            Plural(
                "The limit on a deck is {count} picture.",
                "The limit on a deck is {count} pictures.",
                count=limits.MAX_PICTURES_A_DECK,
            )
        )


def read_photo(
    content: bytes, player: int, has_pillow: bool
) -> tuple[str, bytes]:
    """Return a picture and its id, which differs for every player."""
    if has_pillow:
        from parlour.services.pairs import photos

        jpeg = photos.shrink(content)
    else:
        jpeg = shrunk_photos.untagged(content)
    return picture_id(jpeg, player), jpeg


def picture_id(jpeg: bytes, player: int) -> str:
    """Return the id that a picture has when it is this player's."""
    return hashlib.sha256(b"%d " % player + jpeg).hexdigest()[:_ID_LENGTH]


def read_list(
    content: bytes,
    name: str,
    choices: Choices,
    player: int,
    has_pillow: bool = True,
) -> tuple[Reading, dict[str, bytes]]:
    """Return what a file holds, and its pictures as this player's, by id."""
    from parlour.pairs.decks import reader

    found = reader.preview(content, name, choices)
    check_picture_count(found.deck)
    if has_pillow:
        _check_pixels(content, found.deck)
    jpegs, new_ids = {}, {}
    for old_id in found.deck.pictures:
        with _naming(old_id):
            photo = archive.unpack_picture(content, old_id)
            new_id, jpegs[new_id] = read_photo(photo, player, has_pillow)
        new_ids[old_id] = new_id
    return replace(found, deck=found.deck.with_picture_ids(new_ids)), jpegs


def _check_pixels(content: bytes, deck: Deck) -> None:
    from parlour.services.pairs import photos

    total = 0.0
    for picture in deck.pictures:
        with _naming(picture):
            total += photos.megapixels(archive.unpack_picture(content, picture))
    if total > _MOST_MEGAPIXELS:
        raise BadInput(
            Plural(
                "The limit on a file's pictures is {count} megapixel in all.",
                "The limit on a file's pictures is {count} megapixels in all.",
                count=_MOST_MEGAPIXELS,
            )
        )


@contextlib.contextmanager
def _naming(picture: str) -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        raise BadInput(
            "The picture {name}: {cause}",
            name=quote(picture),
            cause=error.message,
        ) from None
