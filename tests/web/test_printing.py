"""A deck on paper: whole cards, backs behind them, and no page too many."""

import re

from playwright.sync_api import expect

from tests.support.decks import add_deck, add_photo
from tests.support.people import arrive, link
from tests.support.screens import is_accessible

HARD = [
    ["W" * 80, "Donaudampfschifffahrtsgesellschaftskapitän"],
    ["语" * 80, "مرحبا، كيف حالك اليوم يا صديقي العزيز؟"],
    ["<b>bold</b>", "\N{THREE-EM DASH}" * 80],
]
POINTS = {"A4": (595, 842), "Letter": (612, 792)}
INCH_MARGINS = dict.fromkeys(["top", "right", "bottom", "left"], "1in")
SPILT = """cards => cards.filter(card => {
  const box = card.getBoundingClientRect(), range = document.createRange();
  return [...card.querySelectorAll(".lettering span")].some(line => {
    range.selectNodeContents(line);
    const {left, right, top, bottom} = range.getBoundingClientRect();
    return left < box.left || right > box.right
      || top < box.top || bottom > box.bottom;
  });
}).map(card => card.ariaLabel)"""


def papers(pdf):
    """Return the size of each page of a PDF, in points."""
    boxes = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", pdf)
    return [tuple(round(float(side)) for side in box) for box in boxes]


def test_a_deck_prints_whole_on_either_paper(server, screen):
    owner = server.player("Teacher")
    words = [[f"word {n}", f"Wort {n}"] for n in range(7)]
    pairs = [*HARD, [add_photo(server, owner), "red"], *words]
    deck = add_deck(server, owner, pairs)
    desk = arrive(screen(color_scheme="dark"), owner).open(f"decks/{deck}")
    page = desk.page
    # The photo's request waits until this route is removed.
    page.route("**/api/pictures/*", lambda _: None)
    link(desk, "Print the cards").click()
    desk.shows("Fetching the photos")
    expect(desk.button("Print")).to_be_disabled()
    page.unroute("**/api/pictures/*")
    expect(desk.button("Print")).to_be_enabled()
    assert desk(".printout img").evaluate("img => img.naturalWidth") > 0
    expect(page.get_by_label("Letter")).to_be_checked()
    is_accessible(desk)

    page.get_by_label("Small").check()
    for paper, other in ("A4", "Letter"), ("Letter", "A4"):
        page.get_by_label(paper).check()
        assert (
            papers(page.pdf(prefer_css_page_size=True)) == [POINTS[paper]] * 4
        )
        assert len(papers(page.pdf(format=other, margin=INCH_MARGINS))) == 4
    page.get_by_label("With backs").uncheck()
    assert len(papers(page.pdf(prefer_css_page_size=True))) == 2

    page.get_by_label("With backs").check()
    page.emulate_media(media="print")
    cards = desk(".paper-fronts li")
    expect(cards).to_have_count(2 * len(pairs))
    assert cards.evaluate_all(SPILT) == []
    expect(cards.nth(4)).to_contain_text("<b>bold</b>")
    expect(cards.first).to_have_css("color", "rgb(0, 0, 0)")
    expect(desk("h1")).to_be_hidden()
    # The diamonds of the backs lie behind the middle of the page's cards.
    front, back = desk(".printed-page").all()[:2]
    first, last = desk.middle(cards.first), desk.middle(cards.nth(19))
    diamonds = desk.middle(back.locator(".emblems"))
    down = back.bounding_box()["y"] - front.bounding_box()["y"]
    assert abs((first[0] + last[0]) / 2 - diamonds[0]) < 1
    assert abs((first[1] + last[1]) / 2 + down - diamonds[1]) < 1
    page.emulate_media(media="null")


def test_a_long_deck_prints_some_rows_at_a_time(server, screen):
    owner = server.player("Teacher")
    deck = add_deck(server, owner, [[f"a{n}", f"b{n}"] for n in range(1, 131)])
    phone = screen(phone=True, locale="de-DE")
    arrive(phone, owner).open(f"decks/{deck}/print")
    cards = phone(".paper-fronts li")
    expect(cards).to_have_count(240)
    expect(phone.page.get_by_label("A4", exact=True)).to_be_checked()
    phone.use(phone.button("Next rows"))
    expect(cards).to_have_count(20)
    expect(cards.first).to_have_text("a121")
    for row, why in [
        ("1", "at most 120 rows"),
        ("131", "from 1 to 130"),
        ("", "from 1 to 130"),
    ]:
        phone.page.get_by_label("From row").fill(row)
        phone.shows(why)
        expect(phone.button("Print")).to_be_disabled()
