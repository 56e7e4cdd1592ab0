"""Uvicorn's connections, with a bound on what any one client can cost.

As they come, they wait for ever for a head or a reader, and keep all the
requests and pings that a client sends ahead.
"""

import asyncio
import contextlib
import re
from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.utils import ClientDisconnected
from uvicorn.protocols.websockets.websockets_sansio_impl import (
    WebSocketsSansIOProtocol,
)
from websockets.exceptions import InvalidState
from websockets.frames import Frame

from parlour.server import limits
from parlour.server.errors import CLOSE_BASE
from parlour.server.limits import Meter

MAX_CONNECTIONS = 5_000
# Parsing this much takes a moment, and then other clients have their turn.
_READ_BYTES = 512
_MOST_BYTES_AHEAD = 4 * limits.MAX_BODY_BYTES
_MOST_HEAD_BYTES = 16_384
# The parser would lose the body of a request that offers, say, HTTP/2.
_OTHER_UPGRADE = re.compile(rb"upgrade:(?![ \t]*websocket\s*$)", re.I)
# A socket has little to say: twice the longest message in each half minute.
_PIECE_BYTES = 64
_PIECES = 2 * limits.MAX_BODY_BYTES // _PIECE_BYTES
_PIECES_SECONDS = 30


class Crowd:
    """The open connections. When it is full, the greediest client gives way."""

    def __init__(self, most: int) -> None:
        self._free = most
        # By address and kind of connection, oldest first.
        self._groups: dict[object, dict[asyncio.Transport, None]] = {}

    def add(self, group: object, transport: asyncio.Transport) -> None:
        """Count a connection, and drop another if there is no room for it."""
        if not self._free:
            largest = max(self._groups, key=lambda g: len(self._groups[g]))
            oldest = next(iter(self._groups[largest]))
            self.discard(largest, oldest)
            oldest.abort()
        self._groups.setdefault(group, {})[transport] = None
        self._free -= 1

    def discard(self, group: object, transport: asyncio.Transport) -> None:
        """Stop counting a connection."""
        if transport in self._groups.get(group, ()):
            del self._groups[group][transport]
            self._free += 1
            if not self._groups[group]:
                del self._groups[group]


class _Patience:
    """A timer that allows a client the stated time."""

    _timer: asyncio.TimerHandle | None = None

    def start(self, then: Callable[[], None]) -> None:
        self.stop()
        loop = asyncio.get_running_loop()
        self._timer = loop.call_later(limits.PATIENCE_SECONDS, then)

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()


class _Bounded(asyncio.BufferedProtocol, asyncio.Protocol):
    """Reads a little at a time, and drops a client that stops reading."""

    transport: asyncio.Transport
    client: tuple[str, int] | None

    def __init__(self, crowd: Crowd, **options: Any) -> None:
        super().__init__(**options)
        self._crowd = crowd
        self._buffer = bytearray(_READ_BYTES)
        self._to_read = _Patience()

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self._group = self.client and self.client[0], type(self)
        self._crowd.add(self._group, transport)
        # So any byte that the system will not take starts the timer.
        transport.set_write_buffer_limits(0)
        # A socket can inherit unsent answers.
        if transport.get_write_buffer_size():
            self.pause_writing()

    def connection_lost(self, exc: Exception | None) -> None:
        self._leave()
        super().connection_lost(exc)

    def get_buffer(self, sizehint: int) -> bytearray:
        return self._buffer

    def buffer_updated(self, nbytes: int) -> None:
        self.data_received(bytes(self._buffer[:nbytes]))

    def pause_writing(self) -> None:
        super().pause_writing()
        # Closing would wait for the client to read what is left.
        self._to_read.start(self.transport.abort)

    def resume_writing(self) -> None:
        self._to_read.stop()
        super().resume_writing()

    def _leave(self) -> None:
        self._crowd.discard(self._group, self.transport)
        self._to_read.stop()


