"""Reviews in Chromium: from a table, from a file, and as one page."""

import json
import re

import pytest
from playwright.sync_api import expect

from parlour import catalog, load
from parlour.review import review
from tests.support.decks import add_deck, add_photo, alone_with, miss_one
from tests.support.faults.reviewed_games import played
from tests.support.games import DATA
from tests.support.people import link
from tests.support.reviews import (
    LINE_SAVE,
    QWIRKLE,
    as_file,
    awaited,
    forgotten_match,
    missed_pair,
    missed_qwirkle,
    table_of,
    upload,
)
from tests.support.screens import is_accessible
from tests.support.server import Table, next_pair
from tests.support.sweeps import long

LIGHT_PHONE, DARK_DESK = (True, "light"), (False, "dark")


def titled(person, text):
    expect(person("h1")).to_contain_text(text)


def open_file(person, content):
    person.open("open")
    with person.page.expect_file_chooser() as choosing:
        person.button("Choose a file").click()
    choosing.value.set_files(
        {"name": "game", "mimeType": "text/plain", "buffer": content}
    )


@pytest.mark.parametrize(("phone", "theme"), [LIGHT_PHONE, long(*DARK_DESK)])
def test_a_missed_qwirkle_is_shown_and_put_right(server, screen, phone, theme):
    game, person = missed_qwirkle(), screen(phone, color_scheme=theme)
    person.sit(table_of(server, game), 0)
    person.use(person.button("Review the game"))
    titled(person, "Qwirkle review")
    expect(person(".summary").first).to_contain_text("Good turns")
    is_accessible(person)

    person.use(person.button("First mistake"))
    titled(person, "Turn 1 of")
    person.shows("Missed a Qwirkle")
    expect(person(".cell.marked .blue")).to_have_count(1)
    expect(person(".ghost .red")).to_have_count(1)
    # Axe takes a link with a # for a skip link while it is out of sight.
    link(person, "Analyse").scroll_into_view_if_needed()
    is_accessible(person)
    expect(person(".outline.fact")).to_be_in_viewport()
    person.use(link(person, "Analyse"))
    titled(person, "Analysis")
    person.use(link(person, "Back"))
    titled(person, "Turn 1 of")
    person.use(person.button("Show me").first)
    person.shows("Instead, you play the red clover")
    expect(person(".cell.marked .red")).to_have_count(1)
    person.use(person.button(re.compile("^Better")))
    expect(person(".cell.marked")).to_have_count(0)

    person.use(person.button("Try again"))
    person.guided()
    expect(person(".ghost")).to_have_count(0)
    is_accessible(person)
    person.play_qwirkle(next(catalog.replay(game)), QWIRKLE)
    person.shows("Better than the game")
    expect(person(".grade")).to_have_text("Best")
    is_accessible(person)
    person.use(person.button("Back to the review"))
    titled(person, "Turn 1 of")
    person.use(person.page.get_by_role("link", name="Back to the table"))
    expect(person.button("Rematch")).to_be_visible()


@pytest.mark.parametrize(("phone", "theme"), [long(*LIGHT_PHONE), DARK_DESK])
def test_a_pairs_turn_is_shown_and_tried_again(server, screen, phone, theme):
    game, person = missed_pair(), screen(phone, color_scheme=theme)
    person.open(table_of(server, game).code)
    person.use(person.button("Review the game"))
    person.use(person.button("Turn 2"))
    person.shows("again for nothing")
    expect(person("[data-notes~=played]")).to_have_count(2)
    expect(person("[data-notes~=better]")).to_have_count(2)
    expect(person("[data-notes~=named]")).to_have_count(2)
    expect(person(".strip")).to_have_count(1)
    is_accessible(person)
    person.use(person.button("Try again"))
    expect(person("[data-notes~=known]")).to_have_count(2)
    known, unseen = next_pair(next(catalog.replay(game)))
    person.flip(unseen)
    expect(person(".place.up")).to_have_count(3)
    person.flip(known)
    person.shows("Better than the game")
    person.use(person.button("Try another"))
    titled(person, "Try turn 2 again")
    expect(person(".place.up")).to_have_count(2)


