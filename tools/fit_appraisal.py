"""Fit the weights that make the lead and the chance fair, and write them.

Run it whenever a shipped network or the rollouts change. The games are
seeded, so the same engine writes the same file.
"""

import json
from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, product
from typing import NamedTuple

import numpy as np

from parlour import catalog
from parlour.arena.workers import mapper
from parlour.core import files
from parlour.qwirkle.bots import appraisal, bot, play_batch
from parlour.qwirkle.engine.jit.uses import Use
from parlour.qwirkle.engine.queries import Floats
from parlour.qwirkle.engine.warmup import warm_up
from parlour.qwirkle.rules import RULE_SETS, SEATS

# Each style plays against itself: careful, searching, greedy and careless.
GAMES = {"11": 300, "hard": 150, "medium": 300, "7": 300}
CAREFUL = ("11", "hard")
FIRST_SEED = 20_000
# The first round of each game is used, and this many more.
ROUNDS_A_GAME = 4
# Over so many positions, a rough estimate of each does.
BATCHES, DEALS = 2, 24
STAGES = 3
# A bias at one stage of one style counts this much more than an error in one
# position. Without it, the fit favours careful players and runs down others.
STYLE_WEIGHT = 30
RIDGE = 10
DECIMALS = 3


class Row(NamedTuple):
    """One move, and how far the final lead was from its estimate."""

    table: str
    # The level, and the stage of the game, of which the first round is 0.
    group: tuple[str, int]
    features: Floats
    error: float


def rows_of(task: tuple[str, int, str, int]) -> list[Row]:
    """Play one game between equals, and estimate some of its moves."""
    rules, seats, level, seed = task
    warm_up(Use.EXPERT)
    seeds, rows = range(seed, seed + 1), []
    (game,) = play_batch([level] * seats, rules, seeds, replayed=1).games
    history, positions = game.history, list(catalog.replay(game))
    favourite = bot(CAREFUL[0], seed=0)
    random = np.random.default_rng(seed)
    starts = random.integers(1, len(history) - seats + 1, ROUNDS_A_GAME)
    # The final leads of a whole round add up to 0, so their luck cancels.
    for start, offset in product([0, *starts.tolist()], range(seats)):
        seat, move, *_ = history[start + offset]
        view = positions[start + offset].view(seat)
        if view.is_open_ending:
            continue
        # As in a review, the best move sets the level, and the move that was
        # played keeps its gap to that. The network's favourite will do.
        best = move if level in CAREFUL else favourite.choose(view)
        played = found = appraisal.estimate(view, move, BATCHES, DEALS)
        if best != move:
            found = appraisal.estimate(view, best, BATCHES, DEALS)
        if found.features is not None:
            stage = start and 1 + STAGES * start // len(history)
            error = appraisal.lead_of(game.scores, seat) - played.lead
            name = appraisal.table_name(view)
            rows.append(Row(name, (level, stage), found.features, error))
    return rows


def fit(rows: Sequence[Row]) -> list[float]:
    """Return the weights that best tell the errors from the features."""
    table = np.array([[*row.features, row.error] for row in rows])
    width = table.shape[1] - 1
    parts = [table, np.sqrt(RIDGE) * np.eye(width, width + 1)]
    for group in sorted({row.group for row in rows}):
        own = table[[row.group == group for row in rows]]
        parts.append(np.sqrt(STYLE_WEIGHT * len(own)) * own.mean(axis=0))
    whole = np.vstack(parts)
    weights = np.linalg.lstsq(whole[:, :-1], whole[:, -1], rcond=None)[0]
    return [round(weight, DECIMALS) for weight in weights.tolist()]


def main() -> None:
    """Write the file."""
    tasks = [
        (rules, seats, level, FIRST_SEED + game)
        for rules, seats, level in product(RULE_SETS, SEATS, GAMES)
        for game in range(GAMES[level])
    ]
    tables = defaultdict(list)
    with mapper() as each:
        for row in chain.from_iterable(each(rows_of, tasks)):
            tables[row.table].append(row)
    lines = (f'"{name}": {json.dumps(fit(tables[name]))}' for name in tables)
    files.write_text(appraisal.FILE, "{\n" + ",\n".join(lines) + "\n}\n")
    print(f"Fitted {sum(map(len, tables.values())):,} moves.")


if __name__ == "__main__":
    main()
