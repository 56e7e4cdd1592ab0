"""Nobody is left at a table without knowing what to do next."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.people import (
    arrive,
    in_menu,
    link,
    table_for,
    take_hint,
    take_seat,
)
from tests.support.server import Table, until

TWO_CARDS = {"options": {"cards": 2}}


def rematch_of(table):
    table.play()
    return table.call("/rematch", 0, {}).json()["code"]


def at_table(person, code):
    expect(person.page).to_have_url(re.compile(f"#{code}$"))


@pytest.mark.not_on_site("It is about other devices.")
def test_a_latecomer_is_told_that_they_watch_and_how_to_get_back(
    server, screen
):
    phone = screen(phone=True).open(server.table().code)
    phone.shows("full, so you are watching")
    phone.use(phone.button("Lost a seat?"))
    phone.shows("Ask the host")


def test_everyone_is_told_of_a_rematch_and_seated_at_it(server, screen):
    table = server.table(guests="BCD", seats=["human"] * 4, **TWO_CARDS)
    table.play()
    on_board, in_review, by_code = (
        screen(phone=True).sit(table, seat) for seat in (1, 2, 3)
    )
    expect(on_board.button("Review the game")).to_be_in_viewport(ratio=1)
    on_board.use(on_board.button("See the board"))
    in_review.use(in_review.button("Review the game"))
    in_review.shows("Pairs review")
    by_code.open()
    code = rematch_of(table)
    on_board.shows("A rematch has begun")
    on_board.use(link(on_board, "Join"))
    on_board.has_turn()
    in_review.use(in_review.button("Join the rematch"))
    at_table(in_review, code)
    by_code.open(code)
    expect(by_code(".presence")).to_have_text(["away", "here", "here", "here"])


@pytest.mark.long
def test_a_late_tv_goes_on_to_the_rematch_unless_told_to_stay(server, screen):
    table = server.table(**TWO_CARDS)
    code = rematch_of(table)
    reader = screen().open(table.code)
    reader.use(reader.button("See the board"))
    tv = screen().open(table.code)
    tv.shows("shows here in a moment")
    at_table(tv, code)
    at_table(reader, table.code)
    reader.use(link(reader, "Watch it"))
    at_table(reader, code)


def test_a_guest_can_leave_and_the_host_can_free_a_ghosts_seat(server, screen):
    table = server.table(guests=[], seats=["human"] * 3)
    guest = screen(phone=True).open(table.code)
    take_seat(guest, "Ben")
    guest.shows("You have a seat")
    expect(guest.button("Leave")).to_be_in_viewport()
    guest.use(guest.button("Leave"))
    expect(link(guest, "Playing as Ben")).to_be_visible()
    assert table.look()["players"][1]["name"] is None
    take_seat(guest.open(table.code), "Ben")
    host = screen(phone=True).sit(table, 0)
    host.use(host.button("Change seat 2"))
    host.use(host.button("Free this seat"))
    guest.shows("Your seat was freed")
    guest.use(guest.button("Back to the table"))
    take_seat(guest, "Ben")
    host.shows("Waiting for 1 player")


def test_a_host_who_gives_their_seat_away_watches(server, screen):
    ann = server.player("Ann")
    table = server.table(player=ann, name="Ann", pause_ms=5000)
    phone = arrive(screen(phone=True), ann).open(table.code)
    phone.has_turn()
    in_menu(phone, "Change seat 1", tab="Seats")
    phone.use(phone.button("Hand to a bot"))
    expect(phone("dialog")).to_have_count(1)
    phone.use(phone.button("Close"))
    phone.shows("you are watching")
    # The seat keeps its name, which must not make it the host's again.
    table.call("/seats/0/link", 0, {})
    phone.page.reload()
    phone.shows("you are watching")
    expect(phone(".banner.called")).to_have_count(0)
    phone.open()
    expect(phone(".resume")).not_to_contain_text("Your turn")


def test_whoever_resigns_among_three_watches_a_bot_play_on(server, screen):
    ann, ben, cat = map(server.player, ["Ann", "Ben", "Cat"])
    table = table_for(server, ann, ben, cat, game="qwirkle", rules="base")
    phone = arrive(screen(phone=True), ann).open(table.code)
    other = arrive(screen(), ben).open(table.code)
    other.shows("s turn")
    table.play(3)
    phone.has_turn()
    in_menu(phone, "Resign")
    phone.use(phone.button("Yes, resign"))
    other.shows("Ann resigned. A bot plays on.")
    phone.shows("You have left the game")
    expect(phone(".slot")).to_have_count(0)
    other.has_turn()


def test_whoever_declines_is_left_out_and_can_still_sit_down(server, screen):
    table = server.table(name="Ann", guests=["Ben"])
    ann, ben = (screen(phone=True).sit(table, seat) for seat in (0, 1))
    in_menu(ben, "Decline the game")
    ben.shows("it counts for nobody")
    ben.use(ben.button("Yes, decline"))
    ann.shows("Game declined")
    expect(ann("dialog")).not_to_contain_text("Winner")
    ann.use(ann.button("Rematch"))
    ann.shows("Waiting for 1 player")
    ben.use(ben.button("See the rematch"))
    take_seat(ben, "Ben")
    ben.has_turn()


@pytest.mark.parametrize(
    "pasted",
    ["{url}#{code}", "Come and play: {url}#{code}.", " {start}-{end} "],
)
@pytest.mark.not_on_site("It is about other devices.")
def test_the_code_box_takes_links_and_keeps_a_wrong_code(
    server, screen, pasted
):
    code, phone = server.table(guests=[]).code, screen(phone=True).open()
    box = phone.page.get_by_label("Have a table code")
    for wrong, words in [
        ("ZZZZ-ZZZZ", "No table has the code ZZZZ-ZZZZ"),
        ("ABC", "A code has 8"),
        (phone.url, "That link has no table"),
    ]:
        box.fill(wrong)
        phone.use(phone.button("Join"))
        phone.shows(words)
        expect(phone(".problem")).to_be_in_viewport()
        expect(box).to_have_value(wrong)
    phone.open("ZZZZZZZZ").shows("No such table")
    parts = {"start": code[:4].lower(), "end": code[4:]}
    box.fill(pasted.format(url=phone.url, code=code, **parts))
    phone.use(phone.button("Join"))
    phone.shows("Join Pairs")


@pytest.mark.not_on_site("It is about other devices.")
def test_a_qr_code_is_whole_on_a_phone_on_its_side(server, screen):
    ann = server.player("Ann")
    phone = screen(phone=True, viewport={"width": 640, "height": 360})
    arrive(phone, ann).open(server.table(guests=[], player=ann).code)
    expect(phone(".qr")).to_be_in_viewport(ratio=1)
    phone.open("players").use(phone.button("Use another device"))
    expect(phone(".qr")).to_be_in_viewport(ratio=1)


def test_an_old_game_does_not_say_that_its_rematch_has_begun(server, screen):
    table = server.table(**TWO_CARDS)
    Table(server, rematch_of(table), table.tokens).play()
    phone = screen(phone=True)
    with phone.page.expect_response(f"**/{table.look()['rematch']}?*"):
        phone.sit(table, 1)
    expect(phone.button("See the rematch")).to_be_visible()
    phone.use(phone.button("See the board"))
    expect(phone(".notice")).to_have_count(0)


def test_starting_early_asks_first(server, screen):
    table = server.table(guests=[])
    phone = screen(phone=True).sit(table, 0)
    phone.use(phone.button("Start with 1 player"))
    phone.shows("can only watch")
    assert table.look()["status"] == "waiting"
    phone.use(phone.button("Yes, start"))
    phone.has_turn()


def test_a_hint_says_first_that_the_game_will_not_count(server, screen):
    table = server.table("qwirkle", hints=True)
    phone = screen(phone=True).sit(table, table.truth().turn)
    phone.guided()
    phone.use(phone.button("Hint"))
    phone.shows("does not count towards anyone")
    phone.use(phone.button("Play on"))
    assert table.look()["counts"]
    take_hint(phone)
    phone.shows("Hint: place")
    assert not table.look()["counts"]


def test_the_others_are_told_when_a_game_stops_counting(server, screen):
    table = server.table(guests="BC", seats=["human"] * 3)
    phone = screen(phone=True).sit(table, 0)
    phone.has_turn()
    table.call("/resign", 2, {})
    phone.shows("C declined. A bot plays on. The game no longer counts")


def test_bots_of_one_level_can_be_told_apart(server, screen):
    table = server.table(guests=[], seats=["human", "2", "2", "2"])
    phone = screen(phone=True).sit(table, 0)
    expect(phone(".who b").last).to_have_text("Level 2 bot 3")
    assert phone(".who b").evaluate_all(
        "all => all.every(name => name.scrollWidth <= name.clientWidth"
        " && name.scrollHeight <= name.clientHeight + 1)"
    )


@pytest.mark.not_on_site("It is about other devices.")
def test_a_room_s_buttons_stay_put_when_its_qr_code_comes(server, screen):
    phone, held = screen(phone=True), []
    phone.page.route("**/invite", lambda route: held.append(route))
    phone.sit(server.table(guests=[]), 0)
    button = phone.button("Add a player on this device")
    before = button.bounding_box()
    until(lambda: phone.page.evaluate("true") and held)
    held[0].continue_()
    expect(phone.button("Copy")).to_be_enabled()
    assert button.bounding_box() == before
