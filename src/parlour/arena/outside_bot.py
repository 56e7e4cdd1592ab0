"""Another program as a bot: started, timed, and never left running."""

import contextlib
import subprocess
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any

from parlour.arena.logs import ANSWERED, ERRORS, SENT, Log
from parlour.arena.processes import ProcessTree
from parlour.arena.protocol import Forfeit, read_answer, view_line
from parlour.core.protocols import View
from parlour.core.text import printable

_EXIT_SECONDS = 1.0
_ERROR_BYTES = 4_096
_LAST_WORDS = 200
_LAST_LINES = 20
# The usual reason for silence all through a first move's extra time.
_FLUSH = "; check that it flushes its output"


class OutsideBot(ABC):
    """One process that answers views, and that can be ended at any time."""

    def __init__(
        self, command: Sequence[str], limit: float, extra: float
    ) -> None:
        """Start `command`, whose first move has `extra` seconds more."""
        self._limit, self._extra = limit, extra
        # How long its first answer took, which is mostly starting up.
        self.startup = 0.0
        self._errors = b""
        self.ended = False
        self.timed_out = False
        try:
            self._tree = ProcessTree(command)
        except OSError as error:
            raise Forfeit(f"could not start: {error.strerror}") from None
        self._process: Any = self._tree.root
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()

    @abstractmethod
    def begin_game(self, title: str) -> None:
        """Get ready for the first view of another game."""

    def choose(self, view: View) -> str:
        """Return the bot's answer, or raise Forfeit."""
        limit, self._extra = self._limit + self._extra, 0
        asked = time.perf_counter()
        answer = self._answer(view, limit)
        self.startup = self.startup or time.perf_counter() - asked
        return answer

    def end(self, politely: bool = False) -> None:
        """End the process and its children, at once or after a moment."""
        if self.ended:
            return
        self._hang_up()
        if politely:
            self._wait()
        self._tree.kill()
        self._wait()
        self._listener.join(_EXIT_SECONDS)
        self.ended = True

    @abstractmethod
    def _answer(self, view: View, limit: float) -> str:
        """Return the answer that comes within `limit`, or raise Forfeit."""

    @abstractmethod
    def _hang_up(self) -> None:
        """End the process's input."""

    @abstractmethod
    def _copy_errors(self, data: bytes) -> None:
        """Pass on a piece of the process's standard error."""

    def _wait(self) -> None:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(_EXIT_SECONDS)

    def _how_it_ended(self) -> str:
        self._wait()
        status = self._process.returncode
        self.end()
        if status is None:
            return "closed its input or output"
        if status < 0:
            return f"was ended by signal {-status}"
        return f"exited with status {status}"

    def _listen(self) -> None:
        with self._process.stderr as errors:
            while more := errors.read(_ERROR_BYTES):
                self._errors = (self._errors + more)[-_ERROR_BYTES:]
                self._copy_errors(more)


def too_slow(limit: float) -> str:
    """Return the reason for a forfeit on time."""
    return f"did not answer within {limit:g} s"


class Program(OutsideBot):
    """One process that speaks the bot protocol.

    Threads do the reading and writing, since either can block for ever and
    Windows cannot poll a pipe.
    """

    def __init__(
        self,
        command: Sequence[str],
        limit: float,
        extra: float,
        log: Log | None,
    ) -> None:
        self.log = log
        self._views: SimpleQueue[bytes] = SimpleQueue()
        self._answers: SimpleQueue[str | Exception] = SimpleQueue()
        super().__init__(command, limit, extra)
        threading.Thread(target=self._converse, daemon=True).start()

    def begin_game(self, title: str) -> None:
        """Note the game in the log, if there is one."""
        if self.log:
            self.log.note(title)

    def _answer(self, view: View, limit: float) -> str:
        self._views.put(view_line(view))
        try:
            answer = self._answers.get(timeout=limit)
        except Empty:
            self.timed_out = True
            advice = _FLUSH if limit > self._limit else ""
            raise Forfeit(too_slow(limit) + advice) from None
        if isinstance(answer, str):
            return answer
        raise answer if isinstance(answer, Forfeit) else self._farewell()

    def _hang_up(self) -> None:
        self._views.put(b"")

    def _farewell(self) -> Forfeit:
        reason = self._how_it_ended()
        if said := self._errors.decode(errors="replace").strip().splitlines():
            reason += f": {printable(said[-1][:_LAST_WORDS])}"
        return Forfeit(reason, "\n".join(said[-_LAST_LINES:]))

    def _converse(self) -> None:
        copy_answer = partial(self._copy, ANSWERED)
        with self._process.stdout as out, self._process.stdin as into:
            try:
                while line := memoryview(self._views.get()):
                    self._copy(SENT, bytes(line))
                    while line:
                        line = line[into.write(line) :]
                    self._answers.put(read_answer(out, copy_answer))
            except (Forfeit, EOFError, OSError) as error:
                self._answers.put(error)
            else:
                self._answers.put(EOFError())

    def _copy_errors(self, data: bytes) -> None:
        self._copy(ERRORS, data)

    def _copy(self, mark: bytes, data: bytes) -> None:
        if self.log:
            self.log.copy(mark, data)
