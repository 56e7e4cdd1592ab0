"""What `parlour players`, `decks` and `tables` share: choosing and deleting."""

import asyncio
import contextlib
import tempfile
import time
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Annotated

import typer

from parlour.core.errors import BadInput
from parlour.core.text import quote
from parlour.core.words import Listed
from parlour.storage import orders, upgrade_copies
from parlour.storage.backup import back_up
from parlour.storage.database import FILE_NAME, Database
from parlour.storage.errors import FolderInUse, StoreError
from parlour.storage.folder import claim
from parlour.storage.migrations import MIGRATIONS
from parlour.storage.orders import Order
from parlour.storage.store import Store

DryRun = Annotated[
    bool, typer.Option("--dry-run", help="Say what would go; remove nothing.")
]
# What follows this is an id, even if something has that id as its name.
_ID_PREFIX = "id:"
_WAIT_SECONDS = 120


def local_time(moment: float) -> str:
    """Return a time for a column of 16 characters."""
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(moment))


def one_target(targets: list[str] | None, dry_run: bool) -> str | None:
    """Return what --delete names, if anything; refuse flags that do not fit."""
    if dry_run and not targets:
        raise BadInput("--dry-run goes only with --delete.")
    if targets and len(targets) > 1:
        raise BadInput("Give --delete once; each command deletes one thing.")
    return targets[0] if targets else None


def check_version(database: Database, since: int = len(MIGRATIONS)) -> None:
    """Refuse a store that is too old, since only the server upgrades one."""
    if database.version < since:
        raise BadInput(
            f"The store in {database.folder} is from an earlier Parlour. "
            "Start this release's server on it first, to upgrade it."
        )


def choose(names: Mapping[str, str], wanted: str, noun: str) -> str:
    """Return the one id that is `wanted`, or whose name in `names` is."""
    wanted = wanted.strip()
    bare = wanted.removeprefix(_ID_PREFIX)
    if bare != wanted and bare in names:
        return bare
    found = [
        each
        for each, name in names.items()
        if wanted == each or wanted.casefold() == name.casefold()
    ]
    if not found:
        raise BadInput(
            f"No {noun} has the id or name {quote(wanted)}; 'parlour {noun}s' "
            "lists them."
        )
    if wanted in found and len(found) > 1:
        ids = Listed((_ID_PREFIX + each for each in found), "or")
        raise BadInput(f"{quote(wanted)} is both an id and a name; give {ids}.")
    if len(found) > 1:
        raise BadInput(
            f"Several {noun}s are called {quote(wanted)}; give an id: "
            f"{Listed(found, 'or')}."
        )
    return found[0]


def delete(database: Database, order: Order) -> None:
    """Have the server carry out an order, or do it here if none runs."""
    orders.add(database, order)
    deadline = time.monotonic() + _WAIT_SECONDS
    try:
        while order in orders.waiting(database):
            if time.monotonic() > deadline:
                raise StoreError(
                    f"The server has not finished deleting the {order.kind}. "
                    "See its log, and try again."
                )
            # A claim waits a second for the folder, which paces this loop.
            with contextlib.suppress(FolderInUse), claim(database.folder):
                _carry_out_here(database.folder)
    except BaseException:
        # A command that failed must not take effect at some later start.
        with contextlib.suppress(StoreError):
            orders.remove(database, order)
        raise
    if orders.target_exists(database, order):
        raise StoreError(
            f"The {order.kind} could not be deleted; the log says why."
        )


@contextlib.contextmanager
def rehearsal(database: Database, order: Order) -> Iterator[Database]:
    """Lend a passing copy of the store, in which `order` was carried out."""
    with tempfile.TemporaryDirectory(prefix="parlour-") as name:
        back_up(database, Path(name) / FILE_NAME)
        with contextlib.closing(Database(Path(name))) as copy:
            delete(copy, order)
            yield copy


def conclude(database: Database, dry_run: bool) -> None:
    """Say that nothing was changed, or else where the deleted thing remains."""
    if dry_run:
        print("This was a dry run, so nothing was changed.")
        return
    print("Earlier backups are unchanged.")
    for path, until in upgrade_copies.kept(database).items():
        print(f"The server keeps the backup {path} until {local_time(until)}.")


def _carry_out_here(folder: Path) -> None:
    # Imported late, since they load most of the server.
    from parlour.services.jobs.system import SystemHost
    from parlour.services.limits import Limits
    from parlour.services.wiring import Services

    with contextlib.closing(Store(folder)) as store:
        asyncio.run(Services(store, Limits(), SystemHost()).run_orders_alone())
