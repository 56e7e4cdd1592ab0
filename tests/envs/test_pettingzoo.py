"""Both environments, as PettingZoo and its users see them."""

import random

import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from pettingzoo.test import api_test, seed_test

from parlour import IllegalMove, pairs, qwirkle
from parlour.core.errors import BadInput
from parlour.envs import pairs_v0, qwirkle_v0
from tests.support.envs import SETUPS, allowed, random_steps


# A finished agent has no action, and api_test remarks on that.
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
@pytest.mark.parametrize("maker", ["env", "raw_env"])
@pytest.mark.parametrize(("module", "options"), SETUPS)
def test_pettingzoo_accepts_it(module, options, maker):
    api_test(getattr(module, maker)(**options), num_cycles=300)
    seed_test(lambda: getattr(module, maker)(**options), num_cycles=40)


@pytest.mark.parametrize(("module", "options"), SETUPS)
def test_random_play_ends_with_rewards_for_the_winners(module, options):
    env = module.raw_env(**options)
    for agent, seen in random_steps(env, seed=3):
        assert env.observation_space(agent).contains(seen)
    game = env.game
    assert game.is_over
    seats = range(len(game.names))
    if len(seats) == 1:
        expected = [-1]
    elif len(game.winners) == len(seats):
        expected = [0] * len(seats)
    else:
        expected = [1 if seat in game.winners else -1 for seat in seats]
    assert list(env.rewards.values()) == expected


@pytest.mark.parametrize(
    ("module", "game"), [(pairs_v0, pairs), (qwirkle_v0, qwirkle)]
)
def test_a_seed_deals_as_the_library_does_and_fixes_later_deals(module, game):
    one, other = module.raw_env(), module.raw_env()
    one.reset(seed=7)
    other.reset(seed=np.int64(7))
    first = one.game
    assert first == game.new_game(one.agents, seed=7)
    one.reset()
    other.reset()
    assert one.game == other.game != first


@pytest.mark.parametrize("module", [pairs_v0, qwirkle_v0])
def test_only_the_agent_to_move_has_actions(module):
    env = module.env(seats=3)
    env.reset(seed=1)
    assert [a for a in env.agents if allowed(env.observe(a))] == [
        env.agent_selection
    ]


@pytest.mark.parametrize("action", [-1, 0, 10**6, None, "flip 1", 1.0])
def test_a_masked_action_raises_when_raw_and_loses_when_wrapped(action):
    raw, env = pairs_v0.raw_env(), pairs_v0.env()
    for each in (raw, env):
        each.reset(seed=1)
        each.step(0)
    before = raw.observe("player_0")
    with pytest.raises(IllegalMove, match="mask does not allow"):
        raw.step(action)
    assert data_equivalence(raw.observe("player_0"), before)
    env.step(action)
    rewards = {}
    for agent in env.agent_iter():
        _, rewards[agent], terminated, _, _ = env.last()
        assert terminated
        env.step(None)
    assert rewards == {"player_0": -1, "player_1": 0}


def test_alone_giving_up_costs_as_much_as_never_finishing():
    env = pairs_v0.env(seats=1, max_moves=50)
    env.reset(seed=1)
    env.step(0)
    assert env.last()[1] == -1
    env.step(0)
    assert env.last()[1] == -49


@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
@pytest.mark.parametrize(("module", "options"), SETUPS[::2])
def test_rewards_by_points_add_up_to_the_scores(module, options):
    env, chance = module.env(reward="points", **options), random.Random(1)
    api_test(env, num_cycles=30)
    env.reset(seed=1)
    totals = dict.fromkeys(env.agents, 0)
    for agent in env.agent_iter():
        seen, reward, terminated, _, _ = env.last()
        totals[agent] += reward
        env.step(None if terminated else chance.choice(allowed(seen)))
    assert tuple(totals.values()) == env.unwrapped.game.scores


def test_a_masked_action_costs_one_point_and_pays_nobody_twice():
    env = qwirkle_v0.env(rules="base", reward="points")
    env.reset(seed=1)
    for action in 0, qwirkle_v0.END, -1:
        env.step(action)
    totals = {}
    for agent in env.agent_iter():
        totals[agent] = env.last()[1]
        env.step(None)
    assert totals == {"player_0": 1, "player_1": -1}


def test_a_game_that_goes_nowhere_is_truncated():
    env = qwirkle_v0.env(rules="base", max_moves=5)
    env.reset(seed=1)
    for _ in range(5):
        assert not any(env.truncations.values())
        env.step(qwirkle_v0.REPLACE)
        env.step(qwirkle_v0.END)
    assert all(env.truncations.values())


@pytest.mark.parametrize("module", [pairs_v0, qwirkle_v0])
def test_rendering_follows_the_game(module, capsys):
    frames = {}
    for mode in ("ansi", "rgb_array", "human"):
        env, chance = module.env(render_mode=mode), random.Random(1)
        env.reset(seed=1)
        frames[mode] = [env.render()]
        for _ in range(9):
            env.step(chance.choice(allowed(env.last()[0])))
        frames[mode].append(env.render())
    before, after = frames["rgb_array"]
    assert before.shape == after.shape == (640, 640, 3)
    assert before.dtype == np.uint8
    assert (before != after).any()
    assert "player_1" in frames["ansi"][0]
    assert frames["ansi"][0] != frames["ansi"][1]
    assert frames["ansi"][1] in capsys.readouterr().out


@pytest.mark.parametrize(
    "options",
    [
        {"rules": "x"},
        {"seats": 0},
        {"max_moves": 0},
        {"render_mode": "x"},
        {"reward": "x"},
    ],
)
@pytest.mark.parametrize("module", [pairs_v0, qwirkle_v0])
def test_bad_options_are_refused(module, options):
    with pytest.raises(BadInput):
        module.env(**options)
