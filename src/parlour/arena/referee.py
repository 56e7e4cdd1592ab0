"""Playing a match's games: what each worker runs."""

import time
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from parlour import catalog
from parlour.arena.entrants import Command, Entrant, Level, PythonBot
from parlour.arena.logs import Log, log_path
from parlour.arena.outside import Program
from parlour.arena.played import Played
from parlour.arena.programs import Programs
from parlour.arena.protocol import Forfeit
from parlour.arena.results import ForfeitedGame
from parlour.arena.schedule import Lineup, Task
from parlour.arena.turns import guarded, play_turn
from parlour.core.protocols import Bot, Game

# Of this many deals played inside an engine, the Python rules replay one.
REPLAY_EVERY = 25_000
# A game is stopped once nobody has scored for this many moves, and for some
# more for each choice that it opens with, since a big game is slow to score.
_IDLE_MOVES = 500
_IDLE_MOVES_A_CHOICE = 4
_SEEDS = 2**63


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
        faults: dict[int, ForfeitedGame | None] = {}
        if self._in_engine(task.lineup):
            scores, games = self._play_in_engine(task)
        else:
            scores, games = [], []
            for row in range(len(task.deals)):
                game, forfeit = self._play_one(task, row)
                scores.append(game.scores)
                if self.keep_games:
                    games.append(game)
                if not game.is_over:
                    faults[row] = forfeit
        table = np.asarray(scores, np.int64)
        seconds = time.perf_counter() - began
        # Counting a slow start would keep batches small, and so starts many.
        seconds -= _programs(self.token).startup - startup
        return Played(task, table, faults, games, seconds)

    def _built_in(self, lineup: Lineup) -> bool:
        return all(isinstance(self.entrants[n], Level) for n in lineup)

    def _in_engine(self, lineup: Lineup) -> bool:
        has_engine = catalog.spec(self.game).batch is not None
        return has_engine and not self.options and self._built_in(lineup)

    def _play_in_engine(self, task: Task) -> tuple[Any, list[Game]]:
        batch, deals = catalog.spec(self.game).batch, task.deals
        assert batch is not None
        sampled = -deals.start % REPLAY_EVERY < len(deals)
        seated = (self.entrants[entrant] for entrant in task.lineup)
        levels = [each for each in seated if isinstance(each, Level)]
        scores, games = batch(
            [each.level for each in levels],
            self.rules,
            range(self.first_seed + deals.start, self.first_seed + deals.stop),
            replayed=len(deals) if self.keep_games else int(sampled),
            settings=[each.settings for each in levels],
        )
        return scores, games if self.keep_games else []

    def _play_one(
        self, task: Task, row: int
    ) -> tuple[Game, ForfeitedGame | None]:
        game, idle = self.deal(task.lineup, task.deals[row]), 0
        patience = None
        if not self._built_in(task.lineup):
            choices = len(game.legal_moves())
            patience = _IDLE_MOVES + _IDLE_MOVES_A_CHOICE * choices
        bots: dict[int, Bot] = {}
        with ExitStack() as loans:
            while not game.is_over and idle != patience:
                seat = game.turn
                entrant = self.entrants[task.lineup[seat]]
                try:
                    if seat not in bots:
                        bots[seat] = self._seat(task, row, seat, loans)
                    after = play_turn(game, entrant, bots[seat])
                except Forfeit as fault:
                    bot = bots.get(seat)
                    return game, self._forfeit(task, row, seat, bot, fault)
                idle = idle + 1 if after.scores == game.scores else 0
                game = after
        return game, None

    def _seat(self, task: Task, row: int, seat: int, loans: ExitStack) -> Bot:
        entrant, deal = self.entrants[task.lineup[seat]], task.deals[row]
        if isinstance(entrant, Command):
            path = self._log_path(task, row, seat)
            loan = _programs(self.token).lend(entrant, deal, self.timeout, path)
            program = loans.enter_context(loan)
            if program.log:
                program.log.note(f"Game {task.games[row]}, seat {seat}")
            return program
        if isinstance(entrant, PythonBot):
            bot: Bot = guarded(entrant.make)
            return bot
        return catalog.spec(self.game).bot(
            entrant.level,
            seed=((self.first_seed + deal) * self.seats + seat) % _SEEDS,
            **entrant.settings,
        )

    def _forfeit(
        self, task: Task, row: int, seat: int, bot: Bot | None, fault: Forfeit
    ) -> ForfeitedGame:
        number, path = task.games[row], self._log_path(task, row, seat)
        note = f"Game {number} is forfeited. The bot {fault}"
        if isinstance(bot, Program):
            bot.end()
            if bot.log:
                bot.log.note(note)
                path = bot.log.path
        elif path:
            with closing(Log(path)) as log:
                log.note(f"{note}\n{fault.traceback}".rstrip())
        file = str(path) if path else None
        return ForfeitedGame(number, seat, str(fault), fault.traceback, file)

    def _log_path(self, task: Task, row: int, seat: int) -> Path | None:
        if self.logs is None:
            return None
        name = self.entrants[task.lineup[seat]].name
        return log_path(self.logs, name, task.games[row], seat)


@lru_cache
def _programs(token: bytes) -> Programs:
    # A referee is copied to a worker for each task; its programs outlast that.
    return Programs()
