"""Photos shrink on the page, and go to the server one after another."""

import base64
import io

from PIL import Image
from playwright.sync_api import expect

from tests.support.decks import as_player, photo
from tests.support.editor import card, choose, decks_of, hold, save
from tests.support.people import arrive

# Notes each body that is sent, and the most photos that were ever decoded.
WATCH = """() => {
  const [decode, send] = [createImageBitmap, fetch];
  const decoded = [];
  window.seen = { sizes: [], most: 0 };
  window.createImageBitmap = async (...given) => {
    decoded.push(await decode(...given));
    seen.most = Math.max(seen.most, decoded.filter((d) => d.width).length);
    return decoded.at(-1);
  };
  window.fetch = (address, call) => {
    if (address.endsWith("pictures")) seen.sizes.push(call.body.size);
    return send(address, call);
  };
}"""


def saved_as(image, kind):
    content = io.BytesIO()
    image.save(content, kind)
    return content.getvalue()


def kept_pictures(server, owner):
    """Return the first sides of the owner's one deck, by description."""
    (listed,) = as_player(server, owner, "decks").json()["own"]
    found = {}
    for side, _ in as_player(server, owner, f"decks/{listed['id']}").json()[
        "pairs"
    ]:
        answer = as_player(server, owner, f"pictures/{side['picture']}").json()
        data = answer["pictures"][side["picture"]].partition(",")[2]
        jpeg = io.BytesIO(base64.b64decode(data))
        found[side["description"]] = Image.open(jpeg)
    return found


def colour_at(image, *point):
    return tuple(round(part / 255) for part in image.getpixel(point))


def test_photos_are_sent_small_upright_and_on_white(server, screen):
    owner = server.player("Owner")
    clear = Image.new("RGBA", (2000, 1000))
    clear.paste("blue", (0, 0, 1000, 1000))
    noise = saved_as(Image.effect_noise((2400, 1800), 60), "JPEG")
    contents = {
        "turned.jpg": photo(turned=True),
        "clear.png": saved_as(clear, "PNG"),
        "noise.jpg": noise,
        "cut.jpg": noise[: len(noise) // 2],
        "odd.heic": b"\0\0\0\x18ftypheic" + bytes(99),
    }
    phone = arrive(screen(phone=True), owner).open("decks/new")
    phone.page.evaluate(WATCH)
    phone("input[name=photos]").set_input_files(
        [
            {"name": name, "mimeType": "image/jpeg", "buffer": content}
            for name, content in contents.items()
        ]
    )
    if phone.is_site:
        phone.shows("odd.heic: This browser cannot read the picture")
        phone.shows("cut.jpg: This browser cannot read the picture")
    else:
        phone.shows("odd.heic: This is not a picture that Parlour reads")
        phone.shows("cut.jpg: The picture is damaged or cut short")
    seen = phone.page.evaluate("seen")
    assert seen["most"] == 1
    if not phone.is_site:
        assert max(seen["sizes"][:3]) < 150_000 < len(noise) / 10

    phone.use(phone.button("Save the deck"))
    phone.shows("Complete or remove 2 pairs")
    phone.use(phone.button("Remove them"))
    phone.use(phone("dialog").get_by_role("button", name="Remove them"))
    save(phone)
    kept = kept_pictures(server, owner)
    assert {name: image.size for name, image in kept.items()} == {
        "turned": (341, 512),
        "clear": (512, 256),
        "noise": (512, 384),
    }
    assert colour_at(kept["turned"], 300, 50) == (1, 0, 0)
    assert colour_at(kept["clear"], 50, 50) == (0, 0, 1)
    assert colour_at(kept["clear"], 450, 50) == (1, 1, 1)


def test_a_queue_of_photos_outlasts_a_lost_network(server, screen, network):
    owner = server.player("Owner")
    colours = ["red", "blue", "green", "black", "orange", "purple"]
    phone = arrive(screen(phone=True, network=network), owner).open("decks/new")
    hold(phone)
    choose(phone, "photos", *colours[:2])
    phone.shows("2 photos to go")
    phone.page.reload()
    phone.shows("blue.jpg: It has not arrived")
    expect(phone(".editor h2")).to_have_text("2 pairs")
    card(phone, 1, "second").fill("punainen")
    phone.page.unroute_all(behavior="ignoreErrors")
    network.cut()
    # The two that the reload stopped are chosen again, and leave no gap.
    choose(phone, "photos", *colours[:3])
    choose(phone, "photos", *colours[3:])
    phone.shows("Waiting to send purple.jpg")
    expect(phone(".problem")).to_have_count(1)
    network.restore()
    network.lose_answer("pictures")
    save(phone)
    pairs = [[f"<{colour}>"] * 2 for colour in colours]
    pairs[0][1] = "punainen"
    assert decks_of(server, owner) == [("My photos", pairs)]


def test_photos_are_added_once_described_and_put_back(server, screen):
    owner = server.player("Owner")
    files = [
        {"name": f"IMG_{n}.jpg", "mimeType": "image/jpeg", "buffer": photo(c)}
        for n, c in enumerate(["red", "blue", "green"], 2000)
    ]
    phone = arrive(screen(phone=True), owner).open("decks/new")
    phone("input[name=photos]").set_input_files(files[:2])
    phone.shows("2 photos need a description. Pupils who cannot see")
    card(phone, 1, "second").fill("rojo")
    card(phone, 2, "second").fill("azul")
    phone("input[name=photos]").set_input_files(files)
    phone.shows("3 photos need a description")
    expect(phone(".rows li")).to_have_count(3)

    phone.use(phone.button("Describe them by their words"))
    phone.shows("1 photo needs a description")
    phone.page.get_by_label("Pair 3, first card: describe").fill("grass")
    phone.use(phone.button("Pair 1, first card: remove photo"))
    expect(card(phone, 1)).to_have_value("rojo")
    phone.page.reload()
    phone.use(phone.button("Put it back"))
    save(phone)
    pairs = [["<rojo>", "rojo"], ["<azul>", "azul"], ["<grass>"] * 2]
    assert decks_of(server, owner) == [("My photos", pairs)]
