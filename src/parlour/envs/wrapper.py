"""The wrapper that `env()` puts round an environment."""

from typing import Any

from pettingzoo.utils.env_logger import EnvLogger
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from parlour.core.errors import IllegalMove


class Guarded(OrderEnforcingWrapper):  # type: ignore[misc]
    """Checks the order of calls, and makes a masked action lose the game.

    PettingZoo's board games stack three wrappers for this, which take longer
    than a move does.
    """

    def step(self, action: Any) -> None:
        """Act for the selected agent."""
        try:
            super().step(action)
        except IllegalMove:
            EnvLogger.warn_on_illegal_move()
            self.unwrapped.forfeit()

    def __str__(self) -> str:
        return str(self.env)
