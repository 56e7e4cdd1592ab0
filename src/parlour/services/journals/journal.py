"""A table that is in use: its latest version, and who is looking at it."""

import asyncio
import contextlib
import time
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field

from parlour.services import limits
from parlour.services.errors import OverLimit
from parlour.services.tables.journal import Answered
from parlour.services.tables.table import Table

# A client this far behind loses the oldest versions, and costs no more.
BACKLOG = 16
# How long a seat with no socket counts as connected after it polls.
POLL_SECONDS = 10


@dataclass(eq=False)
class Watcher:
    """One client that follows a table, and the versions that it is owed."""

    token_hash: str | None
    address: str
    # The hash of the player's token, or link, that stood for `token_hash`.
    player_hash: str | None = None
    # Set once that has been voided.
    is_void: bool = False
    unsent: deque[Table] = field(default_factory=lambda: deque(maxlen=BACKLOG))
    has_news: asyncio.Event = field(default_factory=asyncio.Event)


@dataclass(eq=False)
class LiveTable:
    """What is held in memory for a table, and dropped when it idles."""

    table: Table
    answered: Answered
    # The mark of the address that opened it, in whose share its bots think.
    address: str | None = None
    # Held from reading `table` until its next version is stored.
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    # Set by a failed write, after which only the store knows the truth.
    in_doubt: bool = False
    # Set once it has been pruned from the store.
    is_gone: bool = False
    watchers: set[Watcher] = field(default_factory=set)
    # When each token last polled, by its hash.
    polled: dict[str, float] = field(default_factory=dict)
    bot: asyncio.Task[None] | None = None
    # How many moves and hints are waiting for the engine to compile.
    waiting_for_engine: int = 0
    # The latest hint by its version, and the lock that allows one at a time.
    hint: tuple[int, str] | None = None
    hinting: asyncio.Lock = field(default_factory=asyncio.Lock)

    def publish(self, table: Table) -> None:
        """Make a stored version the latest, and queue it for each watcher."""
        self.table = table
        for watcher in self.watchers:
            watcher.unsent.append(table)
        self._wake_watchers()

    def close(self) -> None:
        """Let the watchers know that the table is gone."""
        self.is_gone = True
        self._wake_watchers()

    @contextlib.contextmanager
    def watching(self, watcher: Watcher) -> Iterator[None]:
        """Queue this version and each later one for `watcher`."""
        self._check_room_for(watcher)
        watcher.unsent.append(self.table)
        self.watchers.add(watcher)
        self._wake_watchers()
        try:
            yield
        finally:
            self.watchers.remove(watcher)
            self._wake_watchers()

    async def await_engine(self, compiling: asyncio.Future[None]) -> None:
        """Wait for the engine, and let the watchers know why."""
        self.waiting_for_engine += 1
        self._wake_watchers()
        try:
            await compiling
        finally:
            self.waiting_for_engine -= 1
            self._wake_watchers()

    def note_poll(self, token_hash: str) -> None:
        """Count the holder of a token as connected for a while."""
        before = self.connected()
        self.polled[token_hash] = time.monotonic()
        if self.connected() != before:
            self._wake_watchers()

    def connected(self) -> list[int]:
        """Return the seats that are watching, or that polled lately."""
        since = time.monotonic() - POLL_SECONDS
        present = {watcher.token_hash for watcher in self.watchers}
        present |= {held for held, at in self.polled.items() if at > since}
        seats = map(self.table.seat_of, present)
        return sorted(seat for seat in seats if seat is not None)

    def _check_room_for(self, new: Watcher) -> None:
        # Counted by token, so that no crowd can shut out a player.
        peers = [w for w in self.watchers if w.token_hash == new.token_hash]
        is_full = len(peers) >= limits.MAX_SPECTATORS
        if new.token_hash is None:
            peers = [peer for peer in peers if peer.address == new.address]
        if is_full or len(peers) >= limits.MAX_SOCKETS:
            raise OverLimit("too_many_sockets", "Too many are watching.")

    def _wake_watchers(self) -> None:
        for watcher in self.watchers:
            watcher.has_news.set()
