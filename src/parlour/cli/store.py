"""`parlour backup` and `parlour prune`: looking after the stored tables."""

import time
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from parlour.cli.serve import DataDir
from parlour.core.files import data_folder
from parlour.core.text import counted
from parlour.storage.store import FILE_NAME, Store

_DAY_SECONDS = 86_400
_CENTURY_DAYS = 36_500


def backup(
    file: Annotated[Path, typer.Argument(help="The new file to write.")],
    data_dir: DataDir = None,
) -> None:
    """Copy the stored tables safely, even while a server runs."""
    with closing(Store(data_dir or data_folder())) as store:
        copied = store.backup(file)
    print(f"Copied {counted(copied, 'table')} to {file}.")
    print(f"To serve the copy, put it in an empty folder as {FILE_NAME}.")


def prune(
    days: Annotated[
        int,
        typer.Option(
            min=0, max=_CENTURY_DAYS, help="Keep tables used this recently."
        ),
    ] = 30,
    unfinished: Annotated[
        bool, typer.Option("--unfinished", help="Remove abandoned games too.")
    ] = False,
    data_dir: DataDir = None,
) -> None:
    """Remove old finished tables from the store."""
    before, age = time.time() - days * _DAY_SECONDS, counted(days, "day")
    kind, removed = "table" if unfinished else "finished table", 0
    with closing(Store(data_dir or data_folder())) as store:
        try:
            for batch in store.prune(before, unfinished):
                removed += batch
        finally:
            # What went before a fault or a Ctrl-C is gone all the same.
            print(
                f"Removed {counted(removed, kind)} not used for {age}; "
                f"kept {store.count():,}."
            )
        if uploads := store.prune_uploads(before):
            print(f"Removed {counted(uploads, 'uploaded game')} as old.")
