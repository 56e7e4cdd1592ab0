"""Tables and services inside the test's own process."""

import contextlib
import json

from parlour.server.api.state import state_text
from parlour.server.api.table_request import AnyTableRequest
from parlour.services.jobs.system import SystemHost
from parlour.services.limits import Limits
from parlour.services.tables import journal
from parlour.services.tables.seating import join, open_table
from parlour.services.tokens import hash_token, new_code
from parlour.services.wiring import Services
from parlour.storage.folder import claim
from parlour.storage.store import Store
from tests.support.server import Table, mismatch

MANY = 10**9
NO_LIMITS = Limits(MANY, MANY, MANY, share_percent=100, players=MANY)
ADDRESS = "127.0.0.1"


def setup_of(game, **fields):
    """Return the setup that a request with these fields would choose."""
    body = {"game": game, "seats": ["human"] * 2, **fields}
    return AnyTableRequest.model_validate(body).root.setup()


def seated(game, **fields):
    """Return a table for two, whose tokens hash to "a" and "b"."""
    table = open_table("CODE", setup_of(game, **fields), [None] * 2, "A", "a")
    return join(table, "B", "b")


def shown(table, token_hash):
    """Return the state that the holder of a token would be sent."""
    return json.loads(state_text(table, token_hash, brief=False))


@contextlib.contextmanager
def services_in(folder, allowed=NO_LIMITS, host=None):
    """Yield services that are not yet running, and their store."""
    with claim(folder), contextlib.closing(Store(folder)) as store:
        yield Services(store, allowed, host or SystemHost()), store


def missing_for(moves):
    """Return a table of one who keeps missing, its changes, and the miss."""
    setup = setup_of("pairs", rules="base")
    table = open_table(new_code(), setup, [None], "A", hash_token("a"))
    move = "flip {} {}".format(*mismatch(table.game))
    changes = [journal.seating(table)]
    for _ in range(moves):
        table = table.play(0, move)
        changes.append(journal.last_move(table, None))
    return table, changes, move


def stored_in(server, changes):
    """Put a table that the token "a" hosts into a running server's store."""
    with contextlib.closing(Store(server.folder)) as store:
        store.append(changes)
    return Table(server, changes[0].code, ["a"])
