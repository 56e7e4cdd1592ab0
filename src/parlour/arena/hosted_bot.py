"""A Python bot as a program, so that it can be timed, and can crash alone."""

import codecs
import contextlib
import io
import math
import pickle
import sys
import threading
import time
from dataclasses import replace
from pathlib import Path
from typing import Any

from parlour.arena.host import COMPILING
from parlour.arena.outside_bot import OutsideBot, too_slow
from parlour.arena.protocol import Forfeit
from parlour.core.errors import BadInput
from parlour.core.protocols import View

# The host finds modules where this process does, Parlour's among them.
_START = (
    "import sys; place, *sys.path[:] = sys.argv[1:]; del sys.argv[1:]; "
    "from parlour.arena.host import main; main(place)"
)
# Several times what the engine takes to compile on a slow machine.
_COMPILE_SECONDS = 600.0
_WATCH_SECONDS = 0.05
# A ValueError is from a pipe that another thread has closed.
_BROKEN_PIPE = (EOFError, OSError, ValueError, pickle.UnpicklingError)
_LONGEST_DUMP = 100_000
_STACK_HEADING = "Stack (most recent call first):"
_OWN_FRAME = f'File "{Path(__file__).parent}'


class HostedBot(OutsideBot):
    """One process of a Python bot. What it prints goes to standard error.

    The caller's own thread waits on the pipes, since handing each move to
    another thread costs more than a quick bot's thinking. A watcher frees it
    by ending a process that is late.
    """

    def __init__(
        self, place: str, limit: float, extra: float, load_limit: float
    ) -> None:
        self._load_limit, self._is_loaded = load_limit, False
        self._last_view: View | None = None
        self._deadline = math.inf
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        python = [sys.executable, "-u", "-c", _START]
        super().__init__([*python, place, *map(str, sys.path)], limit, extra)
        self._replies = io.BufferedReader(self._process.stdout)
        threading.Thread(target=self._watch, daemon=True).start()

    def load(self) -> None:
        """Load the bot, or raise Forfeit if that hangs or ends the process.

        BadInput means that there is no such bot, or that loading it raised.
        """
        try:
            self._ask(None, self._load_limit)
        except Forfeit as fault:
            raise Forfeit(f"{fault} while loading", fault.traceback) from None
        self._is_loaded = True

    def begin_game(self, title: str) -> None:
        """Have the next view go to a bot that is made for it."""
        self._last_view = None

    def end(self, politely: bool = False) -> None:
        """End the process and its children, at once or after a moment."""
        super().end(politely)
        self._process.stdout.close()

    def _answer(self, view: Any, limit: float) -> str:
        try:
            if not self._is_loaded:
                self.load()
        except BadInput as error:
            self.end()
            raise Forfeit(f"could not start: {error}") from None
        last, self._last_view = self._last_view, view
        if last is None or not _follows(view, last):
            return self._ask((True, view), limit)
        # The history is most of a view, and the host has all but its end.
        news = replace(view, history=view.history[len(last.history) :])
        return self._ask((False, news), limit)

    def _ask(self, request: object, limit: float) -> str:
        self._deadline = time.monotonic() + limit
        reply, dump = None, b""
        with contextlib.suppress(*_BROKEN_PIPE):
            self._send(pickle.dumps(request))
            while reply is None and self._replies.peek(1)[:1] == pickle.PROTO:
                if (reply := pickle.load(self._replies)) is COMPILING:
                    self._deadline = time.monotonic() + _COMPILE_SECONDS + limit
            if reply is None:
                dump = self._replies.read(_LONGEST_DUMP)
        self._deadline = math.inf
        if reply is None or self.timed_out:
            ending = self._how_it_ended()
            reason = too_slow(limit) if self.timed_out else ending
            raise Forfeit(reason, _own_frames(dump.decode(errors="replace")))
        if isinstance(reply, Exception):
            raise reply
        return str(reply)

    def _send(self, data: bytes) -> None:
        while data:
            data = data[self._process.stdin.write(data) :]

    def _watch(self) -> None:
        while not self.ended:
            if time.monotonic() > self._deadline:
                self.timed_out = True
                # At this signal the host writes where the bot is.
                self._process.terminate()
                self._wait()
                self._tree.kill()
                return
            # A child of the bot may hold the pipes of one that has exited.
            if self._process.poll() is not None:
                self._tree.kill()
                return
            time.sleep(_WATCH_SECONDS)

    def _hang_up(self) -> None:
        self._process.stdin.close()

    def _copy_errors(self, data: bytes) -> None:
        with contextlib.suppress(OSError, ValueError):
            text = self._decoder.decode(data)
            print(text, end="", file=sys.stderr, flush=True)


def _own_frames(dump: str) -> str:
    """Return the bot's own part of a stack that the host wrote as it died."""
    frames = [
        line
        for line in dump.splitlines()
        if line.startswith("  File ")
        and _OWN_FRAME not in line
        and 'File "<' not in line
    ]
    return "\n".join([_STACK_HEADING, *frames]) if frames else ""


def _follows(view: View, last: View) -> bool:
    """Say whether `view` is the same seat's, later in the same game."""
    known = len(last.history)
    return (
        view.seat == last.seat
        and len(view.history) > known
        and view.history[:known] == last.history
    )
