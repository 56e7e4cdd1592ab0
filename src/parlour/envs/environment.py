"""The PettingZoo turn-based environment that both games share."""

from collections.abc import Callable, Collection
from random import Random
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils.env_logger import EnvLogger
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from parlour.core.chance import make_shuffle_key
from parlour.core.errors import BadInput, IllegalMove
from parlour.core.protocols import Game, Move
from parlour.core.text import quote
from parlour.core.words import Listed, Plural
from parlour.envs.encoding import Encoder, Observation

MAX_MOVES = 5_000
WIN, LOSS = 1.0, -1.0
REWARDS = ("win", "points")
RENDER_MODES = ("ansi", "human", "rgb_array")


def describe(name: str) -> dict[str, Any]:
    """Return the `metadata` of the environment called `name`."""
    return {
        "name": name,
        "render_modes": list(RENDER_MODES),
        "render_fps": 2,
        "is_parallelizable": False,
    }


class GameEnv(AECEnv[str, Observation, Any]):  # type: ignore[misc]
    """A game, played through an encoder; each seat is an agent."""

    # The whole truth, for saving and inspecting. No agent should read it.
    game: Game

    def __init__(
        self,
        deal: Callable[..., Game],
        encoder: Callable[[Any], Encoder],
        seats: int,
        max_moves: int,
        render_mode: str | None,
        reward: str,
    ) -> None:
        if render_mode is not None:
            _check_choice(render_mode, RENDER_MODES, "render mode")
        _check_choice(reward, REWARDS, "reward")
        if max_moves < 1:
            raise BadInput("The most moves in a game must be at least 1.")
        self.render_mode = render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(seats)]
        self._deal, self._new_encoder = deal, encoder
        self._max_moves, self._pays_points = max_moves, reward == "points"
        self._seeds: Random | None = None
        self._example: Any = deal(self.possible_agents, seed=0)
        sample = encoder(self._example.view(0))
        self.observation_spaces = {
            agent: _observation_space(sample) for agent in self.possible_agents
        }
        self.action_spaces = {
            agent: spaces.Discrete(len(sample.mask))
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        """Return the space of `observation` and `action_mask`."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """Return the actions, which are the same all game long."""
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> None:
        """Deal as `new_game` does, or take up the game in `options["game"]`.

        A seed also fixes the deals after this one.
        """
        given = (options or {}).get("game")
        if given is not None:
            self._check_game(given)
        if seed is not None:
            self._seeds = Random(make_shuffle_key(seed))
        elif self._seeds:
            seed = self._seeds.getrandbits(128)
        self.agents = self.possible_agents[:]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, Any] = {agent: {} for agent in self.agents}
        self.game = given or self._deal(self.agents, seed=seed)
        self._moves = 0
        self._encoder = self._new_encoder(self.game.view(self.game.turn))
        self.agent_selection = self.agents[self.game.turn]

    def observe(self, agent: str) -> Observation:
        """Return what `agent` may know, and the actions open to it."""
        if agent == self.possible_agents[self.game.turn]:
            return self._encoder.observe()
        view = self.game.view(self.possible_agents.index(agent))
        return self._new_encoder(view).observe()

    def step(self, action: Any) -> None:
        """Act for the selected agent; a masked action is an IllegalMove."""
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        move = self._encoder.act(action)
        self._cumulative_rewards[agent] = 0.0
        if move is None:
            self._pay({})
        else:
            self.play(move)
        if self.render_mode == "human":
            self.render()

    def render(self) -> Any:
        """Return the table as text or as an image, or print it."""
        if self.render_mode == "rgb_array":
            return self._image()
        if self.render_mode == "ansi":
            return self._text()
        if self.render_mode == "human":
            print(self._text(), end="\n\n")
        else:
            gymnasium.logger.warn("There is no render_mode to render with.")
        return None

    def close(self) -> None:
        """Do nothing, since no window or file is ever opened."""

    def play(self, move: Move | str) -> None:
        """Play a whole move, such as a bot's, in place of a turn's actions."""
        before = self.game
        game = self.game = before.play(move)
        self._moves += 1
        self._encoder.look(game.view(game.turn))
        self.agent_selection = self.agents[game.turn]
        self._pay(self._earned(before, game))
        if game.is_over:
            self.terminations = dict.fromkeys(self.agents, True)
        elif self._moves >= self._max_moves:
            self.truncations = dict.fromkeys(self.agents, True)

    def earned_since_acting(self, agent: str) -> float:
        """Return the reward that `last` would give `agent` on its turn."""
        return self._cumulative_rewards[agent]

    def forfeit(self) -> None:
        """End the game at once, as a loss for the selected agent."""
        self.terminations = dict.fromkeys(self.agents, True)
        self._cumulative_rewards[self.agent_selection], cost = 0.0, LOSS
        if len(self.agents) == 1 and not self._pays_points:
            # Giving up must not pay better than playing on.
            cost *= self._max_moves - self._moves
        self._pay({self.game.turn: cost})

    def _earned(self, before: Game, after: Game) -> dict[int, float]:
        """Return the rewards for one move, by seat."""
        mover, seats = before.turn, range(len(self.agents))
        if self._pays_points:
            return {mover: float(after.scores[mover] - before.scores[mover])}
        if len(seats) == 1:
            # With nobody to beat, the aim is to finish soon.
            return {mover: LOSS}
        if 0 < len(winners := after.winners) < len(seats):
            return {seat: WIN if seat in winners else LOSS for seat in seats}
        return {}

    def _pay(self, earned: dict[int, float]) -> None:
        for seat, agent in enumerate(self.agents):
            self.rewards[agent] = earned.get(seat, 0.0)
        self._accumulate_rewards()

    def _check_game(self, game: Any) -> None:
        """Raise BadInput unless this environment can play on from `game`."""
        own = self._example
        if not isinstance(game, type(own)):
            other = f"{type(game).__module__}.{type(game).__name__}"
            raise BadInput(
                f"The option 'game' must be a {own.name}.Game, not {other}."
            )
        if game.rules != own.rules:
            raise BadInput(
                f"The game has {game.rules} rules, and this environment has "
                f"{own.rules} rules."
            )
        if len(game.names) != len(own.names):
            raise BadInput(
                Plural(
                    "The game has {count} seat, and this environment has "
                    "{own}.",
                    "The game has {count} seats, and this environment has "
                    "{own}.",
                    count=len(game.names),
                    own=len(own.names),
                )
            )
        if game.is_over:
            raise BadInput("The game is over, so it has no move to play.")
        self._check_size(game)

    def _check_size(self, game: Any) -> None:
        """Raise BadInput unless the spaces hold `game` to its end."""
        raise NotImplementedError

    def _text(self) -> str:
        raise NotImplementedError

    def _image(self) -> NDArray[np.uint8]:
        raise NotImplementedError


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


def _observation_space(sample: Encoder) -> spaces.Dict:
    shape = sample.numbers().shape
    return spaces.Dict(
        observation=spaces.Box(sample.low, sample.high, shape, np.int16),
        action_mask=spaces.Box(0, 1, sample.mask.shape, np.int8),
    )


def _check_choice(name: str, choices: Collection[str], what: str) -> None:
    if name not in choices:
        raise BadInput(
            f"There is no {what} called {quote(str(name))}; "
            f"choose {Listed(choices, 'or')}."
        )
