"""`parlour analyse` takes a typed position, a record or a line save."""

import json

import pytest

from parlour import load, qwirkle, save
from tests.support.games import DATA, built
from tests.support.server import parlour
from tests.support.sheets import EXAMPLE

FROZEN = DATA / "frozen"


def test_a_spreadsheet_s_file_gets_the_library_s_choices(tmp_path):
    saved = EXAMPLE.replace(".  ", ";").replace("R1 R2 .", "R1;R2;")
    (tmp_path / "p.csv").write_text(saved.replace("\n", "\r\n"), "utf-16")
    done = parlour("analyse", tmp_path / "p.csv", "--json", "--rollouts=200")
    expected = qwirkle.analyse(qwirkle.position(EXAMPLE), rollouts=200, seed=0)
    for ours, choice in zip(
        json.loads(done.stdout)["choices"], expected, strict=True
    ):
        assert (ours["move"], ours["points"]) == (
            str(choice.move),
            choice.points,
        )
        assert ours["lead"] == pytest.approx(choice.lead, abs=0.01)
        assert ours["chance"] == pytest.approx(choice.chance, abs=0.001)


def test_the_best_move_is_drawn_on_a_labelled_board():
    text = "hand: R6 G1 B2 Y3 P4 O5\nR1 R2 R3 R4 R5"
    lines = parlour("analyse", "-", "--rollouts=200", input=text).stdout.split(
        "\n"
    )
    first = next(n for n, line in enumerate(lines) if line.startswith("1. "))
    column = lines[first].split("R6@0:")[1].split(":")[0].split()[0]
    row = next(line for line in lines[first:] if "[R6]" in line)
    assert row.split()[0] == "0"
    assert lines[first + 1][row.index("[R6]") :][:4].strip() == column


def test_a_line_save_is_taken():
    done = parlour("analyse", FROZEN / "line.save", "--json", "--rollouts=50")
    assert json.loads(done.stdout)["choices"]


@pytest.mark.parametrize("command", ["analyse", "review"])
def test_a_record_with_tiles_missing_is_warned_of(tmp_path, command):
    save(built("R1@0:0", "R2 R3", "G1"), tmp_path / "game.json")
    done = parlour(command, tmp_path / "game.json")
    assert done.returncode == 0
    assert "The game is missing 104 tiles." in done.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["analyse", FROZEN / "record-1-pairs.json"], "Only Qwirkle"),
        (["analyse", FROZEN / "sheet-1.json"], "score sheet"),
        (["analyse", "-"], "to 0:1 (line 2) include R1 twice"),
        (["qwirkle", FROZEN / "sheet-1.json"], "score sheet"),
    ],
)
def test_what_cannot_be_used_gets_one_sentence(arguments, cause):
    done = parlour(*arguments, input="hand: G1\nR1 R1")
    assert done.returncode == 1
    assert cause in done.stderr


def test_a_sheet_is_reviewed_at_the_terminal():
    done = parlour("review", FROZEN / "sheet-1.json")
    assert done.stdout.count("not judged") >= 5


def test_a_saved_game_s_best_move_can_be_typed_into_it(tmp_path):
    game = qwirkle.new_game(["Ann", "Ben"], seed=3)
    game = game.play(qwirkle.bot("medium", seed=1).choose(game.view(game.turn)))
    save(game, path := tmp_path / "game.json")
    lines = parlour("analyse", path, "--rollouts=50").stdout.split("\n")
    best = next(line for line in lines if line.startswith("1. place"))
    typed, points = best.removeprefix("1. ").split(" point")[0].split(": ")
    parlour("qwirkle", path, input=f"{typed}\nsave after.json\n", cwd=tmp_path)
    assert load(tmp_path / "after.json").scores[game.turn] == int(points)
