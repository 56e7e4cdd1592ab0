"""One way to name a bot: at a console and over the protocol as in a match."""

import json
import os
import shlex
from pathlib import Path

import pytest

from parlour import catalog, pairs, qwirkle
from parlour.core.record import Record
from tests.support.arena import assert_all_ended, pids, program, python_bot
from tests.support.console import run

# By this deal Ann's first turn fails, and the computer moves.
PAIRS = ["12", "1", "1", "Ann", "1 1", "2 1"]
CLASSIC = "pairs --rules classic"
QWIRKLE = ["1", "Ann", "place R2 at M12"]


def flag(bot):
    return f"--bot {shlex.quote(bot)}"


@pytest.mark.parametrize(
    ("make", "name"), [(program, "Program"), (python_bot, "Mine")]
)
def test_a_program_and_a_python_bot_play_pairs(make, name, tmp_path):
    bot = make(tmp_path)
    out, err, status = run(f"{CLASSIC} --save {flag(bot)}", [*PAIRS, "save x"])
    assert f"{name} turns" in out
    assert (err, status) == ("", 0)
    assert catalog.read("x").bots == (None, bot)
    assert_all_ended(tmp_path)


def test_a_named_python_bot_plays_qwirkle_through_an_undo(tmp_path):
    bot = flag(f"name=Robo,{python_bot(tmp_path)}")
    typed = [*QWIRKLE, "undo", QWIRKLE[-1]]
    out, err, _ = run(f"qwirkle --seed 1 {bot}", typed)
    assert (out.count("Robo placed"), err) == (2, "")


def test_a_level_s_options_are_used_and_saved_with_it():
    run("qwirkle --seed 1 --autosave --bot EASY:name=Max,rollouts=9", QWIRKLE)
    out, err, _ = run("qwirkle --resume", ["save x"])
    assert ("Score for Max" in out, err) == (True, "")
    assert catalog.read("x").bots == (None, "easy:name=Max,rollouts=9")


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ("1 / 0", "raised ZeroDivisionError"),
        ("os._exit(3)", "exited with status 3"),
        ("return 'flip 99'", "played 'flip 99'"),
        ("time.sleep(3600)", "did not answer within"),
    ],
)
def test_a_stand_in_plays_on_for_a_bot_that_fails(
    fault, reason, tmp_path, monkeypatch
):
    hangs = "sleep" in fault
    if hangs:
        monkeypatch.setattr("parlour.arena.trials.START_SECONDS", 0)
    bot = flag(python_bot(tmp_path, moving=fault)) + " --timeout 0.1" * hangs
    out, err, status = run(f"{CLASSIC} {bot}", PAIRS)
    assert f"Mine {reason}" in err
    assert err.count("plays on for it") == 1
    assert ("Mine turns" in out, status) == (True, 0)
    assert_all_ended(tmp_path)


@pytest.mark.parametrize(
    "command", ["pairs --bot", "qwirkle --bot", "bot pairs"]
)
@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        ("cmd:no-such-program", "There is no program"),
        ("py:absent.py:Mine", "cannot be loaded"),
        ("hard:speed=1", "There is no option 'speed'"),
    ],
)
def test_a_bot_that_cannot_play_is_refused_at_once(command, bot, cause):
    out, err, status = run(f"{command} {bot}")
    assert (out, status) == ("", 1)
    assert cause in err


@pytest.mark.parametrize("make", [program, python_bot])
def test_resuming_needs_the_flag_again(make, tmp_path):
    bot = flag(make(tmp_path))
    assert f"--resume {bot}" in run(f"{CLASSIC} --autosave {bot}", PAIRS).out
    (kept,) = Path().glob("data/parlour/unfinished/*")
    before = kept.read_bytes()
    for command in ("pairs --resume", f"pairs --autosave {kept}"):
        _, err, status = run(command)
        assert (err.endswith(f":\n{command} {bot}\n"), status) == (True, 1)
    assert (len(pids(tmp_path)), kept.read_bytes()) == (1, before)
    assert " turns " in run(f"pairs --resume {bot}", PAIRS[-2:]).out
    assert len(pids(tmp_path)) == 2


def test_advice_to_carry_on_keeps_the_timeout(tmp_path):
    flags = f"{flag(python_bot(tmp_path))} --timeout 20.5"
    out = run(f"{CLASSIC} --autosave --save {flags}", [*PAIRS, "save x"]).out
    assert f"pairs x {flags}" in out
    assert f"pairs --resume {flags}" in out
    assert f"--resume {flags}\n" in run("pairs --resume --timeout 20.5").err


