"""Treating being told to stop like Ctrl-C."""

import contextlib
import signal
from collections.abc import Iterator


@contextlib.contextmanager
def ending_cleanly() -> Iterator[None]:
    """Raise KeyboardInterrupt at SIGTERM or SIGHUP, so that bots are ended."""
    with contextlib.ExitStack() as stack:
        for name in ("SIGTERM", "SIGHUP"):
            number = getattr(signal, name, None)
            # One that is ignored, as under nohup, stays so.
            if number and signal.getsignal(number) != signal.SIG_IGN:
                usual = signal.signal(number, signal.default_int_handler)
                stack.callback(signal.signal, number, usual)
        yield
