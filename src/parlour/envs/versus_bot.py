"""One seat of an environment against bots, for Gymnasium."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from parlour import catalog
from parlour.core.errors import BadInput, IllegalMove
from parlour.core.protocols import Bot, Game
from parlour.core.seats import check_seat
from parlour.envs.encoding import Observation
from parlour.envs.environment import GameEnv

_SEEDS = 2**63
_DEFAULT_LEVEL = "medium"


class VersusBot(gymnasium.Env[Observation, Any]):
    """A single-agent view of `env`, with a bot in all the other seats.

    Give that bot, or its level, as either `level` or `opponent`. With no
    `seat`, each episode draws one. A masked action loses the episode.
    """

    def __init__(
        self,
        env: Any,
        level: str | Bot | None = None,
        *,
        opponent: str | Bot | None = None,
        seat: int | None = None,
        think_ms: float | None = None,
        rollouts: int | None = None,
    ) -> None:
        table: GameEnv = env.unwrapped
        check_seat(seat, len(table.possible_agents))
        table.reset()
        self._table, self._seat = table, seat
        self._opponent = _one_opponent(level, opponent)
        self._budget: Any = {"think_ms": think_ms, "rollouts": rollouts}
        # A bad opponent is refused now, and not at the first reset.
        self._bot = self._make_bot(None)
        self._agent = table.possible_agents[0]
        self._ended = True
        self.observation_space = table.observation_space(self._agent)
        self.action_space = table.action_space(self._agent)
        # A copy, since vector environments write to it.
        self.metadata = dict(table.metadata)
        self.render_mode = table.render_mode

    @property
    def game(self) -> Game:
        """The whole truth, for saving and inspecting."""
        return self._table.game

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Deal, and let the bots play up to the agent's first turn.

        In `options["game"]`, an agent with no `seat` takes the one to move.
        """
        super().reset(seed=seed)
        table = self._table
        deal, bots, lot = self.np_random.integers(_SEEDS, size=3).tolist()
        table.reset(seed=deal, options=options)
        self._bot = self._make_bot(bots)
        if self._seat is not None:
            seat = self._seat
        elif options and options.get("game") is not None:
            seat = table.game.turn
        else:
            seat = lot % len(table.agents)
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
        return self._observe(), table.earned_since_acting(agent), *ends, {}

    def action_masks(self) -> NDArray[np.bool_]:
        """Return the mask, in the way that maskable learners ask for it."""
        return self._observe()["action_mask"].astype(bool)

    def render(self) -> Any:
        """Render as the wrapped environment does."""
        return self._table.render()

    def _make_bot(self, seed: int | None) -> Bot:
        opponent = self._opponent
        if isinstance(opponent, str | int):
            spec = catalog.spec(self.game.name)
            return spec.bot(opponent, seed=seed, **self._budget)
        if isinstance(opponent, type) or not hasattr(opponent, "choose"):
            raise BadInput(
                "The opponent must be a level, or an object with a method "
                "choose(view). Call a class to make one, and wrap a policy in "
                "PolicyBot."
            )
        if any(limit is not None for limit in self._budget.values()):
            raise BadInput(
                "Only a level takes think_ms and rollouts; a bot has its own."
            )
        return opponent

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
            seat = table.game.turn
            # If the bot fails, the episode cannot go on. It is no win either,
            # since the agent would learn from a broken opponent unnoticed.
            self._ended = True
            try:
                table.play(self._bot.choose(table.game.view(seat)))
            except IllegalMove as error:
                message = f"The opponent in seat {seat} broke a rule: {error}"
                raise IllegalMove(error.code, message, error.cell) from error
            self._ended = False


def _one_opponent(
    level: str | Bot | None, opponent: str | Bot | None
) -> str | Bot:
    if level is None:
        return _DEFAULT_LEVEL if opponent is None else opponent
    if opponent is not None:
        raise BadInput("Give either a level or an opponent, not both.")
    return level
