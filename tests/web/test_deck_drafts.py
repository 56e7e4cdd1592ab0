"""Drafts of decks: nothing is lost to Back, a reload, a tab or the network."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.decks import add_deck, as_player, share
from tests.support.editor import (
    card,
    choose,
    decks_of,
    editing,
    hold,
    is_at_own_deck,
    save,
)
from tests.support.people import arrive, link
from tests.support.screens import Screen, is_accessible

# Counts the dialogs that open, from now on.
COUNT_QUESTIONS = """() => {
  window.questions = 0;
  addEventListener("beforetoggle", (e) => questions += !e.target.open, true);
}"""


@pytest.fixture
def owner(server):
    return server.player("Owner")


def second_tab(person):
    tab = Screen(person.page.context.new_page(), person.url, person.phone)
    return tab.open(person.page.url.partition("#")[2])


def test_photos_arrive_after_back_and_a_change_of_player(server, screen, owner):
    phone = arrive(screen(phone=True), owner).open("decks")
    phone.use(link(phone, "Make a deck"))
    release = hold(phone)
    choose(phone, "photos", "red", "blue")
    phone.shows("Sending blue.jpg")
    is_accessible(phone)
    phone.page.go_back()
    phone.shows("Not saved yet")
    phone.page.go_forward()
    card(phone, 1, "second").fill("punainen")
    arrive(phone, server.player("Other")).open("decks/new")
    expect(phone.button("Switch to Owner")).to_be_visible()
    release()
    expect(phone(".rows li")).to_have_count(0)
    phone.use(phone.button("Switch to Owner"))
    expect(phone(".rows img")).to_have_count(2)
    save(phone)
    pairs = [["<red>", "punainen"], ["<blue>", "<blue>"]]
    assert decks_of(server, owner) == [("My photos", pairs)]


def test_a_photo_keeps_to_its_row_though_it_is_removed(server, screen, owner):
    phone = screen(phone=True)
    editing(server, phone, owner)
    release = hold(phone)
    choose(phone, "photo-1-0", "red")
    choose(phone, "photo-3-1", "blue")
    phone.double_tap(phone.button("Remove pair 1"))
    expect(phone(".rows li")).to_have_count(2)
    release()
    expect(phone(".rows img")).to_have_count(1)
    expect(card(phone, 1)).to_have_value("dog")
    phone.use(phone.button("Put it back"))
    save(phone)
    pairs = [["<cat>", "kissa"], ["dog", "koira"], ["night", "<yö>"]]
    assert decks_of(server, owner) == [("Week 3", pairs)]


def test_a_photo_that_does_not_arrive_says_so_at_its_row(server, screen, owner):
    phone = screen(phone=True)
    editing(server, phone, owner)
    text = {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": b"No photo"}
    phone("input[name=photo-1-0]").set_input_files(text)
    rows = phone(".rows li")
    expect(rows.nth(0).get_by_role("alert")).to_contain_text("a.jpg: ")
    hold(phone)
    choose(phone, "photo-2-0", "red")
    phone.shows("Sending red.jpg")
    phone.page.reload()
    expect(rows.nth(1)).to_contain_text("red.jpg: It has not arrived")
    is_accessible(phone)
    phone.page.unroute_all(behavior="ignoreErrors")
    choose(phone, "photo-2-0", "red")
    expect(rows.nth(1).locator("img")).to_be_visible()
    phone.use(phone.button("Leave out a.jpg"))
    expect(phone(".problem")).to_have_count(0)


def test_a_photo_waits_for_the_network(server, screen, network, owner):
    phone = screen(phone=True, network=network)
    editing(server, phone, owner)
    expect(card(phone, 1)).to_be_visible()
    network.cut()
    choose(phone, "photos", "red")
    expect(phone(".problem")).to_be_in_viewport()
    expect(phone(".problem")).to_contain_text("The server cannot be reached")
    expect(phone(".rows li").last).to_contain_text("Waiting to send red.jpg")
    network.restore()
    expect(phone(".rows img")).to_have_count(1)


def test_two_tabs_write_one_draft(server, screen, owner):
    one = screen()
    editing(server, one, owner)
    other = second_tab(one)
    expect(card(other, 2)).to_have_value("dog")
    card(one, 1).fill("lion")
    expect(card(other, 1)).to_have_value("lion")
    card(other, 2).fill("wolf")
    expect(card(one, 2)).to_have_value("wolf")
    save(one)
    # The other tab goes on from the deck as it was saved.
    expect(other.button("Undo all my changes")).to_have_count(0)
    card(other, 3).fill("day")
    save(other)
    pairs = [["lion", "kissa"], ["wolf", "koira"], ["day", "yö"]]
    assert decks_of(server, owner) == [("Week 3", pairs)]


def test_a_copy_is_a_draft_of_its_own(screen):
    phone = screen(phone=True).open("decks/new")
    phone.page.get_by_label("Title").fill("Mine")
    phone.open("decks/first-words").double_tap(phone.button("Copy it"))
    expect(phone(".rows li")).to_have_count(24)
    phone.open("decks")
    unsaved = phone.page.get_by_role("region", name="Not saved yet")
    expect(unsaved.locator("small")).to_have_text(["0 pairs", "24 pairs"])
    is_accessible(phone)
    phone.use(link(phone, "Mine"))
    phone.use(phone.button("Throw this draft away"))
    phone.use(phone.button("Throw it away"))
    expect(unsaved.locator("small")).to_have_text(["24 pairs"])


@pytest.mark.parametrize("is_new", [True, False], ids=["new", "changed"])
def test_a_save_whose_answer_is_lost_counts_once(
    server, screen, network, owner, is_new
):
    phone = screen(phone=True, network=network)
    if is_new:
        arrive(phone, owner).open("decks/new")
        phone.page.get_by_label("Title").fill("Week 3")
        phone.use(phone.button("Add one pair"))
    else:
        editing(server, phone, owner, [["dog", "dog"]])
    card(phone, 1).fill("cat")
    network.lose_answer("decks")
    phone.use(phone.button("Save the deck"))
    phone.shows("cannot be reached")
    assert decks_of(server, owner) == [("Week 3", [["cat", "cat"]])]
    phone.page.reload()
    card(phone, 1, "second").fill("kissa")
    phone.double_tap(phone.button("Save the deck"))
    is_at_own_deck(phone)
    assert decks_of(server, owner) == [("Week 3", [["cat", "kissa"]])]


def test_what_is_typed_during_a_save_is_kept(server, screen, owner):
    phone = screen(phone=True)
    deck = editing(server, phone, owner)
    card(phone, 1).fill("lion")
    release = hold(phone, lambda url: url.endswith(f"/api/decks/{deck}"))
    phone.use(phone.button("Save the deck"))
    expect(phone.button("Saving…")).to_be_disabled()
    card(phone, 2).fill("wolf")
    release()
    unsaved = phone.page.get_by_text("You have changes that are not saved yet")
    expect(unsaved).to_be_in_viewport()
    phone.use(link(phone, "Change"))
    save(phone)
    pairs = [["lion", "kissa"], ["wolf", "koira"], ["night", "yö"]]
    assert decks_of(server, owner) == [("Week 3", pairs)]


def test_a_draft_outlives_a_deck_deleted_elsewhere(server, screen, owner):
    phone = screen(phone=True)
    deck = editing(server, phone, owner, [["dog", "koira"]])
    card(phone, 1).fill("wolf")
    as_player(server, owner, f"decks/{deck}/delete", {})
    phone.page.reload()
    phone.use(phone.button("Save the deck"))
    phone.use(phone.button("Save as new"))
    is_at_own_deck(phone)
    assert decks_of(server, owner) == [("Week 3", [["wolf", "koira"]])]


def test_drafts_and_links_of_the_last_release_are_kept(server, screen, owner):
    deck, other = add_deck(server, owner), server.player("Other")
    draft = {"languages": ["", "fi"], "list": "", "pairs": [["sun", ""]]}
    visited = {"id": share(server, owner, deck), "title": "Theirs", "size": 3}
    old = {
        "players": [
            {"token": owner, "name": "Owner"},
            {"token": other, "name": "Other"},
        ],
        "deck-drafts": {
            owner: {
                "new": draft | {"title": "Begun", "version": None},
                deck: draft | {"title": "Changed", "version": 1},
            },
            other: {"new": draft | {"title": "Secret", "version": None}},
        },
        "class-decks": [visited | {"shared": False}],
    }
    phone = screen(phone=True)
    phone.page.goto(f"{phone.url}static/icon.svg")
    for name, value in old.items():
        phone.page.evaluate(
            "([key, value]) => localStorage.setItem(key, value)",
            [f"parlour.1.{name}/", json.dumps(value)],
        )
    phone.open("decks").shows("Theirs")
    unsaved = phone.page.get_by_role("region", name="Not saved yet")
    expect(unsaved.locator("b")).to_have_text(["Begun", "Changed"])
    for address in ("new", f"{deck}/edit"):
        save(phone.open(f"decks/{address}"))
    assert decks_of(server, owner) == [
        (title, [["sun", "sun"]]) for title in ("Begun", "Changed")
    ]
    phone.open("decks").page.reload()
    phone.shows("Yours")
    expect(unsaved).to_have_count(0)
    arrive(phone, other).open("decks").shows("Theirs")
    expect(unsaved.locator("b")).to_have_text(["Secret"])


@pytest.mark.not_on_site("No earlier release had a site.")
def test_a_draft_with_ids_and_an_unanswered_save_opens(server, screen, owner):
    sent = {"title": "Begun", "languages": ["", ""], "pairs": [["sun", "sun"]]}
    request = "0123456789abcdef" * 2
    as_player(server, owner, "decks", sent | {"request_id": request})
    draft = {
        "id": request,
        "deck": None,
        "version": None,
        "title": "Begun",
        "languages": ["", ""],
        "rows": [{"id": f"{n}", "sides": [f"{n}", ""]} for n in range(500)],
        "removed": ["0"],
        "uploads": [],
        "list": "",
        "unanswered": sent,
    }
    desk = arrive(screen(), owner)
    desk.page.evaluate(
        "([key, value]) => localStorage.setItem(key, value)",
        [f"parlour.1.drafts.{owner}/", json.dumps({"new": draft})],
    )
    desk.open("decks/new").page.reload()
    card(desk, 1, "second").fill("one")
    desk.page.reload()
    desk.button("Save the deck").click()
    is_at_own_deck(desk)
    pairs = [["1", "one"], *([f"{n}"] * 2 for n in range(2, 500))]
    assert decks_of(server, owner) == [("Begun", pairs)]


def test_a_deck_s_page_shows_a_save_that_was_left_behind(server, screen, owner):
    phone = screen(phone=True)
    deck = editing(server, phone, owner)
    phone.page.get_by_label("Title").fill("Week 4")
    release = hold(phone, f"**/api/decks/{deck}")
    phone.use(phone.button("Save the deck"))
    phone.use(link(phone, "Back"))
    phone.shows("not saved yet")
    release()
    expect(phone("h1")).to_have_text("Week 4")


def test_a_refused_save_asks_nothing_over_another_screen(server, screen, owner):
    phone = screen(phone=True)
    deck = editing(server, phone, owner)
    card(phone, 1).fill("wolf")
    as_player(server, owner, f"decks/{deck}/delete", {})
    release = hold(phone, f"**/api/decks/{deck}")
    phone.use(phone.button("Save the deck"))
    phone.open("decks").shows("Not saved yet")
    phone.page.evaluate(COUNT_QUESTIONS)
    with phone.page.expect_request_finished(lambda r: r.method == "POST"):
        release()
    phone.use(link(phone, "Week 3"))
    phone.use(phone.button("Save the deck"))
    phone.button("Save as new").wait_for()
    assert phone.page.evaluate("questions") == 1
