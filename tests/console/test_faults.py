"""Full disks, folders that refuse, kills, long lines and nonsense."""

import errno
import os
import sys
import tracemalloc
from pathlib import Path

import pytest

from parlour import catalog
from parlour.console.screen import MAX_LINE, Screen
from tests.support.console import EXAMPLE, ending, run
from tests.support.faults import console_fuzz, console_kills

LOAD = ["2", str(EXAMPLE)]


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
def test_a_full_disk_costs_nothing_and_saving_resumes(terminal):
    import resource

    def allow(size):
        limits = size, resource.RLIM_INFINITY
        resource.prlimit(term.child.pid, resource.RLIMIT_FSIZE, limits)

    term = terminal("qwirkle --no-fit --no-review")
    term.load(ending(("R2,R3", "G4,R4")))
    (autosaved,) = Path("data").rglob("*.json")
    before = Path("end.save").read_bytes(), autosaved.read_bytes()
    allow(10)
    term.enter("place R2 at A1", "B, it's your turn")
    assert b"could not be autosaved" in term.raw
    term.enter("save end.save", "Game could not be saved")
    assert (Path("end.save").read_bytes(), autosaved.read_bytes()) == before
    allow(resource.RLIM_INFINITY)
    term.enter("place R4 at A2", "B placed R4")
    assert len(catalog.load(autosaved).history) == 2
    allow(10)
    term.press("place R3 at A3\r")
    assert term.finish() == 0
    assert "Player A won!" in term.text
    assert "No high score was stored." in term.text
    assert not list(Path().rglob("*.tmp"))


def test_a_data_folder_that_cannot_be_made_stops_no_game(terminal):
    Path("data").write_text("in the way")
    term = terminal("qwirkle --no-review")
    term.load(ending())
    term.press("place R2 at A1\r")
    assert term.finish() == 0
    assert b"could not be autosaved" in term.raw
    assert "No high score was stored. Not a directory" in term.text
    assert term.text.endswith("Goodbye")


def test_a_read_only_folder_is_reported_once_and_again_on_leaving(monkeypatch):
    def refuse(*_, **__):
        raise OSError(errno.EROFS, "Read-only file system")

    # Permissions would not stop a test that runs as root.
    monkeypatch.setattr(os, "mkdir", refuse)
    monkeypatch.setattr(Path, "mkdir", refuse)
    out, err, status = run(
        "qwirkle --autosave", [*LOAD, "place G5 at C4", "replace G1"]
    )
    assert (out.count("it's your turn"), status) == (3, 0)
    assert err.count("Read-only file system.\n") == 2
    assert "--resume" not in out


def test_a_long_line_is_refused_once_and_play_goes_on():
    long = "place G5 at C4" + " " * 3 * MAX_LINE
    out, err, _ = run("qwirkle", [*LOAD, long, "place G5 at C4"])
    assert out.count("Invalid Input") == 1
    assert "B, it's your turn" in out
    assert err == "A line holds at most 1,000,000 characters.\n"


def test_an_endless_line_is_refused_in_bounded_memory():
    class Endless:
        def readline(self, size):
            return "x" * size

    tracemalloc.start()
    try:
        with pytest.raises(OSError, match="endless"):
            Screen(Endless(), sys.stdout, sys.stderr).ask("")
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 5 * MAX_LINE


def test_fuzzed_commands():
    totals = console_fuzz.run(3_000, seed=1)
    assert 0 < totals["refused"] < totals["inputs"]


def test_kills_while_saving():
    assert console_kills.run(4, seed=1)["kills"] == 4
