"""Time each game from launch to exit with piped input: under 150 ms."""

import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import time
from pathlib import Path
from statistics import median

from benchmarks.figures import show, spread

RUNS = 30
TARGET_MS = 150
# Each deals a game, shows its board, and leaves at the end of the input.
INPUTS = {"pairs": b"12\n1\n2\nA B\n", "qwirkle": b"1\nA\nB\n"}
WITH_DECK = "pairs --deck"
DECK = "".join(f"night {n}\työ {n}\n" for n in range(30))


def measure(command: list[str], typed: bytes, cache: str) -> list[float]:
    """Return the milliseconds that each run of `command` took."""
    # An installed package has its bytecode, so let the first run write it.
    env = os.environ | {"PYTHONPYCACHEPREFIX": cache}
    env.pop("PYTHONDONTWRITEBYTECODE", None)
    times = []
    for _ in range(RUNS + 1):
        start = time.perf_counter()
        subprocess.run(
            command, input=typed, env=env, capture_output=True, check=True
        )
        times.append(1000 * (time.perf_counter() - start))
    return times[1:]


def main() -> None:
    """Print the median and quartiles, beside those of an idle Python."""
    scripts = sysconfig.get_path("scripts")
    commands = {"python": [sys.executable, "-c", "pass"]} | {
        name: [shutil.which(name, path=scripts) or name] for name in INPUTS
    }
    with tempfile.TemporaryDirectory() as cache:
        deck = Path(cache, "deck.txt")
        deck.write_text(DECK, encoding="utf-8")
        commands[WITH_DECK] = [*commands["pairs"], "--deck", str(deck)]
        inputs = INPUTS | {WITH_DECK: INPUTS["pairs"]}
        for name, command in commands.items():
            times = measure(command, inputs.get(name, b""), cache)
            title, figure = f"Start-up of {name}, ms", spread(times, 0)
            if name in inputs:
                met = median(times) < TARGET_MS
                show(title, figure, f"under {TARGET_MS}", met)
            else:
                print(f"{title}: {figure}")


if __name__ == "__main__":
    main()