def test_a_forgotten_match_is_tried_again_with_its_first_card_up(screen):
    person = screen(phone=True)
    open_file(person, as_file(forgotten_match()))
    person.use(person.button("Turn 2"))
    person.use(person.button("Try again"))
    person.flip(5)
    person.shows("As costly as the game")
    person.use(person.button("Try another"))
    person.flip(0)
    person.shows("Better than the game")
    expect(person(".choices")).to_contain_text("Cards 3 and 1")
    expect(person("[data-notes~=played]")).to_have_count(2)


def test_buttons_keys_and_the_graph_all_step(screen):
    game, person = missed_qwirkle(), screen()
    open_file(person, as_file(game))
    graph, last = person.page.get_by_role("slider"), len(game.history)

    def at(step):
        expect(graph).to_have_attribute("aria-valuenow", str(step))

    at(0)
    expect(person(".strip")).to_have_count(2)
    for key, step in [("ArrowRight", 1), ("End", last), ("ArrowRight", last)]:
        person.page.keyboard.press(key)
        at(step)
    person.button("Previous turn").click()
    at(last - 1)
    width = graph.bounding_box()["width"]
    graph.click(position={"x": 2 * width / last, "y": 30})
    at(2)
    # The chance is the mover's own, and this mover is the second seat.
    turn = review(game)["turns"][1]
    assert turn["chance"] > 0.5
    expect(graph).to_contain_text(f"B {turn['chance']:.0%}")
    expect(graph).to_contain_text(f"B +{turn['scores'][1] - turn['scores'][0]}")
    expect(person(".world .cell:not(.ghost)")).to_have_count(7)
    graph.press("ArrowDown")
    at(1)


@pytest.mark.not_on_site("A link is for another device.")
def test_a_turn_has_a_link_that_a_reload_and_back_keep(server, screen):
    person = screen(phone=True)
    open_file(person, as_file(missed_qwirkle()))
    person.use(person.button("First mistake"))
    person.use(person.button("Link"))
    address = person.page.get_by_label("Link", exact=True).input_value()
    assert address.endswith("/1")
    person.use(person.button("Close"))
    person.use(person.button("Try again"))
    titled(person, "Try turn 1")
    person.page.go_back()
    titled(person, "Turn 1 of")
    person.page.reload()
    titled(person, "Turn 1 of")
    other = screen()
    other.page.goto(address)
    titled(other, "Turn 1 of")


def test_no_number_hides_a_face_at_sixty_cards(screen):
    game = played("pairs", "classic", 2, seed=1, cards=60)
    person = screen(phone=True)
    open_file(person, as_file(game))
    person.use(person.button("First mistake"))
    expect(person("[data-notes~=played]")).to_have_count(2)
    room = person(".place.up").evaluate_all(
        """all => all.map(card =>
          card.querySelector(".front").getBoundingClientRect().top
          - card.getBoundingClientRect().top
          - parseFloat(getComputedStyle(card, "::after").height))"""
    )
    assert min(room) >= 0


def test_a_file_is_opened_or_its_fault_is_told(screen):
    person = screen(phone=True)
    damaged = json.loads(as_file(missed_pair()))
    damaged["moves"][2]["move"] = "flip 99"
    open_file(person, json.dumps(damaged).encode())
    person.shows("Move 3: ")
    open_file(person, as_file(missed_pair())[:200])
    expect(person.page.get_by_text("is cut short")).to_be_in_viewport()
    open_file(person, b" " * 3_000_000)
    person.shows("250,000 bytes")
    open_file(person, LINE_SAVE)
    person.shows("A to move")
    expect(person(".ghost .red")).to_have_count(1)
    is_accessible(person)
    person.open("review/unknown").shows("no such review")


def test_the_mistakes_of_one_player_can_be_followed(screen):
    game, person = load(DATA / "review" / "pairs.json"), screen(True)
    report = review(game)
    own = [t for t in report["turns"] if t["seat"] == 1 and t["better"]]
    open_file(person, as_file(game))
    person.page.get_by_label("Mistakes of").select_option(game.names[1])
    for turn in own[:3]:
        person.use(person.button(re.compile("(First|Next) mistake")))
        titled(person, f"Turn {turn['number']} of")
    person.use(link(person, "Home"))
    person.use(link(person, "Open a file"))
    person.use(link(person, re.compile("^game$")))
    titled(person, "Pairs review")


