"""Making the environments known to `pettingzoo.make` and `gymnasium.make`."""

from importlib import import_module
from importlib.util import find_spec
from typing import Any

import gymnasium
import pettingzoo

from parlour import catalog
from parlour.envs.environment import describe
from parlour.envs.versus_bot import VersusBot

_VERSUS_OPTIONS = ("level", "opponent", "seat", "think_ms", "rollouts")


class RegisteredVersusBot(VersusBot):
    """A `VersusBot` that also builds its environment, from keywords alone."""

    # Gymnasium reads the render modes here before it makes an environment.
    metadata = describe("versus_bot")

    def __init__(self, game: str, **options: Any) -> None:
        own = {k: options.pop(k) for k in _VERSUS_OPTIONS if k in options}
        module = import_module(f"parlour.envs.{game}_v0")
        super().__init__(module.raw_env(**options), **own)


def register() -> None:
    """Register each game that has an environment, as `parlour/NAME-v0`."""
    for game in catalog.GAMES:
        module, name = f"parlour.envs.{game}_v0", f"parlour/{game}-v0"
        if not find_spec(module):
            continue
        # Entry points are text, so that a worker process can import them.
        versus = f"{__name__}:{RegisteredVersusBot.__name__}"
        gymnasium.register(name, versus, kwargs={"game": game})
        # The oldest PettingZoo that works here has no registry.
        if hasattr(pettingzoo, "register"):
            pettingzoo.register("aec", name, f"{module}:env")
