"""`parlour players`: listing players, deleting one, or giving one a link."""

from contextlib import closing
from typing import Annotated

import typer

from parlour.cli import deletion
from parlour.cli.deletion import DryRun, local_time
from parlour.cli.serve import DEFAULT_PORT, DataDir
from parlour.core.errors import BadInput
from parlour.core.files import data_folder
from parlour.core.text import printable
from parlour.services import tokens
from parlour.storage import inventory
from parlour.storage import players as stored
from parlour.storage.database import Database
from parlour.storage.migrations import PLAYERS_SINCE
from parlour.storage.orders import Order
from parlour.storage.players import PlayerRow
from parlour.storage.site import site_url


def players(
    link: Annotated[
        str | None,
        typer.Option(
            metavar="WHO",
            help="Print a new link for this id or name, and void the old one.",
        ),
    ] = None,
    delete: Annotated[
        list[str] | None,
        typer.Option(
            metavar="WHO",
            help="Forget the player with this id or name, as 'Forget me' does.",
        ),
    ] = None,
    dry_run: DryRun = False,
    data_dir: DataDir = None,
) -> None:
    """List, link or delete the server's players, even while it runs."""
    if link is not None and delete is not None:
        raise BadInput("--link cannot go with --delete.")
    target = deletion.one_target(delete, dry_run)
    with closing(Database(data_dir or data_folder())) as database:
        has_players = database.version >= PLAYERS_SINCE
        rows = stored.everyone(database) if has_players else []
        by_id = {str(row.id): row for row in rows}
        if target is not None:
            deletion.check_version(database)
            _delete(database, _choose(by_id, target), dry_run)
        elif link is not None:
            _relink(database, by_id.get(link.strip()) or _choose(by_id, link))
        else:
            _list(rows, inventory.guests(database))


def _list(rows: list[PlayerRow], guests: set[int]) -> None:
    if not rows:
        print("There are no players yet.")
        return
    # The name comes last, since its width on a screen cannot be counted.
    print(f"{'Id':>5}  {'Games':>5}  {'Last active':<16}  {'Kind':<6}  Name")
    for row in rows:
        kind = "guest" if row.id in guests else "member"
        print(
            f"{row.id:>5}  {row.tables:>5}  {local_time(row.last_active)}  "
            f"{kind:<6}  {printable(row.name)}"
        )
    print("For someone who lost their device: parlour players --link ID")


def _choose(by_id: dict[str, PlayerRow], who: str) -> PlayerRow:
    names = {player: row.name for player, row in by_id.items()}
    return by_id[deletion.choose(names, who, "player")]


def _delete(database: Database, row: PlayerRow, dry_run: bool) -> None:
    order = Order("player", str(row.id))
    owned = inventory.belongings(database, row.id)
    if dry_run:
        # Only the erasure itself can tell which tables go with a player.
        with deletion.rehearsal(database, order) as copy:
            kept = inventory.stored_among(copy, owned.codes)
    else:
        deletion.delete(database, order)
        kept = inventory.stored_among(database, owned.codes)
    verb = "Would delete" if dry_run else "Deleted"
    print(f"{verb} player {row.id}: {printable(row.name)}")
    print(f"  Games taken off their list, with any ratings: {row.tables:,}")
    lists = {
        "Decks deleted": owned.deck_titles,
        "Classes deleted": owned.class_titles,
        "Pupils deleted": owned.pupil_names,
        "Tables and sheets deleted": sorted(owned.codes - kept),
        "Unfinished games that they leave": sorted(kept & owned.unfinished),
        "Others' games that lose their name or cards": sorted(kept),
    }
    for label, items in lists.items():
        if items:
            print(f"  {label} ({len(items):,}): {printable(', '.join(items))}")
    if owned.photos:
        print(f"  Photos deleted: {owned.photos:,}")
    deletion.conclude(database, dry_run)


def _relink(database: Database, row: PlayerRow) -> None:
    from parlour.cli.qr import print_qr

    url = site_url(database) or f"http://127.0.0.1:{DEFAULT_PORT}/"
    token = tokens.new_token()
    stored.replace_token(database, row.id, tokens.hash_token(token))
    link = f"{url}#player/{token}"
    print(f"Whoever opens this link is {printable(row.name)}:")
    print(link)
    print_qr(link)
    print("Their old link, and the devices that had it, no longer work.")
