"""A trained policy as a bot, for the arena or any other table."""

from collections.abc import Callable
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any

from parlour import pairs, qwirkle
from parlour.core.errors import BadInput
from parlour.core.protocols import Move
from parlour.envs.encoding import Encoder, Observation
from parlour.envs.pairs_encoding import PairsEncoder
from parlour.envs.qwirkle_encoding import QwirkleEncoder

_ENCODERS: MappingProxyType[type, Callable[[Any], Encoder]] = MappingProxyType(
    {pairs.View: PairsEncoder, qwirkle.View: QwirkleEncoder}
)


@dataclass(frozen=True)
class PolicyBot:
    """Plays by a function from an environment's observation to an action."""

    policy: Callable[[Observation], Any]

    def choose(self, view: Any) -> Move:
        """Return the policy's move; a masked action is an IllegalMove."""
        encoder = _ENCODERS[type(view)](view)
        if not encoder.mask.any():
            raise BadInput("This seat has no move to make.")
        move = None
        while move is None:
            move = encoder.act(self.policy(encoder.observe()))
        return move
