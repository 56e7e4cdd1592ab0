"""Whom a change at a table alerts, and whose waiting alert it outdates."""

import time
from collections.abc import Iterable
from functools import partial

from parlour.services.tables.table import Table
from parlour.storage import alerts
from parlour.storage.alerts import Kind
from parlour.storage.store import Write

# A page that someone is looking at has this long to say so.
GRACE_SECONDS = 4


def note_alerts(before: Table | None, after: Table) -> Write | None:
    """Listen to tables, and store the alerts that a change calls for."""
    old, new = _calls(before) if before else {}, _calls(after)
    actors = _actors(before, after)
    outdated = (old.keys() - new.keys()) | (old.keys() & actors)
    fresh = {
        player: kind
        for player, kind in new.items()
        if old.get(player) != kind and player not in actors
    }
    decliner = None
    news = after.notices[len(before.notices) :] if before else ()
    happenings = {notice.what for notice in news}
    if "declined" in happenings and after.host_player is not None:
        fresh[after.host_player] = "declined"
        decliner = min(old.keys() - new.keys(), default=None)
    if "left" in happenings and after.status == "playing":
        fresh |= dict.fromkeys(_players(after, after.resigned[-1:]), "left")
    if not (outdated or fresh):
        return None
    due = time.time() + GRACE_SECONDS
    change = alerts.Change(
        after.code, after.version, due, outdated, fresh, decliner
    )
    return Write(partial(alerts.write, change=change))


def _calls(table: Table) -> dict[int, Kind]:
    """Return what each player needs to know of a table as it stands."""
    if table.status == "waiting":
        return {each.player: "invitation" for each in table.invitees.values()}
    if len(table.seats) < 2:
        return {}
    if table.status == "over":
        return dict.fromkeys(_players(table, range(len(table.seats))), "end")
    movers = {table.started().turn} - set(table.resigned)
    return dict.fromkeys(_players(table, movers), "turn")


def _actors(before: Table | None, after: Table) -> set[int]:
    """Return the players who know of a change, because they made it."""
    hosts = set() if after.host_player is None else {after.host_player}
    if before is None:
        # Anyone at the last table may have called a rematch.
        return set() if after.previous else hosts
    if after.closed:
        return hosts
    if after.moves > before.moves:
        return _players(after, {before.started().turn} - set(after.resigned))
    # A resignation with a notice was the doing of those who waited.
    if after.notices == before.notices:
        return _players(after, after.resigned[len(before.resigned) :])
    return set()


def _players(table: Table, seats: Iterable[int]) -> set[int]:
    players = (table.seats[seat].player for seat in seats)
    return {player for player in players if player is not None}
