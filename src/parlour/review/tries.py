"""Playing one turn differently, in a review or a puzzle, and judging it."""

from collections.abc import Sequence
from itertools import accumulate

from parlour.core.errors import BadInput
from parlour.core.protocols import Game
from parlour.core.words import Language
from parlour.review.assembly import coach_of
from parlour.review.findings import Finding
from parlour.review.wording import worded_finding


def play_turn(start: Game, moves: Sequence[str], most: int) -> list[Game]:
    """Return `start` and the game after each move; `most` end the turn."""
    if len(moves) > most:
        raise BadInput("That is more than one turn.")
    return list(accumulate(moves, lambda g, move: g.play(move), initial=start))


def judge_try(positions: Sequence[Game], language: Language) -> Finding:
    """Return the worded finding on the whole turn that `positions` span."""
    finding = coach_of(positions[0].name).judge(positions)
    moves = moves_between(positions)
    return worded_finding(finding, positions[0], moves, language)


def moves_between(positions: Sequence[Game]) -> list[str]:
    """Return the move that led to each position after the first."""
    return [str(game.history[-1].move) for game in positions[1:]]
