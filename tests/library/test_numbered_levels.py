"""Every game has levels "1" to "12", wherever it takes a level."""

import dataclasses
import json
from itertools import pairwise

import pytest

from parlour import catalog
from parlour.arena import play_match
from parlour.core.errors import BadInput
from parlour.core.spec import LEVELS, NUMBERED_LEVELS
from tests.support.games import random_game

EACH_GAME = pytest.mark.parametrize("name", catalog.GAMES)
EACH_RULE_SET = pytest.mark.parametrize(
    ("name", "rules"),
    [
        (n, rules)
        for n, spec in catalog.GAMES.items()
        for rules in spec.rule_sets
    ],
)
LONGEST_GAME = 3_000


@EACH_RULE_SET
@pytest.mark.parametrize("seats", [2, 3, 4])
def test_neighbouring_levels_finish_a_game(name, rules, seats):
    spec = catalog.spec(name)
    for first in range(0, len(NUMBERED_LEVELS), seats):
        levels = NUMBERED_LEVELS[first : first + seats]
        bots = [spec.bot(level, seed=first, rollouts=20) for level in levels]
        game = spec.new_game(levels, rules=rules, seed=first)
        for _ in range(LONGEST_GAME):
            if not game.is_over:
                game = game.play(bots[game.turn].choose(game.view(game.turn)))
        assert game.is_over


@EACH_RULE_SET
def test_a_name_and_a_number_with_one_rating_play_alike(name, rules):
    spec = catalog.spec(name)
    games = list(random_game(name, rules, 2, seed=1))[:-1]
    views = [game.view(game.turn) for game in games[:: len(games) // 6]]
    assert spec.level_rating("expert") == spec.level_rating("12")
    for level in LEVELS:
        number = str(spec.level_number(level))
        if spec.level_rating(level) == spec.level_rating(number):
            named, numbered = (
                [*map(spec.bot(each, seed=1, rollouts=20).choose, views)]
                for each in (level, number)
            )
            assert named == numbered


@EACH_GAME
def test_ratings_rise_with_the_level(name):
    spec = catalog.spec(name)
    for levels in LEVELS, NUMBERED_LEVELS:
        ratings = [spec.level_rating(level) for level in levels]
        assert all(lower < higher for lower, higher in pairwise(ratings))
    assert [*map(spec.level_number, NUMBERED_LEVELS)] == [*range(1, 13)]
    assert spec.level_number("expert") == 12


@EACH_GAME
def test_a_seed_repeats_a_match_of_numbered_levels(name):
    def players(seed):
        result = play_match(name, ["2", "7", "medium"], games=6, seed=seed)
        return json.dumps([*map(dataclasses.asdict, result.players)])

    assert players(1) == players(1) != players(2)


@EACH_GAME
@pytest.mark.parametrize("level", ["0", "13", "01", " 1", "", None, ["1"]])
def test_an_unknown_level_is_refused_with_the_choices(name, level):
    spec = catalog.spec(name)
    for take in spec.bot, spec.level_number:
        with pytest.raises(BadInput, match="1 to 12, easy, medium, hard or"):
            take(level)


@EACH_GAME
def test_a_level_that_is_no_text_is_told_so(name):
    with pytest.raises(BadInput, match="as text"):
        catalog.spec(name).bot(3)
