"""Splitting a review into tasks, and making a report of their results."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import is_dataclass, replace
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from parlour import catalog
from parlour.core.errors import BadInput
from parlour.core.protocols import Game
from parlour.core.words import Plural
from parlour.review.findings import ERRORS, UNJUDGED, Coach, Finding, Part, Task
from parlour.review.report import Advice, Report, ReviewedPlayer, ReviewedTurn

MAX_MOVES = 5_000
_COSTLIEST = 3
_DECIMALS = 3


def tasks(game: Game) -> list[Task]:
    """Return the tasks of reviewing `game`, or raise BadInput."""
    coach = coach_of(game.name)
    if len(game.history) > MAX_MOVES:
        raise BadInput(
            Plural(
                "A review takes at most {count:,} move.",
                "A review takes at most {count:,} moves.",
                count=MAX_MOVES,
            )
        )
    return coach.tasks(list(catalog.replay(game)))


def assemble(game: Game, parts: Iterable[Part]) -> Report:
    """Return the report that the results of all of `tasks(game)` make."""
    parts = list(parts)
    findings = [finding for part in parts for finding in part.findings]
    turns = _turns(game, sorted(findings, key=lambda finding: finding.start))
    lucks = [part.luck for part in parts if part.luck]
    # An exact sum is the same in whatever order the parts come.
    luck = [math.fsum(shares) for shares in zip(*lucks, strict=True)]
    advice = [choice for part in parts for choice in part.advice]
    return Report(
        game=game.name,
        rules=game.rules,
        winners=list(game.winners),
        turns=_rounded(turns),
        players=[
            player_of(game, seat, turns, luck[seat] if luck else None)
            for seat in range(len(game.names))
        ],
        position=Advice(game.turn, _rounded(advice)) if advice else None,
    )


def player_of(
    game: Game, seat: int, turns: Sequence[ReviewedTurn], luck: float | None
) -> ReviewedPlayer:
    """Return how a seat did in those of `turns` that are its own."""
    coach = coach_of(game.name)
    own = [t for t in turns if t.seat == seat and t.verdict != UNJUDGED]
    errors = [turn for turn in own if turn.verdict in ERRORS]
    errors.sort(key=lambda turn: -turn.points_lost)
    points_lost, counts = coach.totals(game, own)
    return ReviewedPlayer(
        name=game.names[seat],
        score=game.scores[seat],
        points_lost=_rounded(points_lost),
        accuracy=_rounded(1 - len(errors) / len(own)) if own else None,
        costliest=[turn.number for turn in errors[:_COSTLIEST]],
        luck=_rounded(luck),
        judged_turns=len(own),
        good_turns=len(own) - len(errors),
        counts=counts,
    )


def coach_of(game: str) -> Coach:
    """Return the coach of the game that has this name, or raise BadInput."""
    if coach := find_coach(game):
        return coach
    raise BadInput("There is no coach for {game}.", game=game)


def find_coach(game: str) -> Coach | None:
    """Return the coach of the game that has this name, if it has one."""
    if not find_spec(f"parlour.review.{game}"):
        return None
    coach: Coach = import_module(f"parlour.review.{game}.coach").COACH
    return coach


def _turns(game: Game, findings: Sequence[Finding]) -> list[ReviewedTurn]:
    history, scores = game.history, list(next(catalog.replay(game)).scores)
    turns = []
    for number, finding in enumerate(findings, 1):
        steps = history[finding.start : finding.end]
        seat, points = steps[0].seat, sum(step.points for step in steps)
        scores[seat] += points
        turns.append(
            ReviewedTurn(
                number=number,
                seat=seat,
                moves=[str(step.move) for step in steps],
                points=points,
                scores=list(scores),
                **vars(finding),
            )
        )
    return turns


def _rounded(value: Any) -> Any:
    if is_dataclass(value) and not isinstance(value, type):
        fields = {name: _rounded(item) for name, item in vars(value).items()}
        return replace(value, **fields)
    if isinstance(value, list):
        return [_rounded(item) for item in value]
    return round(value, _DECIMALS) if isinstance(value, float) else value
