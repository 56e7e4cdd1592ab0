"""On a shared device, a seat, a hand and a result are their player's alone."""

import pytest
from playwright.sync_api import expect

from tests.support.network import Loss
from tests.support.people import arrive, in_menu, link, table_for, take_seat
from tests.support.server import Table, until
from tests.support.sweeps import long

ONE_TILE = {"game": "qwirkle", "rules": "base"}


def tablet_of(screen, *players):
    """Return a device with these players, of whom the last is playing."""
    tablet = screen(phone=True)
    for player in players:
        arrive(tablet, player)
    return tablet


def hand_of(table, who):
    return sorted(table.look(who)["view"]["hand"])


def shows_hand(person, table, who):
    expect(person(".slot")).to_have_count(6)
    assert sorted(person.rack()) == hand_of(table, who)


def codes_of(server, player):
    return [table["code"] for table in server.me(player).json()["tables"]]


@pytest.mark.parametrize(
    "way",
    [
        "Back",
        pytest.param(
            "code", marks=pytest.mark.not_on_site("It has no code box.")
        ),
        long("link"),
    ],
)
def test_a_second_player_watches_and_is_offered_a_switch(server, screen, way):
    ann, ben, cat = map(server.player, ["Ann", "Ben", "Cat"])
    table = table_for(server, ann, cat, **ONE_TILE)
    tablet = tablet_of(screen, ben, ann).open(table.code)
    shows_hand(tablet, table, ann)
    tablet.open("players").use(tablet.button("Play as Ben"))
    expect(link(tablet, "Playing as Ben")).to_be_visible()
    if way == "Back":
        tablet.page.go_back()
    elif way == "code":
        tablet.page.get_by_label("Have a table code").fill(table.code)
        tablet.use(tablet.button("Join"))
    else:
        tablet.open(table.code)
    expect(tablet.button("Switch to Ann")).to_be_visible()
    expect(tablet(".slot")).to_have_count(0)
    tablet.use(tablet.button("Switch to Ann"))
    shows_hand(tablet, table, ann)


def test_a_second_player_joins_the_firsts_room_as_themselves(server, screen):
    ann, ben = map(server.player, ["Ann", "Ben"])
    table = table_for(server, ann, seats=["human"] * 2, **ONE_TILE)
    tablet = tablet_of(screen, ann, ben).open(table.code)
    expect(tablet.button("Switch to Ann")).to_be_visible()
    tablet.use(tablet.button("Take a seat"))
    shows_hand(tablet, table, ben)


def test_a_switch_in_another_tab_takes_the_hand_away(server, screen):
    ann, ben, cat = map(server.player, ["Ann", "Ben", "Cat"])
    table = table_for(server, ann, cat, **ONE_TILE)
    tablet = tablet_of(screen, ben, ann).open(table.code)
    shows_hand(tablet, table, ann)
    other = tablet.page.context.new_page()
    other.goto(f"{tablet.url}#players")
    other.get_by_role("button", name="Play as Ben").tap()
    expect(tablet.button("Switch to Ann")).to_be_visible()
    expect(tablet(".slot")).to_have_count(0)


@pytest.mark.not_on_site("On the site a player can only be forgotten.")
def test_nobody_takes_the_place_of_a_player_who_leaves(server, screen):
    ann, ben = map(server.player, ["Ann", "Ben"])
    table = table_for(server, ann, ben, **ONE_TILE)
    tablet = tablet_of(screen, ann, ben).open("players")
    tablet.use(tablet.button("Remove from this device"))
    tablet.use(tablet("dialog .danger"))
    expect(tablet.button("Play as Ann")).to_be_visible()
    assert ben not in tablet.page.evaluate("JSON.stringify(localStorage)")
    tablet.open(table.code)
    expect(tablet.button("Switch to Ann")).to_be_visible()
    expect(tablet(".slot")).to_have_count(0)


