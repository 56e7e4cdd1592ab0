"""Log files: what passed between the arena and a bot of someone's own."""

import contextlib
import re
import threading
from pathlib import Path

from parlour.core.files import MEGABYTE

# A log that passes this size is set aside, in place of the last such part.
MAX_LOG_BYTES = 5 * MEGABYTE
# What each line starts with.
NOTE, SENT, ANSWERED, ERRORS = b"# ", b"> ", b"< ", b"! "
_LONGEST_NAME = 40
_CONTROLS = re.compile(rb"[\x00-\x08\x0b-\x1f\x7f]")


def log_path(folder: Path, name: str, game: int, seat: int) -> Path:
    """Return the path of the log that a bot begins in this game and seat."""
    # A command's last words say the most about it.
    safe = "-".join(re.findall(r"\w+", name))[-_LONGEST_NAME:].lstrip("-")
    return folder / f"{safe or 'bot'}-game-{game}-seat-{seat}.log"


class Log:
    """A file of marked lines, which several threads may write."""

    def __init__(self, path: Path) -> None:
        """Begin the file, or raise OSError."""
        self.path = path
        self._lock = threading.Lock()
        # A worker on another machine does not have the folder yet.
        path.parent.mkdir(parents=True, exist_ok=True)
        self._file = path.open("wb", buffering=0)
        # The mark of a line that has not ended yet.
        self._unfinished: bytes | None = None

    def note(self, text: str) -> None:
        """Add the arena's own words, or raise OSError."""
        self._write(NOTE, f"{text}\n".encode(errors="backslashreplace"))

    def copy(self, mark: bytes, data: bytes) -> None:
        """Add what one of a program's streams carried."""
        # A full disk must not pass for the bot's fault. The next note meets it.
        with contextlib.suppress(OSError):
            self._write(mark, data)

    def close(self) -> None:
        """Finish the file, and ignore whatever comes later."""
        with self._lock:
            self._file.close()

    def _write(self, mark: bytes, data: bytes) -> None:
        data = data.replace(b"\r\n", b"\n")
        data = _CONTROLS.sub(lambda found: b"\\x%02x" % ord(found[0]), data)
        lines = mark.join(data.splitlines(keepends=True))
        with self._lock:
            if self._file.closed or not data:
                return
            if self._file.tell() > MAX_LOG_BYTES:
                self._set_aside()
            if self._unfinished is None:
                lines = mark + lines
            elif self._unfinished != mark:
                lines = b"\n" + mark + lines
            self._unfinished = None if data.endswith(b"\n") else mark
            self._file.write(lines)

    def _set_aside(self) -> None:
        self._file.close()
        self.path.replace(self.path.with_suffix(".earlier.log"))
        self._file = self.path.open("wb", buffering=0)
        self._unfinished = None
