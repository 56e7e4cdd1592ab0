"""A move costs the page no more at the end of a long game than at its start."""

import pytest
from playwright.sync_api import expect

from tests.support.server import mismatch

LIMIT = 2_000
NEAR_THE_LIMIT = LIMIT - 6
# A whole state is about 100 kB by then, and a whole log 12,000 elements.
MOST_BYTES = 2_500
MOST_ELEMENTS = 500


def play(table, moves, cards):
    """Turn the same two cards, which differ, until `moves` have been made."""
    state = table.look()
    for number in range(len(state["view"]["history"]), moves):
        body = {
            "move": f"flip {cards[number % 2]}",
            "version": state["version"],
            "request_id": f"long-{number}",
        }
        response = table.call("/moves?brief=true", 0, body)
        assert response.is_success, response.text
        state = response.json()


def traffic(person):
    """Return a list that gains the size of each message from the API."""
    sizes = []

    def note_answer(request):
        if "/api/" in request.url:
            sizes.append(request.sizes()["responseBodySize"])

    person.page.on("requestfinished", note_answer)
    person.page.on(
        "websocket",
        lambda live: live.on("framereceived", lambda m: sizes.append(len(m))),
    )
    return sizes


@pytest.mark.long
def test_a_game_stays_light_up_to_the_limit_and_says_why_it_ends(
    server, screen
):
    table = server.table(guests=[], seats=["human"], options={"cards": 12})
    cards = mismatch(table.truth())
    play(table, NEAR_THE_LIMIT, cards)
    people = phone, polling = screen(phone=True), screen()
    polling.page.route_web_socket("**/live", lambda route: route.close())
    received = [traffic(person) for person in people]
    phone.sit(table, 0)
    polling.open(table.code)
    start = table.look()["version"]
    for person, sizes in zip(people, received, strict=True):
        person.at_version(start)
        person.page.wait_for_load_state()
        assert max(sizes) > 10 * MOST_BYTES
        sizes.clear()

    for number in range(LIMIT - NEAR_THE_LIMIT):
        phone.flip(cards[number % 2])
        for person in people:
            person.at_version(start + number + 1)
            assert person("body *").count() < MOST_ELEMENTS
    for person, sizes in zip(people, received, strict=True):
        assert 0 < max(sizes) < MOST_BYTES
        expect(person("dialog h2")).to_have_text("Stopped after 1000 turns")
        person.shows("reached its limit of 2,000 moves")

    polling.button("See the board").click()
    expect(polling(".entry")).to_have_count(50)
    polling.button("Show earlier moves").click()
    expect(polling(".entry")).to_have_count(100)


def test_the_log_is_whole_after_brief_states_and_after_a_gap(server, screen):
    table = server.table(guests=[], seats=["human"], options={"cards": 12})
    cards, start, desk = mismatch(table.truth()), table.look(), screen()
    passing = [True]

    def relay(route):
        upstream = route.connect_to_server()
        upstream.on_message(lambda text: passing[0] and route.send(text))

    desk.page.route_web_socket("**/live", relay)
    desk.open(table.code).at_version(start["version"])
    expect(desk(".presence")).to_have_text("away")
    for moves in range(1, 22):
        passing[0] = moves not in range(8, 18)
        play(table, moves, cards)
        desk.page.wait_for_timeout(20)
    desk.at_version(start["version"] + 21)
    turned = [f"card {cards[number % 2] + 1}" for number in range(21)]
    expect(desk(".entry .grow")).to_have_text(turned[::-1])