@pytest.mark.parametrize(
    ("answer", "games"), [("Yes, that was me", 2), ("No, I am new here", 1)]
)
def test_a_name_takes_the_unnamed_games_only_if_asked(
    server, screen, answer, games
):
    unnamed = server.player("You")
    table_for(server, unnamed, seats=["human", "1"])
    tablet = tablet_of(screen, unnamed).open(server.table(guests=[]).code)
    tablet.page.get_by_label("Your name").fill("Ben")
    tablet.use(tablet.button("Take a seat"))
    tablet.use(tablet.button(answer))
    tablet.shows("s turn")
    expect(tablet.open()(".games li")).to_have_count(games)
    expect(link(tablet, "Playing as Ben")).to_be_visible()
    assert len(codes_of(server, unnamed)) == games


@pytest.mark.not_on_site("The site has no screen that only shows the board.")
def test_whoever_set_up_a_tv_sits_down_on_their_phone(server, screen):
    ann = server.player("Ann")
    tv = arrive(screen(), ann).open("new/qwirkle")
    tv.page.get_by_label("only shows the board").click()
    tv.use(tv.button("Open the table"))
    table = Table(server, tv.code())
    phone = tablet_of(screen, ann).open(table.code)
    take_seat(phone, "Ann")
    table.join("Ben")
    shows_hand(phone, table, ann)
    expect(tv(".play.watching")).to_be_visible()
    expect(tv(".slot")).to_have_count(0)


def test_resigning_behind_the_curtain_leaves_it_drawn(server, screen):
    table = server.table(guests="BC", seats=["human"] * 3, **ONE_TILE)
    table.play(4)
    phone = screen(phone=True).share(table, [0, 1])
    phone.shows("Pass to B")
    in_menu(phone, "Resign as A")
    version = table.look()["version"]
    phone.use(phone.button("Yes, resign"))
    phone.at_version(version + 1)
    expect(phone("dialog")).to_have_count(0)
    expect(phone(".slot")).to_have_count(0)
    phone.use(phone.button("Show my tiles"))
    shows_hand(phone, table, 1)


def test_the_next_player_resigns_and_sees_no_earlier_hand(server, screen):
    table = server.table(guests="BC", seats=["human"] * 3, **ONE_TILE)
    table.play(3)
    phone = screen(phone=True).share(table, [0, 1])
    phone.use(phone.button("Show my tiles"))
    shows_hand(phone, table, 0)
    table.play(1)
    phone.shows("Pass to B")
    table.call("/resign", 1, {})
    phone.shows("B resigned")
    assert phone.rack() == []


def test_people_who_share_a_phone_share_it_at_the_rematch(server, screen):
    table = server.table(**ONE_TILE)
    table.call("/resign", 1, {})
    phone = screen(phone=True).share(table, [0, 1])
    phone.use(phone.button("Rematch"))
    phone.shows("Pass to B")
    expect(phone(".slot")).to_have_count(0)


def test_a_seats_link_asks_whose_it_is_to_be(server, screen):
    ann, ben = map(server.player, ["Ann", "Ben"])
    table = server.table(**ONE_TILE)
    tablet = tablet_of(screen, ben, ann)
    tablet.open(f"{table.code}/{table.tokens[1]}").shows("Whose seat is this?")
    assert table.tokens[1] not in tablet.page.url
    tablet.page.reload()
    tablet.use(tablet.button("I am Ben"))
    shows_hand(tablet, table, ben)
    assert (codes_of(server, ann), codes_of(server, ben)) == ([], [table.code])


def test_a_link_to_a_players_seat_serves_one_player_here(server, screen):
    ann, cat = map(server.player, ["Ann", "Cat"])
    table = table_for(server, ann, cat, **ONE_TILE)
    address = table.call("/link", ann).json()["link"].partition("#")[2]
    tablet = tablet_of(screen, server.player("Ben")).open(address)
    tablet.shows("stays in their record")
    tablet.use(tablet.button("Take the seat"))
    shows_hand(tablet, table, ann)
    tablet.open("players").use(tablet.button("Play as Ben"))
    tablet.open(table.code)
    expect(tablet.button("Switch to Ann")).to_be_visible()
    expect(tablet(".slot")).to_have_count(0)


def test_a_link_that_was_voided_says_so(server, screen):
    table = server.table()
    table.call("/seats/1/link", 0, {})
    phone = screen(phone=True).open(f"{table.code}/{table.tokens[1]}")
    phone.shows("This link does not work")
    phone.use(phone.button("Go to the table"))
    phone.shows("you are watching")


