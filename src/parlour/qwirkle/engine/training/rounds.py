"""Training a network by self-play, round after round."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from parlour.qwirkle.engine.bridge import Engine
from parlour.qwirkle.engine.evaluation.weights import Network
from parlour.qwirkle.engine.jit.uses import Use
from parlour.qwirkle.engine.rules.state import (
    FEATURE_ROWS,
    FEATURES,
    MAX_FEATURES,
    NETWORK,
)
from parlour.qwirkle.engine.training import learning
from parlour.qwirkle.engine.warmup import warm_up
from parlour.qwirkle.rules import RULE_SETS

Array = NDArray[Any]
Mapper = Callable[[Callable[[Any], Any], Iterable[Any]], Iterable[Any]]

BATCH_GAMES = 125
_ROUND_BATCHES = 8
_EXAMPLES_A_GAME = 120
# The arena's deals are numbered from 0 up, so it never meets one of these.
_FIRST_DEAL = -(2**62)
_DEALS_A_SEED = 2**32
_SEEDS = 2**29
_FIRST_RATE, _LAST_RATE = 5e-5, 3e-7
# Long steps undo what a network knows, and a short run has no time to mend
# that. So one that carries on starts at the full rate only for this many games.
_FULL_RATE_GAMES = 100_000
_ROW_NOISE, _OUTPUT_NOISE = 0.1, 0.3
_USUAL_SPREAD = (5.0, 1.0)
_MEMORY_ROUNDS = 8
_RARE = 0.01
_EXPLORING = 0.06
# Last come some games in earnest, to learn how a lead turns into a chance.
_SPREAD_BATCHES = 32
_SPREAD_SAMPLES = 40_000


class Stage(NamedTuple):
    """A network, and the games of this run that it has learned from."""

    games: int
    network: Network


@dataclass(frozen=True)
class _Job:
    rules: str
    seats: int
    network: Network
    first_deal: int
    exploring: float


def train(
    rules: str,
    seats: int,
    games: int,
    seed: int,
    run: Mapper,
    start: Network | None = None,
) -> Iterator[Stage]:
    """Train a new network, or carry on from `start`; yield after each round.

    `run` is an ordered `map`; the result does not depend on where it works.
    """
    warm_up(Use.TRAINING)
    seatings = (2,) if seats == 2 else (3, 4)
    random = np.random.default_rng(seed % _SEEDS)
    first = start or _untrained(random)
    state = Engine(RULE_SETS[rules], seatings[0], network=first).state
    weights = state["networks"][0]
    batches = range(-(-games // BATCH_GAMES))
    first_deal = _FIRST_DEAL + seed % _SEEDS * _DEALS_A_SEED
    first_rate = _FIRST_RATE * (
        min(1, games / _FULL_RATE_GAMES) if start else 1
    )

    def play(numbers: range, exploring: float) -> Iterable[tuple[Array, Array]]:
        network = Network(weights.tobytes())
        jobs = [
            _Job(
                rules,
                seatings[batch % len(seatings)],
                network,
                first_deal + batch * BATCH_GAMES,
                exploring,
            )
            for batch in numbers
        ]
        return run(_play_batch, jobs)

    memory: list[Array] = []
    for done in batches[::_ROUND_BATCHES]:
        if done:
            yield Stage(done * BATCH_GAMES, Network(weights.tobytes()))
        played = play(batches[done : done + _ROUND_BATCHES], _EXPLORING)
        examples = np.concatenate([made for made, _ in played])
        rate = _LAST_RATE + first_rate * (1 - done / len(batches)) ** 2
        rates = _row_rates(examples)
        # Playing costs far more than learning, so each game is used often.
        memory = [*memory[1 - _MEMORY_ROUNDS :], examples]
        for index in random.permutation(len(memory)):
            order = random.permutation(len(memory[index]))
            learning.descend(state, memory[index], order, rates, rate)
    extra = range(
        len(batches), len(batches) + min(len(batches), _SPREAD_BATCHES)
    )
    outcomes = [rows for _, rows in play(extra, exploring=0.0)]
    weights["spread"] = _fit_spread(np.concatenate(outcomes))
    yield Stage(games, Network(weights.tobytes()))


def _untrained(random: np.random.Generator) -> Network:
    network = np.zeros(1, NETWORK)[0]
    rows, outputs = network["rows"], network["outputs"]
    rows[:] = random.normal(0, _ROW_NOISE, rows.shape)
    # Every phase starts alike, so that they come to share the hidden units.
    outputs[:] = random.normal(0, _OUTPUT_NOISE, outputs.shape[1])
    network["spread"] = _USUAL_SPREAD
    return Network(network.tobytes())


def _play_batch(job: _Job) -> tuple[Array, Array]:
    """Return examples, and for each one a row that `_fit_spread` reads."""
    warm_up(Use.TRAINING)
    state = Engine(RULE_SETS[job.rules], job.seats, network=job.network).state
    examples = np.zeros(BATCH_GAMES * _EXAMPLES_A_GAME, FEATURES)
    notes = np.zeros(len(examples), learning.NOTE)
    made = learning.play_examples(
        state, job.first_deal, BATCH_GAMES, job.exploring, examples, notes
    )
    notes = notes[:made]
    mover = np.arange(made), notes["seat"]
    future = notes["expected"] - notes["lead"]
    leads = (notes["scores"][mover] + future)[:, None] - notes["scores"]
    leads[:, job.seats :] = leads[mover] = np.inf
    final = notes["final"][:, : job.seats]
    tops = final == final.max(axis=1, keepdims=True)
    share = tops[mover] / tops.sum(axis=1)
    return examples[:made], np.column_stack([share, notes["loose"], leads])


def _row_rates(examples: Array) -> Array:
    """Return a step size for each row: the rarer its feature, the longer."""
    used = np.arange(MAX_FEATURES) < examples["count"][:, None]
    squares = np.bincount(
        examples["rows"][used], examples["values"][used] ** 2, FEATURE_ROWS
    )
    rates = 1 / np.sqrt(squares / len(examples) + _RARE)
    return np.asarray(rates, np.float32)


def _fit_spread(outcomes: Array) -> tuple[float, float]:
    """Return the spread under which the games' winners were likeliest."""
    sample = outcomes[:: 1 + len(outcomes) // _SPREAD_SAMPLES]
    share, loose, leads = sample[:, 0], sample[:, 1], sample[:, 2:]

    def surprise(spread: tuple[float, float]) -> float:
        scale = np.sqrt(spread[0] + spread[1] * loose)[:, None]
        chance = 1 / (1 + np.exp(np.minimum(-leads / scale, 50)).sum(axis=1))
        chance = chance.clip(1e-6, 1 - 1e-6)
        return -float(share @ np.log(chance) + (1 - share) @ np.log1p(-chance))

    grid = np.geomspace(0.1, 6, 40).tolist()
    return min(
        ((a, b) for a in (0.5, 2.0, 5.0, 10.0) for b in grid), key=surprise
    )
