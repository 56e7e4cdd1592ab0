"""`save` and the files that are there already."""

import re
from pathlib import Path

import pytest

from parlour import catalog, pairs, qwirkle
from tests.support.console import EXAMPLE, run

WORDS = "cat = chat\ndog = chien\n"
NEW_PAIRS = ["4", "1", "1", "Ann"]


@pytest.mark.parametrize("name", ["words.txt", "link", "~/words.txt"])
def test_pairs_keeps_the_word_list(name, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    Path("words.txt").write_text(WORDS)
    Path("link").symlink_to("words.txt")
    typed = [*NEW_PAIRS, f"save {name}"]
    out, err, _ = run("pairs --save --deck words.txt", typed)
    assert "Game could not be saved." in out
    assert f"'{name}' is no saved game" in err
    assert Path("words.txt").read_text() == WORDS


def test_pairs_replaces_a_saved_game_and_an_empty_file():
    catalog.save(pairs.new_game(["Old"]), "old")
    Path("empty").touch()
    run("pairs --save", [*NEW_PAIRS, "save old", "save empty"])
    assert catalog.load("old").names == catalog.load("empty").names == ("Ann",)


def test_pairs_keeps_a_game_of_qwirkle():
    catalog.save(qwirkle.new_game(["A", "B"]), "other")
    err = run("pairs --save", [*NEW_PAIRS, "save other"]).err
    assert "'other' is no saved game of Pairs" in err
    assert catalog.load("other").name == "qwirkle"


@pytest.mark.parametrize(
    ("game", "start"),
    [("pairs --save", NEW_PAIRS), ("qwirkle", ["2", EXAMPLE])],
)
def test_a_tilde_alone_is_the_home_folder(game, start, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    assert (
        "'~': That is not an ordinary file" in run(game, [*start, "save ~"]).err
    )
    assert not Path("~").exists()


@pytest.mark.parametrize("name", ["kept", "Ann's game", "-x", "~/kept"])
def test_pairs_gives_the_command_for_its_save(name, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    out = run("pairs --save", [*NEW_PAIRS, f"save {name}"]).out
    (command,) = re.findall(r"Game saved: .(.*). carries on", out)
    assert "Ann: Enter two cards" in run(command).out


def test_piped_qwirkle_writes_over_any_file_as_the_course_says():
    Path("words.txt").write_text(WORDS)
    out, _, _ = run("qwirkle", ["2", EXAMPLE, "save words.txt"])
    assert "Replace" not in out
    assert catalog.load("words.txt").name == "qwirkle"


@pytest.mark.parametrize("flags", ["", "--plain"])
def test_at_a_terminal_qwirkle_asks_first(flags, terminal):
    Path("words.txt").write_text(WORDS)
    shown = terminal(f"qwirkle {flags} --no-hints --no-review {EXAMPLE}")
    shown.see("Your hand is")
    shown.enter("save words.txt", "Replace it?", "(y/N)")
    shown.enter("", "Game not saved")
    assert Path("words.txt").read_text() == WORDS
    shown.press("save words.txt\r")
    shown.see(last="(y/N)")
    shown.enter("y", "successfully saved")
    assert catalog.load("words.txt").name == "qwirkle"
    # Now that it is a saved game, nothing is asked.
    shown.press("save words.txt\rquit\r")
    assert shown.finish() == 0


def test_qwirkle_asks_before_it_replaces_a_game_of_pairs(terminal):
    catalog.save(pairs.new_game(["Ann"]), "other")
    shown = terminal(f"qwirkle --plain {EXAMPLE}")
    shown.see("Your hand is")
    shown.enter("save other", "no saved game of Qwirkle", "(y/N)")
    shown.enter("", "Game not saved")
    assert catalog.load("other").name == "pairs"


def test_a_review_page_replaces_only_a_review_page():
    catalog.save(pairs.new_game(["Ann"], 2).play("flip 0").play("flip 1"), "x")
    Path("words.txt").write_text(WORDS)
    _, err, status = run("review x --html words.txt")
    assert (status, Path("words.txt").read_text()) == (1, WORDS)
    assert "is no review page" in err
    assert [run("review x --html page").status for _ in "12"] == [0, 0]
