"""What is entered on a sheet arrives once, whatever the network does."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.people import arrive, link
from tests.support.screens import Screen
from tests.support.server import until
from tests.support.sheets import correct, keeping, scores, type_score

NAMES = ["Ann", "Ben", "Cat"]
OLD_KEY = "parlour.1.sheets/"


@pytest.fixture
def phone(screen, network):
    return screen(phone=True, network=network)


@pytest.fixture
def sheet(server, phone):
    """Return a sheet in points with two turns, which the phone has open."""
    sheet = keeping(server, phone, NAMES, mode="points")
    sheet.write("score 5", "score 7")
    phone.at_version(2)
    return sheet


def moves(sheet):
    return [turn["move"] for turn in sheet.look()["turns"]]


def test_undo_and_redo_work_with_no_network(phone, sheet, network):
    sheet.write("score 9", index=0)
    phone.at_version(3)
    network.cut()
    type_score(phone, "3")
    for totals in (9, 7, 0), (5, 7, 0), (5, 0, 0):
        phone.use(phone.button("Undo"))
        scores(phone, *totals)
    phone.use(phone.button("Redo"))
    type_score(phone, "4")
    scores(phone, 5, 7, 4)
    network.restore()
    phone.at_version(9)
    assert moves(sheet) == ["score 5", "score 7", "score 4"]


def test_corrections_are_made_or_cancelled_with_no_network(
    phone, sheet, network
):
    network.cut()
    correct(phone, 1)
    type_score(phone, "9", "Cancel")
    correct(phone, 2)
    type_score(phone, "8")
    type_score(phone, "2", "Went out")
    phone.shows("Ben and Cat draw")
    scores(phone, 5, 8, 8)
    network.restore()
    phone.at_version(4)
    assert moves(sheet) == ["score 5", "score 8", "score 2 out"]


def test_scoring_goes_on_after_leaving_and_is_sent_from_home(
    phone, sheet, network
):
    network.cut()
    for digit in "12":
        type_score(phone, digit)
        phone.use(link(phone, "Home"))
        expect(phone(".keypad")).to_have_count(0)
        if digit == "1":
            phone.page.go_back()
            scores(phone, 5, 7, 1)
    network.restore()
    until(lambda: sheet.look()["scores"] == [7, 7, 1])


def test_double_taps_and_lost_answers_count_once_in_two_tabs(
    phone, sheet, network
):
    network.round_trip_ms = 150
    other = Screen(phone.page.context.new_page(), phone.url, phone=True)
    other.open(f"sheet/{sheet.code}").at_version(2)
    for tab, digit in zip([phone, other] * 2, "1234", strict=True):
        network.lose_answer("turns")
        tab.page.bring_to_front()
        tab.use(tab(".keypad").get_by_role("button", name=digit, exact=True))
        tab.double_tap(tab.button("Enter"))
    for tab in phone, other:
        tab.at_version(6)
        scores(tab, 7, 10, 5)
        expect(tab(".alerts")).to_be_empty()
    assert other.faults == []


def test_refused_turns_stay_until_entered_again_or_discarded(
    phone, sheet, network
):
    network.cut()
    for digit in "12":
        type_score(phone, digit)
    sheet.write("score 1")
    network.restore()
    phone.shows("2 changes were not saved. The sheet was changed")
    phone.page.reload()
    phone.use(phone.button("Show"))
    expect(phone("dialog li b")).to_have_text(["1 point", "2 points"])
    phone.use(phone.button("Discard").first)
    phone.use(phone.button("Enter again"))
    phone.at_version(4)
    assert moves(sheet)[2:] == ["score 1", "score 2"]
    expect(phone(".alerts")).to_be_empty()


def store_as_before(phone, code, revision):
    """Leave a queued turn and a draft as the released page did."""
    body = {"move": "score 4", "hand": [], "index": None}
    body |= {"revision": revision, "request_id": "old"}
    draft = {"index": None, "staged": [], "hand": [], "inPoints": False}
    waiting = [{"route": "turns", "body": body}]
    old = {code: {"draft": draft | {"digits": "8"}, "waiting": waiting}}
    phone.page.evaluate(
        "([key, old]) => localStorage.setItem(key, old)",
        [OLD_KEY, json.dumps(old)],
    )
    phone.page.reload()


@pytest.mark.not_on_site("No earlier release had a site.")
def test_what_an_older_page_held_goes_to_the_keeper(server, phone, sheet):
    arrive(phone, server.player("Ben"))
    store_as_before(phone, sheet.code, revision=2)
    until(lambda: sheet.look()["scores"] == [5, 7, 4])
    phone.open(f"sheet/{sheet.code}").use(phone.button("Switch to Ann"))
    expect(phone("output")).to_have_text("Ann8")
    assert phone.page.evaluate("key => localStorage[key]", OLD_KEY) is None


@pytest.mark.not_on_site("No earlier release had a site.")
def test_turns_for_a_sheet_that_is_gone_are_still_shown(server, phone):
    arrive(phone, server.player("Ann")).open("sheet/ZZZZZZZZ")
    store_as_before(phone, "ZZZZZZZZ", revision=0)
    phone.shows("No such sheet")
    phone.shows("4 points")
    phone.use(phone.button("Discard"))
    expect(phone.button("Discard")).to_have_count(0)
