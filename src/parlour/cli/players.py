"""`parlour players`: listing players, and helping one who lost their link."""

import time
from contextlib import closing
from typing import Annotated

import typer

from parlour.cli.serve import DEFAULT_PORT, DataDir
from parlour.core.errors import BadInput
from parlour.core.files import data_folder
from parlour.core.text import printable, quote
from parlour.core.words import Listed
from parlour.services import tokens
from parlour.storage import players as stored
from parlour.storage.database import Database
from parlour.storage.migrations import PLAYERS_SINCE
from parlour.storage.players import PlayerRow


def players(
    link: Annotated[
        str | None,
        typer.Option(
            metavar="WHO",
            help="Print a new link for this id or name, and void the old one.",
        ),
    ] = None,
    data_dir: DataDir = None,
) -> None:
    """List the players that the server remembers, even while it runs."""
    with closing(Database(data_dir or data_folder())) as database:
        has_players = database.version >= PLAYERS_SINCE
        rows = stored.everyone(database) if has_players else []
        if link is None:
            _list(rows)
        else:
            _relink(database, _choose(rows, link))


def _list(rows: list[PlayerRow]) -> None:
    if not rows:
        print("There are no players yet.")
        return
    # The name comes last, since its width on a screen cannot be counted.
    print(f"{'Id':>5}  {'Games':>5}  {'Last active':<16}  Name")
    for row in rows:
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(row.last_active))
        print(f"{row.id:>5}  {row.tables:>5}  {when}  {printable(row.name)}")
    print("For someone who lost their device: parlour players --link ID")


def _choose(rows: list[PlayerRow], who: str) -> PlayerRow:
    who = who.strip()
    found = [row for row in rows if str(row.id) == who] or [
        row for row in rows if row.name.casefold() == who.casefold()
    ]
    if not found:
        raise BadInput(
            f"No player has the id or name {quote(who)}; 'parlour players' "
            "lists them."
        )
    if len(found) > 1:
        ids = Listed((str(row.id) for row in found), "or")
        raise BadInput(
            f"Several players are called {quote(who)}; give an id: {ids}."
        )
    return found[0]


def _relink(database: Database, row: PlayerRow) -> None:
    from parlour.cli.qr import print_qr

    url = stored.site_url(database) or f"http://127.0.0.1:{DEFAULT_PORT}/"
    token = tokens.new_token()
    stored.replace_token(database, row.id, tokens.hash_token(token))
    link = f"{url}#player/{token}"
    print(f"Whoever opens this link is {printable(row.name)}:")
    print(link)
    print_qr(link)
    print("Their old link, and the devices that had it, no longer work.")
