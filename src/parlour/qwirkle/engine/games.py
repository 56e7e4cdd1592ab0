"""Whole games that an engine deals for itself."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from parlour.qwirkle.engine.bridge import Engine
from parlour.qwirkle.engine.evaluation.weights import Network
from parlour.qwirkle.engine.rules import turns
from parlour.qwirkle.engine.search import matches


def deal(engine: Engine, seed: int) -> None:
    """Start the game that `seed` stands for."""
    turns.deal(engine.state, seed)


def play(engine: Engine, move: int) -> None:
    """Play a packed move, which must be legal."""
    turns.play(engine.state, move)


def seat_bots(
    engine: Engine, levels: Sequence[int], networks: Sequence[Network | None]
) -> None:
    """Give each seat a level, and a network; None is the engine's own."""
    state = engine.state
    state["levels"][: engine.seats] = levels
    for seat, network in enumerate(networks):
        if network:
            state["networks"][seat + 1] = network.record
        state["network_of"][seat] = seat + 1 if network else 0


def play_games(engine: Engine, seeds: range) -> NDArray[np.int64]:
    """Have the seated bots play; return the scores by seed and seat."""
    scores = np.zeros((len(seeds), engine.seats), np.int64)
    matches.play_games(engine.state, seeds.start, seeds.step, scores)
    return scores


def last_game(engine: Engine) -> list[int]:
    """Return the packed moves of the last game of `play_games`."""
    log = engine.state["log"]
    moves: list[int] = log["moves"][: log["count"]].tolist()
    return moves
