"""Reviewing Pairs: each turn against solved play with a perfect memory."""

from collections.abc import Sequence
from functools import partial
from itertools import accumulate, permutations
from typing import Any

from parlour.core.protocols import Game as AnyGame
from parlour.core.protocols import Move
from parlour.pairs import bot
from parlour.pairs.bots.memory import Memory, remember
from parlour.pairs.bots.solver import MAX_PAIRS, Solver
from parlour.pairs.game import Game
from parlour.pairs.notation import Flip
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
from parlour.review.pairs import facts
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
    method = (
        "Each turn is set against the best play of someone who forgets no "
        "card. Cards are numbered from 1, row by row."
    )
    if len(game.names) > 2:
        method += " The costs are those of a game for two, so only a guide."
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
    lost = sum(_costs(before, memory, first, second))
    found = list(facts.faults(before, memory, first, second))
    # A named fault counts even where the solver puts no price on it.
    level = max(grade(lost, _GRADES), bool(found))
    if level and not found:
        found = list(facts.poor_odds(before, memory, first, second))
    cards = (
        _best_cards(before, memory, first) if lost or level else (first, second)
    )
    turn = (
        [Flip(cards)] if len(games) == 2 else [Flip((card,)) for card in cards]
    )
    # The first move that differs, if one does.
    at_fault = int(len(turn) > 1 and cards[0] == first and cards[1] != second)
    return Finding(
        start=len(before.log),
        end=len(games[-1].log),
        index=len(before.log) + at_fault,
        verdict=ERRORS[level - 1] if level else GOOD if lost else BEST,
        best=[Choice(str(turn[at_fault]))],
        points_lost=lost,
        cost=facts.cost(lost, None, len(before.players)),
        reasons=[fact.text for fact in found],
        better=[str(move) for move in turn] if level else [],
        facts=found,
    )


def _best_cards(game: Game, memory: Memory, own_first: int) -> tuple[int, int]:
    """Return a whole turn with no fault or cost, from `own_first` if one is.

    Cards of which as much is known are alike, so a few of each kind will do.
    """
    waiting = sorted(map(sorted, memory.waiting))
    for one, other in waiting:
        if own_first in (one, other):
            return own_first, one + other - own_first
    if waiting:
        return waiting[0][0], waiting[0][1]
    singles = sorted(memory.singles.values())
    cards = list(dict.fromkeys([own_first, *memory.unseen[:2], *singles[:2]]))
    turns = list(permutations(cards, 2))
    if RULE_SETS[game.rules].cards_a_move == 1:
        # The second card is chosen with the first in sight.
        matches = [
            (c, memory.singles.get(game.cards[c].face, c)) for c in cards
        ]
        turns += [(one, other) for one, other in matches if one != other]

    def badness(turn: tuple[int, int]) -> tuple[bool, float, bool]:
        has_fault = any(facts.faults(game, memory, *turn))
        return has_fault, sum(_costs(game, memory, *turn)), turn[0] != own_first

    return min(turns, key=badness)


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


COACH = Coach(
    _tasks, _turn, _method, facts.cost, facts.figures, facts.without_answer
)