def test_forgetting_ends_hosted_rooms_and_seats_had_by_a_link(server, screen):
    ann = server.player("Ann")
    room = table_for(server, ann, seats=["human"] * 3)
    room.join("Guest")
    guest = screen(phone=True).sit(room, 1)
    table = server.table()
    phone = tablet_of(screen, ann).open(f"{table.code}/{table.tokens[1]}")
    phone.use(phone.button("I am Ann"))
    phone.shows("s turn")
    phone.open("players").use(phone.button("Forget me"))
    phone.use(phone("dialog .danger"))
    guest.shows("This table was closed")
    until(lambda: table.look()["resigned"] == [1])
    phone.shows("Give a name")
    phone.open().shows("Play the computer")
    expect(phone(".games")).to_have_count(0)


@pytest.mark.not_on_site("It is about other devices.")
def test_the_curtain_stays_when_a_seat_leaves_the_device(server, screen):
    table = server.table(**ONE_TILE)
    phone = screen(phone=True).share(table, [0, 1])
    phone.shows("Pass to A")
    table.call("/seats/1/link", 0, {})
    expect(phone(".presence")).to_have_text(["here", "away"])
    expect(phone(".slot")).to_have_count(0)
    phone.use(phone.button("Show my tiles"))
    shows_hand(phone, table, 0)


def test_a_switch_in_another_tab_draws_the_curtain(server, screen):
    phone = screen(phone=True).share(server.table(**ONE_TILE), [0, 1])
    phone.use(phone.button("Show my tiles"))
    expect(phone(".slot")).to_have_count(6)
    other = phone.page.context.new_page()
    other.goto(f"{phone.url}#players")
    other.get_by_role("button", name="Play as B").tap()
    phone.shows("Pass to A")
    expect(phone(".slot")).to_have_count(0)


def test_a_link_refused_to_a_player_does_not_switch_to_them(server, screen):
    ann, ben = map(server.player, ["Ann", "Ben"])
    table = table_for(server, ann, seats=["human"] * 2)
    table.join("Gran")
    tablet = tablet_of(screen, ann, ben)
    tablet.open(f"{table.code}/{table.tokens[1]}")
    tablet.use(tablet.button("I am Ann"))
    tablet.shows("Ann has another seat")
    expect(link(tablet.open(), "Playing as Ben")).to_be_visible()


def test_a_link_in_another_tab_leaves_a_player_in_their_seat(server, screen):
    ann = server.player("Ann")
    table = table_for(server, ann, seats=["human"] * 2)
    table.join("Ben")
    phone = tablet_of(screen, ann).open(table.code)
    phone.has_turn()
    other = phone.page.context.new_page()
    other.goto(f"{phone.url}#{table.code}/{table.tokens[1]}")
    expect(other.get_by_text("Whose seat is this?")).to_be_visible()
    other.close()
    phone.flip(0)
    until(lambda: table.truth().history)
    phone.page.reload()
    phone.use(phone.button("Back to my own seat"))
    phone.has_turn()


def test_a_switch_in_another_tab_withdraws_a_question(server, screen):
    tablet = tablet_of(screen, server.player("Ben"), server.player("Ann"))
    tablet.open("players").use(tablet.button("Forget me"))
    tablet.shows("Forget Ann for good?")
    other = tablet.page.context.new_page()
    other.goto(f"{tablet.url}#players")
    other.get_by_role("button", name="Play as Ben").tap()
    expect(tablet("dialog")).to_have_count(0)


def test_a_player_who_leaves_takes_their_unanswered_requests(
    server, screen, network
):
    ann, storage = server.player("Ann"), "JSON.stringify(localStorage)"
    tablet = arrive(screen(phone=True, network=network), ann).open("new/pairs")
    network.lose_answer("/api/tables", by=Loss.SILENCE)
    tablet.use(tablet.button("Open the table"))
    until(lambda: network.lost)
    tablet.page.reload()
    tablet.open("players").use(tablet.button("Remove from this device"))
    tablet.use(tablet("dialog .danger"))
    tablet.shows("Give a name")
    assert ann not in tablet.page.evaluate(storage)
