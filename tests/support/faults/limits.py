"""Limits are refused at once, and cost grows no faster than the job.

It runs under a cap on memory, so a limit that is checked too late fails.
"""

import json
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from parlour import catalog, load, pairs, qwirkle
from parlour.arena import play_match
from parlour.core.errors import BadInput
from parlour.core.record import Record
from parlour.review import review


def _sparse(folder: Path, start: bytes, size: int) -> Path:
    path = folder / f"file-{size}"
    with path.open("wb") as file:
        file.write(start.ljust(min(size, 2_000_000)))
        file.truncate(size)
    return path


def stalling(moves: int) -> pairs.Game:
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
        "1 MB": partial(load, _sparse(folder, b"A\n0\n", 1_000_001)),
        "16 MB": partial(load, _sparse(folder, b"{", 10**11)),
        "device": partial(load, "/dev/zero"),
        "200,000 moves": partial(catalog.parse, json.dumps(long).encode()),
        "not a move": partial(game.play, "place" + " R1@0:0" * 10**6),
        "5,000 moves": partial(review, stalling(5_001)),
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
