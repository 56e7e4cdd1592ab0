"""The page says why it waits, what failed, and why a game ended."""

import re

import pytest
from playwright.sync_api import expect

from parlour import catalog
from tests.support.people import take_hint
from tests.support.reviews import (
    QWIRKLE,
    as_file,
    awaited,
    missed_pair,
    missed_qwirkle,
    table_of,
    upload,
)
from tests.support.server import good_move, until

GETTING_READY = "The computer is getting ready. This happens once"
TIMED_OUT = {"status": 504, "body": "<h1>Gateway Time-out</h1>"}


@pytest.fixture
def phone(server, screen):
    """Return a phone that polls, so that every answer can be amended."""
    made = screen(True, f"{server.url}/")
    made.page.route_web_socket("**/live", lambda route: route.close())
    yield made
    made.page.unroute_all(behavior="ignoreErrors")


def amend(person, path, **fields):
    """Add `fields` to the server's answers; return them, to be changed."""

    def answer(route):
        route.fulfill(json=route.fetch().json() | fields)

    person.page.route(re.compile(rf"{path}(\?.*)?$"), answer)
    return fields


def hold(person, path):
    """Return a list that gains each request to `path`, left unanswered."""
    held = []
    person.page.route(f"**{path}", lambda route: held.append(route))
    return held


def wait_for(person, held):
    # Playwright hears of a request only while it is being called.
    until(lambda: person.page.evaluate("true") and held)
    return held.pop()


def at_qwirkle(server, phone):
    table = server.table("qwirkle", hints=True)
    phone.sit(table, table.truth().turn).guided()


def test_a_hint_says_why_it_waits_and_outlasts_a_timeout(server, phone):
    pulse, held = amend(phone, "/pulse"), hold(phone, "/hint")
    at_qwirkle(server, phone)
    take_hint(phone)
    pulse["preparing"] = True
    phone.shows(GETTING_READY)
    wait_for(phone, held).fulfill(**TIMED_OUT)
    wait_for(phone, held).continue_()
    pulse.clear()
    phone.shows("Hint: place")
    expect(phone(".toasts")).not_to_contain_text(GETTING_READY)


def test_a_player_can_move_while_a_hint_is_awaited(server, phone):
    held = hold(phone, "/hint")
    table = server.table("qwirkle", hints=True)
    game = table.play(2)
    phone.sit(table, game.turn).guided()
    take_hint(phone)
    phone.shows("Thinking")
    phone.play_qwirkle(game, good_move(game))
    until(lambda: len(table.truth().history) == 3)
    phone.at_version(5)
    wait_for(phone, held).continue_()
    phone.page.wait_for_timeout(300)
    expect(phone(".toasts p")).to_have_count(0)


def test_a_hint_that_times_out_for_no_such_reason_says_so(server, phone):
    held = hold(phone, "/hint")
    at_qwirkle(server, phone)
    take_hint(phone)
    wait_for(phone, held).fulfill(**TIMED_OUT)
    phone.shows("cannot be reached")
    expect(phone.button("Hint")).to_be_enabled()


def test_a_stand_in_hint_is_not_passed_off_as_advice(server, phone):
    amend(phone, "/hint", stand_in=True)
    at_qwirkle(server, phone)
    take_hint(phone)
    phone.shows("The computer failed. A simple move: place")


def test_a_stand_in_move_is_announced_and_marked(server, phone):
    table = server.table()
    table.move(0, "flip 0")
    state = amend(phone, f"/tables/{table.code}")
    phone.sit(table, 1).at_version(3)
    state["stand_ins"] = [1]
    table.move(0, "flip 1")
    phone.shows("a simple move was played for A")
    phone.page.reload()
    phone.use(phone.button("Menu"))
    moves = phone("dialog .log li")
    expect(moves.first).to_contain_text("as the computer failed")
    expect(moves.last).not_to_contain_text("as the computer failed")
    expect(phone(".toasts p")).to_have_count(0)


def test_the_result_says_why_the_game_ended(server, phone):
    phone.open(table_of(server, missed_pair()).code)
    phone.shows("Every pair has been found.")
    game = missed_qwirkle()
    table = table_of(server, game)
    phone.open(table.code)
    phone.shows(f"{game.names[game.history[-1].seat]} went out")
    state = amend(phone, f"/tables/{table.code}")
    for ending, words in [
        ("nothing_fits", "No tile that is left fits"),
        ("idle", "with no tile placed"),
    ]:
        state["ending"] = ending
        phone.page.reload()
        phone.shows(words)


def reviewed(server, game):
    """Return the end of the page's address for a review that is finished."""
    path, _ = awaited(server, upload(server, as_file(game)))
    return path.rpartition("/")[2]


def test_a_review_in_progress_says_what_it_waits_for(server, phone):
    name = reviewed(server, missed_pair())
    answer = amend(phone, f"/reviews/{name}", review=None, preparing=True)
    phone.open(f"review/{name}").shows(GETTING_READY)
    answer.update(preparing=False, ahead=2, progress=0.25)
    phone.shows("25%. This review takes turns with 2 earlier reviews.")
    answer.clear()
    phone.shows("Pairs review")


def test_trying_a_turn_again_says_why_it_waits(server, phone):
    game = missed_qwirkle()
    name, held = reviewed(server, game), hold(phone, "/try")
    answer = amend(phone, f"/reviews/{name}")
    phone.open(f"review/{name}")
    phone.use(phone.button("First mistake"))
    phone.use(phone.button("Try again"))
    answer["preparing"] = True
    phone.play_qwirkle(next(catalog.replay(game)), QWIRKLE)
    phone.shows(GETTING_READY)
    wait_for(phone, held).fulfill(**TIMED_OUT)
    wait_for(phone, held).continue_()
    phone.shows("Better than the game")


def test_a_failed_review_is_asked_for_again_only_by_its_button(server, phone):
    name = reviewed(server, missed_pair())
    polls, retries = hold(phone, f"/reviews/{name}"), hold(phone, "/retry")
    phone.page.clock.install()
    phone.open(f"review/{name}")
    failure = {"code": "review_failed", "error": "The review failed."}
    wait_for(phone, polls).fulfill(status=503, json=failure)
    phone.shows("The review failed.")
    phone.page.clock.run_for(5_000)
    phone.use(phone.button("Try the review again"))
    retry = wait_for(phone, retries)
    assert (retry.request.method, polls) == ("POST", [])
    retry.continue_()
    wait_for(phone, polls).continue_()
    phone.shows("Pairs review")
