"""A trained policy as a bot, and a bot's move as a policy's actions."""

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
        encoder = _mover_encoder(view)
        move = None
        while move is None:
            move = encoder.act(self.policy(encoder.observe()))
        return move


def actions_for(view: Any, move: Move | str) -> list[int]:
    """Return the actions by which the seat of `view` makes `move`.

    A move that the rules refuse is an IllegalMove. A Qwirkle opening becomes
    the same tiles at the one spot where the environment lays openings.
    """
    return _mover_encoder(view).actions_for(move)


def _mover_encoder(view: Any) -> Encoder:
    """Return an encoder for a view of any game, whose seat must be to move."""
    if not hasattr(view, "to_json"):
        raise BadInput(
            "Give a view, such as game.view(game.turn), not "
            f"{type(view).__name__}."
        )
    game = view.to_json()["game"]
    module = import_module(f"parlour.envs.{game}_encoding")
    encoder: Encoder = module.ENCODER(view)
    if not encoder.mask.any():
        raise BadInput("This seat has no move to make.")
    return encoder
