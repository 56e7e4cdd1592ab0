"""How often each Qwirkle level wins, in a fixed number of games.

Official rules, each deal from every seat, and the arena's 95% interval. The
arena's deals are never those of training.
"""

import argparse
import re
import shlex
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from parlour.arena import Result, play_match
from parlour.arena.statistics import rate_and_interval

SEED = 1
THINK_MS = 50
ROLLOUTS = 2_000
QUICK_GAMES = 10_000
LONG_GAMES = 1_000
# The baseline is timed again after this many games.
INSTALMENT = 100
_TRIAL_DEALS = 2
_TRIAL_ROLLOUTS = 10_000
# Stands for the baseline's simulating player, given the expert's time.
SIM = "sim"
_EXAMPLE_FILE = Path(__file__).parents[1] / "examples" / "monte_carlo.py"
EXAMPLE = f"py:{_EXAMPLE_FILE}:MonteCarlo"
TIMED = f"expert:think-ms={THINK_MS}"
COUNTED = f"expert:rollouts={ROLLOUTS}"


class Match(NamedTuple):
    """One bot against a table of others, who are all alike."""

    bot: str
    opponent: str
    seats: int
    games: int


MATCHES = {
    "medium-easy": Match("medium", "easy", 2, QUICK_GAMES),
    "hard-greedy": Match("hard", "greedy", 2, QUICK_GAMES),
    "hard-3greedy": Match("hard", "greedy", 4, QUICK_GAMES),
    "example-greedy": Match(EXAMPLE, "greedy", 2, LONG_GAMES),
    "expert-greedy": Match(TIMED, "greedy", 2, LONG_GAMES),
    "expert-hard": Match(TIMED, "hard", 2, LONG_GAMES),
    "expert-sim": Match(TIMED, SIM, 2, LONG_GAMES),
    "expert-2greedy": Match(COUNTED, "greedy", 3, LONG_GAMES),
    "expert-2hard": Match(COUNTED, "hard", 3, LONG_GAMES),
    "expert-3greedy": Match(COUNTED, "greedy", 4, LONG_GAMES),
    "expert-3hard": Match(COUNTED, "hard", 4, LONG_GAMES),
}


def play(match: Match, seed: int, jobs: int | None) -> Result:
    """Play all of a match's games, none of which may be forfeited."""
    result = play_match(
        "qwirkle",
        [match.bot, *[match.opponent] * (match.seats - 1)],
        seats=match.seats,
        games=match.games,
        seed=seed,
        jobs=jobs,
    )
    assert not any(player.forfeits for player in result.players), result
    return result


def against_baseline(
    match: Match, baseline: str, seed: int, jobs: int | None
) -> tuple[float, tuple[float, float], int]:
    """Return the win rate, its interval and the number of games.

    The baseline is timed anew for each instalment, because a machine's speed
    drifts too far for one timing to last a match. Each has deals of its own,
    and the interval is that of all those deals together.
    """
    deals, games = Counter(), 0
    while games < match.games:
        instalment = match._replace(
            opponent=equal_time_command(baseline),
            games=min(INSTALMENT, match.games - games),
        )
        result = play(instalment, seed + games, jobs)
        deals.update(dict(result.head_to_head[0].deals))
        games += result.games
        print(f"  {games}: {instalment.opponent}", file=sys.stderr, flush=True)
    return *rate_and_interval(deals), games


def equal_time_command(baseline: str) -> str:
    """Return the baseline's `sim`, set to think as long as the expert."""
    trial = [baseline, "sim", "greedy", str(_TRIAL_DEALS), str(_TRIAL_ROLLOUTS)]
    start = time.perf_counter()
    text = subprocess.check_output(trial, text=True)
    seconds = time.perf_counter() - start
    turns = float(re.search(r"turns ([\d.]+)", text)[1])
    # Each deal is two games, and half of their turns are its own.
    ms_a_move = 1000 * seconds / (_TRIAL_DEALS * turns)
    rollouts = round(_TRIAL_ROLLOUTS * THINK_MS / ms_a_move)
    return "cmd:" + shlex.join([baseline, "serve", "sim", str(rollouts)])


def measure(match: Match, options: argparse.Namespace) -> str:
    """Return a match's line of results."""
    title = f"{match.bot} against {match.seats - 1} {match.opponent}"
    if match.opponent != SIM:
        result = play(match, options.seed, options.jobs)
        first = result.players[0]
        rate, (low, high), games = first.win_rate, first.interval, first.games
    elif options.baseline:
        rate, (low, high), games = against_baseline(
            match, options.baseline, options.seed, options.jobs
        )
    else:
        return f"{title}: not played, for want of a baseline"
    return f"{title}: {rate:.1%} ({low:.1%} to {high:.1%}) of {games:,} games"


def main() -> None:
    """Print the figures."""
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("baseline", nargs="?", help="the yardstick's program")
    add(
        "--match",
        action="append",
        choices=MATCHES,
        help="play this one; repeatable, and else all are played",
    )
    add(
        "--games",
        type=int,
        help=f"for each match; else {LONG_GAMES:,} with the expert and "
        f"{QUICK_GAMES:,} without",
    )
    add("--seed", type=int, default=SEED)
    add("--jobs", type=int)
    options = parser.parse_args()
    for name in options.match or MATCHES:
        match = MATCHES[name]
        if options.games is not None:
            match = match._replace(games=options.games)
        print(measure(match, options), flush=True)


if __name__ == "__main__":
    main()
