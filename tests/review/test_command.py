"""`parlour review`, as a user runs it."""

import json
import re
import sys
from pathlib import Path

import pexpect
import pytest

from parlour import BadFile, catalog, save
from tests.support.games import DATA, built, random_game
from tests.support.server import parlour

PARLOUR = Path(sys.executable).with_name("parlour")


def run(*arguments):
    return parlour("review", *arguments)


@pytest.fixture
def record(tmp_path):
    game = built("R1@0:0 R2@0:1 R3@0:2 R4@0:3 R5@0:4", "R6 G1", "B2 R6")
    save(game.play("place G1@1:0"), tmp_path / "game.json")
    return tmp_path / "game.json"


def test_the_table_names_the_error_and_draws_the_better_move(record):
    output = run(record).stdout
    assert "Missed a Qwirkle" in output
    assert "Played: G1 at N12" in output
    assert "[G1]" in output
    assert "[R6]" in output
    assert re.search(r"^ +M +R1 +R2", output, re.MULTILINE)
    assert max(map(len, output.splitlines())) <= 80


def test_json_has_turns_and_players(record):
    report = json.loads(run(record, "--json").stdout)
    assert len(report["turns"]) == 1
    assert [p["points_lost"] > 0 for p in report["players"]] == [True, False]


def test_a_pairs_review_prints_names_as_text(tmp_path):
    *_, game = random_game("pairs", "classic", 2, seed=1)
    save(game, tmp_path / "game.json")
    text = (tmp_path / "game.json").read_text().replace('"A"}', '"[red]A"}')
    (tmp_path / "game.json").write_text(text)
    output = run(tmp_path / "game.json").stdout
    assert "[red]A: scored" in output
    # Each error gets its reason, and not only each player's worst three.
    assert output.count("Missed a pair") > 6


def test_a_save_with_no_moves_gets_its_position_analysed():
    output = run(DATA / "qwirkle" / "transcripts" / "example.save").stdout
    assert "The best moves for A now" in output
    assert output.count("chance of winning") == 3


def test_a_damaged_record_gets_the_number_of_its_move(record):
    record.write_text(record.read_text().replace("G1@1:0", "G1@9:9"))
    result = run(record)
    assert result.returncode == 1
    assert "Move 1: A tile must touch" in result.stderr


def test_the_page_never_overwrites_the_game(record):
    before = record.read_text()
    assert "overwrite" in run(record, "--html", record).stderr
    assert record.read_text() == before


def test_one_player_s_turns_can_be_asked_for_by_name_or_seat(tmp_path):
    *_, game = random_game("pairs", "classic", 2, seed=1)
    save(game, file := tmp_path / "game.json")
    output = run(file, "--player", "b").stdout
    assert ", B: " in output
    assert "A: " not in output
    assert run(file, "--player", "2").stdout == output
    assert "choose 'A' or 'B'" in run(file, "--player", "Cy").stderr


def test_a_terminal_steps_through_it(record):
    terminal = pexpect.spawn(str(PARLOUR), ["review", str(record)], timeout=300)
    for keys, expected in [
        (None, "found 1 error"),
        ("", "Missed a Qwirkle"),
        ("s", "Instead, you play"),
        ("n", "no later turn"),
        ("7", "run from 1 to 1"),
        ("what", "list the turns"),
        ("", pexpect.EOF),
    ]:
        if keys is not None:
            terminal.sendline(keys)
        terminal.expect(expected)
    assert terminal.wait() == 0


@pytest.mark.parametrize(
    ("content", "start"),
    [
        (b"Milk, eggs\nand bread\n", "This file is no saved game."),
        (b"\x89PNG\r\n\x1a\n\0\0\0", "This file is no saved game."),
        (b"", "This file is no saved game."),
        (b"[1, 2]", "This file is no saved game."),
        (b'{"name": "x"}', "This file is no saved game."),
        (b'{"format": "parlour-record", "ga', "This saved game is cut short"),
        (b'{"format": "parlour-record",,}', "This saved game is damaged."),
    ],
)
def test_a_file_that_is_no_game_is_told_so_first(content, start):
    with pytest.raises(BadFile) as refusal:
        catalog.parse(content)
    assert str(refusal.value).startswith(start)
