"""Decks and photos for tests, and the calls that keep and play them."""

import base64
import io

from PIL import ExifTags, Image

from parlour.services.pairs import photos
from tests.support.games import DATA
from tests.support.server import Table

SAMPLES = DATA / "decks"
WORDS = [["cat", "kissa"], ["dog", "koira"], ["night", "yö"]]


def as_player(server, token, path, body=None, content=None):
    """Call a route under /api: GET, or POST if there is a body or a file."""
    return server.http.request(
        "GET" if body is None and content is None else "POST",
        f"/api/{path}",
        headers={"Authorization": f"Bearer {token}"} if token else {},
        json=body,
        content=content,
    )


def add_deck(server, token, pairs=WORDS, title="Week 3", **more):
    body = {"title": title, "pairs": pairs, **more}
    response = as_player(server, token, "decks", body)
    assert response.status_code == 200, response.text
    return response.json()["id"]


def share(server, token, deck):
    """Return what a class opens the deck by."""
    link = as_player(server, token, f"decks/{deck}/share", {}).json()["link"]
    return link.rpartition("/")[2]


def allow_copying(server, token, deck):
    """Return what a colleague copies the deck by."""
    answer = as_player(server, token, f"decks/{deck}/allow-copying", {})
    return answer.json()["link"].rpartition("/")[2]


def photo(colour="red", size=(1200, 800), turned=False):
    """Return a JPEG whose left half is `colour`, and which knows its place."""
    image = Image.new("RGB", size, "white")
    image.paste(colour, (0, 0, size[0] // 2, size[1]))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6 if turned else 1
    exif[ExifTags.Base.Model] = "Secret camera"
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSLatitudeRef] = "N"
    content = io.BytesIO()
    image.save(content, "JPEG", exif=exif, comment="Secret place")
    return content.getvalue()


def add_photo(server, token, colour="red", **options):
    """Return a side that is a photo."""
    content = photo(colour, **options)
    if server.is_site:
        # There the page has to shrink it.
        content = photos.shrink(content)
    response = as_player(server, token, "pictures", content=content)
    assert response.status_code == 200, response.text
    return response.json() | {"description": f"Something {colour}"}


def pictures(table):
    """Return the JPEGs that a table serves to anyone, by id."""
    urls = table.call("/pictures").json()["pictures"]
    return {id: base64.b64decode(u.split(",")[1]) for id, u in urls.items()}


def alone_with(server, deck, player, cards=24):
    """Return a table for one."""
    return server.table(
        guests=[],
        name=server.me(player).json()["name"],
        seats=["human"],
        player=player,
        deck=deck,
        options={"cards": cards},
    )


def miss_one(table):
    """Pass over a known partner, and return the texts of the pair missed."""
    game = table.truth()
    card, partner = (n for n, c in enumerate(game.cards) if c == game.cards[0])
    other = next(n for n, c in enumerate(game.cards) if c != game.cards[0])
    for number in (card, other, partner, other):
        assert table.move(0, f"flip {number}").status_code == 200
    return [str(side) for side in game.dealt.pair_of(game.cards[0].face)]


def rematch(table, who=0):
    code = table.call("/rematch", who, {}).json()["code"]
    return Table(table.server, code, table.tokens)
