"""The steps between the twelve levels, and the ratings that they give.

Two seats, each game's default rules, and each deal from both seats.
"""

import argparse
import math
from itertools import pairwise

from benchmarks.figures import show
from parlour import catalog
from parlour.arena import play_match
from parlour.core.spec import LEVELS, NUMBERED_LEVELS

LEAST, MOST = 0.55, 0.80
# The levels were tuned on other seeds.
SEED = 1


def match(game: str, level: str, other: str, options) -> tuple[float, str]:
    """Return how often `level` beats `other`, and that with its interval."""
    result = play_match(
        game,
        [level, other],
        games=options.games,
        seed=SEED + catalog.spec(game).level_number(level),
        jobs=options.jobs,
    )
    rate, (low, high) = result.players[0].win_rate, result.players[0].interval
    return rate, f"{rate:.1%} ({low:.1%} to {high:.1%}) of {result.games:,}"


def elo_gap(rate: float) -> float:
    """Return the lead in rating of a player who wins at this rate."""
    return 400 * math.log10(rate / (1 - rate))


def ladder(game: str, options) -> None:
    """Print each step, and then the ratings that fit the results."""
    spec, lowest = catalog.spec(game), NUMBERED_LEVELS[0]
    fitted = {lowest: float(spec.level_rating(lowest))}
    for below, level in pairwise(NUMBERED_LEVELS[: options.up_to]):
        rate, figure = match(game, level, below, options)
        fitted[level] = fitted[below] + elo_gap(rate)
        target = f"{LEAST:.0%} to {MOST:.0%}"
        met = LEAST <= rate <= MOST
        show(f"{game}, {level} against {below}", figure, target, met)
    for level in LEVELS:
        nearest = str(spec.level_number(level))
        # A name for a numbered level needs no match of its own.
        is_same = spec.level_rating(level) == spec.level_rating(nearest)
        if nearest in fitted and not is_same:
            rate, figure = match(game, level, nearest, options)
            fitted[level] = fitted[nearest] + elo_gap(rate)
            print(f"{game}, {level} against {nearest}: {figure}")
    for level, rating in fitted.items():
        in_use = spec.level_rating(level)
        print(f"{game}, rating of {level}: {rating:.0f} fits, {in_use} in use")


def main() -> None:
    """Print the figures."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=list(catalog.GAMES))
    parser.add_argument("--games", type=int, default=1_000)
    parser.add_argument("--jobs", type=int)
    parser.add_argument(
        "--up-to",
        type=int,
        metavar="LEVEL",
        help="stop here; Qwirkle's 12 takes longer than all the rest",
    )
    options = parser.parse_args()
    for game in [options.game] if options.game else catalog.GAMES:
        ladder(game, options)


if __name__ == "__main__":
    main()
