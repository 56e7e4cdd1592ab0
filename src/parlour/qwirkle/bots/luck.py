"""How lucky each draw was, in points, by the network's judgement."""

import random
from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from parlour.qwirkle.engine.bridge import Engine
from parlour.qwirkle.engine.jit.cache import Use
from parlour.qwirkle.engine.rules.masks import number_of
from parlour.qwirkle.engine.search import policies
from parlour.qwirkle.engine.warmup import warm_up
from parlour.qwirkle.game import Game
from parlour.qwirkle.notation import parse_move, tiles_of
from parlour.qwirkle.tiles import Tile

_SAMPLES = 40
_WIDTH = 12


def luck(positions: Sequence[Game]) -> list[float]:
    """Return the luck of the hand that faced each of a game's moves.

    `positions` is the game at its start and after each move. Luck is the worth
    of the best move with the tiles drawn, less its mean over the other tiles
    that the bag could have given. It averages zero, however well one plays.
    """
    warm_up(Use.EXPERT)
    first = positions[0]
    engine = Engine(first.rule_set, len(first.names), first.finish_bonus)
    chance = random.Random(0)
    # What a seat held in a loaded position was not drawn in this game.
    kept = [
        Counter(hand if first.start.board else ()) for hand in first.start.hands
    ]
    found = []
    for game, step in zip(positions, positions[-1].history, strict=False):
        hand = Counter(game.position.hands[game.turn])
        held, fresh = [*kept[game.turn].elements()], hand - kept[game.turn]
        pool = [*fresh.elements(), *game.position.bag]
        engine.load(game.view(game.turn), seed=0, impartial=True)
        others = (
            _worth(engine, held + chance.sample(pool, fresh.total()))
            for _ in range(_SAMPLES)
        )
        actual = _worth(engine, [*hand.elements()])
        found.append(
            actual - fmean(others) if fresh and game.position.bag else 0.0
        )
        kept[game.turn] = hand - Counter(tiles_of(parse_move(step.move)))
    return found


def _worth(engine: Engine, hand: Sequence[Tile]) -> float:
    engine.hold(engine.state["hands"]["turn"], [*map(number_of, hand)])
    policies.rank(engine.state, _WIDTH)
    return float(engine.state["moves"]["keys"][0])
