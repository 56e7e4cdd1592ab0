"""Devices' subscriptions to alerts, and the alerts that wait to be sent."""

import secrets
import sqlite3
from collections.abc import Collection, Mapping, Sequence
from typing import Literal, NamedTuple

from parlour.storage.database import Database

Kind = Literal["turn", "invitation", "declined", "left", "end"]
_KEY_BYTES = 32
_OF_PLAYER = "subscription IN (SELECT id FROM subscriptions WHERE player = ?)"
# An alert holds no name of its own, so forgetting a player need not rewrite it.
_DUE = """
    SELECT endpoint, public_key, secret, alerts.id, kind, code, failures,
        subscription, own.service, language, players.id, name, summary,
        (SELECT name FROM players WHERE id = decliner),
        EXISTS (
            SELECT * FROM subscriptions AS other
            WHERE other.endpoint = own.endpoint AND other.id != own.id
        )
    FROM alerts CROSS JOIN subscriptions AS own ON own.id = subscription
    CROSS JOIN player_tables USING (code, player)
    CROSS JOIN players ON players.id = own.player
    WHERE due <= ? AND alerts.service = ? ORDER BY failures, due LIMIT ?
"""


class Subscription(NamedTuple):
    """Where a browser takes alerts, and its keys in base64url."""

    endpoint: str
    public_key: str
    secret: str


class Device(NamedTuple):
    """A subscription, with its push service's name and its language's code."""

    to: Subscription
    service: str
    language: str


class Change(NamedTuple):
    """What one version of a table means for its players' alerts."""

    code: str
    version: int
    due: float
    # The players whose waiting alerts no longer hold, and those with new ones.
    outdated: Collection[int]
    fresh: Mapping[int, Kind]
    # The player who declined an invitation, if that was the change.
    decliner: int | None


class Alert(NamedTuple):
    """An alert for one player on one device."""

    to: Subscription
    id: int
    kind: Kind
    code: str
    failures: int
    subscription: int
    service: str
    language: str
    player: int
    name: str
    # The table as the player's list has it, as JSON.
    summary: str
    # The name of whoever declined an invitation, unless they are forgotten.
    decliner: str | None
    # Whether other players have alerts on the same device.
    is_shared: bool


class Outcome(NamedTuple):
    """What came of sending an alert. With no `retry_at`, it is done with."""

    alert: Alert
    retry_at: float | None = None
    is_dead: bool = False


def signing_key(database: Database) -> bytes:
    """Return the server's secret key, which is made when first asked for.

    It is in the store, since every subscription is void without it.
    """
    key = database.first(bytes, "SELECT secret FROM push_key")
    if key is None:
        key = secrets.token_bytes(_KEY_BYTES)
        with database.writing() as db:
            db.execute("INSERT INTO push_key VALUES (?)", [key])
    return key


def subscribe(
    database: Database, player: int, device: Device, most: int
) -> None:
    """Keep a player's device, and no more than their `most` latest ones."""
    with database.writing() as db:
        db.execute(
            "INSERT INTO subscriptions SELECT NULL, id, ?, ?, ?, ?, ? "
            "FROM players WHERE id = ? ON CONFLICT (endpoint, player) "
            "DO UPDATE SET (public_key, secret, language) = "
            "(excluded.public_key, excluded.secret, excluded.language)",
            [*device.to, device.service, device.language, player],
        )
        db.execute(
            "DELETE FROM subscriptions WHERE id IN (SELECT id FROM "
            "subscriptions WHERE player = ? ORDER BY 1 DESC LIMIT -1 OFFSET ?)",
            [player, most],
        )


def unsubscribe(database: Database, player: int, endpoint: str) -> None:
    """Remove a player's device, with the alerts that wait for it."""
    with database.writing() as db:
        query = "DELETE FROM subscriptions WHERE player = ? AND endpoint = ?"
        db.execute(query, [player, endpoint])


def write(db: sqlite3.Connection, change: Change) -> None:
    """Replace some players' alerts for a table, in the caller's commit."""
    code, version, due, outdated, fresh, decliner = change
    db.executemany(
        f"DELETE FROM alerts WHERE code = ? AND {_OF_PLAYER}",
        [(code, player) for player in outdated],
    )
    db.executemany(
        "REPLACE INTO alerts "
        "(subscription, service, code, kind, version, due, decliner) "
        "SELECT id, service, ?, ?, ?, ?, ? FROM subscriptions WHERE player = ?",
        [
            (code, kind, version, due, decliner, player)
            for player, kind in fresh.items()
        ],
    )


def put_off(
    database: Database,
    player: int,
    code: str,
    version: int,
    until: float | None,
) -> bool:
    """Delay a player's alerts up to a version, for good if `until` is None.

    It returns whether any of those alerts still waits.
    """
    seen = f"code = ? AND version <= ? AND {_OF_PLAYER}"
    which = code, version, player
    if not database.rows(f"SELECT id FROM alerts WHERE {seen}", *which):
        return False
    with database.writing() as db:
        if until is None:
            db.execute(f"DELETE FROM alerts WHERE {seen}", which)
        else:
            db.execute(
                f"UPDATE alerts SET due = ? WHERE {seen}", (until, *which)
            )
    return until is not None


def due(
    database: Database, now: float, services: Sequence[str], most: int
) -> list[Alert]:
    """Return up to `most` due alerts of each service, the untried first."""
    fields = len(Subscription._fields)
    return [
        Alert(Subscription(*row[:fields]), *row[fields:])
        for service in services
        for row in database.rows(_DUE, now, service, most)
    ]


def settle(database: Database, outcomes: Sequence[Outcome]) -> None:
    """Store what came of some alerts, in one commit."""
    with database.writing() as db:
        for alert, retry_at, is_dead in outcomes:
            if is_dead:
                query = "DELETE FROM subscriptions WHERE id = ?"
                db.execute(query, [alert.subscription])
            elif retry_at is None:
                db.execute("DELETE FROM alerts WHERE id = ?", [alert.id])
            else:
                db.execute(
                    "UPDATE alerts SET due = max(due, ?), "
                    "failures = failures + 1 WHERE id = ?",
                    [retry_at, alert.id],
                )
