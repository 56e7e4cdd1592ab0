"""The long run of tests/support/faults/limits.py."""

import resource
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from pathlib import Path

from parlour import load, pairs, save
from parlour.arena import play_match
from tests.support.faults.limits import refusals, refuse, stalling

MEMORY_CAP = 3 * 2**30
_REFUSAL_SECONDS = 1.0
_SCALE = 10
# Linear growth, with room for a noisy machine; quadratic would be 100.
_MOST_GROWTH = 2 * _SCALE


def _clear_board(scale: int) -> None:
    game = pairs.new_game(["A", "B"], 1_000 * scale, "base", seed=1)
    order = sorted(range(len(game.cards)), key=game.cards.__getitem__)
    for first, second in zip(order[::2], order[1::2], strict=True):
        game = game.play(f"flip {first} {second}")
    assert game.is_over


def _long_record(scale: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        save(stalling(2_000 * scale), Path(folder, "game"))
        load(Path(folder, "game"))


def _arena(scale: int) -> None:
    play_match("qwirkle", ["greedy", "easy"], games=4_000 * scale, seed=1)


def _cost(job: Callable[[int], None], scale: int) -> tuple[float, int]:
    start = time.process_time()
    job(scale)
    seconds = time.process_time() - start
    tracemalloc.start()
    job(scale)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return seconds, peak


def main() -> None:
    """Check every limit, then each job at ten times its size."""
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    with tempfile.TemporaryDirectory() as folder:
        slowest = max(refuse(*case) for case in refusals(Path(folder)).items())
    print(f"Every limit was refused, the slowest in {slowest:.2f} s.")
    assert slowest < _REFUSAL_SECONDS
    jobs = {"cards": _clear_board, "moves": _long_record, "games": _arena}
    for name, job in jobs.items():
        job(1)
        small, large = _cost(job, 1), _cost(job, _SCALE)
        slower, bigger = (b / a for a, b in zip(small, large, strict=True))
        print(f"{_SCALE}x the {name}: {slower:.1f}x time, {bigger:.1f}x memory")
        assert max(slower, bigger) < _MOST_GROWTH


if __name__ == "__main__":
    main()
