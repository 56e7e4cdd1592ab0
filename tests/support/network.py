"""A network between a browser and a server, which delays, fails and loses.

It is a SOCKS proxy on loopback, so the page keeps its address and its cookie,
and sockets suffer as requests do. It leads to this machine alone.
"""

import asyncio
import re
import socket
import struct
import threading
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto

from tests.support.server import HOME_NAME

_LOOPBACK = "127.0.0.1"
_CHUNK_BYTES = 65536
_REQUEST_LINE = re.compile(rb"([A-Z]+) (/\S*) HTTP/1\.1\r\n")
_SOCKS_NO_PASSWORD = b"\5\0"
_SOCKS_CONNECTED = b"\5\0\0\1" + bytes(6)
_SOCKS_IPV4 = 1
_RESET_ON_CLOSE = struct.pack("ii", 1, 0)


class Loss(Enum):
    """What the browser gets in place of an answer."""

    # Nonsense, so the page's request fails at once.
    ERROR = auto()
    # If the connection was used before, Chromium sends the request again
    # without telling the page, and the server gets it twice.
    RESET = auto()
    # The request hangs until the page gives up.
    SILENCE = auto()


@dataclass(frozen=True)
class _Trap:
    path: str
    method: str
    by: Loss


@dataclass(eq=False)
class _Connection:
    browser: asyncio.StreamWriter
    loss: Loss | None = None

    def reset(self):
        with suppress(OSError):
            self.browser.get_extra_info("socket").setsockopt(
                socket.SOL_SOCKET, socket.SO_LINGER, _RESET_ON_CLOSE
            )
        self.browser.transport.abort()


class Network:
    """One device's way to the servers. `round_trip_ms` may be changed."""

    def __init__(self, round_trip_ms=0):
        self.round_trip_ms = round_trip_ms
        # The paths of the requests whose answers were lost, in order.
        self.lost = []
        self.is_cut = False
        self._traps, self._connections = [], set()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(
            target=self._loop.run_forever, daemon=True
        )
        self._thread.start()
        self._listener = self._run(
            asyncio.start_server(self._serve, _LOOPBACK, 0)
        )
        port = self._listener.sockets[0].getsockname()[1]
        # The `proxy` option of a browser context.
        self.proxy = {"server": f"socks5://{_LOOPBACK}:{port}"}

    def cut(self):
        """Break every connection, and refuse new ones."""
        self.is_cut = True
        self._run(self._reset_all())

    def restore(self):
        """End a cut, and lose no more answers."""
        self.is_cut = False
        self._traps.clear()

    def lose_answer(self, path="", by=Loss.ERROR, method="POST"):
        """Let a request reach the server, and drop its answer.

        It is the next request in whose path the pattern `path` is found, so by
        default the next write. Each call loses one answer.
        """
        self._traps.append(_Trap(path, method, by))

    def close(self):
        """Stop for good."""
        self._run(self._stop())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    async def _reset_all(self):
        for connection in self._connections:
            connection.reset()

    async def _stop(self):
        self.is_cut = True
        self._listener.close()
        await self._reset_all()
        others = asyncio.all_tasks() - {asyncio.current_task()}
        await asyncio.gather(*others, return_exceptions=True)

    async def _serve(self, from_browser, to_browser):
        connection = _Connection(to_browser)
        self._connections.add(connection)
        try:
            name, port = await _destination(from_browser, to_browser)
            if not self.is_cut and name in (HOME_NAME, _LOOPBACK):
                await self._relay(connection, from_browser, port)
        except (OSError, asyncio.IncompleteReadError):
            connection.reset()
        finally:
            self._connections.remove(connection)
            to_browser.close()

    async def _relay(self, connection, from_browser, port):
        from_server, to_server = await asyncio.open_connection(_LOOPBACK, port)
        to_browser = connection.browser
        to_browser.write(_SOCKS_CONNECTED)

        def ask(data):
            connection.loss = connection.loss or self._spring_trap(data)
            to_server.write(data)

        def answer(data):
            if to_browser.is_closing() or connection.loss is Loss.SILENCE:
                return
            if connection.loss is Loss.RESET:
                connection.reset()
            elif connection.loss is Loss.ERROR:
                to_browser.write(b"This is no answer.\r\n\r\n")
                to_browser.close()
            else:
                to_browser.write(data)

        def hang_up():
            if connection.loss is not Loss.SILENCE:
                to_browser.close()

        await asyncio.gather(
            self._carry(from_browser, ask, to_server.close),
            self._carry(from_server, answer, hang_up),
        )

    def _spring_trap(self, data):
        """Return how the answer is lost, if `data` begins a doomed request."""
        if request := _REQUEST_LINE.match(data):
            method, path = request[1].decode(), request[2].decode()
            for trap in self._traps:
                if trap.method == method and re.search(trap.path, path):
                    self._traps.remove(trap)
                    self.lost.append(path)
                    return trap.by
        return None

    async def _carry(self, source, deliver, end):
        """Deliver what `source` sends, late but in order, and then `end`."""
        on_the_way = asyncio.Queue()

        def send(data):
            due = self._loop.time() + self.round_trip_ms / 2000
            on_the_way.put_nowait((due, data))

        async def collect():
            with suppress(OSError):
                while data := await source.read(_CHUNK_BYTES):
                    send(data)
            send(b"")

        collecting = asyncio.create_task(collect())
        while not collecting.done() or not on_the_way.empty():
            due, data = await on_the_way.get()
            await asyncio.sleep(due - self._loop.time())
            if data:
                deliver(data)
        end()


async def _destination(reader, writer):
    """Return the name and the port that a SOCKS 5 client asks for."""
    _, methods = await reader.readexactly(2)
    await reader.readexactly(methods)
    writer.write(_SOCKS_NO_PASSWORD)
    *_, kind = await reader.readexactly(4)
    if kind == _SOCKS_IPV4:
        name = socket.inet_ntoa(await reader.readexactly(4))
    else:
        (length,) = await reader.readexactly(1)
        name = (await reader.readexactly(length)).decode(errors="replace")
    return name, int.from_bytes(await reader.readexactly(2))
