"""A WebSocket with a limit on how much its client sends, pings included."""

import contextlib
import math
from http import HTTPStatus
from typing import Any

from uvicorn.protocols.utils import ClientDisconnected
from uvicorn.protocols.websockets.websockets_sansio_impl import (
    WebSocketsSansIOProtocol,
)
from websockets.exceptions import InvalidState
from websockets.frames import Frame

from parlour.server import limits
from parlour.server.connections.base import LimitedProtocol
from parlour.server.errors import CLOSE_BASE
from parlour.server.limits import Meter
from parlour.server.log import log_drop, log_refusal

# A client needs to send only a greeting and pongs, since moves go over HTTP.
# It may send twice the longest message in each period.
_PERIOD_BYTES = 2 * limits.MAX_BODY_BYTES
_PERIOD_SECONDS = 30
# A read is charged in whole units, so that many tiny ones are not cheap.
_UNIT_BYTES = 64
_TOO_FAST = CLOSE_BASE + HTTPStatus.TOO_MANY_REQUESTS


class LimitedWebSocket(LimitedProtocol, WebSocketsSansIOProtocol):  # type: ignore[misc]
    """A connection that has become a WebSocket."""

    def connection_made(self, transport: Any) -> None:
        """Start metering what the client sends."""
        super().connection_made(transport)
        self._meter = Meter(_PERIOD_BYTES // _UNIT_BYTES, _PERIOD_SECONDS)

    def buffer_updated(self, nbytes: int) -> None:
        """Parse what was read, unless the client has sent too much."""
        if not self._charge(nbytes):
            log_drop("its socket sent too much.")
            with contextlib.suppress(InvalidState):
                self.conn.fail(_TOO_FAST, "too_fast")
            self._flush_and_close()
            return
        try:
            super().buffer_updated(nbytes)
        except InvalidState:
            # One read held a bad frame and a close frame, so Uvicorn tried to
            # close a socket that was closing already.
            self._flush_and_close()

    def handle_cont(self, event: Frame) -> None:
        """Keep a message's fragment, unless it is empty."""
        # Empty ones would pile up without ever reaching the limit on size.
        if event.data or event.fin:
            super().handle_cont(event)

    def handle_parser_exception(self) -> None:
        """Close a socket whose message is too long, or breaks the protocol."""
        log_drop("its socket sent a message that is broken or too long.")
        super().handle_parser_exception()

    async def send(self, message: Any) -> None:
        """Send `message`; a socket that has failed counts as gone."""
        await self.writable.wait()
        if self.transport.is_closing():
            raise ClientDisconnected
        if message["type"] == "websocket.close":
            self._log_close(message["code"], message["reason"])
        await super().send(message)

    def _log_close(self, code: int, reason: str) -> None:
        if not self.handshake_complete:
            log_refusal(self.scope, HTTPStatus.NOT_FOUND, "no_route")
        elif code > CLOSE_BASE:
            log_refusal(self.scope, code - CLOSE_BASE, reason)

    def _charge(self, nbytes: int) -> bool:
        """Spend a read from the allowance; return False if that runs out."""
        units = math.ceil(nbytes / _UNIT_BYTES)
        # The meter is this socket's own, so it needs no address.
        return all(self._meter.spend(spender="") for _ in range(units))

    def _flush_and_close(self) -> None:
        self.transport.write(b"".join(self.conn.data_to_send()))
        self.transport.close()
