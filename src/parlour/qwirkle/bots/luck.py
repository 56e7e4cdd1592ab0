"""What other hands would have been worth, by the network's judgement.

This module loads the engine, so the coach imports it only when it needs to.
"""

from collections.abc import Iterable, Sequence

from parlour.qwirkle.engine.bridge import Engine
from parlour.qwirkle.engine.jit.uses import Use
from parlour.qwirkle.engine.loading import load
from parlour.qwirkle.engine.queries import favourites
from parlour.qwirkle.game import View
from parlour.qwirkle.tiles import Tile

_WIDTH = 12


def worths(view: View, hands: Iterable[Sequence[Tile]]) -> list[float]:
    """Return the worth of the mover's best move with each of `hands`."""
    load(Use.EXPERT)
    engine = Engine.at(view, seed=0, impartial=True)
    return [_worth(engine, hand) for hand in hands]


def _worth(engine: Engine, hand: Sequence[Tile]) -> float:
    engine.hold(engine.turn, hand)
    _, value = favourites(engine, _WIDTH)[0]
    return value
