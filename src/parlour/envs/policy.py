"""A trained policy as a bot, for the arena or any other table."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from parlour.core.errors import BadInput
from parlour.core.protocols import Move
from parlour.envs.encoding import Encoder, Observation


@dataclass(frozen=True)
class PolicyBot:
    """Plays by a function from an environment's observation to an action."""

    policy: Callable[[Observation], Any]

    def choose(self, view: Any) -> Move:
        """Return the policy's move; a masked action is an IllegalMove."""
        encoder = _encoder(view)
        if not encoder.mask.any():
            raise BadInput("This seat has no move to make.")
        move = None
        while move is None:
            move = encoder.act(self.policy(encoder.observe()))
        return move


def _encoder(view: Any) -> Encoder:
    game = view.to_json()["game"]
    module = import_module(f"parlour.envs.{game}_encoding")
    encoder: Encoder = module.ENCODER(view)
    return encoder
