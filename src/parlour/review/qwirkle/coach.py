"""Reviewing Qwirkle: each move against the expert's, from the same view."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from parlour.core.errors import BadInput, IllegalMove
from parlour.qwirkle.bots.budget import DEFAULT_ROLLOUTS
from parlour.qwirkle.bots.levels import coach
from parlour.qwirkle.bots.option import Option
from parlour.qwirkle.game import Game, View
from parlour.qwirkle.notation import Move, Place, parse_move, tiles_of
from parlour.qwirkle.sheets.sheet import ScoreSheet
from parlour.review.findings import (
    BEST,
    ERRORS,
    GOOD,
    UNJUDGED,
    Choice,
    Coach,
    Fact,
    Finding,
    Part,
    Task,
    grade,
)
from parlour.review.qwirkle.continuations import ending_facts, later_facts
from parlour.review.qwirkle.facts import explain, praise
from parlour.review.qwirkle.luck import luck_tasks
from parlour.review.qwirkle.outcome import Outcome
from parlour.review.qwirkle.past_views import PastView, past_views
from parlour.review.qwirkle.puzzles.shipped import shipped
from parlour.review.qwirkle.puzzles.spoilers import without_answer
from parlour.review.qwirkle.wording import WORDING

_ROLLOUTS = 1500
_SHOWN = 3
# A gap counts only beyond this many standard errors.
_SIGNIFICANT = 2.0
_POINT_GRADES = (1.5, 3.5, 7.0)
_CHANCE_GRADES = (0.05, 0.12, 0.25)


def _tasks(positions: Sequence[Any]) -> list[Task]:
    if isinstance(positions[-1], ScoreSheet):
        return _sheet_tasks(positions)
    last: Game = positions[-1]
    views = past_views(positions)
    work: list[Task] = [
        partial(_judge_past, past, parse_move(step.move))
        for past, step in zip(views, last.history, strict=False)
    ]
    if work:
        work += luck_tasks(positions, views)
    if not last.is_over:
        work.append(partial(_advise, last.view(last.turn)))
    return work


def _sheet_tasks(positions: Sequence[ScoreSheet]) -> list[Task]:
    work: list[Task] = []
    unjudged = []
    for index, step in enumerate(positions[-1].history):
        if _can_judge(positions[index], step.move):
            work.append(_turn_task(positions[index], parse_move(step.move)))
        else:
            unjudged.append(_unjudged(index))
    return [*work, partial(Part, findings=unjudged)]


def _unjudged(index: int) -> Finding:
    return Finding(
        start=index, end=index + 1, index=index, verdict=UNJUDGED, best=[]
    )


def _can_judge(before: ScoreSheet, move: object) -> bool:
    if not before.next_hand or not isinstance(move, Move):
        return False
    try:
        before.play(move)
    except IllegalMove:
        return False
    return True


def _judge_try(positions: Sequence[Any]) -> Finding:
    before, after = positions
    move = after.history[-1].move
    if isinstance(before, ScoreSheet) and not _can_judge(before, move):
        raise BadInput("That needs the turn's hand, and a move of its tiles.")
    return _turn_task(before, parse_move(move))().findings[0]


def _turn_task(before: Game | ScoreSheet, move: Move) -> Task:
    view = before.view(before.turn)
    return partial(judge_turn, view, move, len(view.history))


def _judge_past(past: PastView, move: Move) -> Part:
    return judge_turn(past.restore(), move, past.moves_made)


def judge_turn(view: View, move: Move, index: int) -> Part:
    """Judge `move`, which was the game's move number `index` from 0."""
    options = _options(view, move)
    best = options[0]
    played = next(option for option in options if option.move == move)
    lost = _loss(best, played)
    chance_lost = max(0.0, best.chance - played.chance) if lost else 0.0
    level = max(grade(lost, _POINT_GRADES), grade(chance_lost, _CHANCE_GRADES))
    facts = _why(view, played, best) if level else praise(Outcome(view, move))
    finding = Finding(
        start=index,
        end=index + 1,
        index=index,
        verdict=ERRORS[level - 1] if level else GOOD if lost else BEST,
        best=_choices(options),
        points_lost=lost,
        chance_lost=chance_lost,
        chance=played.chance,
        noise=played.noise,
        better=[str(best.move)] if level else [],
        facts=facts,
    )
    return Part(findings=[finding])


def _why(view: View, played: Option, best: Option) -> list[Fact]:
    outcomes = Outcome(view, played.move), Outcome(view, best.move)
    facts = explain(*outcomes)
    if best.line:
        return ending_facts(view, played, best, facts)
    return facts or later_facts(*outcomes, best.margin - played.margin)


def _options(view: View, move: Move | None) -> list[Option]:
    # An ending is searched as far as an analysis searches it, so they agree.
    rollouts = DEFAULT_ROLLOUTS if view.is_open_ending else _ROLLOUTS
    return coach(rollouts).rank(view, move)


def _loss(best: Option, other: Option) -> float:
    gap = best.margin - other.margin
    return gap if gap > _SIGNIFICANT * other.noise else 0.0


def _choices(options: Sequence[Option]) -> list[Choice]:
    """Return the leading moves, less any that only reorders one before it."""
    distinct: dict[object, Option] = {}
    for option in options:
        placed = option.move.tiles if isinstance(option.move, Place) else ()
        cells = frozenset(cell for cell, _ in placed)
        distinct.setdefault(
            (cells, tuple(sorted(tiles_of(option.move)))), option
        )
    return [
        Choice(
            str(each.move), each.points, _loss(options[0], each), each.chance
        )
        for each in list(distinct.values())[:_SHOWN]
    ]


def _advise(view: View) -> Part:
    return Part(advice=_choices(_options(view, None)))


COACH = Coach(_tasks, _judge_try, WORDING, without_answer, shipped)
