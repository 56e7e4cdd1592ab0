"""How often players win who always take the level that is suggested.

Each run starts as a newcomer and plays 30 whole games at two seats, under the
default rules, with the start drawn by lot. A draw is half a win.
"""

import argparse
from functools import partial
from random import Random
from statistics import fmean

from benchmarks.figures import mean_with_error, show
from parlour import catalog
from parlour.core.spec import NUMBERED_LEVELS
from tests.support.careers import (
    SETTLED,
    OneTile,
    Player,
    career,
    coin_player,
    real_player,
)

LEAST, MOST = 0.40, 0.60
CHILD = "one tile anywhere"
PLAYERS = {
    "pairs": ("easy", "5", "medium", "hard"),
    "qwirkle": (CHILD, "easy", "8", "medium"),
}
COIN_RUNS = 300
CHILD_GAMES = 300


def player_called(game: str, name: str) -> Player:
    """Return the child, or a player who plays as the level `name` does."""
    if name == CHILD:
        return real_player(game, OneTile)
    return real_player(game, partial(catalog.spec(game).bot, name))


def settled(game: str, name: str, player: Player, runs: int) -> None:
    """Print a player's share of wins in the 11th to 30th games."""
    chance = Random(f"{game} {name}")
    rate, error = mean_with_error(
        [fmean(career(game, player, chance)[0][SETTLED]) for _ in range(runs)]
    )
    figure = f"{rate:.1%} ± {error:.1%} over {runs} runs"
    target = f"{LEAST:.0%} to {MOST:.0%}"
    show(f"{game}, {name}", figure, target, LEAST <= rate <= MOST)


def first_game(game: str, name: str) -> None:
    """Print how often the weakest of the players beats level 1."""
    player, chance = player_called(game, name), Random(game)
    rate, error = mean_with_error(
        [player(NUMBERED_LEVELS[0], chance) for _ in range(CHILD_GAMES)]
    )
    figure = f"{rate:.1%} ± {error:.1%} of {CHILD_GAMES}"
    show(f"{game}, {name} against 1", figure, "over 50%", rate - error > 0.5)


def main() -> None:
    """Print the figures."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=list(PLAYERS))
    parser.add_argument("--runs", type=int, default=100)
    options = parser.parse_args()
    for game in [options.game] if options.game else PLAYERS:
        first_game(game, PLAYERS[game][0])
        for level in NUMBERED_LEVELS:
            player = coin_player(game, level)
            settled(game, f"by lot at level {level}", player, COIN_RUNS)
        for name in PLAYERS[game]:
            settled(game, name, player_called(game, name), options.runs)


if __name__ == "__main__":
    main()
