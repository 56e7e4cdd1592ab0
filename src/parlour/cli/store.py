"""`parlour backup` and `parlour prune`: looking after the stored tables."""

import math
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from parlour.cli.deletion import DryRun
from parlour.cli.serve import DataDir
from parlour.core.errors import BadInput
from parlour.core.files import data_folder
from parlour.core.words import Plural
from parlour.storage import prune as pruning
from parlour.storage.backup import back_up, rotate
from parlour.storage.database import FILE_NAME, Database

_DAY_SECONDS = 86_400
_CENTURY_DAYS = 36_500
_GAME_DAYS = 30
# An open seat can wait for days, but nothing has been played at its table.
_WAITING_DAYS = 14
# Gives a `count` of things in words, such as "2 tables".
_Amount = Callable[..., Plural]
_TABLES = partial(Plural, "{count:,} table", "{count:,} tables")
_FINISHED = partial(
    Plural, "{count:,} finished table", "{count:,} finished tables"
)
_ROOMS = partial(Plural, "{count:,} waiting room", "{count:,} waiting rooms")
_PLAYERS = partial(
    Plural, "{count:,} unused player", "{count:,} unused players"
)
_SLOW_GAMES = partial(Plural, "{count:,} slow game", "{count:,} slow games")
_COPIES = partial(Plural, "{count:,} older copy", "{count:,} older copies")
_UPLOADS = partial(
    Plural, "{count:,} uploaded game", "{count:,} uploaded games"
)


def backup(
    file: Annotated[
        Path,
        typer.Argument(help="The new file to write; with --keep, a folder."),
    ],
    keep: Annotated[
        int | None,
        typer.Option(
            min=1,
            metavar="N",
            help="Add a dated copy to the folder, and keep the newest N.",
        ),
    ] = None,
    data_dir: DataDir = None,
) -> None:
    """Copy the stored tables safely, even while a server runs."""
    if keep is None and file.is_dir():
        raise BadInput(
            f"{file} is a folder. Name a new file, or add --keep N to keep "
            "dated copies there."
        )
    removed: list[Path] = []
    with closing(Database(data_dir or data_folder())) as database:
        if keep is None:
            copied = back_up(database, file)
        else:
            file, copied, removed = rotate(database, file, keep)
    print(f"Copied {_TABLES(count=copied)} to {file}.")
    if removed:
        print(f"Removed {_COPIES(count=len(removed))}.")
    print(f"To serve the copy, put it in an empty folder as {FILE_NAME}.")


def prune(
    days: Annotated[
        int | None,
        typer.Option(
            min=0,
            max=_CENTURY_DAYS,
            help="Keep what was used this recently.",
            show_default=f"{_GAME_DAYS}; {_WAITING_DAYS} with --waiting",
        ),
    ] = None,
    unfinished: Annotated[
        bool,
        typer.Option(
            "--unfinished", help="Remove waiting rooms and games in play too."
        ),
    ] = False,
    waiting: Annotated[
        bool,
        typer.Option("--waiting", help="Remove only rooms that never started."),
    ] = False,
    uploads: Annotated[
        bool,
        typer.Option("--uploads", help="Remove only games uploaded to review."),
    ] = False,
    players: Annotated[
        bool,
        typer.Option("--players", help="Remove only players who have no game."),
    ] = False,
    dry_run: DryRun = False,
    data_dir: DataDir = None,
) -> None:
    """Remove old finished tables, and old uploaded games, from the store."""
    only_some = waiting or uploads or players
    if unfinished and only_some:
        raise BadInput(
            "--unfinished removes every kind of table, so it cannot go with "
            "--waiting, --uploads or --players."
        )
    game_days = _GAME_DAYS if days is None else days
    room_days = _WAITING_DAYS if days is None else days
    with closing(Database(data_dir or data_folder())) as database:
        job = _Pruning(database, game_days, dry_run)
        if waiting:
            _Pruning(database, room_days, dry_run).tables(_ROOMS, "waiting")
        if players:
            job.rows(pruning.PLAYERS_WITH_NO_GAME, _PLAYERS)
        if unfinished:
            job.tables(_TABLES, "waiting", "playing", "over")
        elif not only_some:
            job.tables(_FINISHED, "over")
        if uploads or (
            not only_some
            and pruning.count_old(database, pruning.UPLOADS, job.before)
        ):
            job.rows(pruning.UPLOADS, _UPLOADS)


class _Pruning:
    """Removes one kind of thing at a time, and says what went."""

    def __init__(self, database: Database, days: int, dry_run: bool) -> None:
        self._database = database
        self._dry_run = dry_run
        # No days at all is how an owner asks to keep nothing.
        self._spares_slow = days > 0
        self._age = Plural("{count:,} day", "{count:,} days", count=days)
        self.before = time.time() - days * _DAY_SECONDS

    def tables(self, amount: _Amount, *statuses: str) -> None:
        database = self._database
        idle = pruning.old_tables(database, self.before, statuses)
        slow = pruning.slow_games(database) if self._spares_slow else set()
        old = [(code, version) for code, version in idle if code not in slow]
        if self._dry_run:
            print(
                f"Would remove {amount(count=len(old))} not used for "
                f"{self._age}, and keep {database.count() - len(old):,}."
            )
        else:
            self._remove(old, amount)
        if spared := len(idle) - len(old):
            verb = "Would spare" if self._dry_run else "Spared"
            print(
                f"{verb} {_SLOW_GAMES(count=spared)} used in the last "
                f"{pruning.SLOW_GAME_DAYS} days; 'parlour tables --delete "
                "CODE' removes one."
            )
        if not old:
            newer = pruning.old_tables(database, math.inf, statuses)
            _mention_newer(len(newer), amount)

    def rows(self, rows: pruning.Rows, amount: _Amount) -> None:
        database = self._database
        if self._dry_run:
            old = pruning.count_old(database, rows, self.before)
            print(f"Would remove {amount(count=old)} older than {self._age}.")
        else:
            old = pruning.remove_old(database, rows, self.before)
            print(f"Removed {amount(count=old)} older than {self._age}.")
        if not old:
            _mention_newer(pruning.count_old(database, rows, math.inf), amount)

    def _remove(self, old: list[tuple[str, int]], amount: _Amount) -> None:
        removed = 0
        try:
            for batch in pruning.remove_tables(self._database, old):
                removed += batch
        finally:
            # What went before a fault or a Ctrl-C is gone all the same.
            print(
                f"Removed {amount(count=removed)} not used for {self._age}; "
                f"kept {self._database.count():,}."
            )


def _mention_newer(count: int, amount: _Amount) -> None:
    if count:
        print(f"With --days 0 it would remove {amount(count=count)}.")
