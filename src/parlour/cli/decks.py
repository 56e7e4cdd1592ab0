"""`parlour decks`: listing the players' decks, and deleting one."""

from contextlib import closing
from typing import Annotated

import typer

from parlour.cli import deletion
from parlour.cli.deletion import DryRun, local_time
from parlour.cli.serve import DataDir
from parlour.core.files import data_folder
from parlour.core.text import printable
from parlour.storage import inventory
from parlour.storage.database import Database
from parlour.storage.inventory import DeckRow
from parlour.storage.migrations import DECKS_SINCE
from parlour.storage.orders import Order


def decks(
    delete: Annotated[
        list[str] | None,
        typer.Option(
            metavar="DECK", help="Delete the deck with this id or title."
        ),
    ] = None,
    dry_run: DryRun = False,
    data_dir: DataDir = None,
) -> None:
    """List the players' decks, or delete one, even while the server runs."""
    target = deletion.one_target(delete, dry_run)
    with closing(Database(data_dir or data_folder())) as database:
        has_decks = database.version >= DECKS_SINCE
        rows = inventory.decks(database) if has_decks else []
        if target is None:
            _list(rows)
        else:
            deletion.check_version(database)
            titles = {row.id: row.title for row in rows}
            chosen = deletion.choose(titles, target, "deck")
            _delete(database, next(r for r in rows if r.id == chosen), dry_run)


def _list(rows: list[DeckRow]) -> None:
    if not rows:
        print("There are no decks yet.")
        return
    print(f"{'Id':<32}  {'Pairs':>5}  {'Changed':<16}  Title (player)")
    for row in rows:
        when = local_time(row.changed_at)
        print(f"{row.id:<32}  {row.pairs:>5}  {when}  {_label(row)}")


def _delete(database: Database, row: DeckRow, dry_run: bool) -> None:
    use = inventory.deck_use(database, row.id)
    if not dry_run:
        deletion.delete(database, Order("deck", row.id))
    verb = "Would delete" if dry_run else "Deleted"
    print(f"{verb} deck {row.id}: {_label(row)}")
    print(f"  Pairs deleted: {row.pairs:,}")
    print(f"  Photos deleted: {use.photos:,}")
    print(f"  Results deleted: {use.results:,}")
    print(f"  Assignments deleted: {use.assignments:,}")
    print(f"  Tables that stay, with letters for its cards: {use.tables:,}")
    deletion.conclude(database, dry_run)


def _label(row: DeckRow) -> str:
    return printable(f"{row.title} ({row.player_name}, player {row.player})")
