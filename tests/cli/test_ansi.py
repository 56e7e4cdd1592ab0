"""Whether a Windows console is found to obey ANSI codes."""

import ctypes
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from parlour.cli import ansi

WRAP_LINES = 0x2


@pytest.fixture
def kernel(monkeypatch):
    """Return a stand-in for Windows, with nothing in the environment."""

    def get_mode(_, mode):
        mode.contents.value = WRAP_LINES
        return 1

    kernel = Mock()
    kernel.GetStdHandle.return_value = 7
    kernel.GetConsoleMode.side_effect = get_mode
    monkeypatch.setattr(ctypes, "WinDLL", lambda _: kernel, raising=False)
    monkeypatch.setattr(ansi, "sys", SimpleNamespace(platform="win32"))
    for name in ("TERM", "TERM_PROGRAM", "WT_SESSION"):
        monkeypatch.delenv(name, raising=False)
    return kernel


def test_a_console_that_takes_the_mode_needs_no_variable(kernel):
    kernel.SetConsoleMode.return_value = 1
    assert ansi.enable_ansi()
    assert kernel.SetConsoleMode.call_args.args[1] == WRAP_LINES | 0x1 | 0x4


def test_an_old_console_is_believed_over_the_environment(kernel, monkeypatch):
    monkeypatch.setenv("WT_SESSION", "inherited")
    kernel.SetConsoleMode.return_value = 0
    assert not ansi.enable_ansi()


def test_behind_a_pipe_the_environment_decides(kernel, monkeypatch):
    kernel.GetConsoleMode.side_effect = lambda *_: 0
    assert not ansi.enable_ansi()
    monkeypatch.setenv("TERM", "xterm")
    assert ansi.enable_ansi()
