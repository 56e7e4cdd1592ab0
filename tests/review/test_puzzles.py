"""The shipped puzzles, and when a player meets which."""

import datetime
import json
import re
from collections import Counter
from dataclasses import replace
from functools import reduce
from statistics import mean

import pytest

from parlour import catalog, qwirkle
from parlour.core.record import Record
from parlour.core.words import ENGLISH
from parlour.qwirkle import Game
from parlour.review.codec import report_text
from parlour.review.findings import Fact, Shown
from parlour.review.library import report_on
from parlour.review.qwirkle.coach import COACH
from parlour.review.qwirkle.puzzles.kinds import KINDS
from parlour.review.qwirkle.puzzles.shipped import shipped
from parlour.review.qwirkle.puzzles.spoilers import unspoilt
from parlour.review.wording import worded_finding
from parlour.services.puzzles import examiner, mistakes, schedule
from parlour.services.reviews.subject import Subject
from parlour.storage.puzzles import Standing
from parlour.storage.store import StoredReview
from tests.support.faults.puzzle_answers import (
    answers,
    spoilers,
    winning_by_the_rules,
    wrong_tries,
)
from tests.support.games import DATA
from tests.support.languages import is_translated, write_bracketed
from tests.support.reviews import (
    BLUNDER,
    LINE_SAVE,
    QWIRKLE,
    forgotten_match,
    missed_pair,
)

DAY = 86_400
TRIES_A_PUZZLE = 30
EACH_KIND = pytest.mark.parametrize("kind", KINDS)


def offered():
    return [puzzle for puzzle in shipped() if puzzle.level]


def of_kind(kind):
    return [puzzle for puzzle in shipped() if puzzle.kind == kind]


def test_there_are_enough_of_each_kind_and_level():
    assert len({puzzle.id for puzzle in shipped()}) == len(shipped()) >= 300
    assert set(Counter(puzzle.kind for puzzle in shipped())) == set(KINDS)
    levels = Counter(puzzle.level for puzzle in offered())
    assert set(levels) == set(range(1, 13))
    assert all(levels[level] >= 20 for level in range(1, 6))


def test_at_least_half_the_placements_of_each_puzzle_on_offer_are_wrong():
    for puzzle in offered():
        moves = set(map(str, puzzle.view.legal_moves())) - set(puzzle.answers)
        wrong = [move for move in moves if move.startswith("place")]
        assert len(wrong) >= len(puzzle.answers), puzzle.id


def test_the_first_levels_grow_harder():
    def solves(puzzle, seed):
        # The miner graded them with lower seeds.
        bot = qwirkle.bot("6", seed=1000 + seed)
        return str(bot.choose(puzzle.view)) in puzzle.answers

    shares, boards = [], []
    for level in 1, 3, 5:
        puzzles = [puzzle for puzzle in shipped() if puzzle.level == level]
        boards.append(mean(len(puzzle.view.board) for puzzle in puzzles))
        scores = [puzzle for puzzle in puzzles if puzzle.kind == "top_score"]
        tries = enumerate(scores * TRIES_A_PUZZLE)
        shares.append(mean(solves(puzzle, seed) for seed, puzzle in tries))
    assert shares[0] > shares[1] > shares[2]
    assert boards[0] < boards[1] < boards[2]


def test_every_puzzle_that_was_released_is_still_there():
    released = (DATA / "frozen" / "puzzle-ids-1.txt").read_text().split()
    assert len(released) == 338
    assert set(released) <= set(examiner.shipped())


def test_a_retired_puzzle_comes_only_to_one_who_missed_it():
    retired = next(puzzle for puzzle in shipped() if puzzle.level is None)
    assert schedule.next_for([], [retired], 1, 0) is None
    missed = Standing(retired.id, misses=1)
    assert schedule.next_for([missed], shipped(), 1, 0) == retired.id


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
    for puzzle in of_kind(kind)[::4]:
        wrong = wrong_tries(puzzle)
        for move in wrong[0], wrong[-1]:
            assert not spoilers(puzzle, move)


