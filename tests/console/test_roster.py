"""Computers at a console, by name and by number."""

import pytest

from parlour import catalog
from parlour.arena.entrants import short_name
from parlour.console.roster import with_computers
from parlour.core.spec import NUMBERED_LEVELS
from tests.support.console import run

NEW_GAME = {"pairs": ["12", "1", "1", "Ann"], "qwirkle": ["1", "Ann"]}


def test_each_computer_has_a_name_of_its_own():
    levels = ["1", "12", "1", "easy", "easy", "1"]
    assert with_computers(["Ann"], map(short_name, levels))[1:] == [
        *("Level 1", "Level 12", "Level 1 (2)"),
        *("Easy", "Easy 2", "Level 1 (3)"),
    ]


@pytest.mark.parametrize("game", NEW_GAME)
@pytest.mark.parametrize("level", NUMBERED_LEVELS)
def test_every_numbered_level_is_seated_and_saved(game, level):
    flags = "--save" if game == "pairs" else ""
    run(f"{game} --bot {level} {flags}", [*NEW_GAME[game], "save kept"])
    record = catalog.read("kept")
    assert record.game.names == ("Ann", f"Level {level}")
    assert record.bots == (None, level)


@pytest.mark.parametrize(
    ("command", "typed", "told"),
    [
        ("pairs", [*NEW_GAME["pairs"], "1 1 2 1"], "Level 2 turns"),
        ("qwirkle --seed 1", ["1", "Ann", "place R2 at M12"], "Level 2 placed"),
    ],
)
def test_a_numbered_level_plays(command, typed, told):
    assert told in run(f"{command} --bot 2", typed).out


@pytest.mark.parametrize("game", NEW_GAME)
def test_the_numbers_are_listed_and_others_refused(game):
    assert "1 (weakest) to 12" in " ".join(run(f"{game} --help").out.split())
    out, err, status = run(f"{game} --bot 13")
    assert (out, status) == ("", 1)
    assert "'13'" in err
    assert "12" in err
