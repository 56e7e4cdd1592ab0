"""How often each Qwirkle level wins: `strength [BASELINE]`.

Two seats, official rules, each deal from both seats. The arena's deals are
never those of training.
"""

import re
import shlex
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial

from benchmarks.figures import Z_99, show
from parlour.arena import play_match
from parlour.arena.statistics import wilson

THINK_MS = 100
QUICK_GAMES = 10_000
LONG_GAMES = 1_000
# A long match looks at its interval after each instalment.
INSTALMENT = 100
_TRIAL_DEALS = 2
_TRIAL_ROLLOUTS = 10_000


def quick_match(bot: str, other: str, target: float) -> None:
    """Play a match that takes seconds."""
    result = play_match(
        "qwirkle", [bot, other], games=QUICK_GAMES, seed=1, jobs=None
    )
    rate, (low, high) = result.players[0].win_rate, result.players[0].interval
    figure = f"{rate:.1%} ({low:.1%} to {high:.1%}) of {result.games:,} games"
    show(f"{bot} against {other}", figure, f"{target:.0%}", rate >= target)


def long_match(
    name: str, target: float, entrant: Callable[[], str] | None = None
) -> None:
    """Play the expert until the 99% interval clears `target`, or in full.

    `entrant` gives the opponent anew for each instalment, because a machine's
    speed drifts too far for one timing to last a match.
    """
    wins, games = 0.0, 0
    while games < LONG_GAMES:
        other = entrant() if entrant else name
        result = play_match(
            "qwirkle",
            ["expert", other],
            games=INSTALMENT,
            seed=games,
            think_ms=THINK_MS,
            jobs=None,
        )
        assert not any(player.forfeits for player in result.players), result
        wins += result.players[0].win_rate * result.games
        games += result.games
        print(f"  {wins:g} of {games}: {other}", file=sys.stderr, flush=True)
        if wilson(wins / games, games, Z_99)[0] > target:
            break
    low, high = wilson(wins / games, games)
    figure = f"{wins / games:.1%} ({low:.1%} to {high:.1%}) of {games:,} games"
    show(
        f"expert against {name}",
        figure,
        f"{target:.0%}",
        wins / games >= target,
    )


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


if __name__ == "__main__":
    quick_match("medium", "easy", 0.60)
    quick_match("hard", "greedy", 0.68)
    long_match("greedy", 0.80)
    if len(sys.argv) > 1:
        long_match("sim", 0.57, partial(equal_time_command, sys.argv[1]))
    long_match("hard", 0.60)
