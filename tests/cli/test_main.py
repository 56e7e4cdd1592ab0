"""The entry points: help, the first choice, and how failures end."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from parlour import __version__
from parlour.cli.main import COMMANDS, parlour
from tests.support.console import PARLOUR, run, spawn

NEW_GAME = {"qwirkle": b"1\nA\nB\n", "pairs": b"12\n1\n2\nA B\n"}
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX")


def imported(command, typed=b""):
    done = spawn(command, typed, {"PYTHONVERBOSE": "1"})
    assert done.returncode == 0
    lines = done.stderr.decode().splitlines()
    return {line.split("'")[1] for line in lines if line.startswith("import '")}


@pytest.mark.parametrize("name", ["", *COMMANDS])
def test_every_command_has_help_and_a_version(name):
    assert run(f"{name} --version") == (f"Parlour {__version__}\n", "", 0)
    out, _, status = run(f"{name} --help")
    assert out.lower().startswith(f"usage: parlour {name}")
    assert status == 0


def test_the_overview_imports_no_command():
    modules = {f"parlour.cli.{module}" for module, _ in COMMANDS.values()}
    loaded = imported("--help")
    assert "parlour.cli.main" in loaded
    assert not loaded & modules


@pytest.mark.parametrize("game", NEW_GAME)
def test_a_piped_game_imports_nothing_heavy(game):
    heavy = {"numba", "numpy", "rich", "prompt_toolkit", "typer", "pydantic"}
    loaded = imported(game, NEW_GAME[game])
    assert f"parlour.cli.{game}" in loaded
    assert not loaded & {*heavy, "chardet"}


def test_a_list_in_utf_8_loads_no_reader_of_other_files(tmp_path):
    (deck := tmp_path / "list.txt").write_text("night\työ\n", "utf-8")
    loaded = imported(f"pairs --deck {deck}")
    assert "parlour.pairs.decks.reader" in loaded
    assert not loaded & {"xlfmt", "sqlite3"}


@pytest.mark.parametrize("game", NEW_GAME)
def test_a_piped_game_between_people_imports_only_what_it_uses(game):
    unused = {f"parlour.{other}" for other in NEW_GAME if other != game}
    unused |= {"parlour.pairs.bots.player", "difflib", "html", "platformdirs"}
    assert not imported(game, NEW_GAME[game]) & unused


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("qwirkel", "Did you mean 'qwirkle'?"),
        ("qwirkle --players 5", "--players"),
        ("qwirkle --rules classic", "official"),
        ("qwirkle --seed x", "--seed"),
        ("qwirkle --bot clever", "'clever'"),
        ("qwirkle --players 2" + " --bot easy" * 3, "do not fit 2 seats"),
        ("qwirkle" + " --bot easy" * 5, "do not fit 4 seats"),
        ("pairs --deal stacked", "fair"),
        ("pairs --bot clever", "'clever'"),
        ("pairs" + " --bot easy" * 100, "at most 99"),
        ("pairs --resume", "no game of Pairs to resume"),
    ],
    ids=lambda value: value[:30],
)
def test_bad_flags_are_refused_before_any_dialogue(command, cause):
    out, err, status = run(command)
    assert not out
    assert status
    assert cause in err


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("6\n", "Enter the amount of cards"),
        ("9\n7\n", "Welcome to Qwirkle!"),
        ("Pairs\n\nA\n", "A: Enter a card (x, y)"),
        ("q\n", "or q to quit: \n"),
        ("", "or q to quit: \n"),
    ],
)
def test_bare_parlour_offers_a_choice(typed, expected):
    out, _, status = run("", typed)
    assert expected in out
    assert status == 0


def test_the_choice_can_be_the_browser(monkeypatch):
    monkeypatch.setattr(
        "parlour.cli.serve.serve_and_open", lambda: print("serving")
    )
    assert run("", "3\n").out.endswith("serving\n")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("command", ["pairs", "scores", "qwirkle --help"])
def test_a_full_standard_output_is_one_sentence(command):
    with Path("/dev/full").open("wb") as full:
        done = spawn(command, stdout=full)
    assert (done.stderr, done.returncode) == (b"No space left on device.\n", 1)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_standard_error_stops_no_game():
    with Path("/dev/full").open("wb") as full:
        done = spawn("qwirkle", b"x\n4\n", stderr=full)
    assert done.stdout.endswith(b"Invalid Input\n> \nGoodbye\n")
    assert done.returncode == 0


@posix
def test_a_closed_pipe_is_silent():
    reader, writer = os.pipe()
    os.close(reader)
    done = spawn("qwirkle", stdout=writer)
    os.close(writer)
    assert (done.stderr, done.returncode) == (b"", 1)


@posix
@pytest.mark.parametrize(
    ("stream", "ending", "status"),
    [
        (0, b"Goodbye\n", 0),
        (1, b"output is closed.\n", 1),
        (2, b"Goodbye\n", 0),
    ],
)
def test_a_closed_stream(stream, ending, status):
    done = spawn("qwirkle", b"x\n", preexec_fn=lambda: os.close(stream))
    assert (done.stderr + done.stdout).endswith(ending)
    assert done.returncode == status


@pytest.mark.parametrize("command", ["analyse -", "bot pairs easy"])
def test_a_closed_input_reads_as_an_empty_one(command, monkeypatch, capsys):
    empty = run(command)
    monkeypatch.setattr(sys, "argv", ["parlour", *command.split()])
    monkeypatch.setattr(sys, "stdin", None)
    with pytest.raises(SystemExit) as stop:
        parlour()
    assert (*capsys.readouterr(), stop.value.code or 0) == empty


@posix
def test_ctrl_c_is_silent():
    with subprocess.Popen(
        [*PARLOUR, "pairs"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    ) as game:
        game.stdout.read(1)
        game.send_signal(signal.SIGINT)
        assert (game.stderr.read(), game.wait()) == (b"", 130)


@pytest.mark.skipif(sys.platform != "linux", reason="needs the C locale")
def test_names_survive_any_locale_a_mark_and_undecodable_bytes():
    env = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    typed = "\ufeff1\r\n名\r\n".encode() + b"\x81\xff\nZo\xeb\r\n"
    done = spawn("qwirkle", typed + "save 名\nsave game\n".encode(), env)
    assert "Score for 名: 0\nScore for Zoë: 0\n" in done.stdout.decode()
    assert Path("game").read_bytes().startswith("名\n0\n".encode())
    assert done.returncode == 0
