"""Splitting a review into tasks, running them, and putting it together."""

import math
import operator
import os
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from importlib import import_module
from importlib.util import find_spec
from itertools import islice
from typing import Any

from parlour import catalog
from parlour.core.errors import BadInput
from parlour.core.protocols import Game, Json
from parlour.review.findings import ERRORS, UNJUDGED, Coach, Finding, Part, Task

MAX_MOVES = 5_000
_COSTLIEST = 3
_DECIMALS = 3
# Part of each task holds the GIL, so more threads than this gain nothing.
_MOST_THREADS = 4


def review(
    game: Game, progress: Callable[[int, int], object] | None = None
) -> Json:
    """Return the review of `game`; `progress` hears (tasks done, tasks)."""
    work = tasks(game)
    parts: list[Part] = []
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS))
    try:
        # The first runs alone, so that only one thread compiles the engine.
        parts += map(operator.call, work[:1])
        for part in pool.map(operator.call, work[1:]):
            parts.append(part)
            if progress:
                progress(len(parts), len(work))
    finally:
        pool.shutdown(cancel_futures=True)
    return assemble(game, parts)


def tasks(game: Game) -> list[Task]:
    """Return the work of reviewing `game`, or raise BadInput."""
    coach = coach_of(game.name)
    if len(game.history) > MAX_MOVES:
        raise BadInput(f"A review takes at most {MAX_MOVES:,} moves.")
    return coach.tasks(list(catalog.replay(game)))


def turn_task(positions: Sequence[Game]) -> Task:
    """Return the task that judges the one turn which `positions` span."""
    return coach_of(positions[0].name).turn(positions)


def assemble(game: Game, parts: Iterable[Part]) -> Json:
    """Return the review that the results of all of `tasks(game)` make."""
    parts = list(parts)
    findings = [finding for part in parts for finding in part.findings]
    turns = _turns(game, sorted(findings, key=lambda finding: finding.start))
    lucks = [part.luck for part in parts if part.luck]
    # An exact sum is the same in whatever order the parts come.
    luck = [math.fsum(shares) for shares in zip(*lucks, strict=True)]
    advice = [asdict(choice) for part in parts for choice in part.advice]
    report: Json = _rounded(
        {
            "game": game.name,
            "rules": game.rules,
            "method": coach_of(game.name).method(game),
            "winners": list(game.winners),
            "turns": turns,
            "players": [
                _player(game, seat, turns, luck[seat] if luck else None)
                for seat in range(len(game.names))
            ],
            "position": {"seat": game.turn, "best": advice} if advice else None,
        }
    )
    return completed(game, report)


def completed(game: Game, report: Json) -> Json:
    """Return a report with its figures, and any fields that it predates."""
    coach, seats = coach_of(game.name), len(game.names)
    turns = [
        {
            "cost": coach.word_cost(t["points_lost"], t["chance_lost"], seats),
            "better": _better_so_far(t) if t["verdict"] in ERRORS else [],
            "facts": [],
        }
        | t
        for t in report["turns"]
    ]
    players = []
    for seat, player in enumerate(report["players"]):
        own = _judged(turns, seat)
        players.append(
            player | {"figures": coach.figures(player, own) if own else {}}
        )
    return report | {"turns": turns, "players": players}


def player_of(game: Game, seat: int, turns: list[Json], moves: int) -> Json:
    """Return a player by just some `turns`, with the score after `moves`."""
    then = next(islice(catalog.replay(game), moves, None))
    # Luck is known only for a whole game.
    player: Json = _rounded(_player(then, seat, turns, None))
    own = _judged(turns, seat)
    figures = coach_of(game.name).figures(player, own) if own else {}
    return player | {"figures": figures}


def _judged(turns: Sequence[Json], seat: int) -> list[Json]:
    return [t for t in turns if t["seat"] == seat and t["verdict"] != UNJUDGED]


def _better_so_far(turn: Json) -> list[str]:
    sound = turn["moves"][: turn["index"] - turn["start"]]
    return [*sound, turn["best"][0]["move"]]


def coach_of(game: str) -> Coach:
    """Return the coach of the game that has this name, or raise BadInput."""
    if coach := find_coach(game):
        return coach
    raise BadInput(f"There is no coach for {game}.")


def find_coach(game: str) -> Coach | None:
    """Return that coach, if there is one."""
    package = f"parlour.review.{game}"
    if not find_spec(package):
        return None
    coach: Coach = import_module(f"{package}.coach").COACH
    return coach


def _turns(game: Game, findings: Sequence[Finding]) -> list[Json]:
    history, scores = game.history, list(next(catalog.replay(game)).scores)
    turns = []
    for number, finding in enumerate(findings, 1):
        steps = history[finding.start : finding.end]
        seat, points = steps[0].seat, sum(step.points for step in steps)
        scores[seat] += points
        turns.append(
            {
                "number": number,
                "seat": seat,
                "moves": [str(step.move) for step in steps],
                "points": points,
                "scores": list(scores),
                **asdict(finding),
            }
        )
    return turns


def _player(
    game: Game, seat: int, turns: list[Json], luck: float | None
) -> Json:
    own = _judged(turns, seat)
    errors = [turn for turn in own if turn["verdict"] in ERRORS]
    errors.sort(key=lambda turn: -turn["points_lost"])
    return {
        "name": game.names[seat],
        "score": game.scores[seat],
        "points_lost": coach_of(game.name).total_lost(own),
        "accuracy": 1 - len(errors) / len(own) if own else None,
        "costliest": [turn["number"] for turn in errors[:_COSTLIEST]],
        "luck": luck,
    }


def _rounded(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _rounded(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_rounded(item) for item in value]
    return round(value, _DECIMALS) if isinstance(value, float) else value
