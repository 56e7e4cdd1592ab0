"""A review's board on a phone: what is in view, and what stays readable."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from parlour import catalog, load
from parlour.core.chance import make_shuffle_key
from parlour.core.record import Record
from parlour.core.words import ENGLISH
from parlour.pairs import Deck
from parlour.pairs.decks.dealt_deck import lay
from parlour.review import assembly, library
from parlour.review.findings import Choice, Fact, Finding, Part, Shown
from parlour.services.reviews.standalone_page import standalone_page
from tests.support.games import DATA
from tests.support.screens import SIDEWAYS, UPRIGHT


@pytest.fixture
def opened(screen, tmp_path):
    """Return a function that opens a review's page at a turn."""

    def open_at(page, turn, **options):
        file = tmp_path / "review.html"
        file.write_text(page, encoding="utf-8")
        return screen(True, url=file.as_uri(), **options).open(f"turn/{turn}")

    return open_at


def error_at(start, better, line, shows):
    """Return a finding whose reason marks a line and plays out `shows`."""
    steps = [Shown(move, not n, 0) for n, move in enumerate(shows)]
    fact = Fact(kind="stuck_tiles", move=shows[-1], lines=[line], shows=steps)
    return Finding(
        start=start,
        end=start + 1,
        index=start,
        verdict="mistake",
        best=[Choice(better)],
        better=[better],
        facts=[fact],
    )


def all_in_view(person, selector, count):
    expect(person(selector)).to_have_count(count)
    for each in person(selector).all():
        expect(each).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize("size", [UPRIGHT, SIDEWAYS])
def test_both_moves_and_the_reason_are_in_view(opened, size):
    game = load(DATA / "review" / "duel-1.json")
    # The better move lies in the same column as the move played.
    meeting = error_at(
        14,
        "place R1@4:1 O1@5:1 Y1@6:1",
        [f"{row}:1" for row in range(-2, 4)],
        ["place O4@-2:0 G4@-2:1", "place G6@3:1"],
    )
    # The better move lies 17 rows from the move played.
    qwirkle = "place R3@10:-2 P3@10:-1"
    far = error_at(33, qwirkle, [f"{r}:-2" for r in range(5, 11)], [qwirkle])
    report = assembly.assemble(game, [Part([meeting, far])])
    person = opened(
        standalone_page(Record(game), report, ENGLISH), 1, viewport=size
    )
    for counts in (2, 3, 1, 3), (2, 2, 0, 0):
        kinds = ".marked", ".ghost", ".following", ".inset"
        for selector, count in zip(kinds, counts, strict=True):
            all_in_view(person, selector, count)
        all_in_view(person, ".outline.fact", 1)
        person.page.keyboard.press("ArrowRight")


@pytest.mark.parametrize("size", [UPRIGHT, SIDEWAYS])
def test_a_better_swap_is_in_view_with_its_tiles(opened, size):
    game = load(DATA / "review" / "duel-1.json")
    before = list(catalog.replay(game))[14]
    swap = max(map(str, before.legal_moves()), key=lambda m: m.count(" "))
    finding = error_at(14, swap, ["-2:0", "-2:1"], [swap])
    report = assembly.assemble(game, [Part([finding])])
    person = opened(
        standalone_page(Record(game), report, ENGLISH), 1, viewport=size
    )
    expect(person(".board")).to_contain_text("Coach: Swap")
    all_in_view(person, ".board .mini", 6)
    all_in_view(person, ".marked", 2)


def test_a_tip_in_pairs_names_and_rings_a_whole_turn(opened):
    game = load(DATA / "review" / "pairs.json")
    report = library.report_on(game)
    turn = next(t for t in report.turns if t.verdict == "good")
    moves = turn.moves[0], turn.best[0].move
    first, second = (int(move.split()[1]) + 1 for move in moves)
    person = opened(standalone_page(Record(game), report, ENGLISH), turn.number)
    person.shows(f"Cards {first} and {second}")
    expect(person("[data-notes~=better]")).to_have_count(2)


def test_missed_cards_are_scrolled_to_and_no_mark_colours_a_face(opened):
    game = load(DATA / "review" / "pairs.json")
    words = [f"a long text that needs a wide card, {n}" for n in range(12)]
    deck = Deck("Long", tuple((word, word) for word in words))
    game = replace(game, dealt=lay(deck, game.cards, make_shuffle_key(1)))
    page = standalone_page(Record(game), library.report_on(game), ENGLISH)
    # Turn 21 misses cards 18 and 21, in the last rows.
    person = opened(page, 21)
    all_in_view(person, "[data-notes~=named]", 2)
    expect(person(".place").first).not_to_be_in_viewport()
    colours = person(".place.up .front").evaluate_all(
        "all => all.map(face => getComputedStyle(face).backgroundColor)"
    )
    assert len(set(colours)) == 1
