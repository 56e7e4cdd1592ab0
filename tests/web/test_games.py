"""Whole games in Chromium, on plain http under a name that is not localhost."""

import re

import pytest
from playwright.sync_api import expect

from parlour import load
from tests.support.decks import add_deck
from tests.support.people import arrive, take_hint
from tests.support.server import Table, good_move, mismatch, next_pair, until
from tests.support.sweeps import long

ACTIVE_TOKEN = "JSON.parse(localStorage['parlour.1.players/'])[0].token"
# Each person places, swaps and places again.
OPENING = 6


def set_up(host, title):
    card = host.open().page.get_by_role("region", name=title)
    host.use(card.get_by_role("link", name="Set up a table"))
    expect(host("h1")).to_have_text(f"New {title} table")
    if not host.page.get_by_label("Your name").input_value():
        type_in(host, "Your name", "Host")


def type_in(person, label, text):
    field = person.page.get_by_label(label)
    person.reach(field)
    person.page.keyboard.type(text)


def join(guest, code):
    guest.open().page.get_by_label("Have a table code").fill(code.lower())
    guest.use(guest.button("Join"))
    guest.page.get_by_label("Your name").fill("Guest")
    guest.use(guest.button("Take a seat"))


@pytest.mark.parametrize(
    "skips_the_middle",
    [True, long(False)],
    ids=["its start and end", "every move"],
)
def test_qwirkle_between_a_keyboard_and_a_phone(
    server, screen, tmp_path, skips_the_middle
):
    people = desk, phone = screen(), screen(phone=True)
    set_up(desk, "Qwirkle")
    assert desk.page.evaluate("[isSecureContext, 'randomUUID' in crypto]") == [
        False,
        False,
    ]
    desk.use(desk.button("Open the table"))
    table = Table(server, desk.code())
    expect(desk.page.get_by_role("img", name="QR code")).to_be_visible()
    desk.use(desk.button("Copy"))
    desk.shows("Copied")
    join(phone, table.code)
    game = until(table.truth)
    expect(people[game.turn].page).to_have_title(re.compile("^Your turn"))
    table.tokens = [person.page.evaluate(ACTIVE_TOKEN) for person in people]
    while not game.is_over:
        move = good_move(game)
        is_middle = len(game.history) >= OPENING and not game.play(move).is_over
        if skips_the_middle and is_middle:
            assert table.move(game.turn, move).is_success
            game = game.play(move)
            continue
        for person in people:
            person.at_version(len(game.history) + 2)
        if len(game.history) in (2, 3):
            move = f"replace {game.view(game.turn).hand[0]}"
        people[game.turn].play_qwirkle(game, move)
        game = game.play(move)
        # The next move may come by the API, which waits for no screen.
        desk.at_version(len(game.history) + 2)
    for person in people:
        person.at_version(len(game.history) + 2)
        expect(person(".world .cell")).to_have_count(len(game.view(0).board))
        expect(person(".score")).to_have_text([*map(str, game.scores)])
        expect(person("dialog")).to_contain_text(re.compile("wins|draw"))
    with desk.page.expect_download() as download:
        desk.use(desk.page.get_by_role("button", name="Save the record"))
    download.value.save_as(tmp_path / "game.json")
    assert load(tmp_path / "game.json").history == game.history


def test_pairs_between_a_phone_and_a_keyboard_then_a_rematch(server, screen):
    people = phone, desk = screen(phone=True), screen()
    set_up(phone, "Pairs")
    phone.page.get_by_label("12", exact=True).tap()
    phone.use(phone.button("Open the table"))
    table = Table(server, phone.code())
    join(desk, table.code)
    game, tv = until(table.truth), screen().open(table.code)
    tv.at_version(2)
    while not game.is_over:
        mover = people[game.turn]
        misses = len(game.history) == 4
        for card in mismatch(game) if misses else next_pair(game):
            mover.flip(card)
            game = game.play(f"flip {card}")
            if game.up is not None:
                for person in (*people, tv):
                    expect(person(".place").nth(card)).to_have_class("place up")
        mover.at_version(len(game.history) + 2)
    for person in (*people, tv):
        expect(person("dialog h2")).to_have_text("Guest wins")
    phone.use(phone.button("Rematch"))
    desk.use(desk.button("Join the rematch"))
    for person in (*people, tv):
        expect(person.page).to_have_url(re.compile(table.look()["rematch"]))
    desk.has_turn()
    phone.shows("Guest’s turn")  # noqa: RUF001


def test_pairs_alone_by_keyboard_counts_turns_and_words_stay_text(
    server, screen
):
    desk, words = screen(), ["<img src=x>", "tea & cake"]
    owner = server.player("Host")
    add_deck(server, owner, [[word, word] for word in words], "Odd words")
    arrive(desk, owner)
    set_up(desk, "Pairs")
    desk.use(desk.button("Remove seat 2"))
    for chosen, presses in (("Classic", 1), ("Pictures", 2)):
        desk.reach(desk.page.get_by_label(chosen))
        for _ in range(presses):
            desk.page.keyboard.press("ArrowRight")
    expect(desk("select").get_by_text("Odd words")).to_be_attached()
    desk.reach(desk.page.get_by_role("combobox", name="Deck"))
    desk.page.keyboard.type("Odd")
    desk.use(desk.button("Start the game"))
    table = Table(server, desk.code())
    desk.has_turn()
    desk.page.evaluate(WATCH_STATUS)
    game = table.truth()
    assert (game.rules, len(game.cards)) == ("base", 4)
    while not game.is_over:
        first, second = next_pair(game)
        desk.flip(first), desk.flip(second)
        game = game.play(f"flip {first} {second}")
        desk.at_version(len(game.history) + 1)
    expect(desk("dialog h2")).to_have_text("Done in 2 turns")
    said = " ".join(desk.page.evaluate("said"))
    assert all(f"{word}: a pair" in said for word in words)
    assert desk.page.evaluate("images") == 0


WATCH_STATUS = """() => {
  [window.said, window.images] = [[], 0];
  new MutationObserver(() => {
    said.push(document.querySelector("[role=status]")?.textContent);
    images += document.querySelectorAll(".play img").length;
  }).observe(document.body, {
    subtree: true, childList: true, characterData: true,
  });
}"""


@pytest.mark.site_slice
def test_one_tap_starts_a_game_against_the_computer(server, screen):
    phone = screen(phone=True).open()
    phone.use(phone.button("Play the computer").first)
    table = Table(server, phone.code())
    phone.guided()
    before = len(table.truth().history)
    take_hint(phone)
    phone.use(phone.button(re.compile("Play for|Swap .* tile")))
    until(lambda: len(table.truth().history) == before + 2)
    phone.has_turn()
    phone.use(phone.page.get_by_role("link", name="Home"))
    expect(phone(".resume")).to_contain_text("Your turn")
    phone.use(phone(".resume"))
    expect(phone(".slot")).to_have_count(6)
