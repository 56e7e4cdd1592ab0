"""The WebSocket that sends a table's every version to one client."""

import asyncio
import contextlib
import json
from http import HTTPStatus

from starlette.websockets import WebSocket, WebSocketDisconnect, WebSocketState

from parlour.core.fields import field, parse_object
from parlour.table import keys, limits
from parlour.table.door import Door
from parlour.table.errors import CLOSE_BASE, REFUSALS, Refusal, explain
from parlour.table.room import Room, Watcher

HEARTBEAT_SECONDS = 10


async def serve_socket(door: Door, socket: WebSocket) -> None:
    """Follow a table for as long as the client stays and may see it."""
    with contextlib.suppress(WebSocketDisconnect, TimeoutError):
        await socket.accept()
        try:
            await _follow(door, socket)
        except REFUSALS as error:
            status, body = explain(error)
            if socket.application_state == WebSocketState.CONNECTED:
                async with asyncio.timeout(limits.PATIENCE_SECONDS):
                    await socket.close(CLOSE_BASE + status, body["code"])


async def _follow(door: Door, socket: WebSocket) -> None:
    async with asyncio.timeout(limits.PATIENCE_SECONDS):
        greeting = parse_object(await _receive(socket))
    key = None
    if greeting.get("token") is not None:
        key = keys.digest(field(greeting, "token", str))
    wants_pulse = field(greeting, "pulse", bool, False)
    room = await door.room(socket, key)
    # Counted by key, so that a crowd of spectators cannot shut out a player.
    if sum(other.key == key for other in room.watchers) >= limits.MAX_SOCKETS:
        raise Refusal(
            HTTPStatus.TOO_MANY_REQUESTS,
            "too_many_sockets",
            f"The limit is {limits.MAX_SOCKETS} sockets.",
        )
    watcher = Watcher(key)
    watcher.unsent.append(room.table)
    room.watchers.add(watcher)
    room.stir()
    both = [
        asyncio.create_task(_listen(door, socket)),
        asyncio.create_task(_speak(socket, room, watcher, wants_pulse)),
    ]
    try:
        ended, _ = await asyncio.wait(both, return_when=asyncio.FIRST_COMPLETED)
        await asyncio.gather(*ended)
    finally:
        for task in both:
            task.cancel()
        room.watchers.remove(watcher)
        room.stir()


async def _receive(socket: WebSocket) -> str:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return message.get("text") or ""


async def _listen(door: Door, socket: WebSocket) -> None:
    # Leaving raises nothing, since a traceback would keep the room in memory.
    with contextlib.suppress(WebSocketDisconnect):
        while True:
            await _receive(socket)
            door.count(socket)


async def _speak(
    socket: WebSocket, room: Room, watcher: Watcher, wants_pulse: bool
) -> None:
    connected = None
    while True:
        try:
            async with asyncio.timeout(HEARTBEAT_SECONDS):
                await watcher.stirred.wait()
        except TimeoutError:
            connected = None
        watcher.stirred.clear()
        while watcher.unsent:
            if watcher.key is not None:
                room.table.check_key(watcher.key)
            await _send(socket, watcher.unsent.popleft().text(watcher.key))
        if wants_pulse and (pulse := room.pulse())["connected"] != connected:
            connected = pulse["connected"]
            await _send(socket, json.dumps(pulse))


async def _send(socket: WebSocket, message: str) -> None:
    async with asyncio.timeout(limits.PATIENCE_SECONDS):
        await socket.send_text(message)
