"""One game played in the engine and under the Python rules at once."""

from collections.abc import Sequence

import numpy as np

from parlour.core.chance import make_shuffle_key
from parlour.qwirkle.engine.bridge import Engine
from parlour.qwirkle.engine.rules import turns
from parlour.qwirkle.engine.rules.state import BAG_MASK
from parlour.qwirkle.game import advance, begin, deal
from parlour.qwirkle.notation import Move, Replace
from parlour.qwirkle.tiles import TILES, Tile


class Twin:
    """Raises AssertionError, or IllegalMove, the moment that they differ."""

    def __init__(self, engine: Engine, names: Sequence[str], seed: int) -> None:
        self._engine, self._hands = engine, engine.state["hands"]
        turns.deal(engine.state, seed)
        # Dealing only moves the bag's front, so the whole order is there.
        position = deal(engine.rules, len(names), self._bag(0))
        self.game = begin(
            names, engine.rules.name, position, make_shuffle_key(seed)
        )
        self._compare()

    def move(self, packed: int) -> Move:
        """Return the move that `packed` is in the present position."""
        now = self.game.position
        return self._engine.unpack(
            packed, now.board, tuple(now.hands[now.turn])
        )

    def play(self, packed: int) -> None:
        """Play a packed move in both games."""
        move = self.move(packed)
        turns.play(self._engine.state, packed)
        shuffles = (
            isinstance(move, Replace) and self._engine.rules.shuffles_back
        )
        order = self._bag(self._hands["front"]) if shuffles else None
        self.game = advance(self.game, move, order)
        self._compare()

    def _bag(self, front: int) -> list[Tile]:
        slots = np.arange(front, self._hands["back"]) & BAG_MASK
        return [TILES[tile] for tile in self._hands["bag"][slots].tolist()]

    def _compare(self) -> None:
        hands, game = self._hands, self.game
        scores = tuple(hands["score"][: len(game.names)].tolist())
        theirs = scores, hands["turn"], hands["over"]
        if theirs != (game.scores, game.turn, game.is_over):
            raise AssertionError(f"The engine has {theirs}; the rules:\n{game}")
