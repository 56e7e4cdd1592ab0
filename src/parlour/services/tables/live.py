"""A table that is in use: its latest version, and who is looking at it."""

import asyncio
import time
from collections import deque
from dataclasses import dataclass, field

from parlour.core.protocols import Json
from parlour.services.tables.journal import Answered
from parlour.services.tables.table import Table

# A client this far behind loses the oldest versions, and costs no more.
BACKLOG = 16
# How long a seat with no socket counts as connected after it polls.
POLL_SECONDS = 10


@dataclass(eq=False)
class Watcher:
    """One socket, and the versions that it has yet to be sent."""

    key: str | None
    wants_pulse: bool = False
    # The connected seats that it last heard of; None when a pulse is due.
    told: list[int] | None = None
    unsent: deque[Table] = field(default_factory=lambda: deque(maxlen=BACKLOG))
    stirred: asyncio.Event = field(default_factory=asyncio.Event)


@dataclass(eq=False)
class LiveTable:
    """What is held in memory for a table, and dropped when it idles."""

    table: Table
    answered: Answered
    # Held from reading `table` until its next version is stored.
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    watchers: set[Watcher] = field(default_factory=set)
    polled: dict[str, float] = field(default_factory=dict)
    bot: asyncio.Task[None] | None = None
    # Set by a failed write, after which only the store knows the truth.
    in_doubt: bool = False

    def publish(self, table: Table) -> None:
        """Make a stored version the latest, and queue it for each socket."""
        self.table = table
        for watcher in self.watchers:
            watcher.unsent.append(table)
        self.stir()

    def stir(self) -> None:
        """Wake each socket's sender."""
        for watcher in self.watchers:
            watcher.stirred.set()

    def note_poll(self, key: str) -> None:
        """Count the holder of `key` as connected for a while."""
        before = self.pulse()
        self.polled[key] = time.monotonic()
        if self.pulse() != before:
            self.stir()

    def pulse(self) -> Json:
        """Return the latest version's number, and the connected seats."""
        since = time.monotonic() - POLL_SECONDS
        keys = {watcher.key for watcher in self.watchers}
        keys |= {key for key, at in self.polled.items() if at > since}
        seats = {self.table.seat_of(key) for key in keys}
        connected = sorted(seat for seat in seats if seat is not None)
        return {"version": self.table.version, "connected": connected}
