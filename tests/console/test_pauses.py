"""A pause takes no key that was meant for the next line."""

import pytest

from tests.support.console import ending, run

QUIT = "q to quit:"
PAUSE = "cards back."


@pytest.mark.parametrize("flags", ["", "--no-editing"])
@pytest.mark.parametrize(
    ("typed", "answer"),
    [("1 1 3 1", "Ann has 1 pair(s)"), ("hint", "The expert would turn")],
)
def test_a_line_can_be_begun_at_the_pause(terminal, flags, typed, answer):
    term = terminal(f"pairs {flags}")
    term.start_pairs()
    term.enter("1 1 2 1", "Pairs not found.", PAUSE)
    term.enter(typed, answer, QUIT)
    assert b"Invalid" not in term.raw


def test_a_line_outlasts_the_pause_of_a_computer(terminal):
    term = terminal("pairs --bot easy")
    term.press("100\r1\r1\rAnn\r1 1 9 9\r")
    term.see("Pairs not found.", PAUSE)
    term.press("3")
    term.see("Easy turns", PAUSE)
    term.press(" 4 5")
    term.see(last=f"{QUIT} 3 4 5")


def test_a_command_can_be_begun_as_the_keyboard_is_passed(terminal):
    term = terminal(f"qwirkle {ending()[1]} --pass-and-play")
    term.see(last="your hand.")
    term.enter("help", "stop playing")


def test_a_piped_pause_takes_a_line_and_drops_it():
    typed = ["12", "1", "1", "Ann", "1 1 2 1", "1 1 3 1"]
    assert "Pairs found." not in run("pairs --clear", typed).out
