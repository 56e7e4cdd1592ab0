"""`parlour tables`: listing tables and score sheets, and deleting one."""

from contextlib import closing
from typing import Annotated

import typer

from parlour.cli import deletion
from parlour.cli.deletion import DryRun, local_time
from parlour.cli.serve import DataDir
from parlour.core.errors import BadInput
from parlour.core.files import data_folder
from parlour.core.text import printable, quote
from parlour.services.tokens import read_code
from parlour.storage import inventory
from parlour.storage.database import Database
from parlour.storage.inventory import TableRow
from parlour.storage.migrations import RESHAPED_SINCE
from parlour.storage.orders import Order

_HEADER = f"{'Code':<8}  {'Game':<8}  {'Status':<7}  {'Changed':<16}  Names"


def tables(
    delete: Annotated[
        list[str] | None,
        typer.Option(
            metavar="CODE", help="Delete the table or sheet with this code."
        ),
    ] = None,
    dry_run: DryRun = False,
    data_dir: DataDir = None,
) -> None:
    """List tables and sheets, or delete one, even while the server runs."""
    target = deletion.one_target(delete, dry_run)
    with closing(Database(data_dir or data_folder())) as database:
        if target is None:
            deletion.check_version(database, RESHAPED_SINCE)
            _list(inventory.tables(database))
        else:
            deletion.check_version(database)
            _delete(database, target, dry_run)


def _list(rows: list[TableRow]) -> None:
    print(_HEADER if rows else "There are no tables yet.")
    for row in rows:
        print(_line(row))


def _delete(database: Database, typed: str, dry_run: bool) -> None:
    row = inventory.table(database, read_code(printable(typed.strip())))
    if row is None:
        raise BadInput(
            f"No table or sheet has the code {quote(typed)}; 'parlour tables' "
            "lists them."
        )
    if not dry_run:
        deletion.delete(database, Order("table", row.code))
    verb = "Would delete" if dry_run else "Deleted"
    print(f"{verb} this game, with its moves, messages and review:")
    print(f"  {_line(row)}")
    if row.status == "over":
        print("Its players keep the result, their ratings and their puzzles.")
    else:
        print("It is unfinished, so it counts for nobody.")
    deletion.conclude(database, dry_run)


def _line(row: TableRow) -> str:
    # The names come last, since their width on a screen cannot be counted.
    return printable(
        f"{row.code:<8}  {row.game:<8}  {row.status:<7}  "
        f"{local_time(row.changed_at)}  {', '.join(row.names)}"
    )