def test_a_declined_game_says_so_and_offers_no_puzzles(server, screen):
    table = server.table("qwirkle")
    table.play(1)
    assert table.call("/resign", 1, {}).status_code == 200
    person = screen(phone=True).open(table.code)
    person.use(person.button("Review the game"))
    person.shows("B declined in turn 2.")
    person.shows("Game declined")
    expect(person.button("as puzzles")).to_have_count(0)


def at_first_mistake(server, person, game):
    path, _ = awaited(server, upload(server, as_file(game)))
    person.open(f"review/{path.rpartition('/')[2]}")
    person.use(person.button("First mistake"))
    return person


def test_stepping_quickly_loses_no_tap(server, screen):
    game = load(DATA / "review" / "pairs.json")
    person = at_first_mistake(server, screen(phone=True), game)
    first = int(person("h1").text_content().split()[1])
    for name in ["Next turn"] * 3 + ["Previous turn"]:
        person.double_tap(person.button(name))
    titled(person, f"Turn {first + 4} of")


def test_a_reload_keeps_whose_mistakes_are_followed(server, screen):
    game = load(DATA / "review" / "pairs.json")
    person = at_first_mistake(server, screen(phone=True), game)
    person.page.keyboard.press("Home")
    person.page.get_by_label("Mistakes of").select_option(game.names[1])
    person.use(person.button("Next turn"))
    expect(person.page).to_have_url(re.compile("/1$"))
    person.page.reload()
    person.use(person.button("Previous turn"))
    expect(person.page.get_by_label("Mistakes of")).to_have_value("1")


def test_a_try_can_be_left_after_a_reload(server, screen):
    person = at_first_mistake(server, screen(phone=True), missed_qwirkle())
    person.use(person.button("Try again"))
    person.page.clock.install()
    person.page.reload()
    person.guided()
    person.page.clock.run_for(1_000)
    person.use(person.button("Stop trying"))
    titled(person, "Turn 1 of")


def test_a_try_is_judged_once_the_network_is_back(server, screen, network):
    game, person = missed_qwirkle(), screen(phone=True, network=network)
    at_first_mistake(server, person, game).use(person.button("Try again"))
    person.guided()
    network.cut()
    person.play_qwirkle(next(catalog.replay(game)), QWIRKLE)
    person.shows("No answer yet. Asking again")
    network.restore()
    person.shows("Better than the game")


def in_review(person, table, seat):
    person.sit(table, seat).use(person.button("Review the game"))
    titled(person, "review")
    return person


def rematch_of(server, table):
    return Table(
        server, table.call("/rematch", 0, {}).json()["code"], table.tokens
    )


def test_the_call_to_a_rematch_ends_with_it(server, screen):
    table = table_of(server, missed_pair())
    person = in_review(screen(phone=True), table, 1)
    rematch = rematch_of(server, table)
    person.shows("A rematch is being played")
    person.shows("Your seat is waiting. This review stays")
    rematch.play()
    expect(person("dialog")).to_have_count(0)


def test_the_call_to_a_waiting_rematch_ends_when_it_is_closed(server, screen):
    table = server.table("qwirkle")
    table.play(1)
    assert table.call("/resign", 1, {}).is_success
    person = in_review(screen(phone=True), table, 1)
    rematch = rematch_of(server, table)
    person.shows("A rematch is waiting for players")
    expect(person.button("See the rematch")).to_be_visible()
    assert rematch.call("/close", 0, {}).is_success
    expect(person("dialog")).to_have_count(0)


def test_a_deck_s_photos_show_in_its_review_and_its_tries(server, screen):
    owner = server.player("Owner")
    sides = [
        [add_photo(server, owner, colour) for colour in pair]
        for pair in [("red", "blue"), ("green", "black")]
    ]
    table = alone_with(server, add_deck(server, owner, sides), owner, cards=4)
    for _ in range(2):
        miss_one(table)
    table.play()
    person = in_review(screen(phone=True), table, 0)
    expect(person(".place img")).to_have_count(4)
    person.use(person.button("First mistake"))
    person.use(person.button("Try again"))
    titled(person, "again")
    expect(person(".place img").first).to_be_visible()
