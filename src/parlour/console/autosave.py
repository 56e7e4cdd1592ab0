"""Keeping each game in a record of its own, after every move."""

import contextlib
import os
import time
from pathlib import Path

from parlour import catalog
from parlour.console.screen import Screen
from parlour.core.record import Record
from parlour.core.text import printable

_UNFINISHED = "unfinished"
_FINISHED = "finished"
_SUFFIX = ".json"


def new_path(folder: Path, game: str) -> Path:
    """Return a name that no other game has, so that none is written over."""
    stamp = time.strftime("%Y-%m-%d-%H%M")
    name = f"{game}-{stamp}-{os.urandom(4).hex()}{_SUFFIX}"
    return folder / _UNFINISHED / name


class Autosave:
    """One game's file. Failing to write it is explained, and stops no game."""

    def __init__(self, path: Path, screen: Screen) -> None:
        self._path, self._screen = path, screen
        self._saved: Record | None = None
        self._warned = False

    def save(self, record: Record, remind: bool = False) -> bool:
        """Say whether `record` is kept; warn once, unless asked to `remind`."""
        if self._saved is record:
            return True
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            catalog.write(record, self._path)
        except OSError as error:
            if remind or not self._warned:
                place = printable(str(self._path.parent))
                self._screen.explain(
                    f"The game could not be autosaved in {place}: "
                    f"{error.strerror}."
                )
            self._warned = True
            return False
        self._saved, self._warned = record, False
        return True

    def retire(self) -> Path:
        """Move a finished game out of the way of resuming; say where it is."""
        shelf = self._path.parent.with_name(_FINISHED)
        try:
            shelf.mkdir(exist_ok=True)
            return self._path.replace(shelf / self._path.name)
        except OSError:
            return self._path


def owns(folder: Path, path: str, game: str) -> bool:
    """Say whether `path` is the autosave of a game that was left."""
    real = Path(path).resolve()
    in_folder = real.parent == (folder / _UNFINISHED).resolve()
    return in_folder and real.match(_pattern(game))


def unfinished(folder: Path, game: str) -> list[tuple[float, Path]]:
    """Return the time and path of each save of `game` left, latest first."""
    dated = []
    for path in (folder / _UNFINISHED).glob(_pattern(game)):
        # A game may have just been finished in another terminal.
        with contextlib.suppress(FileNotFoundError):
            dated.append((path.stat().st_mtime, path))
    return sorted(dated, reverse=True)


def _pattern(game: str) -> str:
    return f"{game}-*{_SUFFIX}"
