"""The shipped puzzles, and when a player meets which."""

import datetime
from collections import Counter

import pytest

from parlour.review.qwirkle.puzzles.kinds import KINDS
from parlour.review.qwirkle.puzzles.shipped import shipped
from parlour.services.puzzles import schedule
from parlour.storage.puzzles import Standing
from tests.support.faults.puzzle_answers import answers, winning_by_the_rules

DAY = 86_400
EACH_KIND = pytest.mark.parametrize("kind", KINDS)


def of_kind(kind):
    return [puzzle for puzzle in shipped() if puzzle.kind == kind]


def test_there_are_enough_of_each_kind_and_level():
    assert len({puzzle.id for puzzle in shipped()}) == len(shipped()) >= 300
    assert set(Counter(puzzle.kind for puzzle in shipped())) == set(KINDS)
    assert len({puzzle.level for puzzle in shipped()}) >= 10


@EACH_KIND
def test_just_the_moves_that_do_the_task_are_accepted(kind):
    for puzzle in of_kind(kind)[::16]:
        assert answers(puzzle) == set(puzzle.answers)


def test_a_small_ending_is_won_by_the_rules_alone():
    def size(puzzle):
        return sum(puzzle.view.hand_sizes), len(puzzle.view.legal_moves())

    puzzle = min(of_kind("ending"), key=size)
    assert winning_by_the_rules(puzzle.game) == set(puzzle.answers)


@EACH_KIND
def test_a_wrong_try_is_explained_and_gives_no_answer_away(kind):
    for puzzle in of_kind(kind)[::8]:
        moves = sorted(puzzle.view.legal_moves(), key=puzzle.view.points)
        wrong = [str(m) for m in moves if str(m) not in puzzle.answers]
        for move in wrong[0], wrong[-1]:
            (fact,) = puzzle.explain(move)
            assert fact.move not in puzzle.answers
            assert fact.kind != "ending" or fact.points <= 0


def test_a_miss_comes_back_at_growing_intervals_until_it_is_solved():
    standing, now, gaps = Standing("a"), 0, []
    for _ in range(6):
        standing = schedule.after_try(standing, False, now)
        # Finding it later in the same sitting settles nothing.
        assert schedule.after_try(standing, True, now + 60) == standing
        gaps.append((standing.due - now) / DAY)
        now = standing.due
    assert gaps == [1, 3, 7, 14, 30, 30]
    assert schedule.after_try(standing, True, now).solved


def test_the_level_follows_the_results():
    solved, missed = Standing("a", solved=True), Standing("b", misses=1)
    assert schedule.level_for(5, [solved] * 4) == 7
    assert schedule.level_for(5, [missed] * 9 + [solved] * 2) == 2


def test_what_is_due_comes_before_a_new_one_at_the_level():
    first = shipped()[0]
    missed = Standing(first.id, misses=1, due=DAY)
    own = Standing("own1", due=2 * DAY, is_own=True)

    def next_at(now):
        return schedule.next_for([missed, own], shipped(), 7, now)

    assert (next_at(DAY), next_at(2 * DAY)) == (first.id, "own1")
    assert [p.level for p in shipped() if p.id == next_at(0)] == [7]


def test_each_day_of_a_season_has_another_puzzle():
    days = (datetime.date.fromordinal(740_000 + n) for n in range(90))
    assert len({schedule.of_the_day(shipped(), d).id for d in days}) == 90
