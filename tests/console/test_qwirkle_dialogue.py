"""The Qwirkle dialogue, beyond its transcripts."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from parlour import __version__, catalog, pairs, qwirkle
from parlour.console.qwirkle.labels import Labels
from tests.support.console import EXAMPLE, ending, run, stored

LOAD = ["2", str(EXAMPLE)]
OFFICIAL = "qwirkle --rules official --seed 3"
# A opens, holding G6 R5 Y1 B5 G5 O1; B holds O5 G5 R1 B2 Y4 G2.
OPENING = ["1", "A", "B", "place R5 at M12, G5 at M13,B5 at M14"]


def test_the_default_credits_invent_nobody():
    out, _, _ = run("qwirkle", ["3"])
    _, credits, _ = out.split("-" * 34)
    assert credits.split("\n")[1:-1] == [
        f"Parlour {__version__}",
        "Qwirkle was designed by",
        "Susan McKinley Ross",
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("name =", "Invalid value"),
        ("", "lists no [[person]]"),
        ("person = [1]", "Person 1 needs 'name'"),
        ("[[person]]\nname = 'A'", "Person 1 needs 'student_id'"),
        ("a = " + "[" * 5_000, "people.toml: "),
    ],
)
def test_bad_credits_are_refused_before_the_game(content, cause):
    Path("people.toml").write_text(content)
    out, err, status = run("qwirkle --credits people.toml")
    assert (out, status) == ("", 1)
    assert cause in err


def test_a_file_name_is_the_rest_of_the_line_as_typed():
    run("qwirkle", [*LOAD, "SAVE  My  Game.txt "])
    assert Path("My  Game.txt").read_bytes() == EXAMPLE.read_bytes()


def test_a_tilde_is_the_home_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    run("qwirkle", [*LOAD, "save ~/kept"])
    assert "successfully loaded" in run("qwirkle", ["2", "~/kept"]).out
    assert Path("kept").exists()


def test_official_rules_are_saved_as_a_record_that_loads_without_flags():
    first = run(OFFICIAL, [*OPENING, "replace O5, G2", "save game"])
    game = catalog.load("game")
    assert [str(step.move) for step in game.history] == [
        "place R5@0:0 G5@0:1 B5@0:2",
        "replace O5 G2",
    ]
    screen = first.out.split("> ")[-3]
    assert screen in run("qwirkle", ["2", "game"]).out


def test_more_computers_than_a_loaded_game_has_seats_are_refused():
    result = run("qwirkle --bot easy --bot easy --bot easy", ["2", EXAMPLE])
    assert "3 computers do not fit 2 seats." in result.err
    assert "successfully loaded" not in result.out


@pytest.mark.parametrize(
    ("game", "typed"), [("qwirkle", LOAD), ("pairs", ["4", "1", "2", "A B"])]
)
def test_more_computers_than_a_resumed_game_has_seats_are_refused(game, typed):
    run(f"{game} --autosave", typed)
    result = run(f"{game} --resume" + " --bot easy" * 3)
    assert result == ("", "3 computers do not fit 2 seats.\n", 1)


def test_a_record_of_pairs_is_refused():
    out, err, _ = run("qwirkle", stored(pairs.new_game(["A"])))
    assert "Invalid Input" in out
    assert err == "'game.json': That is a game of Pairs.\n"


def test_a_records_bot_is_never_run_as_a_command():
    game = qwirkle.new_game(["A", "B"], "base", seed=1)
    out, err, _ = run("qwirkle", stored(game, bots=("cmd:touch ran", None)))
    assert "A, it's your turn" in out
    assert "no built-in level" in err
    assert not Path("ran").exists()


def test_a_computer_says_what_it_played_and_is_saved_with_the_game():
    out, _, _ = run(
        "qwirkle --bot medium --seed 1", [*LOAD, "place G5 at C4", "save game"]
    )
    record = catalog.read("game")
    _, move, points, _ = record.game.history[-1]
    assert record.bots == (None, "medium")
    assert f"\nB placed {Labels().placed(move)} for {points} points.\n" in out
    assert "B, it's your turn" not in out


def test_computers_alone_play_a_game_out():
    out, err, status = run(f"{OFFICIAL} --players 2 --bot easy --bot easy", "1")
    told = re.findall(r"Easy 2 placed .* for (\d+) points?\.", out)
    assert f"Score for Easy 2: {sum(map(int, told))}\n" in out
    assert (err, status) == ("", 0)


def test_undo_goes_back_past_the_computers_reply():
    run(
        "qwirkle --bot easy --seed 1",
        [*LOAD, "place G5 at C4", "undo", "save game"],
    )
    record = catalog.read("game")
    assert record.game.position == catalog.read(EXAMPLE).game.position
    assert record.practice


def test_every_hint_can_be_typed_and_scores_what_it_says():
    out, _, _ = run(OFFICIAL, [*OPENING, "hint"])
    hints = re.findall(r"^ +(\d+) points?  (.*)$", out, re.MULTILINE)
    assert len(hints) >= 3
    for points, move in hints:
        after = run(OFFICIAL, [*OPENING, move])
        assert f"Score for B: {points}\n" in after.out.split("> ")[-2]
        assert not after.err


def test_a_hint_for_one_tile():
    load = ending(("R3,P6", "G4"), "R1@A0, R2@A1")
    out, err, _ = run(
        "qwirkle --hints", [*load, "hint r3", "hint P6", "hint G4"]
    )
    assert "> R3 scores 3 at A2\nR3 scores 2 at B0, B1\n" in out
    assert "> P6 cannot be placed now.\n" in out
    assert err.endswith("You have no G4.\n")


def test_tiles_counts_the_bag_and_other_hands_together():
    load = ending(("R3,P6", "G4,R2"), bag="G4,O1")
    out, _, _ = run("qwirkle --hints", [*load, "tiles"])
    assert "You have not seen 4 tiles, of which the bag holds 2:" in out
    assert re.findall(r"(\w\d) x(\d)", out) == [
        ("R2", "1"),
        ("O1", "1"),
        ("G4", "2"),
    ]


def test_pass_works_when_nothing_fits():
    stuck = catalog.read(ending(("G4", "R2"))[1]).game
    game = replace(stuck, rules="official")
    out, _, _ = run("qwirkle --marks", [*stored(game), "PASS"])
    assert "A passed.\n\nB, it's your turn" in out


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("plcae g5 at c4", "place G5 at C4"),
        ("place G5 C4", "place G5 at C4"),
        ("g5 c4", "place G5 at C4"),
        ("put G5@C4", "place G5 at C4"),
        ("place G5 at C4 G1 at C5", "place G5 at C4, G1 at C5"),
        ("place G5 G1 at C4", "place G5 at C4, G1 at C5"),
        ("place G5 G1 C4 down", "place G5 at C4, G1 at D4"),
        ("replace 02", "replace O2"),
        ("swap O2", "replace O2"),
        ("svae game", "save"),
        ("exit", "quit"),
        ("?", "help"),
    ],
)
def test_a_near_miss_gets_a_suggestion(typed, meant):
    out, err, _ = run("qwirkle --tips", [*LOAD, typed])
    assert out.endswith("> Invalid Input\n> \nGoodbye\n")
    assert err == f"Did you mean '{meant}'?\n"


def test_help_lists_only_what_works():
    base = run("qwirkle --tips", [*LOAD, "help"]).out
    official = run(OFFICIAL, [*OPENING, "help"]).out
    for command in ("  pass ", "  hint ", "  undo ", "G1 at C5"):
        assert command in official
        assert command not in base


def test_resume_takes_the_latest_and_a_new_game_loses_no_older_one():
    run("qwirkle --autosave", [*LOAD, "place G5 at C4"])
    run("qwirkle --autosave", ending())
    latest = run("qwirkle --resume", ["place R2 at A1"])
    assert "Player A won!" in latest.out
    assert catalog.load(latest.out.split("\n")[-4]).scores == (8, 5)
    assert "B, it's your turn\nScore for A: 8\n" in run("qwirkle --resume").out


def test_resume_names_a_damaged_save_and_leaves_it():
    run("qwirkle --autosave", LOAD)
    (path,) = Path("data").rglob("*.json")
    path.write_text("{")
    _, err, status = run("qwirkle --resume")
    assert path.name in err
    assert err.endswith("There is no game of Qwirkle to resume.\n")
    assert (status, path.read_text()) == (1, "{")
