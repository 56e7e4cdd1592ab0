"""How the page feels: dragging, zooming, refusals, and taps that come fast."""

import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.support.games import built
from tests.support.people import offer_a_seat_here, take_hint
from tests.support.reviews import table_of
from tests.support.screens import CLOSE_IN, singles
from tests.support.server import Table, good_move, mismatch, until


def under_way(server, screen, **device):
    """Return a table, its game, a screen whose turn it is, and a legal spot."""
    table = server.table("qwirkle")
    game = table.play(2)
    while not (single := singles(game)):
        game = table.play(1)
    person = screen(**device).sit(table, game.turn)
    person.guided()
    return table, game, person, single[0].split("@")


def test_a_finger_reorders_drags_takes_back_and_pinches(server, screen):
    _, game, phone, (tile, cell) = under_way(server, screen, phone=True)
    slots, before = phone(".slot"), phone.rack()
    phone.swipe((phone.middle(slots.first), phone.middle(slots.last)))
    until(lambda: phone.rack() == [*before[1:], before[0]])

    phone.pick(tile)
    spots = {s.split("@")[1] for s in singles(game) if s.startswith(tile)}
    expect(phone(".target")).to_have_count(len(spots))
    x, y = phone.middle(phone(f".target[data-cell='{cell}']"))
    held = phone.middle(phone(".slot[aria-pressed='true']"))
    # The tile rides 44 px above the finger.
    phone.swipe((held, (x, y + 44)))
    expect(phone(".staged")).to_have_attribute("data-cell", cell)
    phone(".staged").tap()
    expect(phone(".staged")).to_have_count(0)

    phone.settle()
    first = phone(".world .cell").first
    size, (x, y) = first.bounding_box()["width"], phone.middle(phone(".board"))
    phone.swipe(((x - 30, y), (x - 60, y)), ((x + 30, y), (x + 60, y)))
    until(lambda: first.bounding_box()["width"] > 1.4 * size)
    phone.use(phone.button("Fit the board"))
    until(lambda: abs(first.bounding_box()["width"] - size) < 1)


def twice(phone, control):
    control.tap(trial=True)
    x, y = phone.middle(control)
    phone.press_twice((x, y), (x + 4, y - 3))
    # Any sooner, the next press in this place would be a third tap.
    phone.page.wait_for_timeout(1000)
    phone.settle()


def test_a_double_tap_in_qwirkle_does_what_its_first_half_meant(server, screen):
    table, game, phone, (tile, cell) = under_way(server, screen, phone=True)
    twice(phone, phone.button("Swap"))
    twice(phone, phone(".slot").first)
    expect(phone.button("Swap 1 tile")).to_be_enabled()
    twice(phone, phone.button("Cancel"))
    twice(phone, phone(f".slot[data-tile='{tile}']").first)
    twice(phone, phone(f".target[data-cell='{cell}']"))
    twice(phone, phone(".staged"))
    expect(phone(".staged")).to_have_count(0)
    phone.pick(tile)
    # A spot takes a press at once.
    assert phone(".target[data-early]").count() == 0
    phone.put(cell)
    twice(phone, phone.button("Play for"))
    until(lambda: table.truth() == game.play(f"place {tile}@{cell}"))


def test_a_double_tap_asks_for_one_hint_and_does_not_agree_to_pass(
    server, screen
):
    table = server.table("qwirkle", hints=True)
    phone, asked = screen(phone=True), []
    stuck = {"placements": {}, "replace_limit": 0, "can_pass": True}
    phone.page.route("**/guide", lambda r: r.fulfill(json={"guide": stuck}))
    phone.page.route("**/hint", lambda r: r.fulfill(json={"move": "pass"}))
    phone.sit(table, table.play(1).turn).guided()
    take_hint(phone)
    phone.shows("Hint: pass.")
    phone.page.on("request", lambda sent: asked.append(sent.url.split("/")[-1]))
    twice(phone, phone.button("Hint"))
    twice(phone, phone.button("Pass"))
    expect(phone.button("Yes, pass")).to_be_enabled()
    assert asked.count("hint") == 1
    assert not any(path.startswith("moves") for path in asked)


def test_the_tiles_stay_and_play_is_busy_while_a_move_is_on_its_way(
    server, screen
):
    table, game, phone, (tile, cell) = under_way(server, screen, phone=True)
    held = []
    phone.page.route("**/moves*", lambda route: held.append(route))
    phone.pick(tile)
    phone.put(cell)
    phone.use(phone.button("Play for"))
    busy = "Saving" if phone.is_site else "Sending"
    expect(phone.button(busy)).to_be_disabled()
    phone(".staged").tap()
    phone.page.keyboard.press("Escape")
    expect(phone(".staged")).to_have_attribute("data-cell", cell)
    held[0].continue_()
    expect(phone(".staged")).to_have_count(0)
    assert table.truth() == game.play(f"place {tile}@{cell}")


