"""Kill the consoles while they save: no save may be damaged or lost."""

import os
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple

from parlour import catalog, pairs, qwirkle
from parlour.console.pairs.coordinates import locate
from parlour.console.qwirkle.labels import Labels
from parlour.qwirkle import savefile

MOVES = 40
SAVE = "game.save"
SAVED = b"Game successfully saved"
# About one move's worth, so that the kill can land anywhere in it.
LONGEST_DELAY = 0.004
# The data folder is passed in, since no variable moves it on every system.
PROGRAM = """
import pathlib, platformdirs, parlour.cli.main
platformdirs.user_data_path = lambda *_, **__: pathlib.Path("data")
parlour.cli.main.parlour()
"""


class Plan(NamedTuple):
    """What to run and type, and the games that this must lead through."""

    arguments: list[str]
    lines: list[str]
    games: list[Any]
    # Printed once for each move, when that move has been saved.
    receipt: bytes


def plan_qwirkle(chance: random.Random) -> Plan:
    """Return a game that is also saved by hand after every move."""
    rules, seed = chance.choice(["base", "official"]), chance.randrange(10**6)
    games, lines = [qwirkle.new_game(["A", "B"], rules, seed)], ["1", "A", "B"]
    for _ in range(MOVES):
        move = chance.choice(games[-1].legal_moves())
        lines += [Labels.of(games[-1]).spell(move), f"save {SAVE}"]
        games.append(games[-1].play(move))
    flags = ["--rules", rules, "--seed", str(seed)]
    return Plan(["qwirkle", *flags], lines, games, SAVED)


def plan_pairs(chance: random.Random) -> Plan:
    """Return the start of a game on a 10 by 10 board."""
    seed = chance.randrange(10**6)
    games = [pairs.new_game(["A", "B"], 100, "base", seed, "course")]
    lines = ["100", str(seed), "2", "A B"]
    for _ in range(MOVES):
        move = chance.choice(games[-1].legal_moves())
        lines.append(
            " ".join(str(n) for c in move.cards for n in locate(c, 100))
        )
        games.append(games[-1].play(move))
    return Plan(["pairs"], lines, games, b"found.")


def kill(plan: Plan, folder: Path, chance: random.Random) -> int:
    """Kill a console in mid-game; return how many moves it acknowledged."""
    with subprocess.Popen(
        [sys.executable, "-c", PROGRAM, *plan.arguments, "--autosave"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        cwd=folder,
    ) as console:
        assert console.stdin and console.stdout
        # The input stays open, so the console cannot end of its own accord.
        console.stdin.write("\n".join([*plan.lines, ""]).encode())
        console.stdin.flush()
        output, wanted = b"", chance.randint(1, MOVES // 2)
        while output.count(plan.receipt) < wanted:
            if not (more := os.read(console.stdout.fileno(), 65_536)):
                raise AssertionError("The console ended before its kill.")
            output += more
        time.sleep(chance.uniform(0, LONGEST_DELAY))
        console.kill()
        return (output + console.stdout.read()).count(plan.receipt)


def check(plan: Plan, folder: Path, acknowledged: int) -> None:
    """Raise unless each save holds the last move told, or the one after."""
    allowed = plan.games[acknowledged : acknowledged + 2]
    (autosaved,) = folder.glob("data/unfinished/*.json")
    if catalog.load(autosaved) not in allowed:
        raise AssertionError(f"The autosave is not at move {acknowledged}.")
    if plan.receipt == SAVED:
        if allowed[0].rules == "base":
            texts = [savefile.to_text(game) for game in allowed]
            whole = (folder / SAVE).read_text() in texts
        else:
            whole = catalog.load(folder / SAVE) in allowed
        if not whole:
            raise AssertionError(f"The save is not at move {acknowledged}.")


def run(count: int, seed: int) -> Counter[str]:
    """Kill `count` consoles; any fault is raised."""
    chance, totals = random.Random(seed), Counter[str]()
    for number in range(count):
        plan = (plan_qwirkle, plan_pairs)[number % 2](chance)
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            check(plan, folder, kill(plan, folder, chance))
            totals.update(kills=1, mid_write=any(folder.rglob(".*.tmp")))
    return totals
