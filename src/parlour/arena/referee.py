"""Playing a match's games: what each worker runs, and sends back."""

import time
from collections.abc import Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from parlour import catalog
from parlour.arena.bout import Bout
from parlour.arena.entrants import Entrant, Level, PythonObject
from parlour.arena.logs import Log, log_path
from parlour.arena.outside_bot import Program
from parlour.arena.programs import Programs
from parlour.arena.protocol import Forfeit
from parlour.arena.results import ForfeitedGame
from parlour.arena.schedule import Lineup, Task
from parlour.arena.turns import guarded
from parlour.core.protocols import Bot, Game
from parlour.core.spec import Clock

# Of this many deals played inside an engine, the Python rules replay one.
REPLAY_EVERY = 25_000
# At fewer seats, a forfeit leaves no game to play on.
_FEWEST_FOR_A_STAND_IN = 3
_SEEDS = 2**63


class Played(NamedTuple):
    """What came of a task."""

    task: Task
    # One row for each deal, one column for each seat.
    scores: NDArray[np.int64]
    # By row, each game's forfeits, in the order that they happened.
    faults: dict[int, list[ForfeitedGame]]
    # The rows of the games in which nobody scored any more.
    stalled: list[int]
    # Every game if the referee keeps them, else none.
    games: list[Game]
    # One for each seat, or none if no move was timed.
    clocks: Sequence[Clock]
    seconds: float

    def first(self, deals: int) -> "Played":
        """Return what came of the first few deals alone."""
        task = self.task
        return Played(
            Task(task.lineup, task.deals[:deals], task.games[:deals]),
            self.scores[:deals],
            {row: fault for row, fault in self.faults.items() if row < deals},
            [row for row in self.stalled if row < deals],
            self.games[:deals],
            self.clocks,
            self.seconds,
        )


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
    first_deal: int
    timeout: float
    keep_games: bool
    logs: Path | None = None

    def warm_up(self) -> None:
        """Load and compile what the built-in bots need, off the clock."""
        for number, entrant in enumerate(self.entrants):
            if not isinstance(entrant, Level):
                continue
            lineup = (number,) * self.seats
            if self._in_engine(lineup):
                self._play_in_engine(Task(lineup, range(0), range(0)))
            if not self._in_engine(tuple(range(len(self.entrants)))):
                game = self.deal(lineup, 0)
                brief = entrant.settings | {"think_ms": None, "rollouts": 1}
                bot = catalog.spec(self.game).bot(entrant.level, **brief)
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
        began, startup = time.perf_counter(), _programs(self.token).startup
        faults: dict[int, list[ForfeitedGame]] = {}
        stalled = []
        if self._in_engine(task.lineup):
            scores, games, clocks = self._play_in_engine(task)
        else:
            scores, games, clocks = [], [], [Clock() for _ in task.lineup]
            for row in range(len(task.deals)):
                bout, forfeits = self._play_one(task, row, clocks)
                scores.append(bout.scores)
                if self.keep_games:
                    games.append(bout.game)
                if forfeits:
                    faults[row] = forfeits
                if bout.has_stalled:
                    stalled.append(row)
        table = np.asarray(scores, np.int64)
        seconds = time.perf_counter() - began
        # Counting a slow start would keep batches small, and so starts many.
        seconds -= _programs(self.token).startup - startup
        return Played(task, table, faults, stalled, games, clocks, seconds)

    def _in_engine(self, lineup: Lineup) -> bool:
        has_engine = catalog.spec(self.game).batch is not None
        built_in = all(isinstance(self.entrants[n], Level) for n in lineup)
        return has_engine and built_in and not self.options

    def _play_in_engine(
        self, task: Task
    ) -> tuple[Any, list[Game], Sequence[Clock]]:
        batch, deals = catalog.spec(self.game).batch, task.deals
        assert batch is not None
        sampled = (self.first_deal - deals.start) % REPLAY_EVERY < len(deals)
        seated = (self.entrants[entrant] for entrant in task.lineup)
        levels = [each for each in seated if isinstance(each, Level)]
        scores, games, clocks = batch(
            [each.level for each in levels],
            self.rules,
            range(self.first_seed + deals.start, self.first_seed + deals.stop),
            replayed=len(deals) if self.keep_games else int(sampled),
            settings=[each.settings for each in levels],
        )
        return scores, games if self.keep_games else [], clocks

    def _play_one(
        self, task: Task, row: int, clocks: Sequence[Clock]
    ) -> tuple[Bout, list[ForfeitedGame]]:
        game = self.deal(task.lineup, task.deals[row])
        seated = [self.entrants[entrant] for entrant in task.lineup]
        forfeits = []
        with ExitStack() as loans:
            make_bot = partial(self._make_bot, task, row, loans)
            bout = Bout(game, seated, make_bot, clocks)
            while fault := bout.play():
                bot = bout.replace_bot()
                forfeits.append(self._forfeit(task, row, bout.game, bot, fault))
                if self.seats < _FEWEST_FOR_A_STAND_IN:
                    break
        return bout, forfeits

    def _make_bot(
        self,
        task: Task,
        row: int,
        loans: ExitStack,
        entrant: Entrant,
        seat: int,
    ) -> Bot:
        deal = task.deals[row]
        if isinstance(entrant, Level):
            seed = ((self.first_seed + deal) * self.seats + seat) % _SEEDS
            return entrant.make(catalog.spec(self.game), seed)
        if isinstance(entrant, PythonObject):
            return guarded(entrant.make)
        path = self._log_path(task, row, seat)
        loan = _programs(self.token).lend(entrant, deal, self.timeout, path)
        program = loans.enter_context(loan)
        program.begin_game(f"Game {task.games[row]}, seat {seat}")
        return program

    def _forfeit(
        self, task: Task, row: int, game: Game, bot: Bot | None, fault: Forfeit
    ) -> ForfeitedGame:
        seat = game.turn
        number, path = task.games[row], self._log_path(task, row, seat)
        note = f"Game {number} is forfeited. The bot {fault}"
        # A Python bot's process is fit for more games if it is still there.
        if isinstance(bot, Program):
            bot.end()
            if bot.log:
                bot.log.note(note)
                path = bot.log.path
        elif path:
            with closing(Log(path)) as log:
                log.note(f"{note}\n{fault.traceback}".rstrip())
        file = str(path) if path else None
        return ForfeitedGame(
            number, seat, str(fault), fault.traceback, file, len(game.history)
        )

    def _log_path(self, task: Task, row: int, seat: int) -> Path | None:
        if self.logs is None:
            return None
        name = self.entrants[task.lineup[seat]].name
        return log_path(self.logs, name, task.games[row], seat)


@lru_cache
def _programs(token: bytes) -> Programs:
    # A referee is copied to a worker for each task; its programs outlast that.
    return Programs()
