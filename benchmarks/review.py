"""Whether the review ranks the levels and knows the odds: `review [PLOT]`."""

import subprocess
import sys
import tempfile
from collections import defaultdict
from itertools import pairwise
from pathlib import Path
from statistics import fmean, median

import numpy as np

from benchmarks.figures import mean_with_error, show, spread
from benchmarks.speed import PARLOUR, milliseconds
from parlour import catalog, save
from parlour.arena.workers import mapper
from parlour.core.protocols import Game
from parlour.core.spec import LEVELS
from parlour.qwirkle.bots import play_batch
from parlour.review import running
from parlour.review.qwirkle.coach import judge_turn

ORDER_GAMES = 60
EXPERT_ROLLOUTS = 2000
# Turns of one game share its result, so a few from many games say most.
CALIBRATION_GAMES = 1500
TURNS_A_GAME = 2
FIFTHS = 5
_FIRST_SEED = 1_000_000
# Clear of the games that showed how far to even out the chances.
_CALIBRATION_SEED = 10_000
_SIDE, _MARGIN = 300, 56


def played(levels, seed: int) -> Game:
    """Return a fresh game between built-in levels."""
    seeds = range(_FIRST_SEED + seed, _FIRST_SEED + seed + 1)
    batch = play_batch(
        levels,
        "official",
        seeds,
        replayed=1,
        settings=[{"rollouts": EXPERT_ROLLOUTS}] * len(levels),
    )
    return batch.games[0]


def points_lost(seed: int) -> list[tuple[str, float]]:
    """Review one game between neighbouring levels; return what each lost."""
    levels = (LEVELS * 2)[seed % len(LEVELS) :][:2]
    game = played(levels, seed)
    report = running.assemble(game, [task() for task in running.tasks(game)])
    lost = [player["points_lost"] for player in report["players"]]
    return list(zip(levels, lost, strict=True))


def stated_and_won(seed: int) -> list[tuple[float, float]]:
    """Return (stated chance, share of the win) for turns of an even game."""
    game = played([("medium", "hard")[seed % 2]] * 2, _CALIBRATION_SEED + seed)
    positions, rows = list(catalog.replay(game)), []
    turns = np.random.default_rng(seed).choice(len(game.history), TURNS_A_GAME)
    for index in turns:
        seat, move, *_ = game.history[index]
        part = judge_turn(positions[index].view(seat), move, index)
        won = (seat in game.winners) / len(game.winners)
        rows.append((part.findings[0].chance, won))
    return rows


def order(run) -> None:
    """Check that stronger levels lose fewer points."""
    lost = defaultdict(list)
    for results in run(points_lost, range(ORDER_GAMES)):
        for level, points in results:
            lost[level].append(points)
    means = {level: mean_with_error(lost[level]) for level in LEVELS}
    figure = ", ".join(f"{k} {m:.1f} ± {e:.1f}" for k, (m, e) in means.items())
    met = all(a[0] > b[0] for a, b in pairwise(means.values()))
    show("Points lost a game", figure, "falls with each level", met)


def calibration(run) -> list[tuple[float, float, float]]:
    """Compare stated chances with results; return (stated, won, error)s."""
    fifths = defaultdict(list)
    for rows in run(stated_and_won, range(CALIBRATION_GAMES)):
        for stated, won in rows:
            fifths[min(int(stated * FIFTHS), FIFTHS - 1)].append((stated, won))
    points = []
    for _, rows in sorted(fifths.items()):
        stated = fmean(chance for chance, _ in rows)
        won, error = mean_with_error([won for _, won in rows])
        figure = f"won {won:.1%} ± {error:.1%} of {len(rows)}"
        met = abs(won - stated) <= 0.05
        show(f"Stated {stated:.1%}", figure, "within 5 points", met)
        points.append((stated, won, error))
    return points


def timing() -> None:
    """Time the whole command on two-player games."""
    seconds = []
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(5):
            save(played(["hard", "medium"], seed), path := Path(folder, "game"))
            command = [PARLOUR, "review", path, "--json"]
            seconds.append(
                milliseconds(subprocess.check_output, command) / 1000
            )
    show("A review, seconds", spread(seconds), "under 10", median(seconds) < 10)


def plot(points) -> str:
    """Return the calibration as an SVG picture."""

    def at(stated: float, won: float) -> tuple[str, str]:
        return f"{stated * _SIDE:.1f}", f"{(1 - won) * _SIDE:.1f}"

    def path(corners, style: str) -> str:
        steps = " ".join(",".join(at(*corner)) for corner in corners)
        return f'<polyline points="{steps}" {style}/>'

    band = [(0, 0), (0, 0.05), (0.95, 1), (1, 1), (1, 0.95), (0.05, 0)]
    shapes = [path(band, 'fill="#dcebdc"')]
    for tick in np.linspace(0, 1, FIFTHS + 1):
        x, y = at(tick, tick)
        shapes += [
            path([(tick, 0), (tick, 1)], 'stroke="#ddd"'),
            path([(0, tick), (1, tick)], 'stroke="#ddd"'),
            f'<text x="{x}" y="{_SIDE + 18}">{tick:.0%}</text>',
            f'<text x="-20" y="{y}" dy="4">{tick:.0%}</text>',
        ]
    for stated, won, error in points:
        x, y = at(stated, won)
        bar = [(stated, won - error), (stated, won + error)]
        shapes.append(path(bar, 'stroke="#1f4e8c" stroke-width="2"'))
        shapes.append(f'<circle cx="{x}" cy="{y}" r="4" fill="#1f4e8c"/>')
    size = _SIDE + _MARGIN + 24
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{size}" '
            f'height="{size}" font-family="sans-serif" font-size="12" '
            'text-anchor="middle"><rect width="100%" height="100%" '
            f'fill="#fff"/><g transform="translate({_MARGIN} 24)">',
            *shapes,
            f'<text x="{_SIDE / 2}" y="{_SIDE + 40}">Stated chance</text>',
            f'<text transform="rotate(-90)" x="{-_SIDE / 2}" y="-42">'
            "Games won</text></g></svg>\n",
        ]
    )


if __name__ == "__main__":
    timing()
    with mapper() as pool:
        calibrated = calibration(pool)
        if len(sys.argv) > 1:
            Path(sys.argv[1]).write_text(plot(calibrated))
        order(pool)
