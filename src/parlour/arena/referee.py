"""Playing a match's games: what each worker runs."""

import time
from contextlib import ExitStack
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from parlour import catalog
from parlour.arena.entrants import Command, Entrant, Level, PythonBot, describe
from parlour.arena.outside import Program, Programs
from parlour.arena.protocol import Forfeit
from parlour.arena.schedule import Lineup, Task
from parlour.core.errors import IllegalMove
from parlour.core.protocols import Bot, Game
from parlour.core.text import quote

# Of this many deals played inside an engine, the Python rules replay one.
REPLAY_EVERY = 25_000
# A game is stopped once nobody has scored for this many moves, and for some
# more for each choice that it opens with, since a big game is slow to score.
_IDLE_MOVES = 500
_IDLE_MOVES_A_CHOICE = 4
_SEEDS = 2**63


class Fault(NamedTuple):
    """Why a game was not played out."""

    # The entrant that forfeits, or None if the game merely went nowhere.
    entrant: int | None
    reason: str


class Played(NamedTuple):
    """What came of a task."""

    task: Task
    # One row for each deal, one column for each seat.
    scores: NDArray[np.int64]
    # By row.
    faults: dict[int, Fault]
    # Every game if the referee keeps them, else none.
    games: list[Game]
    seconds: float


@dataclass(frozen=True, kw_only=True)
class Referee:
    """All that is needed to play any game of one match, on any machine."""

    # Tells this match's outside programs from another's on a shared worker.
    token: bytes
    game: str
    rules: str
    options: dict[str, Any]
    entrants: tuple[Entrant, ...]
    seats: int
    first_seed: int
    think_ms: float | None
    rollouts: int | None
    timeout: float
    keep_games: bool

    def warm_up(self) -> None:
        """Load and compile what the built-in bots need, off the clock."""
        for number, entrant in enumerate(self.entrants):
            if not isinstance(entrant, Level):
                continue
            lineup = (number,) * self.seats
            if self._in_engine(lineup):
                self._play_in_engine(Task(lineup, range(0)))
            if not self._in_engine(tuple(range(len(self.entrants)))):
                game = self.deal(lineup, 0)
                bot = catalog.spec(self.game).bot(entrant.name, rollouts=1)
                bot.choose(game.view(game.turn))

    def close(self) -> None:
        """End the outside programs that this process started."""
        _programs(self.token).close()

    def deal(self, lineup: Lineup, number: int) -> Game:
        """Return a game before its first move, or raise BadInput."""
        names = [
            f"{self.entrants[entrant].name} {seat}"
            for seat, entrant in enumerate(lineup, 1)
        ]
        return catalog.spec(self.game).new_game(
            names,
            rules=self.rules,
            seed=self.first_seed + number,
            **self.options,
        )

    def play(self, task: Task) -> Played:
        """Play each deal of `task`."""
        began = time.perf_counter()
        faults: dict[int, Fault] = {}
        if self._in_engine(task.lineup):
            scores, games = self._play_in_engine(task)
        else:
            scores, games = [], []
            for row, number in enumerate(task.deals):
                game, fault = self._play_one(task.lineup, number)
                scores.append(game.scores)
                if self.keep_games:
                    games.append(game)
                if fault:
                    faults[row] = fault
        table = np.asarray(scores, np.int64)
        return Played(task, table, faults, games, time.perf_counter() - began)

    def _built_in(self, lineup: Lineup) -> bool:
        return all(isinstance(self.entrants[n], Level) for n in lineup)

    def _in_engine(self, lineup: Lineup) -> bool:
        has_engine = catalog.spec(self.game).batch is not None
        return has_engine and not self.options and self._built_in(lineup)

    def _play_in_engine(self, task: Task) -> tuple[Any, list[Game]]:
        batch, deals = catalog.spec(self.game).batch, task.deals
        assert batch is not None
        sampled = -deals.start % REPLAY_EVERY < len(deals)
        scores, games = batch(
            [self.entrants[entrant].name for entrant in task.lineup],
            self.rules,
            range(self.first_seed + deals.start, self.first_seed + deals.stop),
            replayed=len(deals) if self.keep_games else int(sampled),
            settings=[{"think_ms": self.think_ms, "rollouts": self.rollouts}]
            * self.seats,
        )
        return scores, games if self.keep_games else []

    def _play_one(
        self, lineup: Lineup, number: int
    ) -> tuple[Game, Fault | None]:
        game, idle = self.deal(lineup, number), 0
        patience = None
        if not self._built_in(lineup):
            choices = len(game.legal_moves())
            patience = _IDLE_MOVES + _IDLE_MOVES_A_CHOICE * choices
        bots: dict[int, Bot] = {}
        with ExitStack() as loans:
            while not game.is_over:
                if idle == patience:
                    return game, Fault(None, f"nobody scored in {idle} moves")
                seat, entrant = game.turn, lineup[game.turn]
                try:
                    if seat not in bots:
                        bots[seat] = self._seat(entrant, number, seat, loans)
                    after = _move(game, self.entrants[entrant], bots[seat])
                except Forfeit as forfeit:
                    if isinstance(program := bots.get(seat), Program):
                        program.end()
                    return game, Fault(entrant, str(forfeit))
                idle = idle + 1 if after.scores == game.scores else 0
                game = after
        return game, None

    def _seat(self, index: int, deal: int, seat: int, loans: ExitStack) -> Bot:
        entrant = self.entrants[index]
        if isinstance(entrant, Command):
            return loans.enter_context(
                _programs(self.token).lend(index, entrant.words, self.timeout)
            )
        if isinstance(entrant, PythonBot):
            bot: Bot = _guarded(entrant.make)
            return bot
        return catalog.spec(self.game).bot(
            entrant.name,
            seed=((self.first_seed + deal) * self.seats + seat) % _SEEDS,
            think_ms=self.think_ms,
            rollouts=self.rollouts,
        )


def _move(game: Game, entrant: Entrant, bot: Bot) -> Game:
    view = game.view(game.turn)
    # A fault in a built-in bot is ours, and must not pass for a lost game.
    if isinstance(entrant, Level):
        return game.play(bot.choose(view))
    return play_answer(game, _guarded(lambda: str(bot.choose(view))))


def play_answer(game: Game, move: str) -> Game:
    """Return the game after a bot's answer, or raise Forfeit."""
    try:
        return game.play(move)
    except IllegalMove as error:
        what = "no move" if error.code == "bad_notation" else quote(move)
        raise Forfeit(f"played {what}: {error}") from None


def _guarded(action: Any) -> Any:
    try:
        return action()
    except Forfeit:
        raise
    except (Exception, SystemExit) as error:
        raise Forfeit(f"raised {describe(error)}") from None


@lru_cache
def _programs(token: bytes) -> Programs:
    # A referee is copied to a worker for each task; its programs outlast that.
    return Programs()
