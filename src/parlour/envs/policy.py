"""A trained policy as a bot, for the arena or any other table."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from parlour.core.protocols import Move
from parlour.envs.encoding import Observation, mover_encoder


@dataclass(frozen=True)
class PolicyBot:
    """Plays by a function from an environment's observation to an action."""

    policy: Callable[[Observation], Any]

    def choose(self, view: Any) -> Move:
        """Return the policy's move; a masked action is an IllegalMove."""
        encoder = mover_encoder(view)
        move = None
        while move is None:
            move = encoder.act(self.policy(encoder.observe()))
        return move
