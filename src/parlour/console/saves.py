"""Opening a saved game: from a file that is named, or one that was left."""

import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from parlour import catalog
from parlour.console import autosave
from parlour.console.context import Context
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
        return Saved(record, Path(path).resolve())
    return Saved(record)


def tell_warnings(context: Context, record: Record) -> None:
    """Explain the oddities that loading put up with."""
    for warning in record.warnings:
        context.screen.explain(f"Warning: {warning}")


def open_last(context: Context, name: str) -> Saved:
    """Return the begun game of `name` that was left last, or raise BadInput."""
    for saved in _autosaves(context, name):
        check_fit(len(context.bots), len(saved.record.game.names))
        if is_begun(saved.record):
            return saved
    raise BadInput(f"There is no game of {name.title()} to resume.")


def unfinished(context: Context, name: str) -> Iterator[tuple[Path, str]]:
    """Yield the file and a description of each game that was begun and left."""
    for record, path in _autosaves(context, name):
        if path and is_begun(record) and not record.game.is_over:
            try:
                yield path, _describe(record, path.stat().st_mtime)
            except FileNotFoundError:
                # It has just been finished in another terminal.
                continue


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


def _autosaves(context: Context, name: str) -> Iterator[Saved]:
    for path in autosave.unfinished(context.folder(), name):
        try:
            yield Saved(_read(path, name), path)
        except BadFile as error:
            context.screen.explain(str(error))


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
