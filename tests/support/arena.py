"""Bots with faults, and ways to run the commands."""

import shlex
import sys
import time
from dataclasses import replace

import psutil

from tests.support import forks

PARLOUR = [sys.executable, "-c", "from parlour.cli.main import *; parlour()"]
PATIENCE = 120
# Turns the first hidden card, after doing whatever the test puts in.
_PROGRAM = """\
import json, os, subprocess, sys, time
open({pids!r}, "a").write(f"{{os.getpid()}} ")
for asked, line in enumerate(sys.stdin):
    view = json.loads(line)
    {fault}
    # One write, so that standard error cannot split the line in a log.
    sys.stdout.write("flip %d\\n" % view["cards"].index("#"))
    sys.stdout.flush()
"""
# Plays the first legal move in either game.
_PYTHON_BOT = """\
import ctypes, logging, os, re, signal, sys, time
open({pids!r}, "a").write(f"{{os.getpid()}} ")
{at_import}
class Mine:
    def __init__(self):
        {making}
    def choose(self, view):
        {moving}
        return view.legal_moves()[0]
"""


def program(folder, fault="pass"):
    """Write a Pairs bot, and return its name in the arena."""
    path = folder / "bot.py"
    path.write_text(_PROGRAM.format(pids=str(folder / "pids"), fault=fault))
    return "cmd:" + shlex.join([sys.executable, "-S", str(path)])


def python_bot(folder, at_import="pass", making="pass", moving="pass"):
    """Write a Python bot with some faults, and return its name in the arena."""
    path = folder / "mine.py"
    path.write_text(
        _PYTHON_BOT.format(
            pids=str(folder / "pids"),
            at_import=at_import,
            making=making,
            moving=moving,
        )
    )
    return f"py:{path}:Mine"


def pids(folder):
    path = folder / "pids"
    return [*map(int, path.read_text().split())] if path.exists() else []


def is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def assert_all_ended(folder):
    assert pids(folder)
    wait_until(lambda: not any(map(is_running, pids(folder))))


def timeless(result):
    return replace(result, seconds=0)


def parlour(*arguments, given=b""):
    done = forks.run([*map(str, arguments)], 5 * PATIENCE, given)
    return done.returncode, done.stdout, done.stderr
