"""The outside programs that one worker keeps from game to game."""

import contextlib
import threading
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from parlour.arena.entrants import Outsider, PythonBot
from parlour.arena.hosted_bot import HostedBot
from parlour.arena.logs import Log
from parlour.arena.outside_bot import OutsideBot, Program
from parlour.arena.protocol import Forfeit

# Extra time for a program's first move, in which it may have to compile.
START_SECONDS = 30.0
# A program needs a process for each time that it meets one deal. Up to this
# many wait for later deals; past that, to spare memory, they are restarted.
MAX_WAITING = 4


def start(
    player: Outsider, limit: float, extra: float, log_file: Path | None = None
) -> OutsideBot:
    """Start a process for `player`, or raise Forfeit."""
    if isinstance(player, PythonBot):
        if player.fault:
            raise Forfeit(*player.fault)
        return HostedBot(player.place, limit, extra, limit + START_SECONDS)
    log = Log(log_file) if log_file else None
    try:
        return Program(player.words, limit, extra, log)
    except BaseException:
        if log:
            log.close()
        raise


class Programs:
    """Lends processes, so that none of a command meets a deal twice."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._idle: defaultdict[Outsider, list[OutsideBot]] = defaultdict(list)
        # Every process that is running, with the last deal that it met.
        self._last_deal: dict[OutsideBot, int] = {}
        # Players that have hung, and get no extra time to do so again.
        self._late: set[Outsider] = set()
        self._closed = False
        # The time that all processes so far have taken to start.
        self.startup = 0.0

    @contextlib.contextmanager
    def lend(
        self, player: Outsider, deal: int, limit: float, log: Path | None
    ) -> Iterator[OutsideBot]:
        """Lend a process for one game; one that has ended is not kept.

        A new process has `limit` seconds a move, and a command's writes `log`.
        """
        with self._lock:
            if self._closed:
                raise OSError("The match has ended.")
            program = self._reuse(player, deal)
            if program is None:
                extra = 0 if player in self._late else START_SECONDS
                program = start(player, limit, extra, log)
            self._last_deal[program] = deal
        counted = program.startup
        yield program
        with self._lock:
            self.startup += program.startup - counted
            if program.timed_out:
                self._late.add(player)
            if program.ended:
                self._dismiss(program)
            else:
                self._idle[player].append(program)

    def close(self) -> None:
        """End every process, lent or not, and start no more."""
        with self._lock:
            self._closed = True
            for program in list(self._last_deal):
                self._dismiss(program)

    def _reuse(self, player: Outsider, deal: int) -> OutsideBot | None:
        idle = self._idle[player]
        if isinstance(player, PythonBot):
            # It makes a new bot for each game, and may be slow to load.
            return idle.pop() if idle else None
        idle.sort(key=self._last_deal.__getitem__)
        # Taking the one that is furthest on saves the rest for earlier deals.
        for program in reversed(idle):
            if self._last_deal[program] < deal:
                idle.remove(program)
                return program
        if len(idle) >= MAX_WAITING:
            self._dismiss(idle.pop())
        return None

    def _dismiss(self, program: OutsideBot) -> None:
        program.end(politely=True)
        self._last_deal.pop(program, None)
        if isinstance(program, Program) and program.log:
            program.log.close()