@pytest.fixture(scope="module")
def bracketed(tmp_path_factory):
    return write_bracketed(tmp_path_factory.mktemp("locale"))


@EACH_KIND
def test_all_of_a_puzzle_is_in_the_reader_s_language(kind, bracketed):
    for puzzle in of_kind(kind)[::16]:
        source, wrong = examiner.Source(puzzle.id), wrong_tries(puzzle)
        seen = examiner.describe(source, bracketed)
        texts = [seen["title"], seen["task"]]
        for move in wrong[0], wrong[-1], puzzle.answers[0]:
            for fact in examiner.judge(source, [move], bracketed).facts:
                texts += [fact.text, *(shown.text for shown in fact.shows)]
        assert [text for text in texts if not is_translated(text)] == []


@pytest.mark.parametrize(
    ("scores", "standing"),
    [("9 8", "1 point ahead"), ("6 8", "2 points behind"), ("8 8", "level")],
)
def test_an_ending_s_task_gives_the_lead_and_the_other_hand(scores, standing):
    (puzzle,) = (each for each in shipped() if each.id == "c1a5303d14")
    position = re.sub("scores:.*", f"scores: {scores}", puzzle.position)
    assert sorted(map(str, puzzle.game.view(1).hand)) == ["B1", "G1", "R4"]
    assert str(replace(puzzle, position=position).task) == (
        f"You are {standing}, and the bag is empty. Your opponent holds 3 "
        "tiles: red square, green circle and blue circle. Find a move that "
        "wins whatever they do."
    )


def test_a_lost_ending_shows_the_reply_and_figures_that_add_up():
    (puzzle,) = (each for each in shipped() if each.id == "c1a5303d14")
    ours, theirs = puzzle.view.scores
    replies = 0
    for move in wrong_tries(puzzle):
        (fact,) = puzzle.explain(move, ENGLISH)
        now, against, later = map(int, re.findall(r"\d+", fact.text)[:3])
        assert now == puzzle.view.points(move)
        assert ours + now + later - theirs - against == fact.points <= 0
        assert not spoilers(puzzle, move)
        replies += [shown.own for shown in fact.shows] == [True, False]
    assert replies
    (won,) = puzzle.explain(puzzle.answers[0], ENGLISH)
    game = reduce(Game.play, (shown.move for shown in won.shows), puzzle.game)
    assert game.winners == (0,)


def test_a_reply_that_puts_a_tile_where_an_answer_does_is_hidden():
    reply = "place R1@0:1"
    shows = [Shown("place B2@1:0", True, 2), Shown(reply, False, 12)]
    fact = Fact(kind="opened_qwirkle", text="Red.", move=reply, shows=shows)
    view = shipped()[0].view
    assert (
        unspoilt(fact, view, ["place R1@0:2", "place R2@0:1"], ENGLISH) == fact
    )
    assert unspoilt(fact, view, ["place R1@0:1 R3@0:2"], ENGLISH) == Fact(
        kind=fact.kind, text="That leaves a Qwirkle open to an opponent."
    )


def test_a_caption_of_two_sentences_has_each_worded_whole(bracketed):
    puzzle = next(each for each in shipped() if each.kind == "ending")
    (fact,) = puzzle.explain(puzzle.answers[0], bracketed)
    move, finish = fact.shows[-1].text.split(" «You finish on ")
    assert is_translated(move)
    assert finish.endswith(".»")


def own_try(game, move, language):
    """Return the coach's finding on a try, and what a solver is told of it."""
    finding = COACH.judge([game, game.play(move)])
    worded = worded_finding(finding, game, [move], language)
    return finding, COACH.without_answer(game, worded, language)


