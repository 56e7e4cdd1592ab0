"""Decks on the page: a teacher, two pupils, and cards that can be read."""

import json
import re
import shutil

import pytest
from playwright.sync_api import expect

from parlour import pairs
from parlour.storage.database import FILE_NAME
from tests.support.decks import (
    SAMPLES,
    add_deck,
    add_photo,
    alone_with,
    photo,
    share,
)
from tests.support.editor import is_at_own_deck
from tests.support.people import arrive, link, take_seat
from tests.support.screens import SIDEWAYS, UPRIGHT, is_accessible
from tests.support.server import FROZEN, Server, Table, mismatch, next_pair

HARD = pairs.read_deck(SAMPLES / "hard-to-fit.txt").pairs
# For each text that is drawn: its lines, its size, and whether it is whole.
DRAWN = """() => [...document.querySelectorAll(".lettering")].map(text => {
  const box = text.parentNode.getBoundingClientRect();
  const lines = [...text.children].map(line => {
    const range = document.createRange();
    range.selectNodeContents(line);
    return range.getBoundingClientRect();
  });
  return {
    lines: [...text.children].map(line => line.textContent),
    size: parseFloat(getComputedStyle(text).fontSize)
      * box.width / text.parentNode.offsetWidth,
    inside: box.bottom <= innerHeight && box.top >= 0 && lines.every(line =>
      line.left >= box.left && line.right <= box.right
      && line.top >= box.top - 2 && line.bottom <= box.bottom + 2),
  };
})"""
LISTEN = """() => {
  window.spoken = [];
  speechSynthesis.speak = words => spoken.push([words.text, words.lang]);
}"""


def finish(person, table):
    game = table.truth()
    while not game.is_over:
        for card in next_pair(game):
            person.has_turn()
            person.flip(card)
            game = game.play(f"flip {card}")
            # A card that is only chosen still waits for the server's answer.
            expect(person(".place").nth(card)).not_to_have_attribute(
                "aria-label", re.compile("face down|chosen")
            )


def set_pace(person, label):
    person.use(person.button("Time and sound"))
    person.page.get_by_label(label).click()
    person.use(person.button("Close"))


def test_a_reported_game_offers_no_way_to_peek(server, screen):
    teacher = server.player("Teacher")
    by_link = share(server, teacher, add_deck(server, teacher))
    table = alone_with(server, by_link, server.player("Ann"))
    ann = screen(phone=True).sit(table, 0)
    ann.use(ann.button("Menu"))
    ann.shows("no move can be taken back")
    expect(ann.button("Take back")).to_have_count(0)
    ann.page.get_by_label("Seats").click()
    ann.shows("On this device")
    expect(ann.button("Change seat")).to_have_count(0)


def test_a_pupil_s_review_waits_for_room_in_the_queue(server, screen):
    table = alone_with(server, "times-tables", server.player("Ann"), cards=4)
    table.play()
    ann = screen(phone=True).sit(table, 0)
    full = {"error": "The queue is full.", "code": "too_many_reviews"}
    ann.page.route(
        "**/review", lambda route: route.fulfill(status=429, json=full), times=1
    )
    ann.use(ann.button("Review the game"))
    expect(ann.page).to_have_url(re.compile("#review/"))


@pytest.mark.not_on_site("It is about other devices.")
def test_a_teacher_makes_a_deck_and_two_pupils_play_it(server, screen):
    teacher = screen(phone=True).open()
    teacher.use(link(teacher, "Decks"))
    teacher.use(link(teacher, "Make a deck"))
    teacher.page.get_by_label("Title").fill("<i>Week 3</i>")
    listed = "cat\tkissa\ndog\t\n<b>\tbold"
    teacher.page.get_by_label("Type or paste").fill(listed)
    teacher.shows("1 row has only one side")
    is_accessible(teacher)
    teacher.use(teacher.button("Add 3 pairs"))
    teacher.use(teacher.button("Remove pair 2"))
    file = {"name": "IMG_0001.jpg", "mimeType": "image/jpeg", "buffer": photo()}
    teacher("input[name=photos]").set_input_files(file)
    teacher.page.get_by_label("describe the photo").fill("A flag")
    teacher.page.get_by_label("Pair 3, second card", exact=True).fill("lippu")
    teacher.page.reload()
    teacher.shows("can see them and read their descriptions")
    is_accessible(teacher)
    teacher.use(teacher.button("Save the deck"))
    expect(teacher("h1")).to_have_text("<i>Week 3</i>")
    teacher.use(teacher.button("Get a link"))
    address = teacher.page.get_by_label("Link", exact=True).input_value()

    ann = screen(phone=True).open(address.partition("#")[2])
    ann.shows("will see your name")
    ann.page.get_by_label("Your name").fill("Ann")
    ann.page.get_by_label("A friend").click()
    is_accessible(ann)
    ann.use(ann.button("Play"))
    ben = screen(phone=True).open(ann.code())
    ben.shows("will see your name")
    take_seat(ben, "Ben")
    finish(ann, Table(server, ann.code()))
    ben.use(ben.button("See the board"))
    ben.use(ben.button("Pairs won"))
    expect(ben(".won li")).to_have_count(3)
    expect(ben(".won img")).to_have_count(1)
    ben.shows("<b>")
    teacher.shows("2 finished")
    teacher.shows("took 3 of 3 pairs")
    is_accessible(teacher)

    teacher.shows("an apostrophe before text such as 1/2")
    with teacher.page.expect_download() as download:
        teacher.use(teacher.button("Export"))
    assert pairs.read_deck(download.value.path()).pairs[2] == (
        "A flag",
        "lippu",
    )
    teacher.use(teacher.button("Withdraw the link"))
    teacher.use(teacher("dialog .danger"))
    teacher.shows("Get a link")
    ann.open(address.partition("#")[2]).shows("the link was withdrawn")


