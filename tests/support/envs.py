"""Random play through an environment."""

import random

import pytest

from parlour.envs import pairs_v0, qwirkle_v0

SETUPS = [
    *(
        pytest.param(
            pairs_v0,
            {"rules": rules, "seats": seats, "cards": 12},
            id=f"pairs-{rules}-{seats}",
        )
        for rules in ("classic", "base")
        for seats in (1, 2, 5)
    ),
    *(
        pytest.param(
            qwirkle_v0,
            {"rules": rules, "seats": seats},
            id=f"qwirkle-{rules}-{seats}",
        )
        for rules in ("official", "base")
        for seats in (2, 3, 4)
    ),
]


def allowed(seen):
    return seen["action_mask"].nonzero()[0].tolist()


def random_steps(env, seed):
    """Yield the agent and its observation before each step of one game."""
    chance = random.Random(seed)
    env.reset(seed=seed)
    while not env.terminations[agent := env.agent_selection]:
        seen = env.observe(agent)
        yield agent, seen
        env.step(chance.choice(allowed(seen)))
