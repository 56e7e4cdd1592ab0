"""Getting a legal move from a bot, whatever becomes of its worker."""

import logging
from collections.abc import Hashable
from typing import NamedTuple

from parlour import catalog
from parlour.core.errors import BadInput
from parlour.core.protocols import Game, Json, View
from parlour.core.workers import WorkerFailed
from parlour.services.jobs.lanes import Level, ProcessLane, ThreadLane

THINK_MS = 400
DEADLINE_SECONDS = 5
_log = logging.getLogger(__name__)


class Thought(NamedTuple):
    """A legal move, and whether it stands in for a bot that failed."""

    move: str
    stand_in: bool


class Place(NamedTuple):
    """Where a bot's thinking is queued, for whom, and at what rank."""

    lane: ProcessLane
    owner: Hashable
    rank: int = 0


async def think(
    place: Place, fallback: ThreadLane, game: Game, view: View, level: str
) -> Thought:
    """Return the move of `level` for `view`, or else a simple legal one."""
    wanted = Level(game.name, level)
    try:
        move = await place.lane.run(
            place.owner,
            DEADLINE_SECONDS,
            _choose,
            wanted,
            view.to_json(),
            rank=place.rank,
            level=wanted,
        )
        game.play(move)
    except WorkerFailed as error:
        cause = str(error)
    except BadInput:
        cause = "It had no legal move."
    else:
        return Thought(move, stand_in=False)
    _log.warning("A bot failed, so a simple move stands in. %s", cause)
    stand_in = catalog.spec(game.name).stand_in
    simple = await fallback.run(place.owner, stand_in, view)
    return Thought(str(simple), stand_in=True)


def _choose(level: Level, view: Json) -> str:
    spec = catalog.spec(level.game)
    bot = spec.bot(level.name, think_ms=THINK_MS)
    return str(bot.choose(spec.read_view(view)))
