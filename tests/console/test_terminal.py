"""What only a terminal gets, through a real pseudo-terminal."""

import re
import shutil
from pathlib import Path

import pytest

from parlour import qwirkle
from tests.support.console import EXAMPLE, ending, run, stored

LOAD = ["2", "example.save"]
UP, LEFT = "\x1b[A", "\x1b[D"
CTRL_C, CTRL_D, CTRL_U = "\x03", "\x04", "\x15"
REVIEW = "(y/N)"
QUIT = "q to quit:"


@pytest.fixture(autouse=True)
def example(isolated):
    shutil.copy(EXAMPLE, ".")


def test_the_board_is_fitted_coloured_and_marked(terminal):
    term = terminal("qwirkle")
    term.load(LOAD)
    assert term.enter("place G5 at C4", "B, it's your turn").split("\n") == [
        "A placed G5 at C4 for 2 points.",
        "",
        "B, it's your turn",
        "Score for A: 8",
        "Score for B: 6",
        "Tiles in the bag: 51",
        "   0  1  2  3  4  5",
        "  -------------------",
        "A |  |  |  |  |  |  |",
        "B |  |  |B4|B6|B5|  |",
        "C |  |  |R4|  [G5]  |",
        "D |  |Y1|Y4|Y2|  |  |",
        "E |  |  |P4|  |  |  |",
        "F |  |  |  |  |  |  |",
        "",
        "Your hand is",
        "P2,P3,O6,G1,Y4,B2",
        "",
        ">",
    ]
    tiles = ("R4", "O6", "Y1", "G5]", "B4", "P4", "Your")
    assert len({term.style(tile).bg for tile in tiles}) == len(tiles)
    assert term.style("G5]").underscore
    assert not term.style("B4").underscore


def test_symbols_without_colour_and_an_empty_board(terminal):
    term = terminal("qwirkle --symbols --seed 1", NO_COLOR="1")
    term.see("4. Quit")
    term.enter("help", "qwirkle --resume")
    term.press("1\rA\rB\r")
    text = term.see("Try: place R2 at M12")
    assert "\nM |" in text
    assert "\nA |" not in text
    assert "R2✦,R2✦,R6♣,R4■,G4■,P1●" in text
    assert "A [R♣]  |" in term.enter("place R6 at A0", "B, it's your turn")
    assert b"48;5" not in term.raw


def test_plain_is_the_specified_dialogue_and_stores_nothing(terminal):
    typed = [*ending(), "help", "place R2 at A1"]
    term = terminal("qwirkle --plain")
    term.see("4. Quit")
    term.child.setecho(False)
    term.press("".join(f"{line}\r" for line in typed))
    assert term.finish() == 0
    piped, shown = run("qwirkle", typed), term.raw.decode().replace("\r", "")
    for sentence in piped.err.splitlines(keepends=True):
        shown = shown.replace(sentence, "")
    assert shown == piped.out
    assert not Path("data").exists()


def test_each_switch_works_alone(terminal):
    term = terminal("qwirkle --no-fit --no-marks --no-hints --no-undo")
    text = term.load(ending(("R2,R3", "G4")))
    assert "\nF |" in text
    assert "bag:" not in text
    assert term.style("R2").bg != "default"
    term.enter("tiles", "--hints turns it on")
    term.enter("undo", "--undo turns it on")


def test_editing_history_and_completion(terminal):
    term = terminal("qwirkle")
    term.see("4. Quit")
    term.enter("2", "Enter the filename")
    term.press("exa\t")
    term.see(last="> example.save")
    term.enter("", "Your hand is")
    for keys, shown in [
        ("pl\t", "> place"),
        ("g\t", "> place g5"),
        ("\t", "> place g5 at"),
    ]:
        term.press(keys)
        term.see(last=shown)
    term.enter("C5", "C5: A tile must touch")
    term.press(UP)
    term.see(last="> place g5 at C5")
    term.enter(f"{LEFT}\x1b[3~4", "A placed G5 at C4")
    term.press("replace p\t")
    term.see("P2 P3", last="> replace p")
    term.press(f"{CTRL_U}save e\t")
    term.see(last="> save example.save")


def test_pasted_lines_are_taken_one_by_one(terminal):
    term = terminal("qwirkle")
    term.see("4. Quit")
    term.press("\x1b[200~2\rexample.save\rplace G5 at C4\r\x1b[201~\r")
    term.see("B, it's your turn")


def test_help_hint_tiles_and_suggestions(terminal):
    term = terminal("qwirkle")
    term.load(LOAD)
    term.enter("plce G5 C4", "Did you mean 'place G5 at C4'?")
    term.enter("hint G5", "G5 scores 2 at A4, C4")
    term.enter("tiles", "You have not seen 58 tiles")
    assert "Make lines of one colour" in term.enter("help", "stop playing")
    term.enter("", "Your hand is")


