"""Reviewing Pairs: each turn against solved play with a perfect memory."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate
from typing import Any

from parlour.core.protocols import Game as AnyGame
from parlour.core.protocols import Move
from parlour.pairs import bot
from parlour.pairs.bots.memory import Memory, remember
from parlour.pairs.bots.solver import MAX_PAIRS, Solver
from parlour.pairs.game import Game
from parlour.pairs.rules import RULE_SETS
from parlour.review.findings import (
    BEST,
    ERRORS,
    GOOD,
    Choice,
    Coach,
    Finding,
    Part,
    Task,
    grade,
)
from parlour.review.pairs.odds import Known, Odds, Pick

_TURNS_A_TASK = 20
_GRADES = (0.25, 0.9, 2.5)
_ROUNDING = 1e-9


def _tasks(positions: Sequence[Any]) -> list[Task]:
    last: Game = positions[-1]
    moves_a_turn = RULE_SETS[last.rules].moves_a_turn
    moves = tuple(step.move for step in last.history)
    # A turn that is half played is left out.
    starts = range(0, len(moves) - moves_a_turn + 1, moves_a_turn)
    # Tasks share the deal and the moves. Positions would not do, since each
    # pickles with a copy of its whole past.
    work: list[Task] = [
        partial(_judge_span, positions[0], moves, starts[n : n + _TURNS_A_TASK])
        for n in range(0, len(starts), _TURNS_A_TASK)
    ]
    return work if last.is_over else [*work, partial(_advise, last)]


def _turn(positions: Sequence[Any]) -> Task:
    return partial(_judge_turns, [positions])


def _method(game: AnyGame) -> str:
    unit = "turns wasted" if len(game.names) == 1 else "pairs of lead given up"
    method = (
        "Each turn is set against solved play with a perfect memory, from "
        f"{MAX_PAIRS} pairs down. Points lost are {unit}, on average."
    )
    if len(game.names) > 2:
        method += " They are those of a game for two, so only a guide."
    return method


def _advise(game: Game) -> Part:
    return Part(advice=_expert_move(game))


def _expert_move(game: Game) -> list[Choice]:
    return [Choice(str(bot("expert", seed=0).choose(game.view(game.turn))))]


def _judge_span(dealt: Game, moves: Sequence[Move], starts: range) -> Part:
    """Judge the turns that start after each of these numbers of `moves`."""
    moves_a_turn = RULE_SETS[dealt.rules].moves_a_turn
    played = moves[: starts[-1] + moves_a_turn]
    games = list(accumulate(played, Game.play, initial=dealt))
    return _judge_turns([games[n : n + moves_a_turn + 1] for n in starts])


def _judge_turns(turns: Sequence[Sequence[Game]]) -> Part:
    return Part(findings=[_judge(games) for games in turns])


def _judge(games: Sequence[Game]) -> Finding:
    """Judge the turn that leads from the first of `games` to the last."""
    before = games[0]
    memory = remember(before.view(None))
    first, second = (c for game in games[1:] for c in game.log.first.move.cards)
    costs = _costs(before, memory, first, second)
    lost, reasons = sum(costs), list(_reasons(before, memory, first, second))
    # A named fault counts even where the solver puts no price on it.
    level = max(grade(lost, _GRADES), bool(reasons))
    if level and not reasons:
        reasons = [_strategy(memory, first, second)]
    at_fault = costs.index(max(costs)) if lost else 0
    return Finding(
        start=len(before.log),
        end=len(games[-1].log),
        index=len(before.log) + at_fault,
        verdict=ERRORS[level - 1] if level else GOOD if lost else BEST,
        best=_expert_move(games[at_fault]),
        points_lost=lost,
        reasons=reasons,
    )


def _costs(game: Game, memory: Memory, first: int, second: int) -> list[float]:
    """Return what each move of the turn cost, by what was known then."""
    one, both = len(memory.singles), len(memory.waiting)
    known = Known((len(memory.unseen) - one) // 2, one, both)
    if known.neither + known.one > MAX_PAIRS:
        return [0.0]
    odds = Odds(Solver(game.rules, alone=len(game.players) == 1))
    blind = RULE_SETS[game.rules].cards_a_move == 2
    if blind and first in memory.unseen:
        # Cards named together have no order, so put a known one first.
        first, second = second, first
    fresh, face = first in memory.unseen, game.cards[first].face
    if fresh:
        partnered, results = face in memory.singles, odds.first_card(known)
    else:
        partnered = any(first in pair for pair in memory.waiting)
        results = [(1.0, known, partnered)]
    pick = Pick.MATCH if game.cards[second].face == face else Pick.OTHER_KNOWN
    pick = Pick.UNSEEN if second in memory.unseen else pick
    if blind:
        worth = sum(p * odds.second_card(k, has, pick) for p, k, has in results)
        costs = [odds.value(known) - worth]
    else:
        worth = sum(
            p * odds.best_second(k, has, fresh) for p, k, has in results
        )
        after = next(k for _, k, has in results if has == partnered)
        costs = [
            odds.value(known) - worth,
            odds.best_second(after, partnered, fresh)
            - odds.second_card(after, partnered, pick),
        ]
    # Stalling can beat solved play, which rules it out; it earns no credit.
    return [cost if cost > _ROUNDING else 0.0 for cost in costs]


def _reasons(
    game: Game, memory: Memory, first: int, second: int
) -> Iterator[str]:
    face = game.cards[first].face
    if game.cards[second].face == face:
        return
    one_at_a_time = RULE_SETS[game.rules].cards_a_move == 1
    if memory.waiting:
        yield "Missed a known pair: both of its cards had been shown."
    elif one_at_a_time and memory.singles.get(face, first) != first:
        yield "Missed a known pair: the first card's match had been shown."
    if first not in memory.unseen and second not in memory.unseen:
        yield "Turned two known cards again for nothing."
    elif one_at_a_time and first not in memory.unseen and not memory.waiting:
        yield "Turned a known card again for nothing: start with a new one."


def _strategy(memory: Memory, first: int, second: int) -> str:
    if memory.waiting:
        return "Gambled on an unseen card while a known pair lay waiting."
    if first in memory.unseen and second in memory.unseen:
        return "Showed a second new card, which gives more away than it gains."
    return "Turned a known card again when a new one was the better bet."


COACH = Coach(_tasks, _turn, _method)
