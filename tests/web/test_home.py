"""The home page is short, puts first what waits, and ends what is left."""

import re

from playwright.sync_api import expect

from tests.support.people import arrive, table_for
from tests.support.screens import UPRIGHT
from tests.support.server import until


def test_it_is_about_one_screen_long(screen):
    phone = screen(phone=True).open()
    for box in range(2):
        play = phone.button("Play the computer").nth(box)
        expect(play).to_be_in_viewport(ratio=1)
    height = phone.page.evaluate("document.documentElement.scrollHeight")
    assert height < 1.25 * UPRIGHT["height"]


def test_every_game_that_waits_comes_first_and_is_counted(server, screen):
    ann, ben = server.player("Ann"), server.player("Ben")
    waiting = [table_for(server, ann, ben) for _ in range(5)]
    table_for(server, ben, ann)
    phone = arrive(screen(phone=True), ann)
    expect(phone.page).to_have_title("(5) Parlour")
    phone.shows("5 games wait for you")
    rows = [re.compile("Your turn")] * 5 + [re.compile("^(?!.*Your turn)")]
    expect(phone(".games li")).to_have_text(rows)
    waiting[0].call("/resign", ben, {})
    expect(phone.page).to_have_title("(4) Parlour")


def test_x_closes_a_room_and_its_guests_are_told(server, screen):
    ann, ben = server.player("Ann"), server.player("Ben")
    room = table_for(server, ann, ben, seats=["human"] * 3)
    guest = arrive(screen(), ben).open(room.code)
    guest.shows("You have a seat")
    phone = arrive(screen(phone=True), ann)
    phone.use(phone.button(f"Leave {room.code}"))
    phone.use(phone.button("Yes, close it"))
    guest.shows("This table was closed")
    guest.open().shows("Closed by its host")


def test_x_frees_a_guests_seat(server, screen):
    ann, ben = server.player("Ann"), server.player("Ben")
    room = table_for(server, ann, ben, seats=["human"] * 3)
    phone = arrive(screen(phone=True), ben)
    phone.use(phone.button(f"Leave {room.code}"))
    phone.use(phone.button("Yes, leave"))
    expect(phone(".games")).to_have_count(0)
    assert room.look()["players"][1]["name"] is None


def test_x_declines_or_resigns_and_says_which(server, screen):
    ann, ben = server.player("Ann"), server.player("Ben")
    fresh, begun = (table_for(server, ann, ben) for _ in range(2))
    begun.go_round()
    phone = arrive(screen(phone=True), ann)
    phone.use(phone.button(f"Leave {fresh.code}"))
    phone.shows("it counts for nobody")
    phone.use(phone.button("Yes, decline"))
    phone.use(phone.button(f"Leave {begun.code}"))
    phone.shows("counts towards your rating")
    phone.use(phone.button("Yes, resign"))
    until(lambda: begun.look()["resigned"] == [0])
    assert (fresh.look()["declined"], begun.look()["declined"]) == ([0], [])


def test_x_ends_a_score_sheet(server, screen):
    ann = server.player("Ann")
    body = {"names": ["Ann", "Ben"], "mode": "points", "player": ann}
    code = server.http.post("/api/sheets", json=body).json()["code"]
    phone = arrive(screen(phone=True), ann)
    phone.use(phone.button(f"Leave {code}"))
    phone.use(phone.button("End the game"))
    expect(phone.button(f"Leave {code}")).to_have_count(0)
    assert server.http.get(f"/api/sheets/{code}").json()["status"] == "over"
