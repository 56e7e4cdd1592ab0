"""Finding out whether the terminal obeys ANSI codes."""

import os
import sys

_STANDARD_OUTPUT = -11
# ENABLE_PROCESSED_OUTPUT and ENABLE_VIRTUAL_TERMINAL_PROCESSING.
_ANSI_MODE = 0x1 | 0x4
_TERMINAL_VARIABLES = ("TERM", "TERM_PROGRAM", "WT_SESSION")


def enable_ansi() -> bool:
    """Turn ANSI codes on where that is needed, and say whether they work."""
    if sys.platform != "win32":
        return os.environ.get("TERM") not in ("dumb", "unknown")
    import ctypes
    from ctypes import wintypes

    kernel = ctypes.WinDLL("kernel32")
    kernel.GetStdHandle.restype = wintypes.HANDLE
    console = wintypes.HANDLE(kernel.GetStdHandle(_STANDARD_OUTPUT))
    mode = wintypes.DWORD()
    if kernel.GetConsoleMode(console, ctypes.pointer(mode)):
        # A console that would print the codes instead refuses this mode.
        return bool(kernel.SetConsoleMode(console, mode.value | _ANSI_MODE))
    # There is no console to ask behind a pipe, which is what Git Bash gives.
    return any(name in os.environ for name in _TERMINAL_VARIABLES)
