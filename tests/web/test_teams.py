"""Teams on a projector: cards are called out, and one device plays for all."""

import re

from playwright.sync_api import expect

from tests.support.decks import add_deck
from tests.support.people import arrive, in_menu, link
from tests.support.screens import SIDEWAYS, TV, UPRIGHT, is_accessible
from tests.support.server import Table, mismatch, next_pair, until

WORDS = [[f"word {n}", f"Wort {n}"] for n in range(200)]
CALLS = [f"{letter}{row}" for row in "123" for letter in "ABCD"]
STORED = (
    "name => JSON.parse(localStorage[`parlour.1.${name}${location.pathname}`])"
)
# The column's and the row's labels that each card lies in line with.
LABELS = """cards => cards.map(card => {
  const box = card.getBoundingClientRect();
  const label = (edge, from, to) => [...document.querySelectorAll(edge)]
    .find(b => b.getBoundingClientRect()[from] >= box[from]
      && b.getBoundingClientRect()[to] <= box[to])?.textContent;
  return box.bottom <= innerHeight && label(".letters b", "left", "right")
    + label(".numbers b", "top", "bottom");
})"""


def table_on(desk, server, owner):
    """Return the table that the projector shows, with its teams' tokens."""
    expect(desk(".room .place").first).to_be_visible()
    held = desk.page.evaluate(STORED, f"team-tables.{owner}")[0]
    assert desk.page.url.endswith(held["code"])
    return Table(server, held["code"], [t["token"] for t in held["teams"]])


def test_teams_play_a_game_by_calls_and_play_again(server, screen, network):
    owner = server.player("Teacher")
    deck = add_deck(server, owner, WORDS)
    records = server.me(owner, "/records").json()
    desk = arrive(screen(network=network), owner).open(f"decks/{deck}")
    page, banner = desk.page, desk("h1").get_by_role("img")
    link(desk, "Teams on a projector").click()
    page.get_by_role("radio", name="3", exact=True).check()
    page.get_by_role("radio", name="12").check()
    page.get_by_label("Team 2").fill("<Owls>")
    if not server.is_site:
        network.lose_answer("seats")
    desk.button("Start").click()
    table = table_on(desk, server, owner)
    assert server.is_site or network.lost
    expect(banner).to_have_accessible_name("Your turn, Orange")
    is_accessible(desk)
    for size in (UPRIGHT, SIDEWAYS, TV):
        page.set_viewport_size(size)
        until(lambda: desk(".place").evaluate_all(LABELS) == CALLS)

    page.keyboard.type("h9")
    desk.shows("There is no card H9.")
    in_menu(desk, "Close", tab="Until I tap")
    first, second = mismatch(table.truth())
    desk.button(f"Card {CALLS[first]},").click()
    page.keyboard.type(CALLS[second].lower())
    expect(banner).to_have_accessible_name("No match")
    expect(desk(".turned .call")).to_have_text([CALLS[first], CALLS[second]])
    # The space bar does not also press the card that has the focus.
    desk.button(f"Card {CALLS[first]},").focus()
    expect(desk.button("Go on")).to_be_visible()
    page.keyboard.press("Space")
    expect(banner).to_have_accessible_name("Your turn, <Owls>")
    expect(desk(".chosen, .up")).to_have_count(0)

    if not server.is_site:
        network.cut()
    pair = next_pair(table.truth())
    page.keyboard.type(CALLS[pair[0]] + CALLS[pair[1]])
    if not server.is_site:
        desk.shows("Offline.")
        network.restore()
    expect(desk(".points")).to_have_text(["0", "1", "0"])

    page.go_back()
    link(desk, "Back to the game").click()
    expect(desk(".points")).to_have_text(["0", "1", "0"])
    table.play()
    # Her list of games links to the table's code.
    desk.open(table.code)
    desk.use(desk.button("Go on"))
    expect(desk(".winner").get_by_label("<Owls> wins")).to_be_visible()
    desk.button("Play again").click()
    again = table_on(desk, server, owner)
    page.reload()
    expect(banner).to_have_accessible_name("Your turn, <Owls>")
    dealt = [sorted(t.look()["deck"]["pairs"]) for t in (table, again)]
    assert dealt[0] != dealt[1]

    in_menu(desk, "End the game")
    desk.use(desk.button("End it"))
    expect(page).to_have_url(re.compile("/teams$"))
    tables = server.me(owner).json()["tables"]
    assert [(t["status"], t["seat"]) for t in tables] == [("over", None)] * 2
    assert server.me(owner, "/records").json() == records
    assert [p["name"] for p in page.evaluate(STORED, "players")] == ["Teacher"]
