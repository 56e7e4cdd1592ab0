"""One seat of an environment against built-in bots, for Gymnasium."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from parlour import catalog
from parlour.core.errors import IllegalMove
from parlour.core.seats import check_seat
from parlour.envs.base import GameEnv
from parlour.envs.encoding import Observation

_SEEDS = 2**63


class VersusBot(gymnasium.Env[Observation, Any]):
    """A single-agent view of `env`, with `level` in all the other seats.

    With no `seat`, each episode draws one. A masked action loses the episode.
    """

    def __init__(
        self,
        env: Any,
        level: str = "medium",
        *,
        seat: int | None = None,
        think_ms: float | None = None,
        rollouts: int | None = None,
    ) -> None:
        table: GameEnv = env.unwrapped
        check_seat(seat, len(table.possible_agents))
        table.reset()
        self._table, self._seat, self._level = table, seat, level
        self._budget: Any = {"think_ms": think_ms, "rollouts": rollouts}
        # An unknown level is refused now, and not at the first reset.
        self._bot = catalog.spec(table.game.name).bot(level, **self._budget)
        self._agent = table.possible_agents[0]
        self._ended = True
        self.observation_space = table.observation_space(self._agent)
        self.action_space = table.action_space(self._agent)
        self.metadata, self.render_mode = table.metadata, table.render_mode

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Deal, and let the bots play up to the agent's first turn."""
        super().reset(seed=seed)
        table = self._table
        deal, bots, lot = self.np_random.integers(_SEEDS, size=3).tolist()
        table.reset(seed=deal)
        self._bot = catalog.spec(table.game.name).bot(
            self._level, seed=bots, **self._budget
        )
        seat = lot % len(table.agents) if self._seat is None else self._seat
        self._agent, self._ended = table.agents[seat], False
        self._play_bots()
        return self._observe(), {"seat": seat}

    def step(
        self, action: Any
    ) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Act, and let the bots play up to the agent's next turn."""
        if self._ended:
            raise gymnasium.error.ResetNeeded("Call reset() to start a game.")
        table, agent = self._table, self._agent
        if not self._is_done():
            try:
                table.step(action)
            except IllegalMove:
                table.forfeit()
            self._play_bots()
        self._ended = self._is_done()
        ends = table.terminations[agent], table.truncations[agent]
        return self._observe(), table.rewards[agent], *ends, {}

    def action_masks(self) -> NDArray[np.bool_]:
        """Return the mask, in the way that maskable learners ask for it."""
        return self._observe()["action_mask"].astype(bool)

    def render(self) -> Any:
        """Render as the wrapped environment does."""
        return self._table.render()

    def _observe(self) -> Observation:
        seen = self._table.observe(self._agent)
        # The bots can clear a small board before the agent's first turn, and
        # then any action collects the result.
        if self._is_done() and not self._ended:
            seen["action_mask"][:] = 1
        return seen

    def _is_done(self) -> bool:
        table, agent = self._table, self._agent
        return bool(table.terminations[agent] or table.truncations[agent])

    def _play_bots(self) -> None:
        table = self._table
        while table.agent_selection != self._agent and not self._is_done():
            table.play(self._bot.choose(table.game.view(table.game.turn)))
