"""Whether the review ranks the levels, and how long it takes."""

import subprocess
import tempfile
from collections import defaultdict
from itertools import pairwise
from pathlib import Path
from statistics import median

from benchmarks.figures import mean_with_error, show, spread
from benchmarks.speed import PARLOUR, milliseconds
from parlour import save
from parlour.arena.workers import mapper
from parlour.core.protocols import Game
from parlour.core.spec import LEVELS
from parlour.qwirkle.bots import play_batch
from parlour.review import assembly

ORDER_GAMES = 60
EXPERT_ROLLOUTS = 2000
_FIRST_SEED = 1_000_000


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
    report = assembly.assemble(game, [task() for task in assembly.tasks(game)])
    lost = [player.points_lost for player in report.players]
    return list(zip(levels, lost, strict=True))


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


if __name__ == "__main__":
    timing()
    with mapper() as pool:
        order(pool)
