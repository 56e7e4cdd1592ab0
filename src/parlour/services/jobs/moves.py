"""Getting a legal move from a bot, whatever becomes of its worker."""

import asyncio
import logging
from contextlib import AbstractAsyncContextManager
from typing import NamedTuple

from parlour import catalog
from parlour.core.errors import BadInput
from parlour.core.protocols import Game, Json, View
from parlour.services.jobs.system import Worker, WorkerFailed

THINK_MS = 400
DEADLINE_SECONDS = 5
# Loading a level may mean compiling it, where no cache can be written.
LOADING_SECONDS = 120
_log = logging.getLogger(__name__)


class Thought(NamedTuple):
    """A legal move, and whether it stands in for a bot that failed."""

    move: str
    stand_in: bool


async def think(
    borrowing: AbstractAsyncContextManager[Worker],
    game: Game,
    view: View,
    level: str,
) -> Thought:
    """Return the move of `level` for `view`, or else a simple legal one."""
    try:
        async with borrowing as worker:
            await load(worker, game.name, level)
            move = await worker.call(
                DEADLINE_SECONDS, _choose, game.name, level, view.to_json()
            )
        game.play(move)
    except WorkerFailed as error:
        cause = str(error)
    except BadInput:
        cause = "it had no legal move"
    else:
        return Thought(move, stand_in=False)
    _log.warning("A bot failed (%s), so a simple move stands in.", cause)
    simple = await asyncio.to_thread(catalog.spec(game.name).stand_in, view)
    return Thought(str(simple), stand_in=True)


async def load(worker: Worker, game: str, level: str) -> None:
    """Have a worker load a level, so that no move's deadline includes that."""
    if (game, level) not in worker.loaded:
        await worker.call(LOADING_SECONDS, _rehearse, game, level)
        worker.loaded.add((game, level))


def _rehearse(name: str, level: str) -> None:
    spec = catalog.spec(name)
    game = spec.new_game(["A", "B"], seed=0)
    spec.bot(level, think_ms=1).choose(game.view(game.turn))


def _choose(name: str, level: str, view: Json) -> str:
    spec = catalog.spec(name)
    bot = spec.bot(level, think_ms=THINK_MS)
    return str(bot.choose(spec.read_view(view)))
