"""Holding a worker to a limit on memory, which only Linux can enforce."""

import contextlib
import mmap
import os
import sys
from pathlib import Path

_DATA_FIELD = 5


def limit(most_bytes: int) -> None:
    """Make this process fail to allocate more than `most_bytes` in all."""
    if sys.platform == "linux":
        import resource

        # openpyxl loads NumPy, which would reserve memory for every core.
        os.environ["OPENBLAS_NUM_THREADS"] = "1"
        # This fails if a stricter limit is in force already.
        with contextlib.suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_DATA, (most_bytes, most_bytes))


def held_by(process: int) -> int:
    """Return the bytes that count against a process's limit, or else 0."""
    try:
        pages = Path(f"/proc/{process}/statm").read_text().split()
    except OSError:
        return 0
    return int(pages[_DATA_FIELD]) * mmap.PAGESIZE
