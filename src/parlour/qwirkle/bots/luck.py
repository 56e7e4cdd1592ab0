"""What other hands would have been worth, by the network's judgement."""

from collections.abc import Iterable, Sequence

from parlour.qwirkle.engine.bridge import Engine
from parlour.qwirkle.engine.jit.cache import Use
from parlour.qwirkle.engine.rules.masks import number_of
from parlour.qwirkle.engine.search import policies
from parlour.qwirkle.engine.warmup import warm_up
from parlour.qwirkle.rules import RULE_SETS
from parlour.qwirkle.tiles import Tile
from parlour.qwirkle.view import View

_WIDTH = 12


def worths(view: View, hands: Iterable[Sequence[Tile]]) -> list[float]:
    """Return the worth of the mover's best move with each of `hands`."""
    warm_up(Use.EXPERT)
    engine = Engine(RULE_SETS[view.rules], len(view.scores), view.finish_bonus)
    engine.load(view, seed=0, impartial=True)
    return [_worth(engine, hand) for hand in hands]


def _worth(engine: Engine, hand: Sequence[Tile]) -> float:
    engine.hold(engine.state["hands"]["turn"], [*map(number_of, hand)])
    policies.rank(engine.state, _WIDTH)
    return float(engine.state["moves"]["keys"][0])
