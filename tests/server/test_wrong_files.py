"""A file of the wrong kind is refused as that, whatever its size."""

import pytest

from parlour.pairs.decks.reader import MAX_FILE_BYTES
from parlour.server.limits import MAX_UPLOAD_BYTES
from parlour.services.pairs import photos
from tests.support.decks import as_player, photo

FILES = {
    "photo": photo(size=(60, 40)),
    "pdf": b"%PDF-1.4\n1 0 obj\n<< /Type /Catalog >>\nendobj\n%%EOF\n",
    "drawing": b'<svg xmlns="http://www.w3.org/2000/svg"></svg>',
}


@pytest.mark.parametrize("kind", FILES)
@pytest.mark.parametrize(
    ("path", "words"),
    [("reviews", "is no saved game"), ("sheets/file", "is no score sheet")],
)
def test_a_small_one_is_not_what_was_asked_for(server, path, words, kind):
    response = as_player(server, None, path, content=FILES[kind])
    assert response.status_code == 422
    assert words in response.json()["error"]


@pytest.mark.parametrize("is_chunked", [False, True])
@pytest.mark.parametrize(
    ("path", "most", "words"),
    [
        ("reviews", MAX_UPLOAD_BYTES, "is no saved game. Choose a game"),
        ("sheets/file", MAX_UPLOAD_BYTES, "is no saved game. Choose a score"),
        ("lists", MAX_FILE_BYTES, "Choose a word list"),
        ("pictures", photos.MAX_BYTES, "Choose a photo"),
    ],
)
def test_a_large_one_is_told_the_kind_and_the_limit(
    server, path, most, words, is_chunked
):
    content = FILES["pdf"].ljust(most + 1)
    sent = iter([content]) if is_chunked else content
    response = as_player(server, server.player("Ann"), path, content=sent)
    assert (response.status_code, response.json()["code"]) == (413, "too_large")
    assert words in response.json()["error"]
    assert f"limit of {most:,} bytes" in response.json()["error"]
