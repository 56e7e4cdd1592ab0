"""Compile from an empty cache, through a kill; then damage it for each command.

A full compile takes too long for the tests.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from itertools import cycle
from pathlib import Path

from parlour import qwirkle, save
from tests.support.cache import DAMAGE
from tests.support.console import PARLOUR

PREPARE = [sys.executable, "-m", "parlour.qwirkle.bots.preparation"]
PATIENCE = 600
TIMINGS = ("seconds", "seconds_a_move")
LIBRARY = """
from parlour import qwirkle
game = qwirkle.new_game(["A", "B"], seed=1)
print(qwirkle.bot("hard", seed=1).choose(game.view(game.turn)))
"""


def start(command: list[str]) -> subprocess.Popen[str]:
    """Start a program whose standard error can be read."""
    return subprocess.Popen(command, stderr=subprocess.PIPE, text=True)


def compile_through_a_kill(root: Path) -> None:
    """Kill the process that compiles, while two others wait for it."""
    with start(PREPARE) as first:
        assert first.stderr.readline().startswith("Compiling")
        with start(PREPARE) as second, start(PREPARE) as third:
            for waiting in second, third:
                assert waiting.stderr.readline().startswith("Waiting")
            while not any(root.glob("*/*.nbc")):
                assert first.poll() is None
                time.sleep(0.01)
            first.kill()
            assert second.wait(PATIENCE) == third.wait(PATIENCE) == 0
    assert run(PREPARE).stderr == ""


def run(command: list[str], typed: str = "") -> subprocess.CompletedProcess:
    """Run a program that must succeed."""
    done = subprocess.run(
        command, input=typed, capture_output=True, text=True, timeout=PATIENCE
    )
    assert done.returncode == 0, done.stderr
    return done


def commands(folder: Path) -> list[tuple[list[str], str, str]]:
    """Return each way in, with its input and a function that it needs."""
    game = qwirkle.new_game(["A", "B"], seed=1)
    view = json.dumps(game.view(game.turn).to_json())
    record = folder / "game.json"
    save(game.play(game.legal_moves()[0]), record)
    console = ["qwirkle", "--bot=hard", "--bot=hard", "--players=2", "--seed=1"]
    bot = ["bot", "qwirkle", "expert", "--seed=1"]
    arena = ["arena", "qwirkle", "hard", "easy", "--games=20", "--seed=1"]
    train = ["train", str(folder), "--games=1"]
    return [
        ([sys.executable, "-c", LIBRARY], "", "choose"),
        ([*PARLOUR, *console], "1\n", "rebuild"),
        ([*PARLOUR, *bot], f"{view}\n", "search_ending"),
        ([*PARLOUR, "review", str(record), "--json"], "", "leave_ending"),
        ([*PARLOUR, *arena, "--jobs=2", "--json"], "", "deal"),
        ([*PARLOUR, *train, "--jobs=2"], "", "descend"),
    ]


def result(done: subprocess.CompletedProcess) -> object:
    """Return what a program printed, less its timings."""
    if "arena" in done.args:
        return json.loads(done.stdout) | dict.fromkeys(TIMINGS)
    return done.stdout.splitlines()


def main() -> None:
    """Run it all in a cache of its own."""
    with tempfile.TemporaryDirectory() as name:
        root = Path(name)
        os.environ["NUMBA_CACHE_DIR"] = name
        compile_through_a_kill(root)
        ways_in = commands(root)
        for (command, typed, needed), damage in zip(
            ways_in, cycle(DAMAGE.values())
        ):
            expected = result(run(command, typed))
            # A training that finds an earlier network prints one more line.
            for network in root.glob("*.npz"):
                network.unlink()
            for path in [*root.glob(f"*/{needed}-*"), *root.glob("*/*.nbi")]:
                damage(path)
            done = run(command, typed)
            assert done.stderr.count("Compiling") == 1, (command, done.stderr)
            assert result(done) == expected, command
            assert "engine" not in run(command, typed).stderr, command
    print(
        f"Cache: compiled through a kill; {len(ways_in)} commands repaired "
        "it and gave the same result."
    )


if __name__ == "__main__":
    main()
