"""The server's log on standard error: its lines, and its limit on repeats."""

import contextlib
import io
import logging
import os
import queue
import re
import sys
import textwrap
import threading
import time
import traceback
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from parlour.core.text import printable

PERIOD_SECONDS = 60
# How many different entries one logger may write at one level in a period.
MOST_ENTRIES = 20
_OTHERS = "Other entries were left out."
_CLOSING_SECONDS = 2
_TIME_FORMAT = "%Y-%m-%dT%H:%M:%S%z"
_OURS = "parlour"
_REQUESTS = "parlour.server.log"
# These begin a message with plain words, and put any values after them.
_PLAIN_LOGGERS = ("asyncio", "uvicorn.error")
_OPENING_WORDS = re.compile(r"[A-Za-z ]*")


class _Entry(NamedTuple):
    logger: str
    level: str
    text: str
    traceback: str = ""


class ServerLog(logging.Handler):
    """Writes an entry once in a period, and then how often it came again.

    A thread does the writing, so a reader that stops holds up no request. A
    period does not end until its lines are written, which bounds the queue.
    """

    def __init__(self, stream: io.RawIOBase) -> None:
        super().__init__()
        self._stream = stream
        self._lines = queue.SimpleQueue[str | None]()
        self._repeats = Counter[_Entry]()
        self._written = Counter[tuple[str, str]]()
        self._writer = threading.Thread(target=self._write_all, daemon=True)

    def emit(self, record: logging.LogRecord) -> None:
        """Queue a record's line, or else count the record."""
        error = record.exc_info and record.exc_info[1]
        trace = _traceback(error) if error else ""
        entry = _Entry(record.name, record.levelname, _text(record), trace)
        source = entry.logger, entry.level
        if entry in self._repeats:
            self._repeats[entry] += 1
        elif self._written[source] >= MOST_ENTRIES:
            self._repeats[_Entry(*source, _OTHERS)] += 1
        else:
            self._repeats[entry] = 0
            self._written[source] += 1
            self._lines.put(_line(entry.level, entry.text) + trace)

    def begin(self) -> None:
        """Start to write. Until now, lines have only been queued."""
        if self._writer.ident is None:
            self._writer.start()

    def finish(self) -> None:
        """Write what is left, unless the reader has stopped reading."""
        self.begin()
        self._end_period()
        self._lines.put(None)
        self._writer.join(_CLOSING_SECONDS)

    def _write_all(self) -> None:
        ends_at = time.monotonic() + PERIOD_SECONDS
        while True:
            left = max(0, ends_at - time.monotonic())
            try:
                line = self._lines.get(timeout=left)
            except queue.Empty:
                self._end_period()
                ends_at = time.monotonic() + PERIOD_SECONDS
                continue
            if line is None:
                return
            # The disk may be full, or the reader gone.
            with contextlib.suppress(OSError):
                self._stream.write(line.encode())

    def _end_period(self) -> None:
        assert self.lock is not None
        with self.lock:
            for entry, count in self._repeats.items():
                if count:
                    text = f"{entry.text} ({count:,} more in the last minute)"
                    self._lines.put(_line(entry.level, text))
            self._repeats.clear()
            self._written.clear()


@contextlib.contextmanager
def server_log() -> Iterator[ServerLog]:
    """Send this process's records to a log, which waits for its `begin`."""
    log = ServerLog(_standard_error())
    logging.getLogger(_OURS).setLevel(logging.INFO)
    if sys.stderr.isatty():
        # Whoever watches a terminal does not want every illegal move.
        logging.getLogger(_REQUESTS).setLevel(logging.WARNING)
    logging.root.addHandler(log)
    try:
        yield log
    finally:
        logging.root.removeHandler(log)
        log.finish()


def _standard_error() -> io.RawIOBase:
    # Python cannot exit while a thread is stuck in a stream that has a buffer.
    try:
        return open(sys.stderr.fileno(), "wb", buffering=0, closefd=False)
    except OSError:
        # The caller closed standard error.
        return io.FileIO(os.devnull, "w")


def _line(level: str, text: str) -> str:
    return f"{time.strftime(_TIME_FORMAT)} {level} {printable(text)}\n"


def _text(record: logging.LogRecord) -> str:
    """Return a record's message, less whatever a library may have quoted."""
    if record.name.partition(".")[0] == _OURS:
        return record.getMessage()
    place = f"{record.name} ({record.filename}:{record.lineno})"
    opening = _OPENING_WORDS.match(str(record.msg))
    if opening and record.name in _PLAIN_LOGGERS:
        return f"{place}: {opening[0].strip()}"
    return place


def _traceback(error: BaseException) -> str:
    """Return where an error and its causes arose, and their types.

    Their messages are left out, since those can quote a token or a hand.
    """
    lines = []
    errors = [error]
    for each in errors:
        lines.append("Traceback (most recent call last):\n")
        lines += traceback.format_tb(each.__traceback__)
        number = each.errno if isinstance(each, OSError) else None
        detail = f": {os.strerror(number)}" if isinstance(number, int) else ""
        lines.append(f"{type(each).__name__}{detail}\n")
        errors += [cause for cause in _causes(each) if cause not in errors]
    return textwrap.indent("".join(lines), "  ")


def _causes(error: BaseException) -> Sequence[BaseException]:
    if isinstance(error, BaseExceptionGroup):
        return error.exceptions
    cause = error.__cause__ or error.__context__
    return [cause] if cause else []
