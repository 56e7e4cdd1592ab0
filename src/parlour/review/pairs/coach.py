"""Reviewing Pairs: each turn by what had been shown before it."""

from collections.abc import Sequence
from functools import partial
from itertools import accumulate
from typing import Any

from parlour.core.protocols import Move
from parlour.pairs import bot
from parlour.pairs.bots import strategy
from parlour.pairs.bots.memory import Memory, remember
from parlour.pairs.bots.solver import MAX_PAIRS, Solver
from parlour.pairs.bots.turns import Turn, careful_turn
from parlour.pairs.game import Game
from parlour.pairs.notation import Flip
from parlour.pairs.rules import RULE_SETS
from parlour.review.findings import (
    BEST,
    ERRORS,
    GOOD,
    Choice,
    Coach,
    Fact,
    Finding,
    Part,
    Task,
    grade,
)
from parlour.review.pairs import facts
from parlour.review.pairs.wording import WORDING

_TURNS_A_TASK = 20
# The pairs missed from which a turn is each kind of error. Any fault is an
# inaccuracy, even with no pair missed.
_GRADES = (0, 1, 2)
_MOST_SEATS_SOLVED = 2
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


def _advise(game: Game) -> Part:
    move = bot("expert", seed=0).choose(game.view(game.turn))
    return Part(advice=[Choice(str(move))])


def _judge_span(dealt: Game, moves: Sequence[Move], starts: range) -> Part:
    """Judge the turns that start after each of these numbers of `moves`."""
    moves_a_turn = RULE_SETS[dealt.rules].moves_a_turn
    played = moves[: starts[-1] + moves_a_turn]
    games = list(accumulate(played, Game.play, initial=dealt))
    turns = [games[n : n + moves_a_turn + 1] for n in starts]
    return Part(findings=[_judge(games) for games in turns])


def _judge(games: Sequence[Game]) -> Finding:
    """Judge the turn that leads from the first of `games` to the last."""
    before = games[0]
    memory = remember(before.view(None))
    first, second = (c for game in games[1:] for c in game.log.first.move.cards)
    verdict, found = _verdict(before, memory, first, second)
    missed = [fact.cards for fact in found if fact.kind == facts.MISSED_PAIR]
    cards = first, second
    if missed:
        one, other = missed[0]
        cards = (other, one) if other == first else (one, other)
    elif found:
        cards = _best_guess(before, memory, first, second)
    turn = (
        [Flip(cards)] if len(games) == 2 else [Flip((card,)) for card in cards]
    )
    # The first move that differs, if one does.
    at_fault = int(len(turn) > 1 and cards[0] == first and cards[1] != second)
    return Finding(
        start=len(before.log),
        end=len(games[-1].log),
        index=len(before.log) + at_fault,
        verdict=verdict,
        best=[Choice(str(turn[at_fault]))],
        points_lost=float(len(missed)),
        better=[str(move) for move in turn] if verdict in ERRORS else [],
        facts=found,
    )


def _verdict(
    game: Game, memory: Memory, first: int, second: int
) -> tuple[str, list[Fact]]:
    """Return the verdict on turning two cards, and the facts behind it."""
    # The player keeps the go, so any known pair is still theirs to take.
    if game.cards[first] == game.cards[second]:
        return BEST, []
    turn = game, memory, first, second
    if missed := facts.missed_pairs(*turn):
        return ERRORS[grade(len(missed), _GRADES) - 1], missed
    if repeat := facts.needless_repeat(*turn):
        return ERRORS[0], [repeat]
    # Nobody can check the odds at the table, so they earn only a tip.
    if _could_be_better(*turn):
        return GOOD, [facts.poor_odds(memory, first, second)]
    return BEST, []


def _best_guess(
    game: Game, memory: Memory, first: int, second: int
) -> tuple[int, int]:
    """Return the expert's turn, made of the player's own cards where it can.

    All unseen cards are equally good, and so are all that were seen once.
    """
    cards = dict.fromkeys([first, second, *range(len(game.cards))])
    unseen, singles = {*memory.unseen}, {*memory.singles.values()}
    new, *other_new = (card for card in cards if card in unseen)
    face = game.cards[new].face
    # Under classic rules the second card is chosen with the first in sight.
    if RULE_SETS[game.rules].cards_a_move == 1 and face in memory.singles:
        return new, memory.singles[face]
    kind = strategy.expert(game.rules, len(game.players), *_position(memory))
    if kind is Turn.TWO_UNSEEN:
        return new, other_new[0]
    return new, next(card for card in cards if card in singles)


def _could_be_better(
    game: Game, memory: Memory, first: int, second: int
) -> bool:
    """Say whether a turn with no plain fault falls short of solved play.

    In a game that is not solved, the coach knows of no better turn.
    """
    seats, (pairs, seen) = len(game.players), _position(memory)
    if seats > _MOST_SEATS_SOLVED or pairs > MAX_PAIRS:
        return False
    both_new = first in memory.unseen and second in memory.unseen
    kind = Turn.TWO_UNSEEN if both_new else careful_turn(game.rules)
    values = Solver(game.rules, alone=seats == 1).turn_values(pairs, seen)
    return float(max(values.values()) - values[kind]) > _ROUNDING


def _position(memory: Memory) -> tuple[int, int]:
    """Count the pairs that are not known, and those with one card shown."""
    seen = len(memory.singles)
    return (len(memory.unseen) + seen) // 2, seen


COACH = Coach(
    _tasks,
    _judge,
    WORDING,
    facts.without_answer,
    totals=facts.totals,
    left_unsolved=facts.left_unsolved,
)