@pytest.mark.parametrize(
    ("keys", "status"), [(CTRL_C, 130), (CTRL_D, 0), ("quit\r", 0), ("", None)]
)
def test_leaving_in_any_way_loses_nothing(terminal, keys, status):
    term = terminal("qwirkle")
    term.load(LOAD)
    term.enter("place G5 at C4", "B, it's your turn")
    if keys:
        term.press(keys)
    else:
        term.child.kill(9)
    assert term.finish() == status
    assert ("qwirkle --resume" in term.text) == bool(keys)
    assert "B, it's your turn\nScore for A: 8" in run("qwirkle --resume").out


def test_a_finished_game_is_scored_and_a_review_offered(terminal):
    term = terminal("qwirkle")
    term.load(ending())
    text = term.enter("place R2 at A1", "Player A won!", REVIEW)
    assert "A |R1[R2]  |" in text
    assert "A is number 1 in 'parlour scores'." in text
    term.press("\r")
    assert term.finish() == 0
    assert term.text.endswith("Goodbye")
    rows = [line.split() for line in run("scores").out.splitlines()[2:]]
    assert [(row[1], row[-1]) for row in rows] == [("8", "A"), ("5", "B")]
    assert run("qwirkle --resume").status == 1


def test_undo_keeps_a_game_off_the_high_scores(terminal):
    term = terminal("qwirkle --no-review")
    term.load(ending())
    term.enter("replace R2", "A replaced 1 tile.")
    term.enter("undo", "Move taken back.")
    term.press("place R2 at A1\r")
    assert term.finish() == 0
    assert "stays off the high scores" in term.text
    assert "No high scores yet" in run("scores").out


def test_pass_and_play_leaves_no_trace_of_a_hand(terminal):
    term = terminal("qwirkle --pass-and-play --no-colour")
    term.see("4. Quit")
    term.press("2\rexample.save\r")
    assert "Y5,G5" not in term.see("Pass the keyboard to A", "your hand.")
    term.press("x")
    term.see("Y5,G5")
    term.enter("replace O2", "Pass the keyboard to B", "your hand.")
    for secret in ("Y5,G5", "O2", "P2,P3"):
        assert secret not in term.scrollback + term.text
    term.press(" ")
    term.see("P2,P3")
    term.press(f"{UP}z")
    term.see(last="> z")


def test_a_late_game_for_four_fits_the_window(terminal):
    game = qwirkle.new_game(["Ann", "Ben", "Cy", "Di"], seed=2)
    while len(game.position.board) < 100:
        game = game.play(
            max(game.legal_moves(), key=game.view(game.turn).points)
        )
    text = terminal("qwirkle").load(stored(game))
    drawn = re.findall(r"[|\[\]][A-Z]\d", text)
    assert len(drawn) == len(game.position.board)
    assert f"Ann {game.scores[0]}" in text


def test_pairs_wipes_a_failed_guess_after_a_key(terminal):
    term = terminal("pairs")
    term.start_pairs()
    for key in ("x", "\r", UP):
        term.enter("1 1 2 1", "| 1 | C A # # |", "cards back.")
        assert term.style("C A").bg != "default"
        term.press(key)
        term.see("*** Ann has 0 pair(s).", QUIT)
        assert "C A" not in term.scrollback + term.text
    term.enter("hlep", "Did you mean 'help'?", QUIT)
    term.enter("help", "x is the column", QUIT)
    term.enter("1 1 2 1", "Pairs not found.", "cards back.")
    term.press(CTRL_C)
    assert term.finish() == 130
    assert "pairs --resume" in term.text


def test_pairs_on_a_terminal_that_knows_no_codes(terminal):
    term = terminal("pairs", TERM="dumb")
    term.start_pairs()
    term.enter("1 1 2 1", "Press Enter", "cards back.")
    assert "C A" not in term.enter("", "*** Ann has", QUIT)
    assert b"\x1b" not in term.raw


def test_a_review_follows_a_yes(terminal):
    term = terminal("pairs --no-clear")
    term.start_pairs()
    term.press("1 1 2 1\r1 1 3 1\r2 1 2 3\r4 1 4 2\r1 2 4 3\r2 2 3 2\r")
    term.press("1 3 3 3\r")
    term.see("Ann has won with 6 pairs.", REVIEW)
    asked = len(term.raw)
    term.press("y\r")
    term.see("The coach found 0 errors.")
    term.press("q\r")
    assert term.finish() == 0
    assert b"Ann" in term.raw[asked:]
