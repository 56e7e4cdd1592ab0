"""Each console test gets a folder of its own, and terminals on request."""

import sys

import pytest

from tests.support.console import (
    Terminal,
    isolated,
)

__all__ = ["isolated", "terminal"]


@pytest.fixture
def terminal():
    if sys.platform == "win32":
        pytest.skip("Windows has no pseudo-terminals")
    opened = []

    def start(command, **env):
        opened.append(Terminal(command, env))
        return opened[-1]

    yield start
    for each in opened:
        each.child.close(force=True)
