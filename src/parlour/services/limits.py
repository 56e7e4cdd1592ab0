"""Every limit that the server states, and the meter that enforces rates."""

import time
from collections.abc import Callable
from dataclasses import dataclass

MAX_BODY_BYTES = 16_384
MAX_NAME = 24
MAX_WORDS = 50
MAX_SEATS = 8
MAX_OPTION = 100
MAX_PAUSE_MS = 5_000
MAX_REQUEST_ID = 64
MAX_MOVES = 2_000
MAX_SEAT_CHANGES = 100
MAX_SOCKETS = 64
MAX_UPLOAD_BYTES = 250_000
MAX_UPLOADS = 1_000
MAX_QUEUED_REVIEWS = 20
MAX_QUEUED_TRIES = 20
# How long a client may take to send a body or a greeting, or to read.
PATIENCE_SECONDS = 20
BURST_SECONDS = 5


@dataclass(frozen=True)
class Limits:
    """The limits that flags can raise."""

    requests_a_second: int = 100
    misses_a_minute: int = 30
    tables: int = 10_000


class Meter:
    """A token bucket for each address."""

    def __init__(
        self,
        burst: int,
        refill_seconds: float,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._cost = refill_seconds / burst
        self._refill = refill_seconds
        self._clock = clock
        # When each address's bucket will be full again.
        self._full_at: dict[str, float] = {}
        self._tidied = clock()

    def allows(self, address: str) -> bool:
        """Say whether `address` has anything left to spend."""
        now = self._clock()
        owed = self._full_at.get(address, now) - now
        return owed <= self._refill - self._cost + 1e-9

    def spend(self, address: str) -> bool:
        """Take one from the bucket of `address`; False if it is empty."""
        if not self.allows(address):
            return False
        now = self._clock()
        if now - self._tidied > self._refill:
            self._tidied = now
            self._full_at = {a: t for a, t in self._full_at.items() if t > now}
        since = max(now, self._full_at.get(address, now))
        self._full_at[address] = since + self._cost
        return True
