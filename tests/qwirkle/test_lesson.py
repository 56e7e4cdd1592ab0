"""Whatever a learner does in the lesson, they are told the truth."""

import re

import pytest

from parlour.qwirkle.lesson import LESSON
from parlour.qwirkle.notation import Place, Replace
from parlour.qwirkle.rules import FINISH_BONUS

LINES, TWO_LINES, QWIRKLE, SWAP, ENDING = LESSON


def tries(exercise):
    """Yield each legal move, the game after it, and the feedback on it."""
    for move in exercise.game.legal_moves():
        after = exercise.game.play(move)
        yield move, after, exercise.assess(exercise.game, after)


def passing(exercise):
    return {str(move) for move, _, told in tries(exercise) if told.passed}


@pytest.mark.parametrize("exercise", LESSON, ids=lambda one: str(one.title))
def test_the_answer_passes_and_every_figure_is_the_true_one(exercise):
    assert exercise.assess(
        exercise.game, exercise.game.play(exercise.answer)
    ).passed
    for move, after, told in tries(exercise):
        if isinstance(move, Place):
            bonus = FINISH_BONUS if after.is_over else 0
            said = int(re.search(r"(\d+) point", str(told.text))[1])
            assert said + bonus == after.history[-1].points


def test_any_placement_makes_a_line():
    for move, _, told in tries(LINES):
        assert told.passed == isinstance(move, Place)


def test_only_the_corner_scores_two_lines():
    assert passing(TWO_LINES) == {"place B2@1:1"}


def test_a_qwirkle_passes_at_either_end():
    assert len(passing(QWIRKLE)) == 6
    for _, after, told in tries(QWIRKLE):
        assert told.passed == bool(after.view(0).last_qwirkles)


def test_nothing_fits_where_swapping_is_taught():
    moves = SWAP.game.legal_moves()
    assert all(isinstance(move, Replace) for move in moves)
    assert passing(SWAP) == set(map(str, moves))


def test_every_way_to_go_out_wins_and_none_would_without_the_bonus():
    for _, after, told in tries(ENDING):
        assert told.passed == (after.winners == (0,))
        if told.passed:
            assert after.scores[0] - FINISH_BONUS < after.scores[1]
