"""The lesson, from its first step to its last, and all that can go astray."""

import pytest
from playwright.sync_api import expect

from parlour.qwirkle.lesson import LESSON
from tests.support.screens import (
    AXE,
    OVERFLOW,
    SIDEWAYS,
    SMALL,
    UPRIGHT,
)
from tests.support.sweeps import long

VIOLATIONS = "async () => (await axe.run()).violations.map(found => found.id)"


def at_step(person, number):
    expect(person("h1")).to_contain_text(f"Step {number} of")


def place(person, *tiles):
    for placed in tiles:
        tile, cell = placed.split("@")
        expect(person(".rack[aria-busy='false']")).to_be_visible()
        person.pick(tile)
        person.put(cell)
    person.use(person.button("Play for"))


@pytest.mark.parametrize(
    "device",
    [
        long({"phone": True, "viewport": UPRIGHT}),
        {"phone": True, "viewport": SIDEWAYS, "color_scheme": "dark"},
        {"phone": False},
    ],
)
def test_the_whole_lesson_by_touch_or_by_keys(server, screen, device):
    table = server.table()
    person = screen(**device).open(f"learn/qwirkle/{table.code}")
    for number, exercise in enumerate(LESSON, 1):
        at_step(person, number)
        person.shows(str(exercise.task))
        verb, *parts = exercise.answer.split()
        if verb == "place":
            place(person, *parts)
        else:
            person.use(person.button("Swap tiles"))
            person.pick(parts[0])
            person.use(person.button("Swap 1 tile"))
        expect(person(".onward")).to_be_focused()
        assert person.page.evaluate(OVERFLOW) == []
        assert person.page.evaluate(SMALL) == []
        if number == 1:
            person.page.evaluate(AXE.read_text(encoding="utf-8"))
            assert person.page.evaluate(VIOLATIONS) == []
        person.use(person(".onward"))
    assert person.code() == table.code


def test_a_wrong_or_different_try_gets_its_reason_and_another_go(screen):
    phone = screen(phone=True).open("learn/qwirkle")
    phone.use(phone.button("Skip this step"))
    at_step(phone, 2)
    phone.pick("Y5")
    phone.shows("The yellow 6-star fits nowhere.")
    phone.tap_near(phone(".viewport"))
    phone.shows("neither all one colour nor all one shape. Try a marked spot")
    place(phone, "B2@-1:1")
    phone.shows("That is allowed. You made a line of 2, for 2 points.")
    expect(phone(".staged")).to_have_count(0)
    phone.use(phone.button("Hint"))
    phone.use(phone.button("Play for 4 points"))
    phone.shows("You made lines of 2 and 2, for 4 points.")


def test_it_keeps_its_step_and_can_be_left(screen):
    phone = screen(phone=True).open()
    phone.shows("Play the computer")
    phone.open("learn/qwirkle")
    for number in (2, 3):
        phone.use(phone.button("Skip this step"))
        at_step(phone, number)
    phone.page.reload()
    at_step(phone, 3)
    phone.use(phone.button("Previous step"))
    at_step(phone, 2)
    phone.page.go_back()
    phone.shows("Play the computer")
    phone.page.go_forward()
    at_step(phone, 2)
    phone.use(phone.button("Leave the lesson"))
    expect(phone(".lesson")).to_have_count(0)


@pytest.mark.not_on_site("The site has no network to lose.")
def test_a_lost_network_loses_nothing(screen):
    phone = screen(phone=True)
    phone.page.route("**/api/lessons/*", lambda route: route.abort(), times=1)
    phone.open("learn/qwirkle").shows("The server cannot be reached.")
    at_step(phone, 1)
    phone.page.context.set_offline(True)
    place(phone, "G1@2:0")
    phone.shows("Nothing is lost: try that again.")
    phone.page.context.set_offline(False)
    phone.use(phone.button("Play for 3 points"))
    phone.shows("You made a line of 3")


def test_a_game_that_cannot_start_is_said_and_can_be_asked_for_again(screen):
    phone = screen(phone=True).open("learn/qwirkle")
    full = {"error": "The server is full.", "code": "full"}
    refusal = {"status": 503, "json": full}
    phone.page.route("**/api/tables", lambda r: r.fulfill(**refusal), times=1)
    for number in range(1, len(LESSON) + 1):
        at_step(phone, number)
        phone.use(phone.button("Skip this step"))
    expect(phone(".teacher")).to_have_text("The server is full.")
    phone.use(phone.button("Skip this step"))
    phone.code()


def test_leaving_it_gives_back_no_extra_step(server, screen):
    table, phone = server.table("qwirkle"), screen(phone=True).open()
    phone.shows("Play the computer")
    phone.sit(table, 0).open(f"learn/qwirkle/{table.code}")
    phone.use(phone.button("Leave the lesson"))
    expect(phone(".lesson")).to_have_count(0)
    assert phone.code() == table.code
    phone.page.go_back()
    phone.shows("Play the computer")
