"""Reviewing a game in this process, for the library and the terminal."""

import operator
import os
from collections.abc import Callable
from dataclasses import asdict

from parlour.core.protocols import Game, Json
from parlour.core.words import ENGLISH
from parlour.review import assembly
from parlour.review.findings import Part
from parlour.review.report import Report
from parlour.review.wording import worded_report

# Part of each task holds the GIL, so more threads than this gain nothing.
_MOST_THREADS = 4
Progress = Callable[[int, int], object]


def review(game: Game, progress: Progress | None = None) -> Json:
    """Return the review of `game`; `progress` hears (tasks done, tasks)."""
    return asdict(worded_report(report_on(game, progress), game, ENGLISH))


def report_on(game: Game, progress: Progress | None = None) -> Report:
    """Run the tasks of a review in threads, and return the unworded report."""
    # The server imports this package too, and may have no threads.
    from concurrent.futures import ThreadPoolExecutor

    tasks = assembly.tasks(game)
    parts: list[Part] = []
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS))
    try:
        # The first runs alone, so that only one thread compiles the engine.
        parts += map(operator.call, tasks[:1])
        for part in pool.map(operator.call, tasks[1:]):
            parts.append(part)
            if progress:
                progress(len(parts), len(tasks))
    finally:
        pool.shutdown(cancel_futures=True)
    return assembly.assemble(game, parts)
