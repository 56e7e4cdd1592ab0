"""Limits are refused at once, and cost grows no faster than the job.

It runs under a cap on memory, so a limit that is checked too late fails.
"""

import json
import resource
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path

from parlour import catalog, load, pairs, qwirkle, save
from parlour.arena import play_match
from parlour.core.errors import BadInput
from parlour.core.record import Record
from parlour.review import review

MEMORY_CAP = 3 * 2**30
_REFUSAL_SECONDS = 1.0
_SCALE = 10
# Linear growth, with room for a noisy machine; quadratic would be 100.
_MOST_GROWTH = 2 * _SCALE


def _sparse(folder: Path, start: bytes, size: int) -> Path:
    path = folder / f"file-{size}"
    with path.open("wb") as file:
        file.write(start.ljust(min(size, 2_000_000)))
        file.truncate(size)
    return path


def _stalling(moves: int) -> pairs.Game:
    game = pairs.new_game(["A"], 12, "base", seed=1, deal="course")
    for _ in range(moves):
        game = game.play("flip 0 1")
    return game


def refusals(folder: Path) -> dict[str, Callable[[], object]]:
    """Return a call past each limit, by the words that must name it."""
    game = qwirkle.new_game(["A", "B"], seed=1)
    long = catalog.to_json(Record(game)) | {"moves": [{}] * 1_000_000}
    return {
        "10,000 cards": partial(pairs.new_game, ["A"], cards=10**12),
        "1 to 100 players": partial(pairs.new_game, ["A"] * 10**6),
        "2 to 4 players": partial(qwirkle.new_game, ["A"] * 10**6),
        "1 MB": partial(load, _sparse(folder, b"A\n", 1_000_001)),
        "16 MB": partial(load, _sparse(folder, b"{", 10**11)),
        "device": partial(load, "/dev/zero"),
        "200,000 moves": partial(catalog.parse, json.dumps(long).encode()),
        "not a move": partial(game.play, "place" + " R1@0:0" * 10**6),
        "5,000 moves": partial(review, _stalling(5_001)),
        "600,000 ms": partial(qwirkle.bot, "expert", think_ms=1e12),
        "10,000,000": partial(qwirkle.bot, "expert", rollouts=10**12),
        "2 to 100 bots": partial(play_match, "pairs", ["easy"] * 10**6),
    }


def refuse(words: str, call: Callable[[], object]) -> float:
    """Return the seconds that `call` took to be refused with `words`."""
    start = time.process_time()
    try:
        call()
    except BadInput as error:
        assert words in str(error), error
        return time.process_time() - start
    raise AssertionError(f"Nothing was refused for {words}.")


def _clear_board(scale: int) -> None:
    game = pairs.new_game(["A", "B"], 1_000 * scale, "base", seed=1)
    order = sorted(range(len(game.cards)), key=game.cards.__getitem__)
    for first, second in zip(order[::2], order[1::2], strict=True):
        game = game.play(f"flip {first} {second}")
    assert game.is_over


def _long_record(scale: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        save(_stalling(2_000 * scale), Path(folder, "game"))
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
