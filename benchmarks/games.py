"""Greedy games a second by each way of playing them: `games [BASELINE]`.

The ways take turns, round by round, since a machine's speed drifts.
"""

import json
import re
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

from benchmarks.figures import spread
from parlour import qwirkle

PARLOUR = str(Path(sys.executable).with_name("parlour"))
ROUNDS = 5
ENGINE_GAMES = 30_000
LOOP_GAMES = 10_000
LIBRARY_GAMES = 50
NAMES = ("A", "B")


def arena(jobs: int) -> float:
    """Return the rate through `parlour arena`."""
    flags = f"--games={2 * ENGINE_GAMES * jobs}", f"--jobs={jobs}", "--json"
    command = [PARLOUR, "arena", "qwirkle", "greedy", "greedy", *flags]
    result = json.loads(subprocess.check_output(command))
    return result["games"] / result["seconds"]


def at_the_opening() -> qwirkle.Simulator:
    """Return a simulator that knows only the first hand."""
    game = qwirkle.new_game(NAMES, seed=1)
    return qwirkle.Simulator(game.view(game.turn), seed=1)


def playouts() -> float:
    """Return the rate of `Simulator.playouts`."""
    sim = at_the_opening()
    start = time.perf_counter()
    sim.playouts(ENGINE_GAMES, "medium")
    return ENGINE_GAMES / (time.perf_counter() - start)


def simulator_loop() -> float:
    """Return the rate of `choose` and `play`, with undoing and redealing."""
    sim = at_the_opening()
    start = time.perf_counter()
    for _ in range(LOOP_GAMES):
        moves = 0
        while not sim.is_over:
            sim.play(sim.choose("medium"))
            moves += 1
        for _ in range(moves):
            sim.undo()
        sim.redeal()
    return LOOP_GAMES / (time.perf_counter() - start)


def library_loop() -> float:
    """Return the rate of the README's loop over immutable games."""
    bot = qwirkle.bot("medium", seed=1)
    start = time.perf_counter()
    for seed in range(LIBRARY_GAMES):
        game = qwirkle.new_game(NAMES, seed=seed)
        while not game.is_over:
            game = game.play(bot.choose(game.view(game.turn)))
    return LIBRARY_GAMES / (time.perf_counter() - start)


def baseline(program: str) -> float:
    """Return the baseline's own count of its rate."""
    command = [program, "greedy", "greedy", str(ENGINE_GAMES // 2)]
    text = subprocess.check_output(command, text=True)
    return float(re.search(r"([\d.]+) games/s", text)[1])


def ratios(rates: list[float], others: list[float]) -> str:
    """Describe one way's rates over another's in the same rounds."""
    return spread([a / b for a, b in zip(rates, others, strict=True)], 3)


def main(program: str | None) -> None:
    """Print the figures."""
    ways = {
        "Arena": partial(arena, 1),
        "Arena, two cores": partial(arena, 2),
        "Playouts": playouts,
        "Simulator loop": simulator_loop,
        "Library loop": library_loop,
    }
    if program:
        ways["Baseline"] = partial(baseline, program)
    rates = {name: [] for name in ways}
    for _ in range(ROUNDS):
        for name, measure in ways.items():
            rates[name].append(measure())
    for name, measured in rates.items():
        print(f"{name}, games a second: {spread(measured, 0)}")
        if program and name != "Baseline":
            print(f"  over the baseline: {ratios(measured, rates['Baseline'])}")
    gain = ratios(rates["Arena, two cores"], rates["Arena"])
    print(f"Two cores over one: {gain}")


if __name__ == "__main__":
    main(sys.argv[1] if len(sys.argv) > 1 else None)
