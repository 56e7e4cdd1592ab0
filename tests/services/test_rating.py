"""Ratings follow results, and lead a player to an even match."""

from functools import partial
from itertools import pairwise, permutations
from random import Random
from statistics import fmean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parlour import catalog, pairs
from parlour.core.errors import BadInput
from parlour.core.spec import NUMBERED_LEVELS
from parlour.services.players.rating import (
    NEWCOMER,
    Rating,
    after_game,
    of_level,
    shown,
    suggested_level,
)
from tests.support.careers import (
    LOSS,
    SETTLED,
    WIN,
    career,
    coin_player,
    real_player,
)
from tests.support.sweeps import long

EACH_GAME = pytest.mark.parametrize("game", catalog.GAMES)
REGULAR = Rating(900, 100)
ROUNDING = 1e-6
# A table: each seat's rating and place, with many ties and many equals.
TABLES = st.lists(
    st.tuples(
        st.just(REGULAR)
        | st.builds(Rating, st.floats(100, 3000), st.floats(0, 800)),
        st.integers(0, 4),
    ),
    min_size=2,
    max_size=8,
)


def settled_wins(game, player, runs):
    chance = Random(1)
    return fmean(
        fmean(career(game, player, chance)[0][SETTLED]) for _ in range(runs)
    )


@pytest.mark.parametrize("seats", range(2, 9))
def test_equals_are_rated_in_the_order_that_they_finish(seats):
    places = Random(seats).sample(range(seats), seats)
    after = after_game([REGULAR] * seats, places)
    by_place = [after[places.index(place)].mu for place in range(seats)]
    assert by_place == sorted(set(by_place), reverse=True)
    assert by_place[0] > REGULAR.mu > by_place[-1]


def test_a_draw_brings_two_ratings_closer():
    low, high = after_game([REGULAR, Rating(1300, 100)], [0, 0])
    assert REGULAR.mu < low.mu < high.mu < 1300


def test_equals_who_share_a_place_gain_alike():
    last, first, also_first = after_game([REGULAR] * 3, [2, 0, 0])
    assert first.mu == pytest.approx(also_first.mu)
    assert first.mu > REGULAR.mu > last.mu


@pytest.mark.parametrize("seats", range(2, 9))
def test_a_draw_of_all_among_equals_moves_nobody(seats):
    for rating in after_game([REGULAR] * seats, [0] * seats):
        assert rating.mu == pytest.approx(REGULAR.mu)


def test_joint_winners_of_eight_gain_more_than_third_place():
    first, _, third, *_ = after_game([REGULAR] * 8, [0, 0, 2, 3, 4, 5, 6, 7])
    assert first.mu > third.mu > REGULAR.mu


@settings(max_examples=100)
@given(TABLES)
def test_a_better_place_never_gains_less(table):
    ratings, places = zip(*table, strict=True)
    rivals = [2 * place + 1 for place in places[1:]]
    # The first seat takes every place: ahead of, level with and behind each.
    gains = [after_game(ratings, [own, *rivals])[0].mu for own in range(11)]
    assert all(a >= b - ROUNDING for a, b in pairwise(gains))


@settings(max_examples=100)
@given(TABLES)
def test_of_two_equals_the_better_placed_gains_no_less(table):
    ratings, places = zip(*table, strict=True)
    after = after_game(ratings, places)
    for one, other in permutations(range(len(table)), 2):
        if ratings[one] == ratings[other] and places[one] <= places[other]:
            assert after[one].mu >= after[other].mu - ROUNDING


@given(TABLES)
def test_where_a_player_sits_makes_no_difference(table):
    after = after_game(*zip(*table, strict=True))
    assert after_game(*zip(*table[::-1], strict=True)) == after[::-1]


@pytest.mark.parametrize(
    ("places", "expected"),
    [
        ([0, 1], (924.4, 101.5)),
        ([1, 0], (887.9, 101.5)),
        ([0, 0], (906.2, 101.5)),
    ],
)
def test_the_scale_is_the_one_that_stored_ratings_have(places, expected):
    after, _ = after_game([REGULAR, Rating(1100, 200)], places)
    assert after == pytest.approx(expected, abs=0.1)


@EACH_GAME
def test_one_win_at_a_full_table_does_not_make_a_newcomer_an_expert(game):
    winner, *_ = after_game([NEWCOMER] * 8, range(8))
    assert int(suggested_level(game, winner)) <= 4


@EACH_GAME
def test_a_newcomer_meets_level_1_and_a_level_s_equal_meets_it(game):
    assert suggested_level(game, NEWCOMER) == "1"
    for level in NUMBERED_LEVELS:
        assert suggested_level(game, of_level(game, level)) == level


def test_an_unknown_game_or_level_is_refused():
    with pytest.raises(BadInput, match="no level called '13'"):
        of_level("pairs", "13")
    with pytest.raises(BadInput, match="no game called 'chess'"):
        suggested_level("chess", NEWCOMER)


@EACH_GAME
def test_a_long_losing_run_is_soon_made_up(game):
    _, rating = career(game, lambda *_: LOSS, Random(1), games=200)
    assert shown(rating) > 0
    _, rating = career(game, lambda *_: WIN, Random(1), games=10, rating=rating)
    assert suggested_level(game, rating) != "1"


@EACH_GAME
@pytest.mark.parametrize("like", ["1", "4", "8", "11"])
def test_a_player_of_any_strength_comes_to_win_half(game, like):
    assert 0.4 < settled_wins(game, coin_player(game, like), runs=60) < 0.6


@pytest.mark.parametrize("like", ["easy", long("hard")])
def test_so_does_one_who_plays_real_games(like):
    player = real_player("pairs", partial(pairs.bot, like))
    assert 0.4 < settled_wins("pairs", player, runs=12) < 0.6


@EACH_GAME
def test_a_child_who_improves_after_a_hundred_games_climbs(game):
    chance, reached = Random(1), []
    for _ in range(20):
        _, rating = career(game, coin_player(game, "2"), chance, games=100)
        _, rating = career(game, coin_player(game, "5"), chance, 30, rating)
        reached.append(int(suggested_level(game, rating)))
    assert fmean(reached) > 4
