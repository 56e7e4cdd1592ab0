"""Saying in plain words why one Qwirkle move was worse than another."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from parlour.core.text import counted, listed
from parlour.qwirkle.board import ACROSS, AXES, DOWN, Board
from parlour.qwirkle.judge import judge
from parlour.qwirkle.notation import Move, Place, Replace, tiles_of
from parlour.qwirkle.rules import RULE_SETS
from parlour.qwirkle.tiles import (
    FULL_LINE,
    TILES,
    Tile,
    joiners,
    largest_sets,
)
from parlour.qwirkle.view import View

_MOST_REASONS = 2
_PROMISING_SET = 3
_CLEARLY_MORE = 2
_NUMBERS = ("none", "one", "two", "three")


class _Outcome(NamedTuple):
    """The plain facts about a move."""

    move: Move
    points: int
    qwirkles: int
    kept: list[Tile]
    # The tiles that each open line of four or five lacks.
    wanted: set[frozenset[Tile]]


def remark(view: View, played: Move, richest: Move) -> list[str]:
    """Return what stands out in a sound move, beside the highest score."""
    mine, other = _outcome(view, played), _outcome(view, richest)
    if other.qwirkles > mine.qwirkles:
        return [f"{_missed(other)} Waiting cost little here."]
    return [f"Made {_qwirkles(mine.qwirkles)}."] if mine.qwirkles else []


def explain(view: View, played: Move, better: Move) -> list[str]:
    """Return the main reasons why `better` beats `played`."""
    mine, best = _outcome(view, played), _outcome(view, better)
    reasons = [
        *_scoring(view, mine, best),
        *_openings(view, mine, best),
        *_hand(view, mine, best),
    ]
    if reasons:
        return reasons[:_MOST_REASONS]
    if not view.bag_size:
        return [f"{_action(best)} does better in the race for the last tiles."]
    if best.points > mine.points:
        return [f"{_action(best)} scores more, and is worth it."]
    if Counter(best.kept) == Counter(mine.kept):
        return ["The same tiles, placed as shown, leave a better board."]
    return [f"{_action(best)} keeps {_codes(best.kept)}, with more to come."]


def _scoring(view: View, mine: _Outcome, best: _Outcome) -> Iterator[str]:
    if best.qwirkles > mine.qwirkles:
        yield _missed(best)
    elif mine.kept and not (view.bag_size or best.kept):
        yield f"Could have gone out, for {counted(best.points, 'point')}."
    elif best.points >= mine.points + _CLEARLY_MORE:
        yield (
            f"Scored {mine.points} when {_codes(tiles_of(best.move))} "
            f"would have scored {best.points}."
        )
    elif isinstance(best.move, Replace) and isinstance(mine.move, Place):
        yield (
            f"{_action(best)} was worth more than "
            f"{counted(mine.points, 'point')} from this hand."
        )


def _openings(view: View, mine: _Outcome, best: _Outcome) -> Iterator[str]:
    unseen = dict(zip(TILES, view.unseen, strict=True))
    for wanted in sorted(
        mine.wanted - best.wanted, key=lambda w: (len(w), min(w))
    ):
        copies = [unseen[tile] for tile in wanted]
        if len(wanted) == 1 and all(copies):
            count = _NUMBERS[copies[0]] if copies[0] < len(_NUMBERS) else "more"
            yield (
                f"Left a line of five open, with {count} of the "
                f"{_codes(wanted)} tiles unseen."
            )
        elif all(copies) and wanted.isdisjoint(mine.kept):
            yield (
                f"Left a line of four open, with {_codes(sorted(wanted))} "
                "both unseen."
            )
    for wanted in sorted(best.wanted - mine.wanted, key=min):
        if wanted <= set(best.kept):
            yield (
                f"{_action(best)} leaves a Qwirkle ready for your "
                f"{_codes(sorted(wanted))}."
            )


def _hand(view: View, mine: _Outcome, best: _Outcome) -> Iterator[str]:
    if not view.bag_size:
        return
    spare = Counter(mine.kept) - Counter(set(mine.kept))
    if spare.total() > len(best.kept) - len(set(best.kept)):
        yield (
            f"Kept duplicates of {_codes(sorted(spare))}, which can never go "
            "down together."
        )
    saved = largest_sets(best.kept)[0]
    if len(saved) >= max(_PROMISING_SET, len(largest_sets(mine.kept)[0]) + 1):
        yield f"Broke up {_codes(saved)}, a set worth keeping for a Qwirkle."


def _outcome(view: View, move: Move) -> _Outcome:
    rules = RULE_SETS[view.rules]
    lines = judge(rules, view.board, view.hand, view.bag_size, move)
    board = view.board.adding(move.tiles if isinstance(move, Place) else ())
    kept = sorted((Counter(view.hand) - Counter(tiles_of(move))).elements())
    wanted = set(_wanted(view, board))
    return _Outcome(
        move, view.points(move), lines.count(FULL_LINE), kept, wanted
    )


def _wanted(view: View, board: Board) -> Iterator[frozenset[Tile]]:
    for cell in filter(RULE_SETS[view.rules].has_cell, board.frontier()):
        for axis in AXES:
            line = board.beside(cell, axis)
            crossing = board.beside(cell, DOWN if axis == ACROSS else ACROSS)
            if len(line) >= FULL_LINE - 2 and joiners(crossing, joiners(line)):
                yield joiners(line)


def _codes(tiles: Iterable[Tile]) -> str:
    return listed(map(str, tiles)) or "nothing"


def _qwirkles(count: int) -> str:
    return "a Qwirkle" if count == 1 else f"{count} Qwirkles"


def _missed(outcome: _Outcome) -> str:
    return (
        f"Missed {_qwirkles(outcome.qwirkles)}: "
        f"{_codes(tiles_of(outcome.move))} would have scored {outcome.points}."
    )


def _action(outcome: _Outcome) -> str:
    verb = "Replacing" if isinstance(outcome.move, Replace) else "Playing"
    return f"{verb} {_codes(tiles_of(outcome.move))}"
