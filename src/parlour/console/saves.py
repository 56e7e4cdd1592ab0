"""Opening a saved game: from a file that is named, or one that was left."""

import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from parlour import catalog
from parlour.console import autosave
from parlour.console.context import Context
from parlour.console.screen import Screen
from parlour.console.seating import check_fit
from parlour.core.errors import BadFile, BadInput
from parlour.core.record import Record
from parlour.core.text import counted, listed, printable, quote


class Saved(NamedTuple):
    """A game to play, and where it came from."""

    record: Record
    # The autosave that it came from and goes on in, if it did.
    autosave: Path | None = None


def open_file(
    context: Context, path: str, name: str, finish_bonus: bool = True
) -> Saved:
    """Read a game of `name` that has room for the computers asked for.

    BadFile names the file and the cause.
    """
    record = _read(path, name, finish_bonus)
    check_fit(len(context.bots), len(record.game.names))
    if context.extras.autosave and autosave.owns(context.folder(), path, name):
        _check_bots(context, record)
        return Saved(record, Path(path).resolve())
    return Saved(record)


def tell_warnings(context: Context, record: Record) -> None:
    """Explain the oddities that loading put up with."""
    for warning in record.warnings:
        context.screen.explain(f"Warning: {warning}")


def open_last(context: Context, name: str) -> Saved:
    """Return the begun game of `name` that was left last, or raise BadInput."""
    for saved in _autosaves(context.screen, context.folder(), name):
        check_fit(len(context.bots), len(saved.record.game.names))
        if is_begun(saved.record):
            _check_bots(context, saved.record)
            return saved
    raise BadInput(f"There is no game of {name.title()} to resume.")


def unfinished(
    screen: Screen, folder: Path, name: str
) -> Iterator[tuple[Path, str]]:
    """Yield the file and a description of each game that was begun and left."""
    for record, path in _autosaves(screen, folder, name):
        if path and is_begun(record) and not record.game.is_over:
            try:
                yield path, _describe(record, path.stat().st_mtime)
            except FileNotFoundError:
                # It has just been finished in another terminal.
                continue


def would_lose(path: str) -> bool:
    """Say whether `path` is a file that holds anything but a saved game."""
    try:
        if not (Path(path).is_file() and Path(path).stat().st_size):
            return False
    except OSError:
        # Writing fails too, and says why.
        return False
    try:
        return catalog.sheet_format(catalog.read(path).game) is not None
    except BadFile:
        return True


def is_begun(record: Record) -> bool:
    """Say whether a game is more than a deal that nobody went on with."""
    game, bots = record.game, record.bots
    # A save with no history shows only by its scores that it was played.
    if sum(game.scores) > sum(step.points for step in game.history):
        return True
    if not any(bots) or all(bots):
        return bool(game.history)
    # A computer opens without being asked.
    return any(not bots[step.seat] for step in game.history)


def _check_bots(context: Context, record: Record) -> None:
    """Refuse to carry on without a bot, which its autosave would then lose."""
    if not any(record.bots):
        return
    # Imported late, since a game between people starts sooner without it.
    from parlour.console import computers

    if missing := computers.seat(record, context.bots).missing:
        raise BadInput(
            "This game has a bot that plays only if the command line names "
            f"it. Add:\n{computers.flags_for(missing)}"
        )


def _autosaves(screen: Screen, folder: Path, name: str) -> Iterator[Saved]:
    for path in autosave.unfinished(folder, name):
        try:
            yield Saved(_read(path, name), path)
        except BadFile as error:
            screen.explain(str(error))


def _read(path: str | Path, name: str, finish_bonus: bool = True) -> Record:
    try:
        record = catalog.read(path, finish_bonus=finish_bonus)
        if record.game.name != name:
            raise BadFile(f"That is a game of {record.game.name.title()}.")
        if catalog.sheet_format(record.game):
            raise BadFile(
                "That is a score sheet, with no hands to play on from. Open "
                "it in the browser, or with 'parlour review'."
            )
    except BadFile as error:
        shown = printable(str(path)) if isinstance(path, Path) else quote(path)
        raise BadFile(f"{shown}: {error}") from None
    return record


def _describe(record: Record, played_at: float) -> str:
    game = record.game
    when = time.strftime("%d %b %H:%M", time.localtime(played_at))
    players = listed(
        f"{name} ({score})"
        for name, score in zip(game.names, game.scores, strict=True)
    )
    moves = counted(len(game.history), "move")
    return f"{when}  {players}; {game.rules} rules, {moves}"