def test_the_menu_offers_only_a_game_that_it_can_open(tmp_path):
    bot = flag(python_bot(tmp_path))
    run(f"{CLASSIC} --autosave --bot medium", PAIRS)
    (earlier,) = Path().glob("data/parlour/unfinished/*")
    os.utime(earlier, (0, 0))
    run(f"{CLASSIC} --autosave {bot}", PAIRS)
    out, err, status = run("", ["8"])
    assert f"quit and run:\n   pairs --resume {bot}\n" in out
    assert ("and Medium (" in out, "and Mine (" in out) == (True, False)
    assert ("Ann: Enter a card" in out, err, status) == (True, "", 0)


def test_pairs_says_at_a_terminal_that_a_bot_is_thinking(terminal, tmp_path):
    game = pairs.new_game(["Bot", "Ann"], seed=1)
    slow = python_bot(tmp_path, moving="time.sleep(3600)")
    catalog.write(Record(game, (slow, None)), "x")
    term = terminal(f"pairs x --bot {slow}")
    term.see("Bot is thinking...", last="")
    term.child.sendintr()
    term.finish()
    piped = run(f"pairs x {flag(python_bot(tmp_path))}").out
    assert ("Bot turns" in piped, "thinking" in piped) == (True, False)


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX")
@pytest.mark.parametrize(
    ("name", "mode", "needs"),
    [
        ("./p.py", 0o644, "the right to be executed (chmod +x);"),
        ("p.py", 0o755, "a path, as in ./p.py;"),
        ("p.py", 0o644, "a path, as in ./p.py, and the right to be executed"),
    ],
)
def test_a_file_that_cannot_run_is_told_what_it_lacks(name, mode, needs):
    Path(name).touch(mode)
    assert f"'{name}' needs {needs}" in run(f"pairs --bot cmd:{name}").err


@pytest.mark.parametrize("make", [program, python_bot])
def test_a_file_never_runs_the_bot_that_it_names(make, tmp_path):
    game = pairs.new_game(["Bot", "Ann"], seed=1)
    catalog.write(Record(game, (make(tmp_path), None)), "x")
    out, err, _ = run("pairs x")
    assert "Bot: Enter a card" in out
    assert "a person takes that seat" in err
    assert "Bot turns" in run("pairs x --bot easy").out
    assert not pids(tmp_path)


def test_each_flag_takes_the_seat_that_names_it(tmp_path):
    bot = python_bot(tmp_path)
    game = pairs.new_game([*"ABCD"], seed=1)
    catalog.write(Record(game, (None, "cmd:gone", "easy", bot)), "x")
    flags = f"{flag(bot)} --bot easy --bot 3 --bot 4"
    _, err, _ = run(f"pairs x --save {flags}", ["save y"])
    assert catalog.read("y").bots == (None, "3", "easy", bot)
    assert err == "This game has its computers, so '4' sits out.\n"


def asked(bot, *games):
    """Return the outcome of `parlour bot` on the games' present views."""
    lines = [json.dumps(game.view(game.turn).to_json()) for game in games]
    return run(f"bot {games[0].name} {shlex.quote(bot)}", lines)


def test_the_protocol_takes_every_kind_of_bot(tmp_path):
    game = pairs.new_game(["A", "B"], seed=1)
    noisy = python_bot(tmp_path, moving="print('hm')")
    for bot in (noisy, program(tmp_path)):
        out, _, status = asked(bot, game, game.play("flip 0"), game)
        assert (out, status) == ("flip 0\nflip 1\nflip 0\n", 0)
    game = qwirkle.new_game(["A", "B"], seed=1)
    for bot in (noisy, "easy:name=Max"):
        assert game.play(asked(bot, game).out.strip()).history
    assert_all_ended(tmp_path)


def test_the_protocol_says_on_which_line_a_bot_failed(tmp_path):
    game = pairs.new_game(["A", "B"], seed=1)
    bot = python_bot(tmp_path, moving="assert not view.history")
    out, err, status = asked(bot, game, game.play("flip 0"))
    assert (out, status) == ("flip 0\n", 1)
    assert err.startswith("Line 2: The bot raised AssertionError")
    assert "in choose" in err
