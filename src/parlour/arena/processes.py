"""Starting a program so that it can be ended with all that it starts."""

import contextlib
import os
import shutil
import signal
import subprocess
import sys
from collections.abc import Sequence
from typing import Any

if sys.platform == "win32":
    from parlour.arena.windows_job import CREATE_SUSPENDED, Job


class ProcessTree:
    """A program with pipes for its three streams, and its descendants."""

    def __init__(self, command: Sequence[str]) -> None:
        """Start `command`, or raise OSError."""
        # Left to itself, Windows looks beside the running interpreter before
        # PATH, and so finds the `python` outside the virtual environment.
        words = [shutil.which(command[0]) or command[0], *command[1:]]
        if sys.platform == "win32":
            self._job = Job()
            # It must start no child until it has joined the job.
            self.root = _start(words, creationflags=CREATE_SUSPENDED)
            try:
                self._job.add_and_resume(self.root.pid)
            except BaseException:
                with self.root:
                    self.root.kill()
                raise
        else:
            self.root = _start(words, start_new_session=True)

    def kill(self) -> None:
        """End every process that is left, even if the first has exited."""
        with contextlib.suppress(OSError):
            if sys.platform == "win32":
                self._job.kill()
            else:
                os.killpg(self.root.pid, signal.SIGKILL)


def _start(words: Sequence[str], **options: Any) -> "subprocess.Popen[bytes]":
    return subprocess.Popen(
        words,
        bufsize=0,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        **options,
    )
