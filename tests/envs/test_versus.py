"""The Gymnasium wrapper, and a policy as a bot."""

import random

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env

from parlour import pairs
from parlour.arena import play_match
from parlour.core.errors import BadInput
from parlour.envs import PolicyBot, VersusBot, pairs_v0, qwirkle_v0
from tests.support.envs import allowed


def episode(env, seed):
    chance, (seen, info) = random.Random(seed), env.reset(seed=seed)
    while True:
        assert env.action_masks().nonzero()[0].tolist() == allowed(seen)
        seen, reward, terminated, _, _ = env.step(chance.choice(allowed(seen)))
        if terminated:
            return info["seat"], reward
        assert reward == 0


@pytest.mark.parametrize("module", [pairs_v0, qwirkle_v0])
def test_gymnasium_accepts_it(module):
    check_env(VersusBot(module.env(), "easy"), skip_render_check=True)


@pytest.mark.parametrize(
    ("module", "level"),
    [
        (pairs_v0, "expert"),
        (qwirkle_v0, "medium"),
        (pairs_v0, "9"),
        (qwirkle_v0, "7"),
    ],
)
def test_random_play_loses_to_a_bot_from_any_seat(module, level):
    env = VersusBot(module.env(seats=3), level)
    results = [episode(env, seed) for seed in range(8)]
    assert {seat for seat, _ in results} == {0, 1, 2}
    assert {reward for _, reward in results} == {-1}
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)


def test_a_seed_repeats_the_whole_game():
    table = pairs_v0.raw_env()
    env, games = VersusBot(table, "medium", seat=1), []
    for seed in (4, 4, 5):
        assert episode(env, seed)[0] == 1
        games.append(table.game)
    assert games[0] == games[1] != games[2]


@pytest.mark.parametrize(("seat", "reward"), [(0, 1), (1, -1)])
def test_whoever_starts_takes_a_single_pair(seat, reward):
    env = VersusBot(pairs_v0.env(cards=2), seat=seat)
    assert episode(env, 1) == (seat, reward)


def test_a_masked_action_loses_the_episode():
    env = VersusBot(pairs_v0.env(), seat=0)
    env.reset(seed=1)
    env.step(3)
    assert env.step(3)[1:3] == (-1, True)


@pytest.mark.parametrize("options", [{"level": "best"}, {"seat": 2}])
def test_bad_options_are_refused(options):
    with pytest.raises(BadInput):
        VersusBot(pairs_v0.env(), **options)


@pytest.mark.parametrize(
    ("game", "rules"),
    [
        ("pairs", "classic"),
        ("pairs", "base"),
        ("qwirkle", "official"),
        ("qwirkle", "base"),
    ],
)
def test_a_policy_plays_in_the_arena(game, rules):
    chance = random.Random(1)
    bots = [
        PolicyBot(lambda seen: chance.choice(allowed(seen))),
        PolicyBot(lambda seen: allowed(seen)[0]),
    ]
    result = play_match(game, bots, rules=rules, games=2, seed=1)
    assert [player.forfeits for player in result.players] == [0, 0]
    assert result.players[0].mean_score > 0


def test_a_policy_that_ignores_the_mask_forfeits():
    result = play_match(
        "pairs", [PolicyBot(lambda _: 99), "easy"], games=2, seed=1
    )
    assert result.players[0].forfeits == 2
    assert "does not allow the action 99" in result.players[0].reasons[0]


def test_a_policy_is_not_asked_out_of_turn():
    with pytest.raises(BadInput, match="no move"):
        PolicyBot(lambda _: 0).choose(pairs.new_game(["A", "B"]).view(1))
