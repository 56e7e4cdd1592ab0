"""The WebSocket that sends a table's every version to one client."""

import asyncio
import contextlib
import json

from starlette.websockets import WebSocket, WebSocketDisconnect, WebSocketState

from parlour.core.fields import field, parse_object
from parlour.server.guard import Guard
from parlour.services import limits
from parlour.services import tokens as keys
from parlour.services.errors import CLOSE_BASE, REFUSALS, explain, too_many
from parlour.services.tables.live import LiveTable, Watcher

HEARTBEAT_SECONDS = 10


async def serve_socket(guard: Guard, socket: WebSocket) -> None:
    """Follow a table for as long as the client stays and may see it."""
    with contextlib.suppress(WebSocketDisconnect, TimeoutError):
        await socket.accept()
        try:
            await _follow(guard, socket)
        except REFUSALS as error:
            status, body = explain(error)
            if socket.application_state == WebSocketState.CONNECTED:
                await socket.close(CLOSE_BASE + status, body["code"])


async def _follow(guard: Guard, socket: WebSocket) -> None:
    async with asyncio.timeout(limits.PATIENCE_SECONDS):
        greeting = parse_object(await _receive(socket))
    key = None
    if greeting.get("token") is not None:
        key = keys.digest(field(greeting, "token", str))
    wants_pulse = field(greeting, "pulse", bool, False)
    room = await guard.room(socket, key)
    # Counted by key, so that a crowd of spectators cannot shut out a player.
    if sum(other.key == key for other in room.watchers) >= limits.MAX_SOCKETS:
        raise too_many(
            "too_many_sockets",
            f"The limit is {limits.MAX_SOCKETS} sockets.",
        )
    watcher = Watcher(key, wants_pulse)
    watcher.unsent.append(room.table)
    room.watchers.add(watcher)
    room.stir()
    both = [
        asyncio.create_task(_listen(guard, socket)),
        asyncio.create_task(_speak(socket, room, watcher)),
    ]
    try:
        await _keep_beating(both, watcher)
    finally:
        for task in both:
            task.cancel()
        room.watchers.remove(watcher)
        room.stir()


async def _keep_beating(
    tasks: list[asyncio.Task[None]], watcher: Watcher
) -> None:
    """Ask for a pulse now and then, until one of `tasks` ends."""
    beat = HEARTBEAT_SECONDS if watcher.wants_pulse else None
    while True:
        ended, _ = await asyncio.wait(
            tasks, timeout=beat, return_when=asyncio.FIRST_COMPLETED
        )
        if ended:
            await asyncio.gather(*ended)
            return
        watcher.told = None
        watcher.stirred.set()


async def _receive(socket: WebSocket) -> str:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return message.get("text") or ""


async def _listen(guard: Guard, socket: WebSocket) -> None:
    # Leaving raises nothing, since a traceback would keep the room in memory.
    with contextlib.suppress(WebSocketDisconnect):
        while True:
            await _receive(socket)
            guard.count(socket)


async def _speak(socket: WebSocket, room: LiveTable, watcher: Watcher) -> None:
    # No send needs a deadline: the connection drops a client that stalls.
    while True:
        await watcher.stirred.wait()
        watcher.stirred.clear()
        while watcher.unsent:
            if watcher.key is not None:
                room.table.check_key(watcher.key)
            await socket.send_text(watcher.unsent.popleft().text(watcher.key))
        if watcher.wants_pulse:
            pulse = room.pulse()
            if pulse["connected"] != watcher.told:
                watcher.told = pulse["connected"]
                await socket.send_text(json.dumps(pulse))
