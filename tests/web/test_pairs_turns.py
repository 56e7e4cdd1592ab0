"""Turning cards: each tap counts once, and each card that turns is seen."""

import time
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.support.server import good_move, mismatch, until
from tests.support.sweeps import long

ROUND_TRIP_MS = 150
# The cards that were up, and when, at each change.
WATCH = """() => {
  window.seen = [];
  const places = [...document.querySelectorAll(".place")];
  new MutationObserver(() => {
    const up = places.flatMap((place, n) => place.matches(".up") ? n : []);
    if (`${up}` !== `${seen.at(-1)?.[0]}`) seen.push([up, performance.now()]);
  }).observe(document.querySelector(".grid"), {
    subtree: true, attributes: true,
  });
}"""
# A card takes 380 ms to turn. A busy machine can only show it for longer.
LEGIBLE_MS = 700


@pytest.fixture
def phone(screen, network):
    network.round_trip_ms = ROUND_TRIP_MS
    return screen(phone=True, network=network)


def sit(phone, table, pace="usual"):
    phone.page.add_init_script(
        f"localStorage['parlour.1.pairs-miss'] = '\"{pace}\"'"
    )
    with phone.page.expect_response("**/guide"):
        phone.sit(table, 0).has_turn()
    phone.settle()
    phone.page.evaluate(WATCH)


def card(phone, number):
    return phone(".place").nth(number)


def moves(table):
    return [str(step.move) for step in table.truth().history]


def legible(phone):
    """Return the sets of cards that were up for long enough, in order."""
    changes = pairwise(phone.page.evaluate("seen"))
    return [
        set(up)
        for (up, since), (_, to) in changes
        if up and to - since >= LEGIBLE_MS
    ]


@pytest.mark.parametrize("pace", ["usual", long("tap"), long("long")])
def test_every_card_is_seen_however_fast_all_play_and_tap(server, phone, pace):
    table = server.table(options={"cards": 12})
    sit(phone, table, pace)
    own = mismatch(table.truth())
    for number in own:
        phone.flip(number)
    until(lambda: len(moves(table)) == 2)
    for _ in range(6):
        table.move(1, good_move(table.truth()))
    for number in mismatch(table.truth()):
        table.move(1, f"flip {number}")
    turned = [step.move.cards[0] for step in table.truth().history[2:]]
    # A card that has been taken turns a miss back, and does nothing more.
    point = phone.middle(card(phone, turned[0]))
    # Until the page hears of these moves, it still calls to the first turn.
    latest = phone(f"main[data-version='{table.look(0)['version']}']")
    while not latest.locator(".banner.called").count():
        phone.press_at(point)
        time.sleep(0.2)
    wanted = [set(own)]
    for first, second in zip(turned[::2], turned[1::2], strict=True):
        wanted += [{first}, {first, second}]
    assert legible(phone)[-len(wanted) :] == wanted


@pytest.mark.parametrize("rules", ["classic", "base"])
def test_a_double_tap_takes_one_card(server, phone, rules):
    table = server.table(rules=rules)
    sit(phone, table)
    box = card(phone, 0).bounding_box()
    edge, y = box["x"] + box["width"], box["y"] + box["height"] / 2
    # The finger slips, and comes down on the next card.
    phone.press_at((edge - 8, y))
    phone.press_at((edge + 8, y))
    expect(phone(".up, .chosen")).to_have_count(1)
    phone.flip(5)
    wanted = ["flip 0", "flip 5"] if rules == "classic" else ["flip 0 5"]
    until(lambda: table.truth().up is None and moves(table))
    assert moves(table) == wanted


def test_a_double_tap_does_not_unchoose(server, phone):
    table = server.table(rules="base")
    sit(phone, table)
    phone.double_tap(card(phone, 0))
    phone.flip(5)
    expect(phone(".up")).to_have_count(2)
    assert moves(table) == ["flip 0 5"]


def test_two_quick_taps_turn_two_cards_and_show_as_taken(server, phone):
    table, held = server.table(), []
    sit(phone, table)
    phone.page.route("**/moves*", lambda route: held.append(route))
    for point in [phone.middle(card(phone, number)) for number in (0, 1)]:
        phone.press_at(point, ms=80)
        time.sleep(0.07)
    expect(phone(".chosen")).to_have_count(2)
    until(lambda: phone.page.title() and held)
    held[0].continue_()
    phone.page.unroute("**/moves*")
    expect(phone(".up")).to_have_count(2)
    assert moves(table) == ["flip 0", "flip 1"]


def test_the_tap_that_opens_the_board_turns_no_card(server, screen):
    table = server.table(guests=[])
    phone = screen(phone=True).sit(table, 0)
    phone.shows("Free seat")
    # A finger that was down already lifts just as the board appears.
    phone.page.evaluate("""() => new MutationObserver((_, watch) => {
      const place = document.querySelector(".place");
      if (!place) return;
      watch.disconnect();
      const tap = {bubbles: true, cancelable: true, detail: 1};
      place.dispatchEvent(new MouseEvent("click", tap));
    }).observe(document.body, {subtree: true, childList: true})""")
    phone.press(phone("h1"))
    table.join("B")
    for number in (4, 5):
        phone.flip(number)
    expect(phone(".up")).to_have_count(2)
    assert moves(table) == ["flip 4", "flip 5"]
