"""A class's link on a device that a teacher and her pupils share."""

import pytest
from playwright.sync_api import expect

from tests.support.decks import add_deck, as_player, share
from tests.support.people import arrive, link
from tests.support.screens import is_accessible
from tests.support.server import Table

pytestmark = pytest.mark.not_on_site("A class needs a server.")


@pytest.fixture
def teacher(server):
    return server.player("Teacher")


def players_on(device):
    return device.page.evaluate(
        "JSON.parse(localStorage['parlour.1.players/'])"
    )


def play_as(pupil, address, name):
    """Start a game by a class's link, and return its code."""
    field = pupil.open(f"decks/{address}").page.get_by_label("Your name")
    expect(field).to_have_value("")
    field.fill(name)
    pupil.double_tap(pupil.button("Play"))
    return pupil.code()


@pytest.mark.parametrize("screen_of_deck", ["", "/edit"], ids=["page", "edit"])
def test_a_deck_offers_its_owner_after_a_pupil_has_played(
    server, screen, teacher, screen_of_deck
):
    deck, tablet = add_deck(server, teacher), screen(phone=True)
    play_as(arrive(tablet, teacher), share(server, teacher, deck), "Ann")
    tablet.open(f"decks/{deck}{screen_of_deck}").shows("belongs to Teacher")
    is_accessible(tablet)
    tablet.use(tablet.button("Switch to Teacher"))
    tablet.shows("3 pairs")


def test_two_pupils_on_one_device_each_have_their_results(
    server, screen, teacher
):
    deck, tablet = add_deck(server, teacher), screen(phone=True)
    address = share(server, teacher, deck)
    codes = [play_as(tablet, address, name) for name in ("Ann", "Ben")]
    tablet.open(f"decks/{address}").use(tablet.button("I am Ben"))
    is_accessible(tablet)
    tablet.use(tablet.button("Play"))
    codes += [tablet.code(), play_as(tablet, address, "ann")]
    held = players_on(tablet)
    tables = {
        player["name"]: {
            table["code"]
            for table in server.me(player["token"]).json()["tables"]
        }
        for player in held
    }
    assert tables == {"Ann": {codes[0], codes[3]}, "Ben": {*codes[1:3]}}
    for player in held:
        Table(server, min(tables[player["name"]]), [player["token"]]).play()
    arrive(tablet, teacher).open(f"decks/{deck}").shows("2 finished")


def test_a_pupil_is_told_that_the_deck_was_deleted(server, screen, teacher):
    deck, tablet = add_deck(server, teacher), screen(phone=True)
    play_as(tablet, share(server, teacher, deck), "Ann")
    tablet.open(f"decks/{deck}").shows("works only for the deck's owner")
    as_player(server, teacher, f"decks/{deck}/delete", {})
    tablet.open("decks").use(link(tablet, "Week 3"))
    tablet.shows("This deck was deleted, or the link was withdrawn. Ask")
    tablet.use(link(tablet, "Back"))
    tablet.shows("For children")
    expect(link(tablet, "Week 3")).to_have_count(0)


def test_a_pupil_does_not_become_an_unnamed_teacher(server, screen, network):
    teacher, tablet = server.player("You"), screen(phone=True, network=network)
    deck = add_deck(server, teacher)
    arrive(tablet, teacher).open(f"decks/{share(server, teacher, deck)}")
    tablet.page.get_by_label("Your name").fill("Ann")
    network.lose_answer("tables")
    tablet.use(tablet.button("Play"))
    code = tablet.code()
    ann, _ = players_on(tablet)
    tables = server.me(ann["token"]).json()["tables"]
    assert [table["code"] for table in tables] == [code]
    tablet.open(f"decks/{deck}").use(tablet.button("Switch to"))
    tablet.shows("For a class")
