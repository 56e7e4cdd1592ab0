"""The WebSocket that sends one client each version of a table or a sheet."""

import asyncio
import contextlib
from typing import Any

from fastapi import APIRouter
from pydantic import StrictBool, StrictStr, ValidationError
from starlette.websockets import WebSocket, WebSocketDisconnect, WebSocketState

from parlour.core.fields import parse_object
from parlour.core.schema import Model
from parlour.core.words import ENGLISH
from parlour.server import limits
from parlour.server.api.access import TableVisit, Visit, guard_of
from parlour.server.api.bodies import without_nulls
from parlour.server.api.state import pulse_for, pulse_text
from parlour.server.errors import CLOSE_BASE, REFUSALS, explain
from parlour.services.errors import BadToken
from parlour.services.journals.journal import Watcher
from parlour.storage.errors import TableGone

HEARTBEAT_SECONDS = 10
router = APIRouter()


class Greeting(Model):
    """The first message that a client sends, and the only one that counts."""

    token: StrictStr | None = None
    pulse: StrictBool = False
    """Whether to send pulses as well as states."""
    brief: StrictBool = False
    """Whether a state that follows the one before it may be brief."""


@router.websocket("/api/tables/{code}/live")
async def follow_table(socket: WebSocket, code: str) -> None:
    """Follow a table."""
    await follow(socket, TableVisit, code)


async def follow(socket: WebSocket, kind: type[Visit[Any]], code: str) -> None:
    """Follow a journal for as long as the client stays and may see it."""
    with contextlib.suppress(WebSocketDisconnect, TimeoutError):
        await socket.accept()
        try:
            async with asyncio.timeout(limits.PATIENCE_SECONDS):
                said = parse_object(await _receive(socket))
            greeting = Greeting.model_validate(without_nulls(said))
            visit = await kind.begin(socket, code, greeting.token)
            await _Follower(socket, visit, greeting).run()
        except (*REFUSALS, ValidationError) as error:
            status, body = explain(error, ENGLISH)
            if socket.application_state == WebSocketState.CONNECTED:
                await socket.close(CLOSE_BASE + status, body.code)


class _Follower:
    """Sends to one client, and listens only to learn when it leaves."""

    def __init__(
        self, socket: WebSocket, visit: Visit[Any], greeting: Greeting
    ) -> None:
        self._socket = socket
        self._visit = visit
        self._greeting = greeting
        self._watcher = Watcher[Any](visit.caller, visit.address)
        self._sent_version: int | None = None
        # What the last pulse said, besides the version; None if a pulse is due.
        self._sent_news: object = None

    async def run(self) -> None:
        with self._visit.journal.watching(self._watcher):
            both = [
                asyncio.create_task(self._listen()),
                asyncio.create_task(self._send_all()),
            ]
            try:
                await self._beat_until_one_ends(both)
            finally:
                for task in both:
                    task.cancel()

    async def _beat_until_one_ends(
        self, tasks: list[asyncio.Task[None]]
    ) -> None:
        beat = HEARTBEAT_SECONDS if self._greeting.pulse else None
        while True:
            ended, _ = await asyncio.wait(
                tasks, timeout=beat, return_when=asyncio.FIRST_COMPLETED
            )
            if ended:
                await asyncio.gather(*ended)
                return
            self._sent_news = None
            self._watcher.has_news.set()

    async def _listen(self) -> None:
        # Return quietly when the client leaves. The task would keep a raised
        # error, whose traceback would keep the journal in memory.
        with contextlib.suppress(WebSocketDisconnect):
            while True:
                await _receive(self._socket)
                guard_of(self._socket).count_request(
                    self._visit.address, self._visit.token
                )

    async def _send_all(self) -> None:
        # No send needs a deadline: the connection drops a client that stalls.
        while True:
            await self._watcher.has_news.wait()
            self._watcher.has_news.clear()
            if self._visit.journal.is_gone:
                raise TableGone
            if self._watcher.is_void:
                raise BadToken("bad_token", "That token no longer works.")
            while self._watcher.unsent:
                await self._send_state()
            if self._greeting.pulse:
                await self._send_pulse()

    async def _send_state(self) -> None:
        visit = self._visit
        if visit.token is not None:
            # The host may have voided the token since the greeting.
            visit.journal.check_reader(visit.caller)
        snapshot = self._watcher.unsent.popleft()
        follows_on = self._sent_version == snapshot.version - 1
        self._sent_version = snapshot.version
        brief = self._greeting.brief and follows_on
        await self._socket.send_text(await visit.state_text(snapshot, brief))

    async def _send_pulse(self) -> None:
        pulse = pulse_for(self._visit.journal, self._visit.caller)
        news = vars(pulse) | {"version": None}
        if news != self._sent_news:
            self._sent_news = news
            await self._socket.send_text(pulse_text(pulse))


async def _receive(socket: WebSocket) -> str:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return message.get("text") or ""
