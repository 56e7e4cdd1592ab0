"""Opening a saved game: from a file that is named, or one that was left."""

import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from parlour import catalog
from parlour.console import autosave
from parlour.console.context import Context
from parlour.console.roster import check_fit
from parlour.console.screen import Screen
from parlour.core.errors import BadFile, BadInput
from parlour.core.record import Record
from parlour.core.spec import DEFAULT_TIMEOUT
from parlour.core.text import printable, quote
from parlour.core.words import Listed, Plural

if TYPE_CHECKING:
    from parlour.console.computers import Computer


class Saved(NamedTuple):
    """A game to play, and where it came from."""

    record: Record
    # The autosave that it came from and goes on in, if it did.
    autosave: Path | None = None


class Unfinished(NamedTuple):
    """An autosaved game that was left."""

    record: Record
    path: Path
    played_at: float

    def describe(self) -> str:
        """Return a line that says when it was left, by whom, and how far on."""
        game = self.record.game
        when = time.strftime("%d %b %H:%M", time.localtime(self.played_at))
        players = Listed(
            f"{name} ({score})"
            for name, score in zip(game.names, game.scores, strict=True)
        )
        count = len(game.history)
        moves = Plural("{count:,} move", "{count:,} moves", count=count)
        return f"{when}  {players}; {game.rules} rules, {moves}"


def open_requested(
    context: Context, name: str, finish_bonus: bool = True
) -> Saved | None:
    """Return the game of `name` that the command line asks for, if any."""
    if context.file is not None:
        return open_file(context, context.file, name, finish_bonus)
    if not context.resume:
        return None
    for record, path, _ in _autosaves(context.screen, context.folder(), name):
        check_fit(len(context.bots), len(record.game.names))
        if is_begun(record):
            _check_bots(context, record, ["--resume"])
            return Saved(record, path)
    raise BadInput(f"There is no game of {name.title()} to resume.")


def open_file(
    context: Context, path: str, name: str, finish_bonus: bool = True
) -> Saved:
    """Read a game of `name` that has room for the computers asked for.

    BadFile names the file and the cause.
    """
    record = _read(path, name, finish_bonus)
    check_fit(len(context.bots), len(record.game.names))
    if context.extras.autosave and autosave.owns(context.folder(), path, name):
        start = ["--autosave", file_argument(path)]
        _check_bots(context, record, start)
        return Saved(record, Path(path).resolve())
    return Saved(record)


def unfinished(screen: Screen, folder: Path, name: str) -> Iterator[Unfinished]:
    """Yield each game of `name` that was begun and left, the latest first."""
    for left in _autosaves(screen, folder, name):
        if is_begun(left.record) and not left.record.game.is_over:
            yield left


def would_lose(path: str, name: str) -> bool:
    """Say whether `path` is a file that holds anything but a game of `name`."""
    try:
        if not (Path(path).is_file() and Path(path).stat().st_size):
            return False
    except OSError:
        # Writing fails too, and says why.
        return False
    try:
        _read(path, name)
    except BadFile:
        return True
    return False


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


def missing_bots(record: Record, asked: Sequence["Computer"] = ()) -> list[str]:
    """Return the bots of a record that neither a level nor `asked` can play."""
    if not any(record.bots):
        return []
    # Imported late, since a game between people starts sooner without it.
    from parlour.console import computers

    return computers.seat(record, asked).missing


def resume_command(
    screen: Screen,
    record: Record,
    start: Sequence[str],
    bots: Sequence[str],
    timeout: float = DEFAULT_TIMEOUT,
    hides_hands: bool = False,
) -> str:
    """Return the shell command that carries on; `start` finds the game."""
    # Imported late, since a piped game starts sooner without it.
    import shlex

    words = list(start)
    if hides_hands and record.bots.count(None) > 1:
        words.append("--pass-and-play")
    for bot in bots:
        words += ["--bot", bot]
    if bots and timeout != DEFAULT_TIMEOUT:
        words += ["--timeout", f"{timeout:g}"]
    arguments = shlex.join(map(printable, words))
    return f"{screen.command(record.game.name)} {arguments}"


def file_argument(path: str) -> str:
    """Return a file's name in a form that cannot be taken for a flag."""
    return f"./{path}" if path.startswith("-") else path


def _check_bots(context: Context, record: Record, start: list[str]) -> None:
    """Refuse to carry on without a bot, which its autosave would then lose."""
    if missing := missing_bots(record, context.bots):
        command = resume_command(
            context.screen,
            record,
            start,
            [*(each.text for each in context.bots), *missing],
            context.timeout,
            context.extras.pass_and_play,
        )
        raise BadInput(
            "This game has a bot that plays only if the command line names "
            f"it. Carry on with:\n{command}"
        )


def _autosaves(screen: Screen, folder: Path, name: str) -> Iterator[Unfinished]:
    for played_at, path in autosave.unfinished(folder, name):
        try:
            yield Unfinished(_read(path, name), path, played_at)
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
