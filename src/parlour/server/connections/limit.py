"""The limit on open connections, and who loses one when it is reached."""

import asyncio

from parlour.server.log import log_drop

MAX_CONNECTIONS = 5_000


class ConnectionLimit:
    """Counts connections in groups, such as those from one address.

    At the limit, the largest group loses its oldest connection. Refusing the
    newest instead would let one client shut everyone else out.
    """

    def __init__(self, most: int) -> None:
        self._free = most
        # Each inner dict serves as a set that keeps its order, oldest first.
        self._groups: dict[object, dict[asyncio.Transport, None]] = {}

    def add(self, group: object, transport: asyncio.Transport) -> None:
        """Count a connection, and drop another if there is no room for it."""
        if self._free == 0:
            self._drop_one()
        self._groups.setdefault(group, {})[transport] = None
        self._free -= 1

    def discard(self, group: object, transport: asyncio.Transport) -> None:
        """Stop counting a connection, if it is still counted."""
        if transport in self._groups.get(group, ()):
            del self._groups[group][transport]
            self._free += 1
            if not self._groups[group]:
                del self._groups[group]

    def _drop_one(self) -> None:
        largest = max(self._groups, key=lambda group: len(self._groups[group]))
        oldest = next(iter(self._groups[largest]))
        self.discard(largest, oldest)
        log_drop("too many are open.")
        oldest.abort()
