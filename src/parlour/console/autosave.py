"""Keeping each game in a record of its own, after every move."""

import os
import time
from collections.abc import Iterator
from pathlib import Path

from parlour import catalog
from parlour.core.record import Record

_UNFINISHED = "unfinished"
_FINISHED = "finished"
_SUFFIX = ".json"


def new_path(folder: Path, game: str) -> Path:
    """Return a name that no other game has, so that none is written over."""
    stamp = time.strftime("%Y-%m-%d-%H%M")
    name = f"{game}-{stamp}-{os.urandom(4).hex()}{_SUFFIX}"
    return folder / _UNFINISHED / name


def write(record: Record, path: Path) -> None:
    """Save `record` atomically; may raise OSError."""
    path.parent.mkdir(parents=True, exist_ok=True)
    catalog.write(record, path)


def retire(path: Path) -> Path:
    """Move a finished game out of the way of resuming, and say where to."""
    shelf = path.parent.with_name(_FINISHED)
    shelf.mkdir(exist_ok=True)
    return path.replace(shelf / path.name)


def unfinished(folder: Path, game: str) -> Iterator[Path]:
    """Yield the saves of `game` that were left, the last one played first."""
    dated = []
    for path in (folder / _UNFINISHED).glob(f"{game}-*{_SUFFIX}"):
        try:
            dated.append((path.stat().st_mtime_ns, path))
        except FileNotFoundError:
            # It has just been finished in another terminal.
            continue
    return (path for _, path in sorted(dated, reverse=True))
