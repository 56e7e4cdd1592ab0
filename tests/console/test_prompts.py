"""The questions round a game, as a person at a terminal meets them."""

import pytest

from parlour import catalog, pairs
from parlour.core.files import data_folder
from tests.support.console import run

QUIT = "q to quit:"


def test_help_answers_every_question_of_pairs(terminal):
    term = terminal("")
    term.see(last=QUIT)
    term.enter("help", "Type the number of a line", QUIT)
    term.enter("6", "amount of cards", "number):")
    term.enter("help", "how many cards to deal", "number):")
    term.enter("2", "seed value", "value:")
    term.enter(" HELP ", "The same number", "value:")
    term.enter("1", "amount of players", "more):")
    term.enter("help", "how many people", "more):")
    term.enter("2", "List 2", "players:")
    term.enter("help", "Type 2 names", "List 2 players:")
    term.enter("Ann", "List 1", "more:")
    term.enter("Help", "Type 1 name ", "List 1 more:")
    term.enter("Ben", "Ann: Enter", QUIT)
    term.enter("1 1 2 1", "*** Ben has 0", "(y/N)")
    term.enter("help", "go over each turn", "(y/N)")


def test_help_answers_every_question_of_qwirkle(terminal):
    term = terminal("qwirkle --seed 1")
    term.see("4. Quit")
    term.enter("2", "Enter the filename")
    assert "Invalid" not in term.enter("help", "'menu' goes back")
    term.press("menu\r1\r")
    term.see("name for player 1")
    assert "player 2" not in term.enter("help", "what to call this player")
    term.press("Ann\rBen\r")
    term.see("Score for Ann: 0\nScore for Ben: 0")


@pytest.mark.parametrize(
    ("game", "typed", "farewell"),
    [
        ("qwirkle", "1\rAnn\r", "Goodbye"),
        ("pairs", "4\r1\r1\r", "giving up the game?"),
    ],
)
def test_quit_is_no_name_either(terminal, game, typed, farewell):
    term = terminal(game)
    term.press(f"{typed}quit\r")
    assert term.finish() == 0
    assert term.text.endswith(farewell)


def test_piped_help_is_a_name_even_with_tips_on():
    out = run("qwirkle --bot easy", ["1", "help"]).out
    assert "help, it's your turn" in out
    out = run("pairs --bot easy", ["4", "help", "2", "help", "quit"]).out
    assert "List 2 players: =" in out
    assert "help: Enter two cards" in out


def deals():
    paths = data_folder().glob("unfinished/*.json")
    return [catalog.load(path).cards for path in paths]


def test_an_empty_seed_is_a_new_fair_deal_each_time(terminal):
    for _ in range(2):
        term = terminal("pairs --deal fair")
        term.press("52\r\r1\rAnn\r")
        term.see("Ann: Enter", QUIT)
    assert len(set(deals())) == 2


def test_an_empty_seed_is_0_when_piped_or_dealt_as_the_course_does(terminal):
    run("pairs --deal fair --autosave", ["12", "", "1", "Ann"])
    terminal("pairs").start_pairs(seed="")
    assert set(deals()) == {
        pairs.new_game(["Ann"], 12, seed=0, deal=deal).cards
        for deal in ("fair", "course")
    }


@pytest.mark.parametrize("unseen", ["\u200b", "\u3164"])
def test_a_name_that_cannot_be_seen_is_asked_for_again(terminal, unseen):
    term = terminal("pairs")
    term.press(f"4\r1\r2\rAnn {unseen}\r")
    term.see("can be seen", "List 2 players:")
    term.enter("Ann Ben", "Ann: Enter", QUIT)
    term = terminal("qwirkle")
    term.press(f"1\r{unseen}\r")
    assert "player 2" not in term.see("can be seen")
    term.press("Ann\rBen\r")
    term.see("Score for Ann: 0\nScore for Ben: 0")


def test_two_qwirkle_players_cannot_look_the_same(terminal):
    term = terminal("qwirkle")
    term.press("1\rAnn\rAnn\u3164\r")
    term.see("looks just like 'Ann'")
    term.enter("ann", "Score for ann: 0")


def test_a_piped_game_takes_such_a_name_as_it_always_has():
    assert "\u3164, it's your" in run("qwirkle", ["1", "\u3164", "B"]).out
    assert "\u200b: Enter two" in run("pairs", ["4", "1", "1", "\u200b"]).out