def test_a_tap_straight_after_a_drag_counts(server, screen):
    _, _, phone, _ = under_way(server, screen, phone=True)
    first, last = [phone.middle(phone(".slot").nth(n)) for n in (0, -1)]
    phone.swipe((first, last))
    phone.page.touchscreen.tap(*first)
    expect(phone(".slot").first).to_have_attribute("aria-pressed", "true")


def test_a_pass_is_offered_when_the_guide_says_so_and_is_confirmed(
    server, screen
):
    table, phone = server.table("qwirkle"), screen(phone=True)
    stuck = {"placements": {}, "replace_limit": 0, "can_pass": True}
    phone.page.route("**/guide", lambda r: r.fulfill(json={"guide": stuck}))
    phone.sit(table, table.play(1).turn).use(phone.button("Pass"))
    phone.use(phone.button("Yes, pass"))
    phone.shows("You cannot pass while the bag has tiles")


def test_the_chime_sounds_on_your_turn_once_it_is_asked_for(server, screen):
    table, desk = server.table(rules="base"), screen()
    desk.page.add_init_script(
        "window.notes = 0; OscillatorNode.prototype.start = () => notes++;"
        "OscillatorNode.prototype.stop = () => {}"
    )
    desk.sit(table, 1).button("Menu").click()
    desk.page.get_by_label("Chime on my turn").click()
    sample = desk.page.evaluate("notes")
    table.move(0, "flip {} {}".format(*mismatch(table.truth())))
    until(lambda: desk.page.evaluate("notes") == 2 * sample > 0)


def test_a_mouse_pans_and_zooms_and_a_refusal_says_why(server, screen):
    _, game, desk, (tile, _) = under_way(server, screen)
    first, mouse = desk(".world .cell").first, desk.page.mouse
    desk.settle()
    box, (x, y) = first.bounding_box(), desk.middle(first)
    mouse.move(x, y), mouse.down(), mouse.move(x + 40, y, steps=2), mouse.up()
    until(lambda: first.bounding_box()["x"] > box["x"] + 30)
    mouse.wheel(0, 200)
    until(lambda: first.bounding_box()["width"] < 0.8 * box["width"])

    desk(f".slot[data-tile='{tile}']").first.click()
    corner = desk(".board").bounding_box()
    mouse.click(corner["x"] + 20, corner["y"] + corner["height"] - 20)
    desk.shows("A tile must touch one that is already down.")

    before = desk.rack()
    desk(".slot").first.press("Shift+ArrowRight")
    until(lambda: desk.rack() == [before[1], before[0], *before[2:]])
    last = len(str(game.history[-1].move).split("@")) - 1
    expect(desk(f".marked.seat-{1 - game.turn}")).to_have_count(last)


def test_a_spot_on_a_crowded_board_takes_a_tap_44_px_wide(server, screen):
    table = server.table("qwirkle")
    game = table.play(24)
    while not singles(game):
        game = table.play(1)
    phone = screen(phone=True).sit(table, game.turn)
    phone.page.set_viewport_size({"width": 360, "height": 480})
    phone.guided()
    phone.pick(singles(game)[0].split("@")[0])
    top = phone(".target").first
    expect(top).to_be_visible()
    if phone(".advice").text_content() == CLOSE_IN:
        top.tap()
        expect(phone(".advice")).not_to_have_text(CLOSE_IN)
    phone.tap_near(top, down=22)
    expect(phone(".staged")).to_have_count(1)


WATCH_CARDS = """() => {
  window.seen = [];
  new MutationObserver(() => {
    const up = document.querySelectorAll(".place.up").length;
    if (up !== seen.at(-1)?.[0]) seen.push([up, performance.now()]);
  }).observe(document.querySelector(".grid"), {
    subtree: true, attributes: true,
  });
}"""


def test_fast_taps_do_no_harm_and_a_miss_stays_up(server, screen):
    table = server.table()
    first, second = mismatch(table.truth())
    third = next(n for n in range(4) if n not in (first, second))
    phone = screen(phone=True).sit(table, 0)
    phone.has_turn()
    phone.page.evaluate(WATCH_CARDS)
    phone(".place").evaluate_all(
        "(cards, taps) => taps.forEach(n => cards[n].click())",
        [first, first, second, third],
    )
    until(lambda: table.look()["view"]["turn"] == 1)
    # The next player does not wait, yet this screen must show the miss.
    table.move(1, f"flip {third}")
    phone.at_version(5)
    steps = [(step.seat, *step.move.cards) for step in table.truth().history]
    assert steps == [(0, first), (0, second), (1, third)]
    shown = pairwise(phone.page.evaluate("seen"))
    assert max(b[1] - a[1] for a, b in shown if a[0] == 2) > 1200


