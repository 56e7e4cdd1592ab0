"""Each game fits a phone either way up, and fills a TV and keeps it awake."""

import pytest
from playwright.sync_api import expect

from tests.support.reviews import missed_qwirkle, table_of
from tests.support.screens import OVERFLOW, SIDEWAYS, SMALL, TV, UPRIGHT
from tests.support.server import until

EITHER_WAY = pytest.mark.parametrize("size", [UPRIGHT, SIDEWAYS])
# The parts that leave the screen, lie on each other or cannot hold their text.
MISPLACED = """() => {
  const parts = [...document.querySelectorAll(`.bar, .scores li, .notices,
    .stage .felt, .rack, .actions button, .curtain, .panel, .timeline`)]
    .filter((part) => part.offsetParent);
  const box = (part) => part.getBoundingClientRect();
  const meet = (a, b) => a.left < b.right - 1 && b.left < a.right - 1
    && a.top < b.bottom - 1 && b.top < a.bottom - 1;
  const off = (a) => a.left < 0 || a.top < 0
    || a.right > innerWidth || a.bottom > innerHeight;
  return parts.filter((part) => off(box(part))
    || (part.matches("button") && part.scrollWidth > part.clientWidth)
    || parts.some((other) => other !== part && meet(box(part), box(other))))
    .map((part) => part.className);
}"""


def fits(person):
    for script in (MISPLACED, OVERFLOW, SMALL):
        assert person.page.evaluate(script) == []


@EITHER_WAY
@pytest.mark.parametrize("guests", ["B", "BCD"])
def test_qwirkle_fits_with_its_curtain_and_a_notice(
    server, screen, size, guests
):
    seats = ["human"] * (len(guests) + 1)
    names = [letter * 24 for letter in guests]
    table = server.table("qwirkle", names, seats=seats, hints=True)
    game, phone = table.truth(), screen(True, viewport=size)
    phone.share(table, [game.turn, (game.turn + 1) % len(seats)])
    expect(phone(".curtain")).to_be_visible()
    phone.shows("New to Qwirkle?")
    fits(phone)
    felt = phone(".board").bounding_box()
    phone.use(phone.button("Show my tiles"))
    phone.guided()
    assert phone(".board").bounding_box() == pytest.approx(felt, abs=2)
    assert phone(".actions .primary").bounding_box()["width"] > 160
    fits(phone)


@EITHER_WAY
def test_pairs_fits_with_its_most_seats_and_cards(server, screen, size):
    seats, options = ["human"] * 8, {"cards": 48}
    table = server.table(guests="BCDEFGH", seats=seats, options=options)
    phone = screen(True, viewport=size).sit(table, 0)
    expect(phone(".place")).to_have_count(48)
    fits(phone)


def test_a_review_fits_a_phone_on_its_side(server, screen):
    phone = screen(True, viewport=SIDEWAYS)
    phone.sit(table_of(server, missed_qwirkle()), 0)
    expect(phone.button("Rematch")).to_be_in_viewport(ratio=1)
    phone.use(phone.button("Review the game"))
    phone.use(phone.button("First mistake"))
    phone.shows("Missed a Qwirkle")
    fits(phone)
    phone.use(phone.button("Try again"))
    phone.guided()
    fits(phone)


@pytest.mark.parametrize(
    ("game", "options", "piece", "least"),
    [("qwirkle", {}, ".cell", 100), ("pairs", {"cards": 12}, ".place", 300)],
)
def test_a_tv_shows_things_large(server, screen, game, options, piece, least):
    table = server.table(game, options=options)
    table.play(1)
    tv = screen(viewport=TV).open(table.code)
    expect(tv(piece).first).to_be_visible()
    until(lambda: tv(piece).first.bounding_box()["width"] >= least)
    assert tv(".stage .felt").bounding_box()["height"] > 0.95 * TV["height"]
    assert tv(".who b").first.bounding_box()["height"] > 30
    fits(tv)


def test_a_tv_holds_the_wake_lock_where_there_is_one(server, screen):
    table, tv = server.table(), screen(url=f"{server.url}/")
    tv.page.add_init_script(
        "window.locks = 0; navigator.wakeLock.request = async () =>"
        " (locks++, {release: () => locks--})"
    )
    tv.open(table.code).page.wait_for_function("() => locks === 1")
    tv.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    tv.page.wait_for_function("() => locks === 2")
    tv.sit(table, 0).has_turn()
    tv.page.wait_for_function("() => locks === 0")


@pytest.mark.not_on_site("The site needs https.")
def test_on_plain_http_a_tv_plays_a_video_instead(server, screen):
    table, tv = server.table(), screen()
    assert not tv.open(table.code).page.evaluate("'wakeLock' in navigator")
    playing = "video => !video.paused && video.videoWidth > 0"
    until(lambda: tv("video").evaluate(playing))
    tv.sit(table, 0).has_turn()
    expect(tv("video")).to_have_count(0)
