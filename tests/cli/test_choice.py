"""The list that a bare `parlour` offers, and the questions that follow it."""

import os
import shlex
import sys
from pathlib import Path

import pytest

from parlour import catalog
from parlour.console.typing_aids import command
from tests.support.console import run


@pytest.mark.parametrize(
    ("typed", "shown", "unasked"),
    [
        (["1", "", "Ann"], ["Ann: Enter a card"], "seed"),
        (["2", "Ann"], ["Ann, it's your turn", "Score for Medium"], "Menu"),
        (["4", "2", "Ann", "1 1", "2 1"], ["Ann has won"], "amount"),
        (["5", "Ann Ben Cy", ""], ["see your hand", "Score for Cy"], "Menu"),
    ],
)
def test_a_familiar_game_asks_only_what_it_must(typed, shown, unasked):
    out, err, _ = run("", typed)
    assert all(words in out for words in shown)
    assert unasked not in out
    assert not err


def test_a_brief_start_deals_24_cards_afresh():
    for name in "ab":
        run("pairs --new --save", ["", "Ann Ben", f"save {name}"])
    one, other = map(catalog.load, "ab")
    assert len(one.cards) == 24
    assert one.cards != other.cards


@pytest.mark.parametrize(
    ("flags", "names", "cause"),
    [
        ("", "Ann", "at least 2 names"),
        ("--bot 1", "A B C D", "room for 3 names"),
        ("--players 3", "A B", "at least 3 names"),
        ("--players 2", "A B C", "room for 2 names"),
        ("", "Ann Ann", "already called"),
    ],
)
def test_names_that_do_not_fit_are_asked_for_again(flags, names, cause):
    out, err, _ = run(f"qwirkle --new {flags}", [names])
    assert cause in err
    assert out.count("Who is playing?") == 2


def test_computers_alone_are_asked_nothing():
    out, _, _ = run("qwirkle --new --players 2 --bot 3 --bot 4 --seed 1")
    assert "Game over" in out
    assert "Who is playing?" not in out


def test_the_last_game_of_each_kind_can_be_carried_on():
    assert "Carry on" not in run("", "q\n").out
    run("pairs --autosave", ["12", "1", "2", "Ann Ben", "1 1 3 1"])
    run("qwirkle --autosave --seed 1", ["1", "Cy", "Di", "place R2 at M12"])
    listing = run("", "q\n").out
    assert "8. Carry on with Pairs" in listing
    assert "Ann (1) and Ben (0)" in listing
    assert "9. Carry on with Qwirkle" in listing
    assert "Di, it's your turn" in run("", ["9", ""]).out
    assert "Ann has 2 pair(s)" in run("", ["8", "2 2 3 2"]).out
    assert "Ann (2) and Ben (0)" in run("", "q\n").out
    assert len([*Path().glob("data/parlour/unfinished/*")]) == 2


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX")
def test_advice_names_a_command_that_a_shell_finds(monkeypatch, tmp_path):
    folder = tmp_path / "my games" / "bin"
    other = tmp_path / "other"
    for each in (folder, other):
        each.mkdir(parents=True)
        (each / "pairs").touch(0o755)
    monkeypatch.setattr(sys, "argv", [str(folder / "parlour")])
    for path in ("", other):
        monkeypatch.setenv("PATH", str(path))
        assert shlex.split(command("pairs")) == ["my games/bin/pairs"]
    for elsewhere in (other, "/"):
        monkeypatch.chdir(elsewhere)
        assert shlex.split(command("pairs")) == [str(folder / "pairs")]
    monkeypatch.setenv("PATH", str(folder))
    assert command("pairs") == "pairs"
