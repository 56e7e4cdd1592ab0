"""Outside programs in the arena, well behaved and not."""

import json
import re
import signal
import subprocess
import sys

import pytest

from parlour.arena import play_match, programs
from parlour.arena.schedule import lineups
from tests.support.arena import (
    PARLOUR,
    PATIENCE,
    assert_all_ended,
    pids,
    program,
    wait_until,
)

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX")
HANG = "time.sleep(3600)"


def play(bot, games=4, **terms):
    terms = {"seed": 1, "timeout": PATIENCE} | terms
    return play_match("pairs", [bot, "easy"], games=games, **terms).players[0]


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_worker_keeps_a_process_a_seat_for_the_whole_match(jobs, tmp_path):
    assert play(program(tmp_path), games=20, cards=8, jobs=jobs).forfeits == 0
    assert 2 <= len(pids(tmp_path)) <= 2 * jobs
    assert_all_ended(tmp_path)


@pytest.mark.parametrize(
    ("others", "seats", "jobs"), [(1, 2, 2), (1, 3, 1), (3, 2, 1)]
)
def test_no_process_meets_a_deal_twice(others, seats, jobs, tmp_path):
    bots = [program(tmp_path), *["easy"] * others]
    games_a_deal = len(lineups(len(bots), seats))
    terms = {"seats": seats, "jobs": jobs, "cards": 8, "timeout": PATIENCE}
    logs = tmp_path / "logs"
    play_match("pairs", bots, games=8 * games_a_deal, seed=1, log=logs, **terms)
    met = [
        re.findall(r"^# Game (\d+)", log.read_text(), re.MULTILINE)
        for log in logs.iterdir()
    ]
    assert len(met) == len(pids(tmp_path))
    for games in met:
        deals = [(int(game) - 1) // games_a_deal for game in games]
        assert len(set(deals)) == len(deals)
    assert sum(map(len, met)) >= 2 * len(met), "processes are used again"
    assert_all_ended(tmp_path)


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ("1 / 0", "exited with status 1: ZeroDivisionError: division by zero"),
        ("sys.exit()", "exited with status 0"),
        pytest.param("os.kill(os.getpid(), 9)", "by signal 9", marks=posix),
        (f"os.close(1); {HANG}", "closed its input or output"),
        (
            "print('flip 99', flush=True); continue",
            "'flip 99': That card is off",
        ),
        (
            "os.write(1, b'\\xff\\x1b[2J\\n'); continue",
            r"\x1b[2J' is not a move",
        ),
        ("os.write(1, b'flip 1\\nflip 2\\n')", "more than one line"),
        ("while True: os.write(1, b'x' * 999)", "wrote over 4,096 bytes"),
        ("while True: os.write(1, b'\\n' * 999)", "wrote over 4,096 bytes"),
    ],
)
def test_a_fault_forfeits_each_game_with_its_reason(fault, reason, tmp_path):
    player = play(program(tmp_path, fault), games=2)
    assert (player.forfeits, player.win_rate) == (2, 0)
    assert reason in player.reasons[0]
    assert_all_ended(tmp_path)


def test_a_bot_that_hangs_forfeits(tmp_path, monkeypatch):
    monkeypatch.setattr(programs, "START_SECONDS", 0.5)
    bot = program(tmp_path, HANG)
    player = play(bot, games=2, timeout=0.25)
    assert player.reasons == (
        "did not answer within 0.75 s; check that it flushes its output",
        "did not answer within 0.25 s",
    )


def test_the_first_move_may_be_slow_but_not_the_second(tmp_path):
    bot = program(tmp_path, f"time.sleep(0.6) if not asked else {HANG}")
    player = play(bot, games=2, timeout=0.2, records=tmp_path / "games")
    # A program that has answered once does flush.
    assert player.reasons == ("did not answer within 0.2 s",)
    assert '"seat": 0' in (tmp_path / "games/game-1.json").read_text()
    assert_all_ended(tmp_path)


def test_a_crash_loses_that_game_alone(tmp_path):
    mark = repr(str(tmp_path / "mark"))
    once = f"os.path.exists({mark}) or sys.exit(os.mkdir({mark}))"
    assert play(program(tmp_path, once)).forfeits == 1
    # One for each seat, and one in place of the first.
    assert len(pids(tmp_path)) == 3


@pytest.mark.parametrize(
    "habit",
    [
        "sys.stderr.write('x' * 100_000)",
        "sys.stdout.reconfigure(newline='\\r\\n'); print()",
    ],
)
def test_harmless_habits_are_put_up_with(habit, tmp_path):
    assert play(program(tmp_path, habit), games=2, cards=8).forfeits == 0


@posix
def test_a_program_that_cannot_start_forfeits(tmp_path):
    path = tmp_path / "bot"
    path.write_bytes(b"\0")
    path.chmod(0o755)
    assert play(f"cmd:{path}").reasons[0].startswith("could not start")


def test_children_of_a_bot_end_with_it(tmp_path):
    start = f"subprocess.Popen([sys.executable, '-c', 'import time; {HANG}'])"
    note = f"open({str(tmp_path / 'pids')!r}, 'a').write(f'{{child.pid}} ')"
    bot = program(tmp_path, f"if not asked: child = {start}; {note}")
    assert play(bot, games=2, cards=8).forfeits == 0
    assert len(pids(tmp_path)) == 4
    assert_all_ended(tmp_path)


@posix
@pytest.mark.parametrize(
    ("name", "jobs"), [("SIGTERM", 1), ("SIGTERM", 2), ("SIGKILL", 2)]
)
def test_stopping_the_arena_ends_a_hanging_bot(name, jobs, tmp_path):
    bot = program(tmp_path, HANG)
    command = [*PARLOUR, "arena", "pairs", bot, "easy", f"--jobs={jobs}"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as arena:
        try:
            wait_until(lambda: pids(tmp_path))
            arena.send_signal(getattr(signal, name))
            _, errors = arena.communicate(timeout=PATIENCE)
        finally:
            arena.kill()
    assert "Traceback" not in errors
    assert_all_ended(tmp_path)


@posix
@pytest.mark.parametrize(("name", "jobs"), [("SIGINT", 1), ("SIGTERM", 2)])
def test_stopping_the_arena_prints_the_result_so_far(name, jobs, tmp_path):
    bot, games = program(tmp_path), tmp_path / "games"
    flags = ["--json", "--games=1000000", f"--jobs={jobs}", "--cards=4"]
    command = [*PARLOUR, "arena", "pairs", bot, "easy", *flags]
    with subprocess.Popen(
        [*command, "--records", games],
        stdout=subprocess.PIPE,
    ) as arena:
        try:
            wait_until((games / "game-0000003.json").exists)
            arena.send_signal(getattr(signal, name))
            printed, _ = arena.communicate(timeout=PATIENCE)
        finally:
            arena.kill()
    result = json.loads(printed)
    assert (arena.returncode, result["interrupted"]) == (130, True)
    assert_all_ended(tmp_path)
    again = play(bot, result["games"], seed=result["seed"], cards=4)
    assert again.win_rate == result["players"][0]["win_rate"]
