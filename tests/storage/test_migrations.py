"""Stores of version 2, whose changes had no tag, open as tagged events."""

import contextlib
import json

from parlour.services.limits import MAX_MOVES
from parlour.services.tables import journal
from parlour.storage.migrations import MIGRATIONS
from parlour.storage.store import Store
from tests.support.server import database, good_move
from tests.support.tables import missing_for, seated

# All that version 2 wrote.
OLD_FIELDS = "step request_id setup host_key seats notices rematch record"


def untagged(data):
    event = json.loads(data)
    old = {name: event[name] for name in OLD_FIELDS.split() if name in event}
    return json.dumps(old, separators=(",", ":"))


def upgraded(folder, changes):
    """Write changes as version 2 did, and return the store of today."""
    with database(folder) as old:
        old.executescript(f"{';'.join(MIGRATIONS[:2])}; PRAGMA user_version=2")
        old.execute("BEGIN")
        old.execute("INSERT INTO tables VALUES (?)", [changes[0].code])
        old.executemany(
            "INSERT INTO changes VALUES (?, ?, 'playing', 0, ?, 0)",
            [
                (change.code, version, untagged(change.data))
                for version, change in enumerate(changes, 1)
            ],
        )
        old.execute("COMMIT")
    return contextlib.closing(Store(folder))


def test_moves_keep_their_request_ids_whatever_those_hold(tmp_path):
    table = seated("qwirkle", options={"finish_bonus": False})
    changes, answered = [journal.seating(table)], {}
    for request_id in ("\ud800", '{"step":', "é"):
        seat = table.game.turn
        table = table.play(seat, good_move(table.game))
        changes.append(journal.last_move(table, request_id))
        answered[seat, request_id] = len(changes)
    with upgraded(tmp_path, changes) as store:
        stored = store.changes(table.code)
    tags = [(event["event"], event["v"]) for event in map(json.loads, stored)]
    assert tags == [("seated", 1)] + [("moved", 1)] * 3
    found, found_answered = journal.rebuild(table.code, stored)
    assert (found.game, found.seats) == (table.game, table.seats)
    assert (found.setup, found_answered) == (table.setup, answered)


def test_a_game_that_was_stuck_at_the_move_limit_is_over(tmp_path):
    _, changes, _ = missing_for(MAX_MOVES)
    with upgraded(tmp_path, changes) as store, store.reading() as db:
        query = "SELECT version FROM changes WHERE status = 'over'"
        assert db.execute(query).fetchall() == [(MAX_MOVES + 1,)]
