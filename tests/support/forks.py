"""Running `parlour` in a fork of a process that has already loaded it.

Loading the server or the engine takes over a second, and a fork takes none of
that. A fork is still a process of its own, which a test can kill or limit.
"""

import contextlib
import multiprocessing
import os
import subprocess
import sys
import tempfile
from multiprocessing import forkserver
from multiprocessing.connection import Connection
from pathlib import Path

_ROOT = Path(__file__).parents[2]
_PRELOADED = "tests.support.preloaded"


class Fork:
    """A running command, with the calls of `subprocess.Popen` that tests use.

    `streams` are open files, for its standard input, output and error.
    `before` is Python that the fork runs first.
    """

    def __init__(self, arguments, streams, before=""):
        forkserver.set_forkserver_preload([_PRELOADED])
        # The process that forks finds this package only in its own folder.
        with contextlib.chdir(_ROOT):
            forkserver.ensure_running()
        # A Connection is what multiprocessing can hand a descriptor over in.
        handed = [Connection(os.dup(stream.fileno())) for stream in streams]
        self._process = multiprocessing.get_context("forkserver").Process(
            target=_enter,
            args=[arguments, dict(os.environ), handed, before],
            daemon=True,
        )
        self._process.start()
        for connection in handed:
            connection.close()
        self.args, self.pid = arguments, self._process.pid
        self.kill, self.terminate = self._process.kill, self._process.terminate

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.poll() is None:
            self.kill()
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.poll()


def start(arguments, before=""):
    """Start a command, whose `stdout` gives both its output and its errors."""
    reading, writing = os.pipe()
    with Path(os.devnull).open() as nothing, os.fdopen(writing, "w") as output:
        fork = Fork(arguments, [nothing, output, output], before)
    fork.stdout = os.fdopen(reading, encoding="utf-8")
    return fork


def run(arguments, timeout, given=b""):
    """Run a command to its end, and return what `subprocess.run` would."""
    with contextlib.ExitStack() as stack:
        files = [stack.enter_context(tempfile.TemporaryFile()) for _ in "012"]
        files[0].write(given)
        files[0].seek(0)
        status = Fork(arguments, files).wait(timeout)
        for file in files:
            file.seek(0)
        printed = [file.read().decode() for file in files[1:]]
    return subprocess.CompletedProcess(arguments, status, *printed)


def _enter(arguments, environment, streams, before):
    """In the fork: become what a new `parlour` process would be."""
    from tests.support import preloaded

    for number, stream in enumerate(streams):
        os.dup2(stream.fileno(), number)
        stream.close()
    sys.stdin, sys.stdout, sys.stderr = (
        os.fdopen(number, mode, buffering=1, encoding="utf-8", closefd=False)
        for number, mode in enumerate("rww")
    )
    os.environ.clear()
    os.environ.update(environment)
    # A daemon ends with the tests, but may start no processes of its own.
    multiprocessing.current_process().daemon = False
    exec(before, {})
    preloaded.run(arguments)
