"""The folders that a match fills with records and logs."""

from collections.abc import Sequence
from pathlib import Path

from parlour import catalog
from parlour.arena.referee import Played
from parlour.core.errors import BadInput
from parlour.core.files import StrPath
from parlour.core.record import ForfeitMark, Record
from parlour.core.text import printable


def record_folder(path: StrPath) -> Path:
    """Return a folder that is ready for a match's records."""
    return _unused_folder(path, "game-*.json", "records")


def log_folder(path: StrPath) -> Path:
    """Return a folder that is ready for a match's logs."""
    return _unused_folder(path, "*-game-*-seat-*.log", "logs")


def write_records(
    folder: Path, played: Played, names: Sequence[str], last_game: int
) -> None:
    """Write a task's games, numbered as widely as the match's last."""
    bots = tuple(names[entrant] for entrant in played.task.lineup)
    for row, game in enumerate(played.games):
        number = str(played.task.games[row]).zfill(len(str(last_game)))
        marks = []
        for fault in played.faults.get(row, ()):
            after = fault.after if fault.after < len(game.history) else None
            marks.append(ForfeitMark(fault.seat, fault.reason, after))
        record = Record(game, bots, forfeits=tuple(marks))
        catalog.write(record, folder / f"game-{number}.json")


def _unused_folder(path: StrPath, pattern: str, what: str) -> Path:
    folder = Path(path)
    folder.mkdir(parents=True, exist_ok=True)
    if any(folder.glob(pattern)):
        raise BadInput(
            f"The folder '{printable(str(folder))}' already holds a match's "
            f"{what}; choose another."
        )
    return folder
