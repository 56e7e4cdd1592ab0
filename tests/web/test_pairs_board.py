"""The board of Pairs: all of it shows, and no card ever changes its place."""

import pytest
from playwright.sync_api import expect

from tests.support.decks import add_deck, alone_with
from tests.support.screens import OVERFLOW, SIDEWAYS, TV, UPRIGHT
from tests.support.server import until
from tests.support.sweeps import long

LONG = [
    [f"{n} is a long text that needs a very wide card", f"Antwort Nummer {n}"]
    for n in range(50)
]
ROWS = """all => Object.values(Object.groupBy(all, place => place.offsetTop))
  .map(row => row.length)"""
FILLS = """area => {
  const grid = area.firstChild, {clientWidth, clientHeight} = area;
  return grid.offsetWidth <= clientWidth && (
    grid.offsetWidth > 0.9 * clientWidth
    || Math.abs(grid.offsetHeight - clientHeight) < 0.1 * clientHeight);
}"""


def table_with(server, faces, cards):
    if faces == "pictures":
        return server.table(options={"cards": cards})
    owner = server.player("Reader")
    return alone_with(server, add_deck(server, owner, LONG), owner, cards)


def resize(person, size):
    person.page.set_viewport_size(size)
    until(lambda: person(".area").evaluate(FILLS))


@pytest.mark.parametrize(
    ("faces", "cards"),
    [
        long("pictures", 8),
        long("pictures", 48),
        ("pictures", 100),
        long("words", 8),
        ("words", 48),
    ],
)
def test_a_board_fits_every_screen_in_the_same_rows(
    server, screen, faces, cards
):
    phone = screen(phone=True).sit(table_with(server, faces, cards), 0)
    phone.flip(0)
    expect(phone(".up")).to_have_count(1)
    rows = phone(".place").evaluate_all(ROWS)
    for size in (SIDEWAYS, TV, UPRIGHT):
        resize(phone, size)
        assert phone(".place").evaluate_all(ROWS) == rows
        phone.page.reload()
        expect(phone(".place").last).to_be_in_viewport(ratio=0.95)
        assert phone(".place").evaluate_all(ROWS) == rows
        assert phone.page.evaluate(OVERFLOW) == []
        expect(phone(".cards.above, .cards.below")).to_have_count(0)


def test_a_text_that_its_card_cuts_short_is_whole_beside_it(server, screen):
    table = table_with(server, "words", 48)
    game, phone = table.truth(), screen(phone=True).sit(table, 0)
    card = game.dealt.sides.index(0)
    phone.flip(card)
    lines = phone(".large-card .lettering span")
    expect(lines.last).to_be_in_viewport(ratio=0.9)
    assert " ".join(lines.all_text_contents()) == game.look_of(card)
    phone.settle()
    small = phone(".front .lettering").bounding_box()
    assert small["height"] <= phone(".front").bounding_box()["height"]


def test_a_tv_shows_the_turned_card_large(server, screen):
    table = table_with(server, "words", 48)
    table.move(0, "flip 0")
    tv = screen(viewport=TV).open(table.code)
    assert tv(".large-card").bounding_box()["width"] > 400
    assert tv(".cards").bounding_box()["height"] > 0.95 * TV["height"]


def test_a_board_that_scrolls_says_so_and_follows_the_cards(server, screen):
    table = table_with(server, "words", 100)
    phone = screen(phone=True, viewport=SIDEWAYS).open(table.code)
    expect(phone(".cards")).to_contain_class("below")
    expect(phone(".place").last).not_to_be_in_viewport()
    for card, more, no_more in (99, "above", "below"), (0, "below", "above"):
        table.move(0, f"flip {card}")
        expect(phone(".place").nth(card)).to_be_in_viewport(ratio=0.9)
        expect(phone(".cards")).to_contain_class(more)
        expect(phone(".cards")).not_to_contain_class(no_more)


def test_letters_that_look_alike_are_told_apart(server, screen):
    owner = server.player("Reader")
    deck = add_deck(server, owner, [["I", "l"], ["O", "0"], ["C", "c"]])
    table = alone_with(server, deck, owner)
    game, phone = table.truth(), screen(phone=True).sit(table, 0)
    table.play()
    phone.use(phone.button("See the board"))
    phone.use(phone.button("Pairs won"))
    signs = phone(".won .ruled span")
    expect(signs).to_have_count(len(game.cards))
    # In a plain sans-serif font, each of these is one bare stroke.
    widths = signs.first.evaluate("""sign => {
      const pen = document.createElement("canvas").getContext("2d");
      const {fontFamily} = getComputedStyle(sign);
      pen.font = `700 100px ${fontFamily}`;
      return [..."Il|"].map(letter => pen.measureText(letter))
        .map(ink => ink.actualBoundingBoxLeft + ink.actualBoundingBoxRight);
    }""")
    assert min(widths[:2]) > 2 * widths[2]
    between_lines = "sign => getComputedStyle(sign, '::before').height"
    assert float(signs.first.evaluate(between_lines).removesuffix("px")) > 20
