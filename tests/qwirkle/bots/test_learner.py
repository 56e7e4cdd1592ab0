"""The levels below `medium` overlook plays, but never play nonsense."""

from random import Random
from statistics import fmean

import pytest

from parlour import qwirkle
from parlour.core.spec import NUMBERED_LEVELS
from parlour.qwirkle.bots import play_batch, preparation
from parlour.qwirkle.bots.learner import SWING, Learner
from parlour.qwirkle.notation import Place
from parlour.qwirkle.rules import RULE_SETS
from parlour.qwirkle.view import read_view
from tests.support.careers import OneTile, real_player
from tests.support.games import built, random_game

LEARNERS = NUMBERED_LEVELS[:9]
EACH_LEARNER = pytest.mark.parametrize("level", LEARNERS)
EACH_RULES = pytest.mark.parametrize("rules", RULE_SETS)


def views(rules, seed=3):
    games = list(random_game("qwirkle", rules, 2, seed=seed))[:-1]
    return [game.view(game.turn) for game in games]


@EACH_RULES
def test_it_places_whenever_it_can_however_the_view_was_built(rules):
    for turn, view in enumerate(views(rules)):
        bot = qwirkle.bot(LEARNERS[turn % len(LEARNERS)], seed=turn)
        move, legal = bot.choose(view), view.legal_moves()
        assert move in legal
        assert isinstance(move, Place) == isinstance(legal[0], Place)
        data = view.to_json()
        data["board"].reverse()
        data["hand"].reverse()
        assert bot.choose(read_view(data)) == move


@EACH_LEARNER
def test_it_keeps_looking_until_it_finds_the_only_play(level):
    five = " ".join(f"R{n + 1}@0:{n}" for n in range(5))
    view = built(five, "G6 B6", "Y2", bag="O4").view(0)
    assert not isinstance(qwirkle.bot(level).choose(view), Place)
    view = built(five, "G6 B6 P5", "Y2", bag="O4").view(0)
    for seed in range(10):
        assert isinstance(qwirkle.bot(level, seed=seed).choose(view), Place)


def test_with_full_attention_it_takes_the_highest_score():
    for view in views("official")[::2]:
        move = Learner(1 + SWING).choose(view, seed=1)
        assert view.points(move) == max(map(view.points, view.legal_moves()))


@EACH_RULES
def test_higher_levels_find_more_points_in_the_same_positions(rules):
    positions = [view for seed in range(6) for view in views(rules, seed)[::3]]
    points = [
        sum(
            view.points(qwirkle.bot(level, seed=1).choose(view))
            for view in positions
        )
        for level in ("1", "4", "7", "10")
    ]
    assert points == sorted(set(points))


def test_a_child_who_lays_one_tile_anywhere_beats_level_1():
    child, chance = real_player("qwirkle", OneTile), Random(1)
    assert fmean(child("1", chance) for _ in range(40)) > 0.5


def test_only_the_levels_above_medium_need_the_engine():
    needing = filter(preparation.needs_engine, NUMBERED_LEVELS)
    assert list(needing) == ["11", "12"]


def test_the_arena_gives_a_learner_the_deals_of_the_engine():
    batches = [
        play_batch([level, "easy"], "official", range(1), replayed=1)
        for level in ("3", "10", "medium")
    ]
    assert len({batch.games[0].start for batch in batches}) == 1
    assert batches[1].scores == batches[2].scores
