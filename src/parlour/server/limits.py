"""The limits on requests and connections, and the meter for rates."""

import time
from collections.abc import Callable

MAX_BODY_BYTES = 16_384
# The largest deck fits, even if every character is sent as JSON's escapes.
MAX_DECK_BYTES = 21_000_000
MAX_UPLOAD_BYTES = 250_000
# How long a client may pause in a body, or take to greet or to read.
PATIENCE_SECONDS = 20
# A body may take as long as it needs at this pace.
SLOWEST_BYTES_A_SECOND = 4_000
BURST_SECONDS = 5
# A first visit fetches dozens of the page's files, and a class comes at once.
FILES_A_REQUEST = 10
# Sums of fractions of a second must not cost a client its last request.
_ROUNDING_SECONDS = 1e-9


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
        return owed <= self._refill - self._cost + _ROUNDING_SECONDS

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
