"""The limits that HTTP connections and WebSockets share."""

import asyncio
from collections.abc import Callable
from typing import Any

from parlour.server import limits
from parlour.server.connections.limit import ConnectionLimit
from parlour.server.log import log_drop

# The loop serves no other client while it parses a read, so reads are small.
READ_BYTES = 512


class ClientTimeout:
    """Calls `on_expiry` unless it is stopped within the time a client has."""

    def __init__(self, on_expiry: Callable[[], None]) -> None:
        self._on_expiry = on_expiry
        self._timer: asyncio.TimerHandle | None = None

    def start(self) -> None:
        """Allow the whole time, from now."""
        self.stop()
        loop = asyncio.get_running_loop()
        self._timer = loop.call_later(limits.PATIENCE_SECONDS, self._on_expiry)

    def stop(self) -> None:
        """Cancel the timer, if it is running."""
        if self._timer:
            self._timer.cancel()


class LimitedProtocol(asyncio.BufferedProtocol, asyncio.Protocol):
    """Reads a little at a time, and drops a client that stops reading.

    It is mixed in ahead of a Uvicorn protocol, which `super()` then reaches.
    """

    transport: asyncio.Transport
    client: tuple[str, int] | None

    def __init__(self, limit: ConnectionLimit, **options: Any) -> None:
        super().__init__(**options)
        self._limit = limit
        self._buffer = bytearray(READ_BYTES)

    def connection_made(self, transport: Any) -> None:
        """Count the connection, and watch for output that is not read."""
        super().connection_made(transport)
        address = self.client[0] if self.client else None
        # WebSockets are a group of their own, so that a flood of idle
        # connections drops no player who shares its address.
        self._group = (address, type(self))
        self._limit.add(self._group, transport)
        self._write_timeout = ClientTimeout(self._drop_stalled)
        # Any byte that the system will not take then calls `pause_writing`.
        transport.set_write_buffer_limits(0)
        # A WebSocket takes over whatever its HTTP connection left unsent.
        if transport.get_write_buffer_size():
            self.pause_writing()

    def connection_lost(self, exc: Exception | None) -> None:
        """Stop counting and timing the connection."""
        self._release()
        super().connection_lost(exc)

    def get_buffer(self, sizehint: int) -> bytearray:
        """Return the buffer to read into, whose size limits each read."""
        return self._buffer

    def buffer_updated(self, nbytes: int) -> None:
        """Pass on what was read."""
        self.data_received(bytes(self._buffer[:nbytes]))

    def pause_writing(self) -> None:
        """Start timing a client that has fallen behind in its reading."""
        super().pause_writing()
        self._write_timeout.start()

    def resume_writing(self) -> None:
        """Stop timing a client that has caught up."""
        self._write_timeout.stop()
        super().resume_writing()

    def _drop_stalled(self) -> None:
        log_drop("it stopped reading.")
        # Closing would wait for the client to read the rest.
        self.transport.abort()

    def _release(self) -> None:
        self._limit.discard(self._group, self.transport)
        self._write_timeout.stop()
