"""Getting a legal move from a bot, whatever becomes of its worker."""

import asyncio
import contextlib
import logging
import secrets
from collections.abc import Callable
from enum import IntEnum
from typing import TypeVar

from parlour import catalog
from parlour.core.errors import IllegalMove
from parlour.core.protocols import Game, Json, View
from parlour.core.spec import LEVELS
from parlour.services.jobs.workers import Worker, WorkerFailed, Workers

T = TypeVar("T")
THINK_MS = 400
DEADLINE_SECONDS = 5
# A game's engine is compiled on its first ever use, so a new process is
# given far longer, once, before any deadline for a move applies.
WARM_UP_SECONDS = 120
QUEUE_SECONDS = 30
_log = logging.getLogger(__name__)


class Rank(IntEnum):
    """The order in which waiting jobs get a worker."""

    MOVE = 0
    HINT = 1
    WARM_UP = 2
    REVIEW = 3


async def choose(
    workers: Workers, game: Game, view: View, level: str, rank: Rank
) -> str:
    """Return the move of `level` for `view`, or else a plain legal one."""
    try:
        async with (
            asyncio.timeout(QUEUE_SECONDS) as queueing,
            workers.borrow(rank) as worker,
        ):
            queueing.reschedule(None)
            await _make_ready(worker, game.name)
            move = await worker.call(
                DEADLINE_SECONDS, _think, game.name, level, view.to_json()
            )
        game.play(move)
    except WorkerFailed as error:
        cause = str(error)
    except TimeoutError:
        cause = "every worker was busy"
    except IllegalMove:
        cause = "its move was illegal"
    else:
        return move
    _log.warning("A bot failed (%s), so a simple move stands in.", cause)
    return fallback(view)


async def warm_up(workers: Workers, game: str) -> None:
    """Load a game's bots while people are still sitting down."""
    with contextlib.suppress(WorkerFailed):
        async with workers.borrow(Rank.WARM_UP) as worker:
            await _make_ready(worker, game)


async def study(workers: Workers, game: str, task: Callable[[], T]) -> T:
    """Run one task of a review when no game waits, or raise WorkerFailed."""
    async with workers.borrow(Rank.REVIEW) as worker:
        await _make_ready(worker, game)
        # The coach uses parts of the engine that no bot has compiled.
        return await worker.call(WARM_UP_SECONDS, task)


def fallback(view: View) -> str:
    """Return the best score that the view itself foresees, or any move."""
    moves = view.legal_moves()
    if points := getattr(view, "points", None):
        scores = [points(move) for move in moves]
        best = max(scores)
        moves = [m for m, s in zip(moves, scores, strict=True) if s == best]
    return str(secrets.choice(moves))


async def _make_ready(worker: Worker, game: str) -> None:
    if game not in worker.ready:
        await worker.call(WARM_UP_SECONDS, _rehearse, game)
        worker.ready.add(game)


def _rehearse(name: str) -> None:
    spec = catalog.spec(name)
    game = spec.new_game(["A", "B"], seed=0)
    for level in LEVELS:
        bot = spec.bot(level, think_ms=1)
        game = game.play(bot.choose(game.view(game.turn)))


def _think(name: str, level: str, view: Json) -> str:
    spec = catalog.spec(name)
    bot = spec.bot(level, think_ms=THINK_MS)
    return str(bot.choose(spec.read_view(view)))
