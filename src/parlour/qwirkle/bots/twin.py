"""One game played in the engine and under the Python rules at once."""

from collections.abc import Sequence

from parlour.core.chance import make_shuffle_key
from parlour.qwirkle.engine import games
from parlour.qwirkle.engine.bridge import Engine
from parlour.qwirkle.game import advance, begin, deal
from parlour.qwirkle.notation import Move, Replace


class Twin:
    """Raises AssertionError, or IllegalMove, the moment that they differ."""

    def __init__(self, engine: Engine, names: Sequence[str], seed: int) -> None:
        self._engine = engine
        games.deal(engine, seed)
        position = deal(engine.rules, len(names), engine.bag(whole=True))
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
        games.play(self._engine, packed)
        shuffles = (
            isinstance(move, Replace) and self._engine.rules.shuffles_back
        )
        order = self._engine.bag() if shuffles else None
        self.game = advance(self.game, move, order)
        self._compare()

    def _compare(self) -> None:
        engine, game = self._engine, self.game
        theirs = engine.scores, engine.turn, engine.is_over
        if theirs != (game.scores, game.turn, game.is_over):
            raise AssertionError(f"The engine has {theirs}; the rules:\n{game}")
