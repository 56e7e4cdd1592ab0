"""Both libraries make the environments by name."""

import subprocess
import sys

import gymnasium
import pettingzoo
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

from parlour.envs import PolicyBot, VersusBot, pairs_v0, qwirkle_v0

EACH_GAME = pytest.mark.parametrize(
    ("name", "module"),
    [("parlour/pairs-v0", pairs_v0), ("parlour/qwirkle-v0", qwirkle_v0)],
)


@EACH_GAME
def test_pettingzoo_makes_it(name, module):
    direct = module.env(rules="base", seats=3)
    direct.reset(seed=1)
    for spelling in name, name.replace("-", "_"):
        made = pettingzoo.make("aec", spelling, rules="base", seats=3)
        made.reset(seed=1)
        assert type(made) is type(direct)
        assert made.unwrapped.game == direct.unwrapped.game


@EACH_GAME
@pytest.mark.filterwarnings("error")
def test_gymnasium_makes_it(name, module):
    made = gymnasium.make(name, rules="base", level="2", seat=1)
    direct = VersusBot(module.env(rules="base"), "2", seat=1)
    assert data_equivalence(made.reset(seed=1), direct.reset(seed=1))
    check_env(made.unwrapped)


def test_gymnasium_collects_frames():
    env = gymnasium.make("parlour/pairs-v0", render_mode="ansi_list", seat=0)
    env.reset(seed=1)
    env.step(0)
    assert len(set(env.render())) == 2


@pytest.mark.parametrize("mode", ["sync", "async"])
def test_vector_environments_play_on_from_one_episode_to_the_next(mode):
    many = gymnasium.make_vec(
        "parlour/qwirkle-v0",
        num_envs=2,
        vectorization_mode=mode,
        vector_kwargs={"context": "spawn"} if mode == "async" else {},
        opponent=PolicyBot(lambda seen: seen["action_mask"].argmax()),
        reward="points",
        max_moves=6,
    )
    (seen, _), points, endings = many.reset(seed=1), 0, 0
    for _ in range(40):
        actions = seen["action_mask"].argmax(axis=1)
        seen, rewards, _, truncated, _ = many.step(actions)
        points, endings = points + rewards, endings + truncated
    many.close()
    assert min(points) > 0
    assert min(endings) > 1
    assert "autoreset_mode" not in qwirkle_v0.raw_env.metadata


def test_the_module_prefix_works_even_if_pettingzoo_has_no_registry():
    code = """
import gymnasium, pettingzoo
del pettingzoo.register
print(gymnasium.make("parlour.envs:parlour/pairs-v0", seat=0).reset()[1])
"""
    printed = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert printed.strip() == "{'seat': 0}"