def test_a_wrong_try_at_an_ending_of_one_s_own_shows_no_sound_move(bracketed):
    endings = 0
    for puzzle in of_kind("ending")[::16]:
        game, move = puzzle.game, wrong_tries(puzzle)[-1]
        finding, facts = own_try(game, move, bracketed)
        assert finding.better
        legal = set(map(str, puzzle.view.legal_moves()))
        for fact in facts:
            endings += fact.kind == "ending"
            assert is_translated(fact.text)
            assert not any(shown.own for shown in fact.shows[1:])
            assert legal & {fact.move, *(s.move for s in fact.shows)} <= {move}
    assert endings


def test_missing_the_same_thing_twice_makes_one_puzzle():
    source = Subject(Record(missed_pair())).to_text()
    report = report_on(missed_pair())

    def count(*facts):
        turns = [
            replace(turn, verdict="blunder", facts=[fact])
            for turn, fact in zip(report.turns, facts, strict=False)
        ]
        players = [replace(report.players[0], costliest=[1, 2])]
        text = report_text(replace(report, players=players, turns=turns))
        return len(mistakes.costliest(StoredReview(source, text), 0))

    pair = Fact(kind="missed_pair", cards=[1, 5])
    assert count(pair, replace(pair, cards=[5, 1])) == 1
    assert count(pair, replace(pair, cards=[2, 6])) == 2
    six = Fact(kind="missed_qwirkle", move=QWIRKLE, tiles=["R6"], points=12)
    assert count(six, replace(six, move="place R6@12:9")) == 1
    assert count(six, replace(six, tiles=["B6"])) == 2
    assert count(six, replace(six, kind="opened_qwirkle")) == 2
    ending = Fact(kind="ending", move=QWIRKLE, points=-3)
    assert count(ending, replace(ending, move=BLUNDER)) == 2


def test_a_turn_that_the_coach_no_longer_faults_is_given_no_reason():
    game = catalog.parse(LINE_SAVE).game.play(QWIRKLE)
    verdict = examiner.judge(own_puzzle(game, 0, [QWIRKLE]), [QWIRKLE], ENGLISH)
    assert [fact.kind for fact in verdict.facts] == ["made_qwirkle"]


def own_puzzle(game, start, better):
    """Return a puzzle as the store keeps it."""
    subject = Subject(Record(game)).to_text()
    own = {"subject": subject, "number": 2, "start": start, "better": better}
    return examiner.Source("own1", json.dumps(own))


@pytest.mark.parametrize("names", [["A"], ["A", "B"]])
def test_a_forgotten_match_starts_with_its_first_card_up(names):
    puzzle = own_puzzle(forgotten_match(names), 2, ["flip 2", "flip 0"])
    seen = examiner.describe(puzzle, ENGLISH)
    assert (seen["view"]["cards"][:3], seen["moves"]) == (["#", "#", "C"], 1)
    assert examiner.answer(puzzle) == ["flip 0"]
    for card in 1, *range(3, 12):
        assert not examiner.judge(puzzle, [f"flip {card}"], ENGLISH).solved
    solved, (fact,) = examiner.judge(puzzle, ["flip 0"], ENGLISH)
    assert solved
    assert "card 3 matches card 1" in fact.text


@pytest.mark.parametrize("names", [["A"], ["A", "B"]])
def test_two_new_cards_do_not_solve_a_puzzle_with_a_known_pair(names):
    game = forgotten_match(names, (0, 1, 4, 2, 5, 0))
    puzzle = own_puzzle(game, 4, ["flip 0", "flip 2"])
    solved, (fact,) = examiner.judge(puzzle, ["flip 3", "flip 8"], ENGLISH)
    assert (solved, fact.kind, fact.cards) == (False, "missed_pair", [])
    assert examiner.judge(puzzle, ["flip 2", "flip 0"], ENGLISH).solved


def test_the_answer_shown_has_the_fewest_tiles():
    for puzzle in shipped():
        (shown,) = examiner.answer(examiner.Source(puzzle.id))
        assert shown in puzzle.answers
        assert shown.count("@") == min(m.count("@") for m in puzzle.answers)
        if puzzle.level in range(1, 6):
            is_one = puzzle.level < 3 or puzzle.kind == "qwirkle"
            assert shown.count("@") <= (1 if is_one else 2)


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
