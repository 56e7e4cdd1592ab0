"""A class on the page: a teacher's term, and pupils who share a tablet."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.classes import Class, finish, start
from tests.support.decks import add_deck, as_player
from tests.support.people import arrive, link
from tests.support.screens import is_accessible
from tests.support.server import Table

pytestmark = pytest.mark.not_on_site("A class needs a server.")
PAIRS = [[f"word {n}", f"sana {n}"] for n in range(1, 11)]
REGISTERS = {
    "Ann\r\n\r\n  Ben  K \n": ["Ann", "Ben K"],
    "Ann, Ben;Cy、Di": ["Ann", "Ben", "Cy", "Di"],
    '1. Ann\n2\tBen\tK\t\n• Cy\n"Di, Jo",': ["Ann", "Ben K", "Cy", "Di, Jo"],
    "11\n12\nAnn 2": ["11", "12", "Ann 2"],
    "Surname\tFirst name\tBorn\nLee\tJo\t03/04/2017": ["Lee Jo"],
    "Name\nAli, Ben, Cy\nDi,di@example.org": ["Ali", "Ben", "Cy", "Di"],
}


@pytest.fixture
def teacher(server):
    return server.player("Teacher")


def names_on(device):
    players = "JSON.parse(localStorage['parlour.1.players/'])"
    return [player["name"] for player in device.page.evaluate(players)]


def type_code(device, code):
    device.page.get_by_label("The code on your card").fill(code)
    device.use(device.button("Sign in"))


def type_pin(device, pin, action):
    device.page.get_by_label("PIN").fill(pin)
    device.use(device("dialog").get_by_role("button", name=action))


def heading(device, name):
    expect(device.page.get_by_role("heading", level=1)).to_have_text(name)


def test_a_list_of_names_reads_as_it_was_pasted(screen):
    read = """async (texts) => texts.map(
        (await import("./static/games/pairs/classes/names.js")).namesIn)"""
    found = screen().open().run(read, list(REGISTERS))
    assert found == list(REGISTERS.values())


def test_a_teacher_makes_a_class_once_and_sets_it_rows(server, screen, network):
    phone = screen(phone=True, network=network).open()
    phone.use(link(phone, "Classes"))
    phone.use(link(phone, "Make a class"))
    phone.page.get_by_label("Name of the class").fill("5B")
    phone.page.get_by_label("one on each line").fill("Ann\n<b>Ben</b>")
    phone.page.reload()
    phone.shows("2 pupils")
    phone.page.get_by_label("Your own name").fill("Teacher")
    is_accessible(phone)
    network.lose_answer("classes")
    phone.double_tap(phone.button("Make the class"))
    phone.use(link(phone, "Set a deck"))
    phone.page.get_by_role("combobox", name="Deck").select_option("letters")
    phone.page.get_by_label("Rows").fill("30-40")
    phone.use(phone.button("Set it"))
    phone.shows("It has 26 rows")
    phone.page.get_by_label("Rows").fill("1-3")
    is_accessible(phone)
    phone.double_tap(phone.button("Set it"))
    phone.shows("2 have not started")
    token = phone.page.evaluate(
        "JSON.parse(localStorage['parlour.1.players/'])[0].token"
    )
    (made,) = as_player(server, token, "classes").json()["classes"]
    found = as_player(server, token, f"classes/{made['id']}").json()
    assert [(a["rows"], a["cards"]) for a in found["assignments"]] == [
        ("1-3", 6)
    ]
    phone.use(link(phone, "Pupils’ cards"))  # noqa: RUF001
    expect(phone(".pupil-cards .whose")).to_have_text(["<b>Ben</b>", "Ann"])
    expect(phone(".pupil-cards .code")).to_have_text(
        [re.compile(r"^\w{3}-\w{3}-\w{3}$")] * 2
    )


def test_who_needs_help_is_two_taps_from_home(server, screen, teacher):
    taught = Class(server, teacher, ["Cy", "Ann", "Ben", "Di"])
    work = taught.set(add_deck(server, teacher, PAIRS), cards=8)
    pupils = taught.tokens()
    finish(start(server, pupils["Ann"], work), missing=1)
    (missed, *_) = finish(start(server, pupils["Ben"], work), missing=3)
    start(server, pupils["Di"], work)
    phone = arrive(screen(phone=True), teacher).open()
    phone.use(link(phone, "Classes"))
    phone.use(link(phone, "5B"))
    helping = phone.page.get_by_role("region", name="Who needs help?")
    expect(helping.get_by_role("listitem")).to_have_text(
        [re.compile("Ben.*25%", re.DOTALL), "Di", "Cy"]
    )
    expect(phone("tbody th")).to_have_text(["Ann", "Ben", "Cy", "Di"])
    phone.use(phone("thead").get_by_role("button", name="Week 3"))
    expect(phone("tbody th")).to_have_text(["Cy", "Di", "Ben", "Ann"])
    is_accessible(phone)
    with phone.page.expect_download() as saved:
        phone.use(phone.button("Save as CSV"))
    assert "Ben,yes,25" in saved.value.path().read_text(encoding="utf-8")
    phone.use(helping.get_by_role("link"))
    phone.shows(" · ".join(missed))
    phone.use(phone.button("New code"))
    phone.use(phone.button("Make a new code"))
    expect(phone(".big.code")).to_be_visible()
    shown = phone(".big.code").inner_text().replace("-", "")
    assert shown == taught.cards()["Ben"]["code"]
    assert server.me(pupils["Ben"]).status_code == 401
    is_accessible(phone)


def test_no_pupil_plays_as_the_last_one_at_a_tablet(server, screen, teacher):
    taught, tablet = Class(server, teacher), screen(phone=True)
    work, cards = taught.set("letters", cards=4), taught.cards()
    arrive(tablet, teacher).open(f"class/{taught.id}")
    type_code(tablet, cards["Ann"]["code"][:-1])
    tablet.shows("mistyped")
    type_code(tablet, cards["Ann"]["code"].lower())
    tablet.shows("Hand this to Teacher first")
    is_accessible(tablet)
    type_pin(tablet, "2580", "Lock my classes")
    heading(tablet, "Ann")
    is_accessible(tablet)
    tablet.double_tap(tablet.button("Play"))
    table = Table(server, tablet.code(), [taught.tokens()["Ann"]])
    tablet.use(link(tablet, "Home"))
    tablet.page.reload()
    tablet.use(tablet.button("Carry on"))
    assert tablet.code() == table.code
    finish(table)
    tablet.use(link(tablet, "Back to your class"))
    tablet.shows("2 of 2 right")
    tablet.open(f"class/{taught.id}").shows("The code on your card")
    assert names_on(tablet) == ["Teacher"]
    tablet.open().page.get_by_label("table code").fill(cards["Ben"]["code"])
    tablet.use(tablet.button("Join"))
    heading(tablet, "Ben")
    assert cards["Ben"]["code"] not in tablet.page.url
    tablet.open(f"class/{cards['Ann']['code']}")
    heading(tablet, "Ann")
    assert names_on(tablet) == ["Ann", "Teacher"]
    tablet.page.evaluate("localStorage['parlour.1.guest-pressed-at/'] = 1")
    tablet.page.reload()
    tablet.shows("The code on your card")
    assert names_on(tablet) == ["Teacher"]
    assert taught.pupils()["Ann"]["progress"][work]["games"] == 1
    tablet.open("players").use(tablet.button("Play as Teacher"))
    tablet.shows("Are you Teacher?")
    tablet.open(f"classes/{taught.id}").use(tablet.button("Switch to Teacher"))
    type_pin(tablet, "1111", "Switch")
    tablet.shows("That PIN is wrong.")
    type_pin(tablet, "2580", "Switch")
    tablet.shows("Who needs help?")


def test_a_pupil_stays_on_their_own_phone_until_another_signs_in(
    server, screen, teacher
):
    taught, phone = Class(server, teacher), screen(phone=True)
    taught.set("letters")
    card = taught.cards()["Ann"]
    phone.open(f"class/{card['code']}")
    phone.use(phone.page.get_by_role("switch"))
    phone.shows("Other games and players")
    phone.page.evaluate("localStorage['parlour.1.guest-pressed-at/'] = 1")
    phone.open(f"class/{taught.id}").page.reload()
    heading(phone, "Ann")
    card = taught.cards()["Ben"]
    phone.open(f"class/{card['code']}")
    heading(phone, "Ben")
    assert names_on(phone) == ["Ben"]
    phone.use(phone.button("Play"))
    phone.code()
    taught.call(f"/pupils/{card['id']}/reissue", {})
    phone.shows("The code on your card")
    phone.use(link(phone, "What Parlour keeps"))
    phone.shows("About a pupil in a class")
    is_accessible(phone)
