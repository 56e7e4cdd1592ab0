"""Simulated players who always take the level that is suggested to them."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from parlour import catalog
from parlour.core.protocols import Bot
from parlour.qwirkle.bots import simple
from parlour.services.players import rating as ratings
from parlour.services.players.rating import NEWCOMER, Rating

WIN, DRAW, LOSS = 1.0, 0.5, 0.0
# The 11th to the 30th game, once the rating has had time to settle.
SETTLED = slice(10, 30)
_PLACES = {WIN: (0, 1), DRAW: (0, 0), LOSS: (1, 0)}
_SEED_BITS = 60

# Plays one game against a level, and returns WIN, DRAW or LOSS.
Player = Callable[[str, Random], float]


@dataclass(frozen=True)
class OneTile:
    """A small child at Qwirkle: any one tile, anywhere that it fits."""

    seed: int

    def choose(self, view):
        """Return a placement with no regard to its score, if there is one."""
        spans = simple.spans_in(view)
        if view.board:
            spans = [span for span in spans if len(span.cells) == 1]
        if not spans:
            return simple.give_up_tiles(view)
        seed = self.seed + len(view.history)
        span = Random(seed).choice(sorted(spans, key=simple.span_order))
        return simple.best_among(view, [span], seed)


def real_player(game: str, make_bot: Callable[..., Bot]) -> Player:
    """Return a player who plays whole games as `make_bot(seed=...)` does."""
    spec = catalog.spec(game)

    def play(level: str, chance: Random) -> float:
        deal, own, other = (chance.getrandbits(_SEED_BITS) for _ in range(3))
        bots = [make_bot(seed=own), spec.bot(level, seed=other)]
        now = spec.new_game(["A", "B"], seed=deal, first=chance.randrange(2))
        while not now.is_over:
            now = now.play(bots[now.turn].choose(now.view(now.turn)))
        mine, theirs = now.scores
        if mine == theirs:
            return DRAW
        return WIN if mine > theirs else LOSS

    return play


def coin_player(game: str, like: str) -> Player:
    """Return a player who wins by lot, at Elo's odds for the level `like`."""
    spec = catalog.spec(game)

    def play(level: str, chance: Random) -> float:
        gap = spec.level_rating(level) - spec.level_rating(like)
        return WIN if chance.random() < 1 / (1 + 10 ** (gap / 400)) else LOSS

    return play


def career(
    game: str,
    player: Player,
    chance: Random,
    games: int = SETTLED.stop,
    rating: Rating = NEWCOMER,
) -> tuple[list[float], Rating]:
    """Play at the suggested levels; return the results and the last rating."""
    results = []
    for _ in range(games):
        level = ratings.suggested_level(game, rating)
        results.append(player(level, chance))
        rating, _ = ratings.after_game(
            [rating, ratings.of_level(game, level)], _PLACES[results[-1]]
        )
    return results, rating
