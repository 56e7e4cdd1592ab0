"""Whether the lead and the chance of winning are fair, and come true."""

from collections import defaultdict
from itertools import product
from statistics import fmean

import numpy as np

from benchmarks.figures import mean_with_error, show
from parlour import catalog, qwirkle
from parlour.arena.workers import mapper
from parlour.qwirkle.bots import play_batch
from parlour.qwirkle.bots.levels import coach
from parlour.qwirkle.rules import RULE_SETS, SEATS

FIRST_ROUNDS = 100
# Turns of one game share its result, so one round of many games says most.
GAMES = 750
LEVELS = ("hard", "medium", "6")
# The budget sets only the gaps between moves, so a small one does.
ROLLOUTS = 200
BANDS = 5
# Clear of the games that the appraisal was fitted on.
_FIRST_SEED = 2_000_000
_MOST_LEAD, _MOST_CHANCE = 2, 0.05


def first_round(task: tuple[str, int, int]) -> list[tuple[float, float]]:
    """Return the (lead, chance) that `analyse` gives each seat in turn."""
    rules, seats, seed = task
    game = qwirkle.new_game(list("ABCD")[:seats], rules, seed=seed)
    figures = []
    for _ in range(seats):
        view = game.view(game.turn)
        best = qwirkle.analyse(view, rollouts=ROLLOUTS, seed=0)[0]
        figures.append((best.lead, best.chance))
        game = game.play(best.move)
    return figures


def any_round(task: tuple[str, int, int]) -> list[tuple[float, float, float]]:
    """Return (lead, chance, share of the win) for a round between equals."""
    rules, seats, seed = task
    levels, seeds = [level_of(seed)] * seats, range(seed, seed + 1)
    (game,) = play_batch(levels, rules, seeds, replayed=1).games
    history, positions = game.history, list(catalog.replay(game))
    start = np.random.default_rng(seed).integers(len(history) - seats + 1)
    figures = []
    for index in range(start, start + seats):
        seat, move, *_ = history[index]
        options = coach(ROLLOUTS).rank(positions[index].view(seat), move)
        played = next(option for option in options if option.move == move)
        won = (seat in game.winners) / len(game.winners)
        figures.append((played.margin, played.chance, won))
    return figures


def level_of(seed: int) -> str:
    """Return the level of every seat in the game with this seed."""
    return LEVELS[seed % len(LEVELS)]


def show_sums(title: str, rounds) -> None:
    """Print what the leads and the chances of a round add up to."""
    sums = np.array([np.sum(figures, axis=0) for figures in rounds])
    lead, lead_error = mean_with_error(sums[:, 0].tolist())
    chance, error = mean_with_error(sums[:, 1].tolist())
    figure = f"{lead:+.1f} ± {lead_error:.1f}, {chance:.1%} ± {error:.1%}"
    met = abs(lead) <= _MOST_LEAD and abs(chance - 1) <= _MOST_CHANCE
    show(title, figure, "0 ± 2, 100% ± 5", met)


def show_bands(title: str, rounds) -> None:
    """Print how often each band of stated chance won."""
    bands = defaultdict(list)
    for figures in rounds:
        for _, chance, won in figures:
            bands[min(int(chance * BANDS), BANDS - 1)].append((chance, won))
    for _, rows in sorted(bands.items()):
        stated = fmean(chance for chance, _ in rows)
        won, error = mean_with_error([won for _, won in rows])
        figure = f"won {won:.1%} ± {error:.1%} of {len(rows)}"
        met = abs(won - stated) <= _MOST_CHANCE + error
        target = "within 5 points, allowing for noise"
        show(f"{title}, stated {stated:.1%}", figure, target, met)


def main() -> None:
    """Measure each rule set at each number of seats."""
    seeds = range(_FIRST_SEED, _FIRST_SEED + GAMES)
    with mapper() as each:
        for rules, seats in product(RULE_SETS, SEATS):
            title = f"{rules}, {seats} seats"
            tasks = [(rules, seats, seed) for seed in seeds]
            openings = list(each(first_round, tasks[:FIRST_ROUNDS]))
            show_sums(f"{title}, first round", openings)
            rounds = list(each(any_round, tasks))
            show_sums(f"{title}, any round", rounds)
            for level in LEVELS:
                pairs = zip(rounds, seeds, strict=True)
                own = [r for r, seed in pairs if level_of(seed) == level]
                show_sums(f"{title}, any round of {level}", own)
            show_bands(title, rounds)


if __name__ == "__main__":
    main()
