"""A big board on a small screen: what is shown, and which taps count."""

import pytest
from playwright.sync_api import expect

from parlour import qwirkle
from tests.support.people import take_hint
from tests.support.reviews import table_of
from tests.support.screens import CLOSE_IN, SIDEWAYS, UPRIGHT, singles
from tests.support.server import good_move, until
from tests.support.sheets import keeping
from tests.support.sweeps import long

TAPPABLE_PX = 30
# The spots that lie outside the board's window, or under something that is
# drawn. Hit-testing would overlook what lets taps through, such as a toast.
HIDDEN = """selector => {
  const box = (element) => element.getBoundingClientRect();
  const window = box(document.querySelector(".viewport"));
  const covers = [...document.querySelectorAll(
    ".chip, .advice, .zoom, .prompt, .toasts p, .notices, .gain, .tray"
  )].map(box);
  const meet = (a, b) => a.left < b.right && b.left < a.right
    && a.top < b.bottom && b.top < a.bottom;
  const inside = (a) => a.left >= window.left && a.right <= window.right
    && a.top >= window.top && a.bottom <= window.bottom;
  return [...document.querySelectorAll(selector)]
    .filter((spot) => !inside(box(spot))
      || covers.some((cover) => meet(cover, window)))
    .map((spot) => spot.dataset.cell);
}"""


@pytest.fixture(scope="module")
def crowded(server):
    """Return a table of four with 80 tiles down, and its game."""
    names = ["Grandmother", "B", "Grandfather", "D"]
    game = qwirkle.new_game(names, seed=1)
    while len(game.position.board) < 80 or not singles(game):
        game = game.play(good_move(game))
    return table_of(server, game, hints=True), game


def cell_px(person):
    return person(".world .cell").first.bounding_box()["width"]


@pytest.mark.parametrize("size", [UPRIGHT, long(SIDEWAYS)])
def test_a_tap_closes_in_before_one_counts(crowded, screen, size):
    table, game = crowded
    phone = screen(True, viewport=size).sit(table, game.turn)
    phone.guided()
    tile = singles(game)[0].split("@")[0]
    cells = [s.split("@")[1] for s in singles(game) if s.startswith(tile)]
    slips = [(8, 0), (0, 8), (-8, 0), (0, -8)]
    for cell, (right, down) in zip(cells[::3], slips, strict=True):
        phone.pick(tile)
        expect(phone(".advice")).to_have_text(CLOSE_IN)
        until(lambda: cell_px(phone) < 20)
        assert phone.page.evaluate(HIDDEN, ".target") == []
        spot = phone(f".target[data-cell='{cell}']")
        phone.tap_near(spot, right, down)
        until(lambda: cell_px(phone) >= 40)
        expect(phone(".staged")).to_have_count(0)
        assert cell not in phone.page.evaluate(HIDDEN, ".target")
        phone.tap_near(spot, right, down)
        expect(phone(".staged")).to_have_attribute("data-cell", cell)
        phone.use(phone.button("Undo"))
        phone.use(phone.button("Fit the board"))


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_a_double_tap_gives_the_spot_that_was_aimed_at(crowded, screen, motion):
    table, game = crowded
    phone = screen(True, reduced_motion=motion).sit(table, game.turn)
    phone.guided()
    # The spots at the edges move furthest when the view closes in.
    spots = [placed.split("@") for placed in singles(game)]
    spots.sort(key=lambda spot: int(spot[1].split(":")[1]))
    for (tile, cell), ms in (spots[0], 80), (spots[-1], 140):
        phone.pick(tile)
        spot = phone(f".target[data-cell='{cell}']")
        expect(spot).to_be_attached()
        phone.settle()
        x, y = phone.middle(spot)
        phone.press_twice((x - 2, y + 1), (x + 3, y - 3), ms)
        expect(phone(".staged")).to_have_attribute("data-cell", cell)
        phone.use(phone.button("Undo"))
        phone.use(phone.button("Fit the board"))


def test_a_tap_means_what_is_drawn_while_the_view_is_on_its_way(
    crowded, screen
):
    table, game = crowded
    phone = screen(True, reduced_motion="no-preference").sit(table, game.turn)
    phone.guided()
    phone.pick(singles(game)[0].split("@")[0])
    expect(phone(".advice")).to_have_text(CLOSE_IN)
    phone.settle()
    phone(".world").evaluate("e => e.style.transitionDelay = '999s'")
    phone.use(phone.button("Zoom in"))
    expect(phone(".advice")).not_to_have_text(CLOSE_IN)
    phone(".target").first.tap()
    phone.page.evaluate("new Promise(requestAnimationFrame)")
    expect(phone(".staged")).to_have_count(0)


def test_long_names_give_way_to_the_sizes_of_the_hands(crowded, server, screen):
    game, phone = crowded[1], screen(phone=True)
    while game.view(None).bag_size:
        game = game.play(good_move(game))
    first = game.history[0].seat
    sheet = keeping(server, phone, game.names[first:] + game.names[:first])
    sheet.write(*(step.move for step in game.history))
    sizes = phone(".ribbon .hands b")
    expect(sizes).to_have_text(
        [*map(str, sheet.look()["counts"]["hand_sizes"])]
    )
    for size in sizes.all():
        expect(size).to_be_in_viewport(ratio=1)
        assert size.evaluate("e => e.scrollWidth <= e.clientWidth")


def test_the_board_opens_fitted_with_rings_that_can_be_seen(crowded, screen):
    table, game = crowded
    phone = screen(True, reduced_motion="no-preference")
    phone.page.add_init_script(
        "window.glides = 0; addEventListener('transitionstart', (event) =>"
        "glides += event.target.matches('.world') && "
        "event.target.getAnimations().length)"
    )
    phone.sit(table, game.turn).guided()
    phone.settle()
    assert phone.page.evaluate("glides") == 0
    outside = phone(".marked").first.evaluate(
        "e => -parseFloat(getComputedStyle(e, '::before').top)"
        " * e.getBoundingClientRect().width / e.offsetWidth"
    )
    assert outside > 2.5


@pytest.mark.parametrize("size", [long(UPRIGHT), SIDEWAYS])
def test_the_view_goes_to_a_hint_and_nothing_covers_it(crowded, screen, size):
    table, game = crowded
    phone = screen(True, viewport=size)
    hint = {"version": 0, "move": good_move(game)}
    phone.page.route("**/hint", lambda route: route.fulfill(json=hint))
    phone.sit(table, game.turn).guided()
    phone.use(phone.button("Zoom in"))
    x, y = phone.middle(phone(".viewport"))
    # The same hint twice, with the board dragged to each end before it.
    for way in (150, -150):
        for _ in range(6):
            phone.swipe(((x - way, y), (x + way, y)))
        if way > 0:
            take_hint(phone)
        else:
            phone.use(phone.button("Hint"))
        phone.shows("Hint: place")
        expect(phone(".staged")).to_have_count(hint["move"].count("@"))
        until(lambda: phone.page.evaluate(HIDDEN, ".staged") == [])
        assert cell_px(phone) >= TAPPABLE_PX
