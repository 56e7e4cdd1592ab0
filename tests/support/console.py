"""Running the commands: in this process, piped, and on a pseudo-terminal."""

import contextlib
import io
import os
import shlex
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import pytest

from parlour import catalog
from parlour.cli import main
from parlour.core.files import data_folder
from parlour.core.record import Record

DATA = Path(__file__).parents[1] / "data"
EXAMPLE = DATA / "qwirkle" / "transcripts" / "example.save"
PARLOUR = [sys.executable, "-c", "import parlour.cli.main as m; m.parlour()"]
# Long enough for the engine to compile on a machine that is busy.
PATIENCE = 180


def isolate(folder, monkeypatch):
    """Work in `folder`, and keep the user's data there too."""
    monkeypatch.chdir(folder)
    monkeypatch.setenv("XDG_DATA_HOME", str(folder / "data"))
    for name in ("NO_COLOR", "COLUMNS", "LINES", "PYTHONUNBUFFERED"):
        monkeypatch.delenv(name, raising=False)
    if not data_folder().is_relative_to(folder):
        pytest.skip("the user's data folder cannot be moved on this system")


class Result(NamedTuple):
    out: str
    err: str
    status: int


def run(command, typed=""):
    """Run `parlour COMMAND` in this process, as if its input were piped."""
    if not isinstance(typed, str):
        typed = "".join(f"{line}\n" for line in typed)
    out, err = io.StringIO(), io.StringIO()
    source = io.StringIO(typed)
    source.buffer = io.BytesIO(typed.encode(errors="replace"))
    with (
        mock.patch.multiple(
            sys,
            argv=["parlour", *shlex.split(command)],
            stdin=source,
            stdout=out,
            stderr=err,
        ),
        pytest.raises(SystemExit) as stop,
    ):
        main.parlour()
    return Result(out.getvalue(), err.getvalue(), stop.value.code or 0)


def spawn(command, typed=b"", env=None, **options):
    """Run `parlour COMMAND` as a process of its own."""
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    if "stdin" not in options:
        streams["input"] = typed
    return subprocess.run(
        [*PARLOUR, *command.split()],
        env=os.environ | (env or {}),
        timeout=PATIENCE,
        **streams | options,
    )


def stored(game, **details):
    """Write a record, and return the lines that load it from the menu."""
    catalog.write(Record(game, **details), "game.json")
    return ["2", "game.json"]


def ending(hands=("R2", "G4"), board="R1@A0", bag=""):
    """Write a line save, by default one move from its end, and load it."""
    Path("end.save").write_text(
        f"A\n0\n{hands[0]}\nB\n5\n{hands[1]}\n6,6\n{board}\n{bag}\nA\n"
    )
    return ["2", "end.save"]


class Terminal:
    """A command on a pseudo-terminal of 80 by 24, and what that shows."""

    def __init__(self, command, env=None):
        self._pexpect = pytest.importorskip("pexpect")
        pyte = pytest.importorskip("pyte")
        self.screen = pyte.HistoryScreen(80, 24, history=1000)
        self._stream = pyte.ByteStream(self.screen)
        self.raw = b""
        self.child = self._pexpect.spawn(
            PARLOUR[0],
            [*PARLOUR[1:], *command.split()],
            env=os.environ | {"TERM": "xterm", "PYTHONUTF8": "1"} | (env or {}),
            dimensions=(24, 80),
        )
        self.child.delaybeforesend = None

    @property
    def lines(self):
        return [line.rstrip() for line in self.screen.display]

    @property
    def text(self):
        return "\n".join(self.lines).rstrip()

    @property
    def scrollback(self):
        return "\n".join(
            "".join(line[x].data for x in range(80))
            for line in self.screen.history.top
        )

    def style(self, text):
        """Return how the first character of `text` was last drawn."""
        y = max(y for y, line in enumerate(self.lines) if text in line)
        return self.screen.buffer[y][self.lines[y].index(text)]

    def see(self, text="", last=">"):
        """Wait until `text` shows and the cursor's line ends with `last`."""
        deadline = time.monotonic() + PATIENCE
        while not (
            text in self.text
            and self.lines[self.screen.cursor.y].endswith(last)
        ):
            if time.monotonic() > deadline or not self._read():
                pytest.fail(f"No {text!r} and {last!r} in:\n{self.text}")
        return self.text

    def press(self, keys):
        self.child.send(keys)

    def enter(self, line, text, last=">"):
        """Type a line, and wait for an answer that was not there before."""
        assert text not in self.text
        self.press(f"{line}\r")
        return self.see(text, last)

    def load(self, lines):
        self.see("4. Quit")
        self.enter(lines[0], "Enter the filename")
        return self.enter(lines[1], "Your hand is")

    def start_pairs(self, seed="1"):
        """Deal 12 cards to Ann; by default, CACF / EBBF / DADE."""
        self.see(last="number):")
        self.enter("12", "seed value", "value:")
        self.enter(seed, "amount of players", "more):")
        self.enter("1", "List 1", "players:")
        return self.enter("Ann", "Ann: Enter", "q to quit:")

    def finish(self):
        """Wait for the command to end, and return its status."""
        deadline = time.monotonic() + PATIENCE
        while self._read():
            assert time.monotonic() < deadline, self.text
        self.child.wait()
        assert b"Traceback" not in self.raw
        return self.child.exitstatus

    def _read(self):
        try:
            with contextlib.suppress(self._pexpect.TIMEOUT):
                data = self.child.read_nonblocking(65_536, timeout=1)
                self.raw += data
                self._stream.feed(data)
        except self._pexpect.EOF:
            return False
        return True


@pytest.fixture(autouse=True)
def isolated(tmp_path, monkeypatch):
    isolate(tmp_path, monkeypatch)
