"""A name is given once, and a player's games follow them."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.people import (
    arrive,
    in_menu,
    link,
    offer_a_seat_here,
    table_for,
    take_seat,
)
from tests.support.server import Table, good_move, until

TWO_CARDS = {"options": {"cards": 2}}


def test_one_tap_needs_no_name_and_a_later_one_keeps_the_games(server, screen):
    phone = screen(phone=True).open()
    first = server.http.get("/api/levels").json()["pairs"]["first"]
    box = phone.page.get_by_role("region", name="Pairs")
    expect(box.locator("option:checked")).to_contain_text(f"Level {first}")
    phone.use(box.get_by_role("button", name="Play the computer"))
    table = Table(server, phone.code())
    assert table.look()["players"][1]["bot"] == first
    screen().open(table.code).shows("Player 1’s turn")  # noqa: RUF001
    phone.use(link(phone, "Home"))
    phone.use(link(phone, "Your name"))
    phone.page.get_by_label("Your name").fill("Ann")
    phone.use(phone.button("Save"))
    phone.use(phone.button("Yes, that was me"))
    expect(link(phone, "Playing as Ann")).to_be_visible()
    expect(phone(".resume")).to_contain_text(f"With Level {first} bot")
    box.get_by_role("combobox").select_option("12")
    phone.page.reload()
    phone.use(box.get_by_role("button", name="Play the computer"))
    players = Table(server, phone.code()).look()["players"]
    assert (players[0]["name"], players[1]["bot"]) == ("Ann", "12")


@pytest.mark.not_on_site("It is about other devices.")
def test_a_link_brings_a_player_and_their_seats_to_a_device(server, screen):
    table = server.table(guests=[])
    phone = screen(phone=True).open(table.code)
    take_seat(phone, "Ben")
    phone.open("players")
    phone.use(phone.button("Use another device"))
    url = phone.page.get_by_role("textbox", name="Link").input_value()
    desk = arrive(screen(), url.rpartition("/")[2])
    assert "player/" not in desk.page.url
    table.play(24)
    desk.use(link(desk, re.compile("With A.*Lost 0.12")))
    expect(desk.button("Rematch")).to_be_visible()
    desk.use(desk.button("Review the game"))
    desk.shows("Pairs review")


@pytest.mark.not_on_site("The site has no cookie.")
def test_players_survive_the_browser_clearing_its_storage(server, screen):
    ann, ben = server.player("Ann"), server.player("Ben")
    table = table_for(server, ann, ben)
    phone = arrive(arrive(screen(phone=True), ben), ann)
    (cookie,) = phone.page.context.cookies()
    assert (cookie["httpOnly"], cookie["sameSite"]) == (True, "Strict")
    assert cookie["path"] == "/api/device"
    phone.page.evaluate("localStorage.clear()")
    phone.open(table.code).page.reload()
    phone.has_turn()
    phone.open("players")
    expect(phone.button("Play as Ben")).to_be_visible()


def test_players_who_share_a_device_keep_their_games_apart(server, screen):
    phone = screen(phone=True).open("new/pairs")
    phone.page.get_by_label("Your name").fill("Ann")
    phone.use(phone.button("Open the table"))
    offer_a_seat_here(phone)
    for name in ("ann", "Ben"):
        phone.page.get_by_label("Their name").fill(name)
        phone.use(phone.button("Take a seat"))
        phone.shows("has a seat already" if name == "ann" else "s turn")
    phone.open()
    expect(phone(".resume")).to_contain_text("With Ben")
    phone.use(link(phone, "Playing as Ann"))
    phone.use(phone.button("Play as Ben"))
    expect(phone(".resume")).to_contain_text("With Ann")


def test_a_device_offers_the_seat_of_its_other_player_if_away(server, screen):
    ann, ben = server.player("Ann"), server.player("Ben")
    table = table_for(server, ben, ann)
    phone = arrive(arrive(screen(phone=True), ben), ann).open(table.code)
    phone.shows("Ben is away")
    phone.use(phone.button("Play here"))
    phone.flip(0)
    until(lambda: table.truth().history)


@pytest.mark.not_on_site("The site has no screen that only shows the board.")
def test_a_tv_stays_a_tv_though_its_player_has_a_seat(server, screen):
    ann = server.player("Ann")
    tv = arrive(screen(), ann).open("new/qwirkle")
    tv.page.get_by_label("only shows the board").click()
    tv.use(tv.button("Open the table"))
    table = Table(server, tv.code())
    table.join(None, player=ann)
    table.join("Ben")
    tv.page.reload()
    expect(tv(".play.watching")).to_be_visible()
    table.call("/resign", 1, {})
    rematch = table.call("/rematch", 1, {}).json()["code"]
    expect(tv.page).to_have_url(re.compile(rematch))
    expect(tv(".play.watching")).to_be_visible()


@pytest.mark.not_on_site("The site has no screen that only shows the board.")
def test_a_tv_is_still_the_host_after_losing_its_storage(server, screen):
    tv = screen().open("new/pairs")
    tv.page.get_by_label("only shows the board").click()
    tv.use(tv.button("Open the table"))
    tv.code()
    tv.page.evaluate("localStorage.clear()")
    tv.page.reload()
    expect(tv.button("Change seat 1")).to_be_visible()


@pytest.mark.not_on_site("The site has no cookie.")
def test_storage_cleared_during_a_request_is_still_restored(server, screen):
    phone = arrive(screen(phone=True), server.player("Ann"))

    def clear_then_answer(route):
        phone.page.evaluate("localStorage.clear()")
        route.continue_()

    phone.page.route("**/device/remember", clear_then_answer, times=1)
    with phone.page.expect_response("**/device/remember") as answer:
        phone.page.reload()
    answer.value.finished()
    phone.page.reload()
    expect(link(phone, "Playing as Ann")).to_be_visible()


def test_home_shows_the_rematch_of_a_seat_that_has_no_player(server, screen):
    table = server.table(**TWO_CARDS)
    table.play()
    phone = screen(phone=True).sit(table, 1).open()
    phone.shows("Lost")
    table.call("/rematch", 0, {})
    phone.use(link(phone, re.compile("With A.*Your turn")))
    phone.has_turn()


def test_the_record_shows_results_and_a_player_can_be_forgotten(server, screen):
    ann, ben = server.player("Ann"), server.player("Ben")
    for _ in range(11):
        table_for(server, ann, ben, options={"cards": 4}).go_round().play()
    phone = arrive(screen(phone=True), ann)
    phone.use(link(phone, "All games"))
    expect(phone(".record tr").last).to_have_text(re.compile(r"Ben\s*11\s*0"))
    expect(phone.page.get_by_role("img", name="over 11 games")).to_be_visible()
    phone.use(phone.button("Show older games"))
    expect(phone(".resume")).to_have_count(11)
    other = arrive(screen(), ann).open(table_for(server, ann, ben).code)
    other.has_turn()
    phone.open("players")
    phone.use(phone.button("Forget me"))
    for loss in ("ratings", "alone", "score sheets", "photos", "classes"):
        expect(phone("dialog ul")).to_contain_text(loss)
    expect(phone("dialog .danger")).to_be_in_viewport(ratio=1)
    phone.use(phone("dialog").get_by_role("button", name="Forget"))
    phone.shows("Ann has been forgotten")
    phone.shows("Give a name")
    assert server.me(ann).status_code == 401
    until(lambda: phone.page.context.cookies() == [])
    other.shows("The link for Ann no longer works")
    other.open().use(other.button("Play the computer").last)
    other.has_turn()
    screen().open(f"player/{ann}").shows("This link does not work")


def test_a_move_is_taken_back_and_a_game_resigned(server, screen):
    ann = server.player("Ann")
    seats = ["human", "medium"]
    table = table_for(server, ann, game="qwirkle", seats=seats, rules="base")
    phone, game = arrive(screen(phone=True), ann), table.truth()
    phone.open(table.code)
    for version in (3, 6):
        phone.play_qwirkle(game, good_move(game))
        phone.at_version(version)
        in_menu(phone, "Take back my move")
        phone.shows("Move taken back")
        expect(phone(".world .cell")).to_have_count(0)
    phone.play_qwirkle(game, good_move(game))
    phone.at_version(9)
    in_menu(phone, "Resign")
    phone.use(phone.button("Yes, resign"))
    phone.shows("Ann resigned.")
    phone.shows("does not count towards ratings")


def test_a_win_leads_on_to_a_higher_level(server, screen):
    ann = server.player("Ann")
    level = server.me(ann).json()["levels"]["pairs"]
    for _ in range(3):
        table = table_for(server, ann, seats=["human", level], **TWO_CARDS)
        table.play()
    phone = arrive(screen(phone=True), ann).open(table.code)
    expect(phone.button(f"Stay at level {level}")).to_be_visible()
    phone.use(phone.button("Rematch at level"))
    rematch = Table(server, until(lambda: table.look()["rematch"]))
    bot = rematch.look()["players"][1]["bot"]
    assert int(bot) > int(level)
