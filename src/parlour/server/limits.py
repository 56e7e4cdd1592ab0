"""The limits on requests and connections, and the meter for rates."""

import time
from collections.abc import Callable, Hashable

MAX_BODY_BYTES = 16_384
# The largest deck fits, even if every character is sent as JSON's escapes.
MAX_DECK_BYTES = 21_000_000
# Room for a whole class's names, in any script.
MAX_CLASS_BYTES = 65_536
MAX_UPLOAD_BYTES = 250_000
# How long a client may pause in a body, or take to greet or to read.
PATIENCE_SECONDS = 20
# A body may take as long as it needs at this pace.
SLOWEST_BYTES_A_SECOND = 4_000
# A school is one address, and all its pupils start at once. So the allowances
# below are given as a multiple of one client's rate, and as the number of
# seconds' worth that may be spent in a burst.
CLIENT_BURST_SECONDS = 20
CLIENTS_AN_ADDRESS = 5
ADDRESS_BURST_SECONDS = 10
FILES_A_REQUEST = 10
FILES_BURST_SECONDS = 40
# Pupils who type codes make their slips in the same minute.
MISSES_BURST_MINUTES = 10
# Sums of fractions of a second must not cost a client its last request.
_ROUNDING_SECONDS = 1e-9


class Meter:
    """A token bucket for each spender, such as an address."""

    def __init__(
        self,
        burst: int,
        refill_seconds: float,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._cost = refill_seconds / burst
        self._refill = refill_seconds
        self._clock = clock
        # When each spender's bucket will be full again.
        self._full_at: dict[Hashable, float] = {}
        self._tidied = clock()

    def allows(self, spender: Hashable) -> bool:
        """Say whether `spender` has anything left to spend."""
        now = self._clock()
        owed = self._full_at.get(spender, now) - now
        return owed <= self._refill - self._cost + _ROUNDING_SECONDS

    def spend(self, spender: Hashable) -> bool:
        """Take one from the bucket of `spender`; False if it is empty."""
        if not self.allows(spender):
            return False
        now = self._clock()
        if now - self._tidied > self._refill:
            self._tidied = now
            self._full_at = {s: t for s, t in self._full_at.items() if t > now}
        since = max(now, self._full_at.get(spender, now))
        self._full_at[spender] = since + self._cost
        return True
