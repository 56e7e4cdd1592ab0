"""Every screen passes axe-core, fits a phone, and has targets of 44 px."""

import pytest
from playwright.sync_api import expect

from tests.support.people import arrive, table_for
from tests.support.screens import AXE, OVERFLOW, SMALL, singles

SERIOUS = """async () => (await axe.run({resultTypes: ["violations"]}))
  .violations
  .filter(found => ["serious", "critical"].includes(found.impact))
  .flatMap(found => found.nodes.map(node => `${found.id}: ${node.html}`))"""


@pytest.mark.parametrize(("phone", "theme"), [(True, "light"), (False, "dark")])
def test_every_screen_is_accessible(server, screen, phone, theme):
    person, faults = screen(phone, color_scheme=theme), {}
    page = person.page

    def check(name, landmark):
        expect(person(landmark).first).to_be_visible()
        found = [
            f for s in (SERIOUS, SMALL, OVERFLOW) for f in page.evaluate(s)
        ]
        if found:
            faults[name] = found

    person.open()
    page.evaluate(AXE.read_text(encoding="utf-8"))
    assert person("html.dark").count() == (theme == "dark")
    for game in ("qwirkle", "pairs"):
        person.open(f"new/{game}")
        check(f"setting up {game}", f"h1:has-text('{game}')")
    waiting = server.table(guests=[], name="W" * 24)
    person.open(waiting.code)
    check("joining", "text=Take a seat")
    person.sit(waiting, 0)
    check("waiting", "text=Their name" if server.is_site else ".qr")
    person.open()
    check("home", ".resume")
    ann, ben = server.player("A" * 24), server.player("Ben")
    table_for(server, ann, ben, options={"cards": 4}).go_round().play()
    arrive(arrive(person, ben), ann)
    check("a player's home", "text=Won")
    person.open("games")
    check("the record", ".record")
    person.open("players")
    check("players", "text=Forget me")
    person.open(server.table().code)
    check("watching", ".notice")

    names = ["B", "C" * 24, "D"]
    table = server.table(
        "qwirkle", names, seats=["human"] * 4, hints=True, show_unseen=True
    )
    game = table.play(8)
    while not singles(game):
        game = table.play(1)
    person.sit(table, game.turn).guided()
    person.pick(singles(game)[0].split("@")[0])
    check("qwirkle", ".target")
    person.button("Menu").click()
    check("menu", "dialog .census")
    tabs = {"Seats": ".list", "Invite": ".qr", "Help": "p"}
    if server.is_site:
        del tabs["Invite"]
    for tab, landmark in tabs.items():
        page.get_by_label(tab).click()
        check(tab, f"dialog {landmark}")

    table = server.table(options={"cards": 48})
    table.move(0, "flip 0")
    person.sit(table, 0)
    check("pairs", ".place.up")
    table = server.table(options={"cards": 2})
    table.play()
    person.sit(table, 0)
    check("result", ".trophy")
    assert faults == {}


def test_the_log_shows_whole_names_where_there_is_room(server, screen):
    table = server.table(guests=["Grandmother"], name="Grandfather")
    table.play(4)
    names = screen().open(table.code)(".entry > b:first-child")
    expect(names.first).to_be_visible()
    cut = "all => all.filter(name => name.scrollWidth > name.clientWidth)"
    assert names.evaluate_all(f"{cut}.length") == 0
