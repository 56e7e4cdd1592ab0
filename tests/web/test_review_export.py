"""A review as one file: what it holds, how large it is, and that it works."""

import json
import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from parlour import load, qwirkle
from parlour.core.record import Record
from parlour.core.words import ENGLISH
from parlour.pairs.cards import MOST_CARDS_ON_A_SERVER
from parlour.review.library import report_on
from parlour.services.reviews.standalone_page import (
    is_standalone_page,
    standalone_page,
)
from tests.support.faults.reviewed_games import played
from tests.support.games import DATA
from tests.support.reviews import missed_pair
from tests.support.screens import is_accessible
from tests.support.server import good_move
from tests.support.sweeps import long

MOST_BYTES = 300_000
WHOLE_GAMES = {
    "two at Qwirkle": lambda: load(DATA / "review" / "duel-1.json"),
    "four at Qwirkle": lambda: load(DATA / "review" / "four-1.json"),
    "the most cards": lambda: played(
        "pairs", "classic", 2, seed=1, cards=MOST_CARDS_ON_A_SERVER
    ),
}


def exported(game, folder):
    file = folder / "review.html"
    page = standalone_page(Record(game), report_on(game), ENGLISH)
    file.write_text(page, encoding="utf-8")
    return file


def three_at_qwirkle(names=("A", "B")):
    game = qwirkle.new_game([*names, "C"], seed=1)
    for _ in range(2):
        game = game.play(good_move(game))
    return game


@pytest.mark.parametrize(
    "name", [long("two at Qwirkle"), long("four at Qwirkle"), "the most cards"]
)
def test_a_whole_game_is_small_and_shows_to_its_end(screen, tmp_path, name):
    game = WHOLE_GAMES[name]()
    file = exported(game, tmp_path)
    assert game.is_over
    assert file.stat().st_size < MOST_BYTES
    person = screen(phone=True, url=file.as_uri(), offline=True).open()
    person.shows(f"{game.names[game.winners[0]]} wins")
    person.use(person.button("First mistake"))
    expect(person(".grade")).to_have_text(re.compile("Inacc|Mistake|Blunder"))
    person.page.keyboard.press("End")
    expect(person("h1")).to_have_text(re.compile(r"Turn (\d+) of \1$"))
    expect(person(".marked, [data-notes~=played]").first).to_be_visible()


@pytest.mark.parametrize(
    "made", [three_at_qwirkle, missed_pair, lambda n: missed_pair(n[:1])]
)
def test_the_file_needs_nothing_else(screen, tmp_path, made):
    game = made(["</script><img src=x>", "<!--<script>&amp;é"])
    file, fetched = exported(game, tmp_path), []
    person = screen(url=file.as_uri(), offline=True)
    person.page.on("request", lambda request: fetched.append(request.url))
    person.open()
    expect(person(".summary h2")).to_have_text(list(game.names))
    person.button("Next turn").click()
    person.page.keyboard.press("ArrowRight")
    expect(person("h1")).to_contain_text("Turn 2 of")
    expect(person(".marked, [data-notes~=played]").first).to_be_visible()
    expect(person.button("Try again")).to_have_count(0)
    assert person("img").count() == 0
    assert len([url for url in fetched if not url.startswith("data:")]) == 1
    is_accessible(person)


def test_a_deck_s_photo_shows_as_its_description(screen, tmp_path):
    game = load(DATA / "frozen" / "record-1-deck.json")
    person = screen(url=exported(game, tmp_path).as_uri(), offline=True).open()
    expect(person.button("Something red")).to_be_visible()


@pytest.mark.parametrize("made", [three_at_qwirkle, missed_pair])
def test_the_file_holds_what_it_shows_and_the_licences(tmp_path, made):
    game = made()
    page = exported(game, tmp_path).read_text(encoding="utf-8")
    modules = json.loads(re.search('"importmap">(.*)</script>', page)[1])
    shown = rf"vendor/|ui/|store/stored|app/(review/|names)|games/{game.name}/"
    assert [m for m in modules["imports"] if not re.match(shown, m)] == []
    assert f"games/{game.name}/play.js" not in modules["imports"]
    assert page.count("The MIT License") == 2
    assert "Apache License" in page


def test_a_file_is_known_by_this_release_or_an_earlier(tmp_path):
    file = exported(missed_pair(), tmp_path)
    assert is_standalone_page(file)
    file.write_text('<script type="application/json" id="review">{}</script>')
    assert is_standalone_page(file)
    file.write_text("<p>A page of my own.</p>")
    assert not is_standalone_page(file)


def test_exporting_imports_no_server():
    check = (
        "import sys, parlour.services.reviews.standalone_page;"
        "assert not {'starlette', 'uvicorn', 'sqlite3'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", check], check=True)
