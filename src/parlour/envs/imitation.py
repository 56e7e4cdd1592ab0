"""The actions that make a given move, for learning from another's play."""

from typing import Any

from parlour.core.protocols import Move
from parlour.envs.encoding import mover_encoder


def actions_for(view: Any, move: Move | str) -> list[int]:
    """Return the actions by which the seat of `view` makes `move`.

    A move that the rules refuse is an IllegalMove. A Qwirkle opening becomes
    the same tiles at the one spot where the environment lays openings.
    """
    return mover_encoder(view).actions_for(move)