class Http(_Bounded, HttpToolsProtocol):  # type: ignore[misc]
    """A connection that carries requests, and takes them one at a time.

    The parser starts every request that it is given, so it is given lines.
    """

    def connection_made(self, transport: Any) -> None:
        """Start waiting for the first request."""
        super().connection_made(transport)
        self._unparsed = bytearray()
        self._in_head = True
        # What has come since the last request, or the last piece of a body.
        self._head_bytes = 0
        self._to_ask = _Patience()
        self._to_ask.start(self._close_if_idle)

    def data_received(self, data: bytes) -> None:
        """Parse `data`, and drop a client that is far ahead of its answers."""
        self._unparsed += data
        self._parse()
        if len(self._unparsed) > _MOST_BYTES_AHEAD:
            self.transport.abort()

    def on_headers_complete(self) -> None:
        """Start on a request."""
        self._in_head = False
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        """Take a piece of a body, which has a limit of its own."""
        self._head_bytes = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        """Expect another head."""
        self._in_head, self._head_bytes = True, 0
        super().on_message_complete()

    def on_response_complete(self) -> None:
        """Take the next request, or start waiting for it."""
        self._to_ask.start(self._close_if_idle)
        super().on_response_complete()
        self._parse()

    def send_400_response(self, msg: str) -> None:
        """Refuse what is not HTTP, unless an answer has already begun."""
        between = self._in_head and self._is_idle()
        if between or not (self.cycle and self.cycle.response_started):
            super().send_400_response(msg)
        if self.cycle:
            self.cycle.disconnected = True
        self.transport.close()

    def handle_websocket_upgrade(self) -> None:
        """Hand the connection to a Socket."""
        self._leave()
        self._unparsed.clear()
        super().handle_websocket_upgrade()

    def _parse(self) -> None:
        while self._unparsed and not self.transport.is_closing():
            if self._in_head and not self._is_idle():
                self.flow.pause_reading()
                return
            most = None if self._in_head else _READ_BYTES
            whole = self._unparsed.find(b"\n", 0, most) + 1
            line = self._unparsed[: whole or most]
            if self._head_bytes + len(line) > _MOST_HEAD_BYTES:
                self.send_400_response("The request's head is too long.")
            elif self._in_head and not whole:
                return
            else:
                del self._unparsed[: len(line)]
                self._head_bytes += len(line)
                if not (self._in_head and _OTHER_UPGRADE.match(line)):
                    super().data_received(bytes(line))

    def _is_idle(self) -> bool:
        return not self.cycle or self.cycle.response_complete

    def _close_if_idle(self) -> None:
        if self._is_idle():
            self.transport.close()

    def _leave(self) -> None:
        super()._leave()
        self._to_ask.stop()


class Socket(_Bounded, WebSocketsSansIOProtocol):  # type: ignore[misc]
    """A connection that has become a WebSocket."""

    def connection_made(self, transport: Any) -> None:
        """Start metering what the client sends, pings included."""
        super().connection_made(transport)
        self._pieces = Meter(_PIECES, _PIECES_SECONDS)

    def buffer_updated(self, nbytes: int) -> None:
        """Parse what was read, unless the client has sent too much."""
        # A client may break a rule and say goodbye in one breath.
        with contextlib.suppress(InvalidState):
            pieces = range(0, nbytes, _PIECE_BYTES)
            if all(self._pieces.spend("") for _ in pieces):
                super().buffer_updated(nbytes)
                return
            self.conn.fail(
                CLOSE_BASE + HTTPStatus.TOO_MANY_REQUESTS, "too_fast"
            )
        self.transport.write(b"".join(self.conn.data_to_send()))
        self.transport.close()

    def handle_cont(self, event: Frame) -> None:
        """Keep a fragment, unless it is empty and so escapes the limit."""
        if event.data or event.fin:
            super().handle_cont(event)

    async def send(self, message: Any) -> None:
        """Send `message`; a socket that has failed counts as gone."""
        await self.writable.wait()
        if self.transport.is_closing():
            raise ClientDisconnected
        await super().send(message)
