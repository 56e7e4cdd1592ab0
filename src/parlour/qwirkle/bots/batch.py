"""Whole games between built-in levels, for the arena."""

import time
from collections.abc import Mapping, Sequence
from typing import Any

from parlour.core.protocols import Game as AnyGame
from parlour.core.spec import Batch, Clock, check_level
from parlour.core.text import lookup, no_rule_set
from parlour.qwirkle.bots.levels import (
    ENGINE_LEVELS,
    EXPERT,
    LEVEL_NAMES,
    QUICK_LEVELS,
    bot,
)
from parlour.qwirkle.bots.twin import Twin
from parlour.qwirkle.engine.bridge import Engine
from parlour.qwirkle.engine.evaluation.weights import Network, read_network
from parlour.qwirkle.engine.games import last_game, play_games, seat_bots
from parlour.qwirkle.engine.jit.uses import Use
from parlour.qwirkle.engine.warmup import warm_up
from parlour.qwirkle.game import Game
from parlour.qwirkle.rules import RULE_SETS

# Beside this many games, one more for each seat's clock costs little.
_FEWEST_TO_TIME = 100


def play(
    levels: Sequence[str],
    rules: str,
    seeds: range,
    replayed: int,
    settings: Sequence[Mapping[str, Any]],
) -> Batch:
    """Play one game for each seed; see `BatchPlayer`."""
    for level in levels:
        check_level(level, LEVEL_NAMES)
    rule_set = lookup(RULE_SETS, rules, no_rule_set)
    names = [f"{level} {seat + 1}" for seat, level in enumerate(levels)]
    engine = Engine(rule_set, len(levels))
    if EXPERT in map(ENGINE_LEVELS.get, levels):
        warm_up(Use.EXPERT, Use.MATCHES)
    else:
        warm_up(Use.MATCHES)
    if not all(level in QUICK_LEVELS for level in levels):
        # The engine has no learners, and beside the expert's thinking the
        # Python rules cost nothing. It still deals, so that a seed gives every
        # lineup the same tiles.
        clocks = [Clock() for _ in levels]
        dealt = ((Twin(engine, names, seed).game, seed) for seed in seeds)
        games: list[AnyGame] = [
            _with_bots(game, levels, seed, settings, clocks)
            for game, seed in dealt
        ]
        return Batch([game.scores for game in games], games[:replayed], clocks)
    paths = [each.get("network") for each in settings]
    quick = [QUICK_LEVELS[level] for level in levels]
    networks = [read_network(path) if path else None for path in paths]
    seat_bots(engine, quick, networks)
    results = play_games(engine, seeds).tolist()
    games = [_replay(engine, names, seed) for seed in seeds[:replayed]]
    for game, result in zip(games, results, strict=False):
        if list(game.scores) != result or not game.is_over:
            raise AssertionError("The engine and the rules end differently.")
    if not games and len(seeds) < _FEWEST_TO_TIME:
        return Batch(results, games)
    seated = zip(quick, networks, strict=True)
    clocks = [_time_bot(engine, *each, seeds[:1]) for each in seated]
    return Batch(results, games, clocks)


def _time_bot(
    engine: Engine, level: int, network: Network | None, seeds: range
) -> Clock:
    """Time a level in a whole game against itself.

    The engine has no clock, and calling it takes longer than a quick move.
    """
    seat_bots(engine, [level] * engine.seats, [network] * engine.seats)
    began = time.perf_counter()
    play_games(engine, seeds)
    return Clock(time.perf_counter() - began, len(last_game(engine)))


def _with_bots(
    game: Game,
    levels: Sequence[str],
    seed: int,
    settings: Sequence[Mapping[str, Any]],
    clocks: Sequence[Clock],
) -> Game:
    bots = [
        bot(level, seed=seed * len(levels) + seat, **settings[seat])
        for seat, level in enumerate(levels)
    ]
    while not game.is_over:
        view, asked = game.view(game.turn), time.perf_counter()
        move = bots[game.turn].choose(view)
        clocks[game.turn].add(time.perf_counter() - asked)
        game = game.play(move)
    return game


def _replay(engine: Engine, names: Sequence[str], seed: int) -> Game:
    play_games(engine, range(seed, seed + 1))
    moves = last_game(engine)
    twin = Twin(engine, names, seed)
    for move in moves:
        twin.play(move)
    return twin.game
