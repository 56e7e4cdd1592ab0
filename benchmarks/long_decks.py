"""What a deck of 10,000 pairs costs the server, and other tables.

One table keeps moving while the deck is saved, and while 120 pupils open its
link and start games within 10 seconds. Its slowest answer is the stall.
"""

import argparse
import contextlib
import sys
import tempfile
import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

import psutil

from benchmarks.figures import show
from benchmarks.upkeep import keep_moving
from parlour.pairs.decks.deck import MAX_PAIRS
from tests.support.decks import add_deck, as_player, share
from tests.support.server import UNLIMITED, Server

PUPILS = 120
ARRIVAL_SECONDS = 10
SETTLING_SECONDS = 1
# What the deck's page asks for.
FIRST_ROWS = "?count=30"
PAIRS = [[f"das Wort {n}", f"the word {n}"] for n in range(MAX_PAIRS)]
TARGETS_MS = {
    "Saving: the slowest move elsewhere": 100,
    "Saving: the server's CPU": 500,
    "The class: the slowest move elsewhere": 100,
    "The class: the server's CPU": 3_000,
    "The class: the slowest pupil's start": 500,
}
Figures = dict[str, list[float]]


@contextlib.contextmanager
def measured(server: Server, name: str, figures: Figures) -> Iterator[None]:
    """Note the server's CPU time, and the slowest move at another table."""
    process = psutil.Process(server.process.pid)
    stop, waits = threading.Event(), []
    player = threading.Thread(target=keep_moving, args=[server, stop, waits])
    player.start()
    try:
        time.sleep(SETTLING_SECONDS)
        waits.clear()
        before = sum(process.cpu_times()[:2])
        yield
        used = sum(process.cpu_times()[:2]) - before
    finally:
        stop.set()
        player.join()
    figures[f"{name}: the slowest move elsewhere"].append(1000 * max(waits))
    figures[f"{name}: the server's CPU"].append(1000 * used)


def run(server: Server, query: str, figures: Figures) -> None:
    """Save the deck, and let a class start games with it."""
    teacher = server.player("Teacher")
    with measured(server, "Saving", figures):
        deck = add_deck(server, teacher, PAIRS)
    link = share(server, teacher, deck)

    def start(number: int) -> float:
        time.sleep(number * ARRIVAL_SECONDS / PUPILS)
        began = time.perf_counter()
        as_player(server, None, f"decks/{link}{query}").raise_for_status()
        pupil = server.player(f"Pupil {number}")
        table = server.create(seats=["human"], player=pupil, deck=link)
        table.raise_for_status()
        return time.perf_counter() - began

    with (
        measured(server, "The class", figures),
        ThreadPoolExecutor(PUPILS) as pool,
    ):
        slowest = max(pool.map(start, range(PUPILS)))
    figures["The class: the slowest pupil's start"].append(1000 * slowest)


def main() -> None:
    """Print the figures, and fail if a median misses its target."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument(
        "--whole", action="store_true", help="each pupil fetches every pair"
    )
    options, figures = parser.parse_args(), defaultdict(list)
    for _ in range(options.runs):
        with (
            tempfile.TemporaryDirectory() as name,
            Server(Path(name), *UNLIMITED) as server,
        ):
            run(server, "" if options.whole else FIRST_ROWS, figures)
    met = True
    for name, target in TARGETS_MS.items():
        found = figures[name]
        met &= show(
            f"{name}, ms",
            f"median {median(found):,.0f}, "
            f"{min(found):,.0f} to {max(found):,.0f}",
            f"under {target:,}",
            median(found) < target,
        )
    sys.exit(not met)


if __name__ == "__main__":
    main()
