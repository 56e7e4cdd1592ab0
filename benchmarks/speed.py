"""Speed and memory of the rules and the bots."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

import psutil

from benchmarks.figures import show, spread
from parlour import catalog, qwirkle
from parlour.qwirkle.bots import play_batch

PARLOUR = str(Path(sys.executable).with_name("parlour"))
ROUNDS = 5
MEGABYTE = 1e6


def positions(games: int) -> list[qwirkle.Game]:
    """Return every position of some games between good players."""
    batch = play_batch(["hard"] * 2, "official", range(games), replayed=games)
    return [
        past for game in batch.games for past in [*catalog.replay(game)][:-1]
    ]


def milliseconds(function, *arguments) -> float:
    """Return how long one call takes."""
    start = time.perf_counter()
    function(*arguments)
    return 1000 * (time.perf_counter() - start)


def legal_moves() -> None:
    """Time the Python rules on mid-game positions."""
    middle = [g for g in positions(20) if 40 <= len(g.position.board) <= 70]
    times = [milliseconds(game.legal_moves) for game in middle]
    show("legal_moves, ms", spread(times), "under 5", median(times) < 5)


def thinking() -> None:
    """Time `hard`, and see how closely the expert keeps to its time."""
    views = [game.view(game.turn) for game in positions(12)]
    hard = qwirkle.bot("hard", seed=1)
    hard.choose(views[0])
    times = [milliseconds(hard.choose, view) for view in views]
    show("hard, ms a move", spread(times), "at most 2", median(times) <= 2)
    for budget in (10, 100):
        expert = qwirkle.bot("expert", seed=1, think_ms=budget)
        expert.choose(views[0])
        over = [milliseconds(expert.choose, view) - budget for view in views]
        worst, allowed = quantiles(over, n=100)[-1], max(5, budget / 5)
        figure = f"{worst:.1f} ms in {len(over)} moves"
        measure = f"Overrun of {budget} ms, 99th percentile"
        show(measure, figure, f"under {allowed:g} ms", worst < allowed)


def bot_process() -> None:
    """Time `parlour bot` to its first move, cold and warm, and weigh it."""
    lines = [json.dumps(g.view(g.turn).to_json()) + "\n" for g in positions(1)]
    command = [PARLOUR, "bot", "qwirkle", "expert", "--think-ms=100"]
    with tempfile.TemporaryDirectory() as cache:
        env = os.environ | {"NUMBA_CACHE_DIR": cache}
        for name, limit in ("first use", 20), ("later use", 1.5):
            seconds, memory = _first_move(command, env, lines)
            figure, met = f"{seconds:.1f} s", seconds < limit
            show(f"First move, {name}", figure, f"under {limit} s", met)
            figure, met = f"{memory:.0f} MB", memory < 300
            show(f"Memory of a bot, {name}", figure, "under 300 MB", met)


def simple_levels() -> None:
    """Time the levels that need no engine to their first move, uncompiled."""
    lines = [json.dumps(g.view(g.turn).to_json()) + "\n" for g in positions(1)]
    with tempfile.TemporaryDirectory() as cache:
        env = os.environ | {"NUMBA_CACHE_DIR": cache}
        for level in "easy", "medium":
            command = [PARLOUR, "bot", "qwirkle", level]
            times = [_first_move(command, env, lines)[0] for _ in range(ROUNDS)]
            measure = f"First move of {level}, empty cache, s"
            show(measure, spread(times), "under 2", max(times) < 2)


def _first_move(command, env, lines) -> tuple[float, float]:
    start, moments = time.perf_counter(), []
    pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    with subprocess.Popen(command, env=env, text=True, **pipes) as bot:
        for line in lines:
            bot.stdin.write(line)
            bot.stdin.flush()
            assert bot.stdout.readline()
            moments.append(time.perf_counter())
        memory = psutil.Process(bot.pid).memory_info().rss
    return moments[0] - start, memory / MEGABYTE


if __name__ == "__main__":
    legal_moves()
    thinking()
    simple_levels()
    bot_process()
