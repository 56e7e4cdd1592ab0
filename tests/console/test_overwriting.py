"""`save` and the files that are there already."""

from pathlib import Path

import pytest

from parlour import catalog, pairs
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


def test_a_review_page_replaces_only_a_review_page():
    catalog.save(pairs.new_game(["Ann"], 2).play("flip 0").play("flip 1"), "x")
    Path("words.txt").write_text(WORDS)
    _, err, status = run("review x --html words.txt")
    assert (status, Path("words.txt").read_text()) == (1, WORDS)
    assert "is no review page" in err
    assert [run("review x --html page").status for _ in "12"] == [0, 0]
