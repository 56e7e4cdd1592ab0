"""Reviews of games in which a bot forfeited."""

import base64
import gzip
import json
import re
from pathlib import Path

import pytest

from parlour import catalog
from parlour.core.record import ForfeitMark, Record
from tests.support.console import isolated, run

__all__ = ["isolated"]
# The first seat wins a pair, and the next two miss. Then it takes the rest.
START = {"cards": "A A B B C C D D"}
CARDS = [0, 1, 2, 4, 2, 4, 2, 4, 2, 3, 4, 5, 6, 7]
RAISED = "raised KeyError: '[x]'"


def write(*marks, moves=None, bots=("mine", "easy", "hard")):
    names = ["Mine", "Easy", "Hard"][: len(bots)]
    game = catalog.spec("pairs").load_start(names, "classic", START)
    for card in CARDS[:moves]:
        game = game.play(f"flip {card}")
    record = Record(game, bots, forfeits=marks)
    catalog.write(record, "x")


def told():
    return " ".join(run("review x").out.split())


def shown():
    run("review x --html page")
    (data,) = re.findall('id="review">(.*)</script>', Path("page").read_text())
    return json.loads(gzip.decompress(base64.b64decode(json.loads(data))))


def report():
    return json.loads(run("review x --json").out)


@pytest.mark.parametrize("after", [8, 9])
def test_a_stand_in_s_play_is_not_the_bot_s(after):
    write(ForfeitMark(0, RAISED, after))
    assert catalog.load("x").winners == (0,)
    assert (
        "Mine forfeited in turn 5. The record gives the reason: "
        f'"{RAISED}". From there the level '
        "'medium' played on as Mine"
    ) in told()
    assert "Mine: scored 1; good turns 2 of 2" in told()
    assert report()["winners"] == [1, 2]
    assert "Mine forfeited" in run("review x --json").err


@pytest.mark.parametrize(("moves", "turn"), [(0, 1), (1, 1), (2, 2), (3, 2)])
def test_at_two_seats_the_game_ends_and_the_other_wins(moves, turn):
    write(ForfeitMark(0, "hung\x1b."), moves=moves, bots=("mine", "easy"))
    text = told()
    why = r'The record gives the reason: "hung\x1b".'
    assert f"in turn {turn}. {why} The game ended there." in text
    assert not re.search("best moves|sheet", text)
    assert (report()["winners"], report()["position"]) == ([1], None)


def test_a_bot_loses_each_of_its_seats():
    write(ForfeitMark(2, RAISED, 6), bots=("mine", "easy", "mine"))
    assert "played on as Mine and Hard" in told()
    assert report()["winners"] == [1]


def test_a_second_bot_that_forfeits_does_not_win_either():
    write(ForfeitMark(1, RAISED, 4), ForfeitMark(0, RAISED, 8))
    assert re.findall(r"(\w+) forfeited", told()) == ["Easy", "Mine"]
    assert report()["winners"] == [2]


def test_nobody_wins_if_every_bot_forfeits():
    marks = ForfeitMark(1, RAISED, 4), ForfeitMark(0, RAISED, 8)
    write(*marks, bots=("mine", "easy", "easy"))
    assert (shown()["ending"], report()["winners"]) == ("forfeited", [])


def test_the_page_has_the_note_and_the_same_figures():
    write(ForfeitMark(0, RAISED, 8))
    assert shown()["report"] == report()
    assert shown()["warnings"][0].startswith("Mine forfeited in turn 5")