def test_people_who_share_a_device_never_see_each_others_hands(server, screen):
    table = server.table("qwirkle", [])
    phone = screen(phone=True).sit(table, 0)
    offer_a_seat_here(phone)
    phone.page.get_by_label("Their name").fill("<b>B</b>")
    phone.use(phone.button("Take a seat"))
    game = until(table.truth)
    for _ in range(3):
        phone.shows(f"Pass to {game.names[game.turn]}")
        expect(phone(".slot")).to_have_count(0)
        phone.use(phone.button("Show my tiles"))
        phone.guided()
        assert sorted(phone.rack()) == sorted(
            map(str, game.view(game.turn).hand)
        )
        phone.play_qwirkle(game, move := good_move(game))
        game = game.play(move)


def with_a_qwirkle_next(server):
    while True:
        table = server.table("qwirkle")
        game = table.truth()
        while not game.is_over:
            game = game.play(good_move(game))
            if next(iter(game.log)).qwirkles == 1 and not game.is_over:
                table.play(len(game.history) - 1)
                return table, len(game.history) + 1


def test_a_qwirkle_is_celebrated_and_announced(server, screen):
    table, version = with_a_qwirkle_next(server)
    tv = screen().open(table.code)
    tv.at_version(version)
    expect(tv(".cheer")).to_have_count(0)
    expect(tv(".slot")).to_have_count(0)
    tv.page.evaluate(
        "new MutationObserver(() => window.cheered ||= "
        "document.querySelector('.cheer')?.textContent).observe("
        "document.body, {subtree: true, childList: true})"
    )
    table.play(1)
    expect(tv("[role=status]")).to_contain_text(re.compile("placed.*a Qwirkle"))
    assert tv.page.evaluate("cheered") == "Qwirkle!"


@pytest.mark.long
def test_the_host_moves_a_lost_seat_to_a_new_phone(server, screen):
    table = server.table("qwirkle")
    host, lost = screen().sit(table, 0), screen(phone=True).sit(table, 1)
    expect(host(".presence")).to_have_text(["here", "here"])
    host.button("Menu").click()
    host.page.get_by_label("Seats").click()
    host.button("Change seat 2").click()
    host.button("Make a new link").click()
    link = host.page.get_by_role("textbox", name="Link").input_value()
    lost.shows("Your seat has moved")
    expect(host(".presence")).to_have_text(["here", "away"])
    expect(host(".side")).to_contain_text("new link for the seat of B")
    found = screen(phone=True).open(link.split("#")[1])
    found.use(found.button("Take the seat"))
    expect(found(".slot")).to_have_count(6)
    assert found.code() == table.code
    found.page.reload()
    expect(found(".slot")).to_have_count(6)
    hand = Table(server, table.code).look(link.split("/")[-1])["view"]["hand"]
    assert found.rack() == hand


@pytest.mark.not_on_site("It is about other devices.")
def test_the_host_carries_on_at_another_device(server, screen):
    table = server.table()
    host = screen().sit(table, 0)
    host.button("Menu").click()
    host.page.get_by_label("Seats").click()
    host.button("Change seat 1").click()
    host.button("Show my link").click()
    link = host.page.get_by_role("textbox", name="Link").input_value()
    phone = screen(phone=True).open(link.split("#")[1])
    phone.use(phone.button("Take the seat"))
    phone.has_turn()
    phone.button("Menu").click()
    phone.page.get_by_label("Seats").click()
    expect(phone.button("Change seat 2")).to_be_visible()


def test_a_move_too_rich_to_be_listed_can_be_played(server, screen):
    game = built("G1@0:0 G2@0:1", "R1 R2 R3 R4 R5 R6", "G1", bag="G2 " * 6)
    move = "place R2@1:1 R6@1:2 R4@1:3 R1@1:4 R5@1:5 R3@1:6"
    table = table_of(server, game)
    assert move not in table.call("/guide", 0).json()["guide"]["placements"]
    version = table.look()["version"]
    screen().sit(table, 0).play_qwirkle(game, move)
    until(lambda: table.look()["version"] > version)
    assert table.truth() == game.play(move)


def test_a_spot_takes_a_click_while_the_board_glides(server, screen):
    table = server.table("qwirkle")
    desk = screen(reduced_motion="no-preference")
    game = table.truth()
    desk.sit(table, game.turn).guided()
    tile, cell = good_move(game).split()[1].split("@")
    desk.pick(tile)
    spot = desk(f".target[data-cell='{cell}']")
    desk.page.mouse.move(100, 300)
    desk.page.mouse.down()
    desk.page.mouse.move(400, 500, steps=4)
    desk.page.mouse.up()
    desk(".world").evaluate(
        "e => { e.getBoundingClientRect(); e.style.transitionDelay = '999s' }"
    )
    desk.button("Fit the board").click()
    desk.page.mouse.click(*desk.middle(spot))
    expect(desk(f".staged[data-cell='{cell}']")).to_be_attached()
