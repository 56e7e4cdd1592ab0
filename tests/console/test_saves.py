"""Saving, opening and resuming, and the mark that practice leaves."""

from pathlib import Path

import pytest

from parlour import catalog, pairs, qwirkle
from parlour.core.files import data_folder
from tests.support.console import EXAMPLE, ending, run, stored
from tests.support.sweeps import long

QUIT = "q to quit:"
OFF_THE_SCORES = "stays off the high scores"
# Deals CACF / EBBF / DADE.
PAIRS_START = ["12", "1", "1", "Ann"]


def autosaves():
    return sorted(data_folder().glob("unfinished/*.json"))


def leave_qwirkle(first, second):
    """Leave a game in which the first player has scored 1."""
    typed = ["1", first, second, "place R2 at M12"]
    assert "Game kept" in run("qwirkle --autosave --seed 1", typed).out


@pytest.mark.parametrize(
    ("practice", "reopen"),
    [
        ("hint", "--resume"),
        long("hint", "kept.save"),
        long("hint R2", "--resume"),
        ("hint R2", "kept.save"),
        ("replace R2\rundo", "--resume"),
        long("replace R2\rundo", "kept.save"),
    ],
)
def test_qwirkle_practice_stays_off_the_high_scores(terminal, practice, reopen):
    term = terminal(f"qwirkle {ending()[1]}")
    term.press(f"{practice}\rsave kept.save\r")
    term.see("successfully saved")
    term.child.kill(9)
    term = terminal(f"qwirkle {reopen} --no-review")
    term.press("place R2 at A1\r")
    assert term.finish() == 0
    assert OFF_THE_SCORES in term.text
    assert "No high scores yet" in run("scores").out


@pytest.mark.parametrize("reopen", ["--resume", "kept"])
def test_a_hint_keeps_pairs_off_the_high_scores(terminal, reopen):
    # Deals AB / BA.
    stored(pairs.new_game(["Ann"], 4, "base", 1, "course").play("flip 0 3"))
    term = terminal("pairs game.json")
    term.see("*** Ann has 1 pair(s).", QUIT)
    term.enter("hint", "would turn", QUIT)
    term.enter("save kept", "Game saved", QUIT)
    term.child.kill(9)
    term = terminal(f"pairs {reopen} --no-review")
    term.press("2 1 1 2\r")
    assert term.finish() == 0
    assert OFF_THE_SCORES in term.text
    assert "No high scores yet" in run("scores").out


def test_counting_tiles_or_a_refused_hint_is_no_practice(terminal):
    term = terminal(f"qwirkle {ending()[1]} --no-review")
    term.press("tiles\rhint G4\rsave kept.save\rplace R2 at A1\r")
    assert term.finish() == 0
    assert "A is number 1" in term.text
    assert Path("kept.save").read_text() == Path("end.save").read_text()


def test_a_piped_game_with_a_hint_still_writes_a_line_save():
    run("qwirkle --hints", ["2", EXAMPLE, "hint G5", "save kept.save"])
    assert Path("kept.save").read_bytes() == EXAMPLE.read_bytes()


def test_load_game_lists_what_was_left_and_goes_on_in_its_file(terminal):
    leave_qwirkle("Ann", "Ben")
    leave_qwirkle("Cy", "Di")
    run("qwirkle --autosave", ["1", "Not", "Begun"])
    before = autosaves()
    term = terminal("qwirkle")
    term.see("4. Quit")
    listed = term.enter("2", "unfinished game:").split("\n")[-3:-1]
    assert [(line[:2], line.split("  ")[1]) for line in listed] == [
        ("1.", "Cy (1) and Di (0); base rules, 1 move"),
        ("2.", "Ann (1) and Ben (0); base rules, 1 move"),
    ]
    term.enter("3", "'3': The file cannot be read")
    term.enter("2", "Ben, it's your turn")
    assert autosaves() == before


def test_a_piped_load_lists_nothing_and_takes_a_number_as_a_file():
    leave_qwirkle("Ann", "Ben")
    out, err, _ = run("qwirkle --autosave", ["2", "1"])
    assert "load a game\n> Invalid Input\n" in out
    assert err.startswith("'1': The file cannot be read")


@pytest.mark.parametrize(
    ("command", "typed"),
    [
        ("qwirkle", ["1", "Cy", "Di"]),
        # The computer holds the largest set, and opens.
        ("qwirkle --rules official --seed 4 --bot easy", ["1", "Cy"]),
    ],
)
def test_resume_skips_a_game_in_which_nobody_moved(command, typed):
    leave_qwirkle("Ann", "Ben")
    out = run(f"{command} --autosave", typed).out
    assert ("Easy placed" in out) == ("--bot" in command)
    assert "Game kept" not in out
    assert "Ben, it's your turn" in run("qwirkle --resume").out


def test_a_deal_of_pairs_alone_is_nothing_to_resume():
    run("pairs --autosave", PAIRS_START)
    assert run("pairs --resume").err == "There is no game of Pairs to resume.\n"


def test_a_file_opens_as_load_game_opens_it():
    load = ending()
    by_menu = run("qwirkle --no-finish-bonus", [*load, "place R2 at A1"])
    direct = run("qwirkle end.save --no-finish-bonus", ["place R2 at A1"])
    assert direct.out == by_menu.out.split("successfully loaded\n")[1]
    assert "Warning: " in direct.err
    assert direct.err == by_menu.err


def test_an_autosave_that_is_named_is_not_copied():
    leave_qwirkle("Ann", "Ben")
    (path,) = autosaves()
    run(f"qwirkle --autosave {path.relative_to(Path.cwd())}")
    assert autosaves() == [path]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("qwirkle gone", "'gone': The file cannot be read"),
        ("pairs .", "That is a folder"),
        ("pairs game.json", "That is a game of Qwirkle."),
        ("qwirkle game.json --resume", "not allowed with"),
        ("qwirkle game.json" + " --bot easy" * 3, "do not fit 2 seats"),
    ],
)
def test_a_file_that_cannot_be_opened_is_one_sentence(command, cause):
    stored(qwirkle.new_game(["A", "B"]))
    out, err, status = run(command)
    assert not out
    assert status
    assert cause in err


def test_pairs_saves_a_half_played_turn_and_its_computer(terminal):
    term = terminal("pairs --rules classic --bot easy")
    term.start_pairs()
    term.enter("1 1", "the second card", QUIT)
    term.enter("help", "save FILE", QUIT)
    term.enter("save", "Say which file", QUIT)
    term.enter("save no/where", "could not be saved", QUIT)
    term.enter("SAVE My, Game", "Game saved", QUIT)
    term.press("save M\t")
    term.see(last="save My, Game")
    record = catalog.read("My, Game")
    assert (record.game.up, record.bots) == (0, (None, "easy"))


def test_piped_pairs_saves_only_when_asked_to():
    typed = [*PAIRS_START, "save kept"]
    assert "Invalid card." in run("pairs --rules classic", typed).out
    assert not Path("kept").exists()
    run("pairs --save", typed)
    assert "Ann: Enter two cards" in run("pairs kept").out
