"""An HTTP connection that takes its requests one at a time, within limits."""

import re
from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from parlour.server import limits
from parlour.server.connections.base import (
    READ_BYTES,
    ClientTimeout,
    LimitedProtocol,
)
from parlour.server.log import log_drop

_MAX_HEAD_BYTES = 16_384
# What a client may send ahead while it waits for an answer.
_MAX_UNPARSED_BYTES = 4 * limits.MAX_BODY_BYTES
# The parser loses the body of a request that offers another protocol, such as
# HTTP/2, so that header is kept from it.
_OTHER_UPGRADE = re.compile(rb"upgrade:(?![ \t]*websocket\s*$)", re.IGNORECASE)


class LimitedHttp(LimitedProtocol, HttpToolsProtocol):  # type: ignore[misc]
    """A connection that carries requests.

    Uvicorn queues every request that its parser sees, without limit. So the
    parser is fed a line at a time, and no new request until the last one has
    been answered.
    """

    def connection_made(self, transport: Any) -> None:
        """Start waiting for the first request."""
        super().connection_made(transport)
        self._unparsed = bytearray()
        self._in_head = True
        # Bytes since the last request or piece of a body, so that the limit on
        # a head also covers the trailers of a chunked body.
        self._head_bytes = 0
        self._head_timeout = ClientTimeout(self._close_if_idle)
        self._head_timeout.start()

    def data_received(self, data: bytes) -> None:
        """Parse `data`, and drop a client that is far ahead of its answers."""
        self._unparsed += data
        self._parse()
        if len(self._unparsed) > _MAX_UNPARSED_BYTES:
            log_drop("it sent too far ahead of its answers.")
            self.transport.abort()

    def on_headers_complete(self) -> None:
        """Start on a request."""
        self._in_head = False
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        """Take a piece of a body, whose size the application limits."""
        self._head_bytes = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        """Expect another head."""
        self._in_head = True
        self._head_bytes = 0
        super().on_message_complete()

    def on_response_complete(self) -> None:
        """Take the next request, or start waiting for it."""
        self._head_timeout.start()
        super().on_response_complete()
        self._parse()

    def send_400_response(self, msg: str) -> None:
        """Refuse what is not HTTP, unless its answer has already begun."""
        log_drop("its request is not HTTP, or has too long a head.")
        is_new_request = self._in_head and self._is_idle()
        answer_began = self.cycle and self.cycle.response_started
        if is_new_request or not answer_began:
            super().send_400_response(msg)
        if self.cycle:
            # The application must not write a second answer.
            self.cycle.disconnected = True
        self.transport.close()

    def handle_websocket_upgrade(self) -> None:
        """Hand the connection to a WebSocket, which counts and times it."""
        self._release()
        self._unparsed.clear()
        super().handle_websocket_upgrade()

    def _parse(self) -> None:
        while self._unparsed and not self.transport.is_closing():
            if self._in_head and not self._is_idle():
                self.flow.pause_reading()
                return
            line = self._next_line()
            if self._head_bytes + len(line) > _MAX_HEAD_BYTES:
                self.send_400_response("The request's head is too long.")
                return
            if self._in_head and not line.endswith(b"\n"):
                return
            del self._unparsed[: len(line)]
            self._head_bytes += len(line)
            if not (self._in_head and _OTHER_UPGRADE.match(line)):
                super().data_received(line)

    def _next_line(self) -> bytes:
        """Return the unparsed bytes up to a line's end, if there is one."""
        # A body need have no lines, so it is also cut into small pieces.
        most = len(self._unparsed) if self._in_head else READ_BYTES
        newline = self._unparsed.find(b"\n", 0, most)
        end = most if newline == -1 else newline + 1
        return bytes(self._unparsed[:end])

    def _is_idle(self) -> bool:
        """Say whether every request so far has been answered."""
        return not self.cycle or self.cycle.response_complete

    def _close_if_idle(self) -> None:
        if self._is_idle():
            self.transport.close()

    def _release(self) -> None:
        super()._release()
        self._head_timeout.stop()