@pytest.mark.long
@pytest.mark.parametrize("size", [UPRIGHT, SIDEWAYS], ids=["up", "sideways"])
def test_every_hard_word_can_be_read_on_a_phone(server, screen, size):
    owner = server.player("Reader")
    table = alone_with(server, add_deck(server, owner, HARD), owner)
    phone = screen(phone=True, viewport=size).sit(table, 0)
    game = table.truth()
    assert len(game.cards) == 24
    set_pace(phone, "Until I tap")
    # No two neighbours in this order match, so all stay until they are read.
    order = sorted(
        range(24), key=lambda n: (game.dealt.sides[n], game.cards[n])
    )
    for cards in zip(order[::2], order[1::2], strict=True):
        for card in cards:
            phone.flip(card)
        phone.shows("Tap to turn them back")
        expect(phone(".lettering")).to_have_count(4)
        phone.settle()
        drawn = phone.page.evaluate(DRAWN)
        assert all(text["inside"] and text["size"] > 13.9 for text in drawn)
        wanted = sorted(game.look_of(card) for card in cards)
        texts = ["\n".join(text["lines"]) for text in drawn]
        small, large = texts[:2], texts[2:]
        if size == SIDEWAYS:
            # No 24 cards that are wide enough fit, so words take a hyphen.
            small = [text.replace("-\n", "") for text in small]
        for shown in (small, large):
            assert sorted(text.replace("\n", " ") for text in shown) == wanted
        phone.use(phone.button("Tap to turn them back"))
        phone.has_turn()


def test_a_word_too_long_for_any_card_breaks_at_a_hyphen(server, screen):
    word = "Donaudampfschifffahrtsgesellschaftskapitänsmützenknopf"
    owner = server.player("Reader")
    deck = add_deck(server, owner, [[word, word], *HARD[:5]])
    table = alone_with(server, deck, owner)
    phone, game = screen(phone=True).sit(table, 0), table.truth()
    phone.flip(next(n for n in range(12) if game.look_of(n) == word))
    expect(phone(".lettering")).to_have_count(2)
    phone.settle()
    for text in phone.page.evaluate(DRAWN):
        assert (
            text["inside"],
            "\n".join(text["lines"]).replace("-\n", ""),
        ) == (True, word)


def test_a_face_down_card_gives_nothing_away(server, screen):
    owner = server.player("Owner")
    given = [[add_photo(server, owner, c), c] for c in ("red", "blue")]
    table = alone_with(server, add_deck(server, owner, given), owner)
    phone, fetched = screen(phone=True), []
    phone.page.on("request", lambda request: fetched.append(request.url))
    with phone.page.expect_response("**/pictures"):
        phone.sit(table, 0)
    for card in mismatch(table.truth()):
        phone.flip(card)
    phone.shows("No match")
    expect(phone(".front, .large-card")).to_have_count(0)
    insides = phone(".place").evaluate_all("all => all.map(e => e.innerHTML)")
    assert len(set(insides)) == 1
    assert sum("pictures" in url for url in fetched if "/api/" in url) == 1


def test_a_card_is_read_aloud_in_its_side_s_language(server, screen):
    owner = server.player("Owner")
    deck = add_deck(server, owner, [["cat", "kissa"]], languages=["en", "fi"])
    table = alone_with(server, deck, owner)
    phone = screen(phone=True).sit(table, 0)
    phone.page.evaluate(LISTEN)
    set_pace(phone, "Read turned cards aloud")
    phone.flip(table.truth().dealt.sides.index(1))
    phone.use(phone.button("kissa, read aloud"))
    assert phone.page.evaluate("spoken") == [["kissa", "fi"]] * 2


