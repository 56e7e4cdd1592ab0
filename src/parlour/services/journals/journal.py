"""A journal that is in use: its latest version, and who is watching it."""

import asyncio
import contextlib
import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import ClassVar, Generic, NamedTuple, TypeVar

from parlour.core.words import Message
from parlour.services import limits
from parlour.services.errors import OverLimit
from parlour.services.journals.snapshot import Answered, Snapshot
from parlour.storage.store import StoredJournal

S = TypeVar("S", bound=Snapshot)
# A client this far behind loses the oldest versions, and costs no more.
BACKLOG = 16
# How long a seat with no socket counts as connected after it polls.
POLL_SECONDS = 10


class Caller(NamedTuple):
    """Who sent a request. Every field is None if they sent no token."""

    # The hash of the seat's, the host's or the keeper's token. The caller sent
    # that token, or else a player's token or link that works in its place.
    token_hash: str | None = None
    # The hash of what they sent, if the journal did not give it out.
    player_hash: str | None = None
    # The player's id, if they sent a player's own token.
    player: int | None = None


@dataclass(eq=False)
class Watcher(Generic[S]):
    """One client that follows a journal, and the versions that it is owed."""

    caller: Caller
    address: str
    # Set once the caller's token, as a player, has stopped working.
    is_void: bool = False
    unsent: deque[S] = field(default_factory=lambda: deque(maxlen=BACKLOG))
    has_news: asyncio.Event = field(default_factory=asyncio.Event)


@dataclass(eq=False)
class Journal(ABC, Generic[S]):
    """What is held in memory for one code, and dropped when it idles.

    Each kind is a subclass, which replays its events and judges its callers.
    """

    # The name that the store knows this kind by.
    kind: ClassVar[str]
    # The refusals of an unknown code, and of a request from an old screen.
    missing: ClassVar[Message]
    stale: ClassVar[Message]

    latest: S
    answered: Answered
    # What the store keeps in place of the address that opened the journal.
    # The journal's background work counts against that address's share.
    opener_mark: str | None = None
    # When the latest version was stored, in seconds since 1970.
    changed_at: float = field(default_factory=time.time)
    # The number of the latest message between its seats; 0 before the first.
    last_message: int = 0
    # Held from reading `latest` until the next version is stored.
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    # Set while the store may hold a version that `latest` does not show.
    in_doubt: bool = False
    # Set once it has been deleted from the store.
    is_gone: bool = False
    watchers: set[Watcher[S]] = field(default_factory=set)
    # When each caller last polled.
    polled: dict[Caller, float] = field(default_factory=dict)
    # How many moves and hints are waiting for the engine to compile.
    waiting_for_engine: int = 0

    @staticmethod
    @abstractmethod
    def replay(stored: StoredJournal) -> tuple[S, Answered]:
        """Return the version that some events lead to, and their requests."""

    @property
    @abstractmethod
    def revision(self) -> int:
        """The number that a request quotes, to show what its sender saw."""

    @abstractmethod
    def seat_of(self, caller: Caller) -> int | None:
        """Return a caller's seat, if they have one."""

    @abstractmethod
    def check_reader(self, caller: Caller) -> None:
        """Refuse a caller who sent a token that does not work here."""

    @abstractmethod
    def check_writer(self, caller: Caller) -> int | None:
        """Refuse a caller who may only watch; return the seat they write as."""

    def is_left(self, caller: Caller) -> bool:
        """Say whether the caller has waited so long that they may stop."""
        return False

    def announce_message(self, number: int) -> None:
        """Let the watchers know of a message that has been stored."""
        self.last_message = number
        self._wake_watchers()

    def publish(self, snapshot: S) -> None:
        """Make a stored version the latest, and queue it for each watcher."""
        self.latest, self.changed_at = snapshot, time.time()
        for watcher in self.watchers:
            watcher.unsent.append(snapshot)
        self._wake_watchers()

    def close(self) -> None:
        """Let the watchers know that the journal is gone."""
        self.is_gone = True
        self._wake_watchers()

    @contextlib.contextmanager
    def watching(self, watcher: Watcher[S]) -> Iterator[None]:
        """Queue this version and each later one for `watcher`."""
        self._check_room_for(watcher)
        watcher.unsent.append(self.latest)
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

    def note_poll(self, caller: Caller) -> None:
        """Count a caller's seat as connected for a while."""
        if self.seat_of(caller) is not None:
            before = self.connected()
            self.polled[caller] = time.monotonic()
            if self.connected() != before:
                self._wake_watchers()

    def connected(self) -> list[int]:
        """Return the seats that are watching, or that polled lately."""
        since = time.monotonic() - POLL_SECONDS
        present = {watcher.caller for watcher in self.watchers}
        present |= {caller for caller, at in self.polled.items() if at > since}
        seats = set(map(self.seat_of, present))
        return sorted(seat for seat in seats if seat is not None)

    def _check_room_for(self, new: Watcher[S]) -> None:
        # Counted by token, so that no crowd can shut out a player.
        token_hash = new.caller.token_hash
        peers = [w for w in self.watchers if w.caller.token_hash == token_hash]
        is_full = len(peers) >= limits.MAX_SPECTATORS
        if token_hash is None:
            peers = [peer for peer in peers if peer.address == new.address]
        if is_full or len(peers) >= limits.MAX_SOCKETS:
            raise OverLimit("too_many_sockets", "Too many are watching.")

    def _wake_watchers(self) -> None:
        for watcher in self.watchers:
            watcher.has_news.set()
