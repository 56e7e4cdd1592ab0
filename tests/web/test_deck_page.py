"""A deck's page: a long list of pairs, its files, and a colleague's copy."""

import pytest
from playwright.sync_api import expect

from parlour.pairs.decks.deck import MAX_PAIRS
from tests.support.decks import add_deck, add_photo, as_player, share
from tests.support.people import arrive
from tests.support.screens import is_accessible

LONG_WORDS = ["Geschwindigkeitsbegrenzung", "nopeusrajoitusmerkki"]
LINES = """text => {
  const range = document.createRange();
  range.selectNodeContents(text);
  return range.getClientRects().length;
}"""


def test_a_pupil_fetches_only_the_rows_of_a_long_deck_that_are_shown(
    server, screen
):
    teacher = server.player("Teacher")
    words = [[f"word {n}", f"sana {n}"] for n in range(2, MAX_PAIRS + 1)]
    deck = add_deck(server, teacher, [LONG_WORDS, *words])
    pupil, asked = screen(phone=True), []
    pupil.page.on("request", lambda request: asked.append(request.url))
    pupil.open(f"decks/{share(server, teacher, deck)}").shows("10000 pairs")
    for word in LONG_WORDS:
        assert pupil.page.get_by_text(word).evaluate(LINES) == 1
    pupil.use(pupil.button("Show all"))
    pupil.use(pupil.button("Later pairs"))
    pupil.shows("word 31")
    expect(pupil(".pair-list li")).to_have_count(30)
    pupil.page.get_by_label("Pairs shown").select_option("9991 to 10000")
    pupil.shows("sana 10000")
    expect(pupil(".pair-list li")).to_have_count(10)
    expect(pupil.button("copy")).to_have_count(0)
    queries = {url.partition("?")[2] for url in asked if "/api/decks" in url}
    assert queries == {f"start={row}&count=30" for row in (0, 30, 9990)}


@pytest.mark.not_on_site("It is about other devices.")
def test_a_colleague_on_a_new_device_copies_a_deck_while_that_is_allowed(
    server, screen
):
    owner = server.player("You")
    given = [[add_photo(server, owner), "-inen"]]
    deck = add_deck(server, owner, given, title="../1/2: " + "🐈" * 70)
    teacher = arrive(screen(phone=True), owner).open(f"decks/{deck}")
    teacher.shows("Give your name")
    with teacher.page.expect_download() as saved:
        teacher.use(teacher.button("Save as CSV"))
    assert saved.value.suggested_filename == f"1 2  {'🐈' * 47}.csv"
    assert b"Something red,'-inen" in saved.value.path().read_bytes()
    teacher.use(teacher.button("Allow copying"))
    teacher.shows("not for pupils")
    link = teacher.page.get_by_label("Link", exact=True).input_value()
    teacher.use(teacher.button("Close"))

    colleague = screen(phone=True).open(link.partition("#")[2])
    colleague.shows("Photo: Something red")
    is_accessible(colleague)
    colleague.double_tap(colleague.button("Make my copy"))
    expect(colleague(".pair-list img")).to_have_count(1)
    (player,) = colleague.page.evaluate(
        "JSON.parse(localStorage['parlour.1.players/'])"
    )
    assert len(as_player(server, player["token"], "decks").json()["own"]) == 1

    teacher.page.reload()
    teacher.use(teacher.button("Stop copying"))
    teacher.use(teacher.button("Stop it"))
    teacher.shows("Allow copying")
    colleague.open(link.partition("#")[2]).shows("This link copies no deck")