@pytest.mark.not_on_site("No earlier release had a site.")
def test_a_stored_table_still_shows_its_words(screen, tmp_path):
    shutil.copy(FROZEN / "table-8-words.db", tmp_path / FILE_NAME)
    frozen = json.loads((FROZEN / "table-8-words.json").read_bytes())
    with Server(tmp_path) as server:
        table = Table(server, frozen["codes"]["rematch"], [frozen["token"]])
        phone = screen(phone=True, url=f"{server.url}/").sit(table, 0)
        phone.flip([card.face for card in table.truth().cards].index("A"))
        expect(phone(".front")).to_have_text("火车站")
        phone.page.close()


def test_a_shipped_deck_has_its_drawings_and_can_be_copied(screen):
    desk = screen().open("decks/first-words")
    desk.use(desk.button("Show all"))
    expect(desk(".thumbnail svg")).to_have_count(24)
    desk.use(desk.button("Copy it"))
    desk("text=Save the deck").click()
    is_at_own_deck(desk)
    if not desk.is_site:
        desk.shows("Get a link")


def test_a_host_with_no_name_is_asked_for_one_to_play_a_friend(server, screen):
    owner = server.player("You")
    deck = add_deck(server, owner)
    phone = arrive(screen(phone=True), owner).open(f"decks/{deck}")
    phone.page.get_by_label("A friend").click()
    phone.page.get_by_label("Your name").fill("Mum")
    phone.use(phone.button("Play"))
    phone.use(phone.button("Yes, that was me"))
    phone.shows("Free seat")
    (table,) = server.me(owner).json()["tables"]
    assert table["players"][0]["name"] == "Mum"


def test_a_change_that_comes_too_late_is_saved_as_a_copy(server, screen):
    owner = server.player("Owner")
    deck = add_deck(server, owner)
    share(server, owner, deck)
    desks = [arrive(screen(), owner).open(f"decks/{deck}/edit") for _ in "ab"]
    for desk, title in zip(desks, ("One", "Other"), strict=True):
        desk.page.get_by_label("Title").fill(title)
    for desk in desks:
        desk.button("Save the deck").click()
        expect(desk("dialog, .qr")).to_be_visible()
    desks[1].button("Save as new").click()
    expect(desks[1]("h1")).to_have_text("Other")
    expect(desks[0]("h1")).to_have_text("One")


@pytest.mark.parametrize("size", [UPRIGHT, SIDEWAYS], ids=["up", "sideways"])
def test_a_double_tap_removes_one_pair_which_can_be_put_back(
    server, screen, size
):
    owner = server.player("Owner")
    deck = add_deck(server, owner)
    phone = screen(phone=True, viewport=size)
    arrive(phone, owner).open(f"decks/{deck}/edit")
    for number, left in ((1, 2), (2, 1)):
        phone.double_tap(phone.button(f"Remove pair {number}"))
        phone.settle()
        expect(phone(".rows li")).to_have_count(left)
    for _ in range(2):
        phone.use(phone.button("Put it back"))
    expect(phone(".rows input[dir]").first).to_have_value("cat")
    expect(phone(".rows li")).to_have_count(3)


@pytest.mark.long
def test_a_review_has_the_columns_that_the_game_had(server, screen):
    owner = server.player("Owner")
    table = alone_with(server, add_deck(server, owner, HARD), owner, cards=16)
    phone = screen(phone=True).sit(table, 0)
    expect(phone(".place").first).to_be_visible()
    columns = "grid => grid.style.getPropertyValue('--columns')"
    played = phone(".grid").evaluate(columns)
    table.play()
    phone.use(phone.button("Review the game"))
    expect(phone(".review .place").first).to_be_visible()
    assert phone(".grid").evaluate(columns) == played


def test_a_game_goes_on_in_letters_when_its_deck_is_deleted(server, screen):
    ann = server.player("Ann")
    deck = add_deck(server, ann, [[add_photo(server, ann), "punainen"]])
    table = alone_with(server, share(server, ann, deck), server.player("Ben"))
    pupil = screen(phone=True).sit(table, 0)
    pupil.flip(0)
    teacher = arrive(screen(phone=True), ann).open(f"decks/{deck}")
    teacher.use(teacher.button("Delete"))
    teacher.shows("games will show letters")
    teacher.use(teacher.button("Delete it"))
    expect(pupil(".place").first).to_have_text("A")
    pupil.flip(1)
    pupil.shows("Done in")
