"""`parlour invite`: a link that makes one new member of a private server."""

import sys
from contextlib import closing
from pathlib import Path

from parlour.cli.qr import print_qr
from parlour.cli.serve import DEFAULT_PORT, DataDir
from parlour.core.files import data_folder
from parlour.services.limits import INVITATION_DAYS
from parlour.services.players.membership import new_invitation
from parlour.storage.database import FILE_NAME, Database
from parlour.storage.errors import StoreError
from parlour.storage.folder import claim
from parlour.storage.migrations import SLOW_GAMES_SINCE
from parlour.storage.site import site_url
from parlour.storage.store import Store


def invite(data_dir: DataDir = None) -> None:
    """Print a link that makes one new player, even while the server runs."""
    folder = data_dir or data_folder()
    if data_dir is None and not (folder / FILE_NAME).exists():
        raise StoreError(
            f"No server has run in {folder}. Start the server first, or give "
            "its --data-dir."
        )
    if not _takes_invitations(folder):
        _prepare(folder)
    with closing(Database(folder)) as database:
        url = site_url(database)
        invitation = new_invitation(database, None)
    base = url or f"http://127.0.0.1:{DEFAULT_PORT}/"
    link = f"{base}#invitation/{invitation}"
    print(link)
    print_qr(link)
    # Only the link goes to standard output, so that a script can pass it on.
    _note(f"The link makes one new player, within {INVITATION_DAYS} days.")
    if url is None:
        _note(
            f"No server has run in {folder} yet, so the link's address is a "
            "guess. If your server uses another folder, the link will not work."
        )


def _takes_invitations(folder: Path) -> bool:
    if not (folder / FILE_NAME).exists():
        return False
    with closing(Database(folder)) as database:
        return database.version >= SLOW_GAMES_SINCE


def _prepare(folder: Path) -> None:
    """Make or upgrade the store, as the server would at its start."""
    try:
        # The claim fails while an older server runs, which needs its own shape.
        with claim(folder):
            Store(folder).close()
    except StoreError as error:
        raise StoreError(
            f"The store in {folder} cannot hold invitations yet. Start the "
            "server with this release, and then run 'parlour invite' again. "
            f"The store could not be prepared now: {error}"
        ) from None


def _note(text: str) -> None:
    print(text, file=sys.stderr)
