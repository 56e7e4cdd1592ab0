"""The site's Python: it starts from a snapshot, and has no Pillow."""

import io
import json
import random
import zipfile

import pytest
from PIL import Image

from parlour.services.pairs.shrunk_photos import MAX_CARD_BYTES
from tests.support.decks import photo

NEW_GAME = """async () => {
    const { get, post } = await import("./static/net/client.js");
    const body = { game: "qwirkle", name: "Ann", seats: ["human", "1"] };
    const { code, token } = await post("tables", { body });
    return { code, token, state: await get(`tables/${code}`, { token }) };
}"""
NEW_PLAYER = """async () => {
    const { post } = await import("./static/net/client.js");
    const { storedHere } = await import("./static/store/stored.js");
    const { token } = await post("players", { body: { name: "Ann" } });
    storedHere("players").set([{ token, name: "Ann" }]);
}"""
SNAPSHOT = """async (damage) => {
    const name = (await caches.keys()).find((n) => n.includes("#scratch"));
    const cache = await caches.open(name);
    const answer = await cache.match("snapshot");
    if (damage) await cache.put("snapshot", new Response("No snapshot"));
    else await cache.put("snapshot", new Response(await answer.clone().blob(),
        { headers: { seen: "yes" } }));
    return [answer.headers.has("seen"), (await answer.blob()).size > 1e6];
}"""


def test_starts_from_one_snapshot_repeat_no_token_or_deal(screen, static_host):
    phone = screen(url=static_host.url).open()
    tables = [phone.run(NEW_GAME)]
    assert phone.run(SNAPSHOT, False) == [False, True]
    for _ in range(2):
        phone.page.reload()
        tables.append(phone.run(NEW_GAME))
    hands = {json.dumps(table["state"]["view"]["hand"]) for table in tables}
    assert len(hands) == len({table["token"] for table in tables}) == 3
    # The snapshot is still the first one, so those starts used it.
    assert phone.run(SNAPSHOT, False) == [True, True]


@pytest.mark.long
def test_a_damaged_snapshot_is_made_again(screen, static_host):
    phone = screen(url=static_host.url).open()
    phone.run(NEW_GAME)
    phone.run(SNAPSHOT, True)
    phone.page.reload()
    assert phone.run(NEW_GAME)["code"]
    assert phone.run(SNAPSHOT, False) == [False, True]


@pytest.mark.long
def test_a_photo_is_kept_as_the_page_shrank_it(screen, static_host):
    noise = io.BytesIO()
    pixels = random.Random(0).randbytes(3 * 512 * 512)
    Image.frombytes("RGB", (512, 512), pixels).save(noise, "PNG")
    contents = {"turned.jpg": photo(turned=True), "noise.png": noise.getvalue()}
    phone = screen(phone=True, url=static_host.url).open()
    phone.run(NEW_PLAYER)
    phone.open("decks/new")
    phone("input[name=photos]").set_input_files(
        [
            {"name": name, "mimeType": "image/jpeg", "buffer": content}
            for name, content in (contents | {"odd.heic": bytes(99)}).items()
        ]
    )
    phone.shows("odd.heic: This browser cannot read the picture")
    phone.use(phone.button("Save the deck"))
    phone.use(phone.button("Remove them"))
    phone.use(phone("dialog").get_by_role("button", name="Remove them"))
    phone.use(phone.button("Save the deck"))
    with phone.page.expect_download() as download:
        phone.use(phone.button("Export"))
    with zipfile.ZipFile(download.value.path()) as deck:
        jpegs = [deck.read(n) for n in deck.namelist() if n.endswith(".jpg")]
    kept = [Image.open(io.BytesIO(jpeg)) for jpeg in jpegs]
    assert sorted(image.size for image in kept) == [(341, 512), (512, 512)]
    assert not any(image.getexif() for image in kept)
    assert max(map(len, jpegs)) <= MAX_CARD_BYTES
