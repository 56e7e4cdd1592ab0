"""Clients that stop reading, send slowly, or send without end.

None may grow the server's memory, delay a player, or stay for ever.
"""

import contextlib
import json
import resource
import select
import socket
import struct
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, repeat
from pathlib import Path

import psutil

from tests.support.decks import add_deck
from tests.support.server import (
    UNLIMITED,
    Server,
    Table,
    after,
    mismatch,
    receive,
    until,
)

CONTINUATION, TEXT, BINARY, CLOSE, PING, PONG = 0, 1, 2, 8, 9, 10
MOST_GROWTH = 20 * 2**20
_PLAYERS_PAUSE = 0.1
_DRIP_SECONDS = 0.05
_FEW_FILES = 200
Script = Callable[[Table], Iterator[bytes]]


def head(method: str, path: str, *lines: str) -> bytes:
    """Return the head of a request."""
    start = [f"{method} {path} HTTP/1.1", "Host: localhost"]
    return "\r\n".join([*start, *lines, "", ""]).encode()


def upgrade(code: str) -> bytes:
    """Return the request for a table's socket."""
    return head(
        "GET",
        f"/api/tables/{code}/live",
        "Connection: Upgrade",
        "Upgrade: websocket",
        "Sec-WebSocket-Version: 13",
        f"Sec-WebSocket-Key: {'A' * 22}==",
    )


def frame(kind: int, data: bytes = b"", last: bool = True) -> bytes:
    """Return a client's frame, whose mask changes nothing."""
    size = len(data)
    length = struct.pack("!BH", 0xFE, size) if size > 125 else [0x80 | size]
    return bytes([last << 7 | kind, *length, 0, 0, 0, 0]) + data


def dial(server: Server) -> socket.socket:
    """Return a bare connection that holds little of what it is sent."""
    client = socket.socket()
    client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    client.connect(("127.0.0.1", server.port))
    return client


def is_answered(client: socket.socket, seconds: float) -> bool:
    """Say whether there is something to read, waiting a little for it."""
    return bool(select.select([client], [], [], seconds)[0])


def _drip(start: bytes, drop: bytes) -> Iterator[bytes]:
    yield start
    while True:
        time.sleep(_DRIP_SECONDS)
        yield drop


def _socket(table: Table, then: bytes) -> Iterator[bytes]:
    yield upgrade(table.code)
    time.sleep(_DRIP_SECONDS)
    yield frame(TEXT, b'{"token": null}')
    yield from repeat(then * 500) if then else _drip(b"", b"")


def _posts(table: Table) -> Iterator[bytes]:
    body = json.dumps({"name": "C"}).encode()
    path = f"/api/tables/{table.code}/seats"
    one = head("POST", path, f"Content-Length: {len(body)}") + body
    return repeat(one * 500)


_CHUNKED = head("POST", "/api/tables", "Transfer-Encoding: chunked")
_LONG = head("POST", "/api/tables", "Content-Length: 9999")
SCRIPTS: dict[str, Script] = {
    "says nothing": lambda _: _drip(b"", b""),
    "drips a head": lambda _: _drip(b"GET /", b"a"),
    "drips a body": lambda _: _drip(_LONG, b" "),
    "sends crumbs": lambda _: chain([_CHUNKED], repeat(b"1\r\n \r\n" * 999)),
    "reads no file": lambda _: _drip(
        head("GET", "/static/app/main.js") * 99, b""
    ),
    "reads no answer": _posts,
    "never greets": lambda table: _drip(upgrade(table.code), b""),
    "reads no state": lambda table: _socket(table, b""),
    "reads no pong": lambda table: _socket(table, frame(PING, b"p" * 125)),
    "chatters": lambda table: _socket(table, frame(TEXT)),
}


def _misbehave(table: Table, script: Script, seconds: float) -> bool:
    """Follow a script; say whether the server let go of it in time."""
    process = psutil.Process(table.server.process.pid)
    deadline = time.monotonic() + seconds
    with dial(table.server) as client:
        address = client.getsockname()
        client.settimeout(seconds)
        with contextlib.suppress(OSError):
            for number, data in enumerate(script(table), 1):
                client.sendall(data)
                if time.monotonic() > deadline:
                    break
                if not data and not number % 20 and _gone(process, address):
                    break
        while not _gone(process, address):
            if time.monotonic() > deadline:
                return False
            time.sleep(_DRIP_SECONDS)
    return True


def _gone(server: psutil.Process, address: tuple[str, int]) -> bool:
    return all(each.raddr != address for each in server.net_connections())


def _long_table(server: Server) -> tuple[Table, str]:
    # Long texts make each state large, so that buffers fill soon.
    pairs = [["\U0001f600" * 48 + f" {number}"] * 2 for number in range(12)]
    owner = server.player("A")
    deck = add_deck(server, owner, pairs)
    table = server.table(rules="base", deck=deck, player=owner)
    return table, "flip {} {}".format(*mismatch(table.truth()))


def rude(folder: Path, patience: float, copies: int) -> tuple[int, float]:
    """Run every script beside a game; return the growth and slowest move."""
    hurried = (
        f"import parlour.server.limits as m; m.PATIENCE_SECONDS={patience}"
    )
    with (
        Server(folder, *UNLIMITED, command=after(hurried)) as server,
        ThreadPoolExecutor(len(SCRIPTS) * copies) as pool,
    ):
        table, move = _long_table(server)
        server.http.get("/static/app/main.js")
        before = most = server.memory()
        state, slowest = table.look(), 0.0
        with table.socket(1) as other:
            receive(other)
            running = [
                (
                    name,
                    pool.submit(_misbehave, table, script, 30 + 2 * patience),
                )
                for name, script in [*SCRIPTS.items()] * copies
            ]
            while not all(job.done() for _, job in running):
                start, seat = time.monotonic(), state["view"]["turn"]
                state = table.move(seat, move, state["version"]).json()
                assert receive(other)["version"] == state["version"]
                slowest = max(slowest, time.monotonic() - start)
                most = max(most, server.memory())
                assert most - before < MOST_GROWTH, "The server's memory grew."
                time.sleep(_PLAYERS_PAUSE)
        stayed = {name for name, job in running if not job.result()}
        assert not stayed, f"These were never dropped: {stayed}"
    return most - before, slowest


def crowded(folder: Path) -> None:
    """Open more connections than the server may have files."""
    few = (resource.RLIMIT_NOFILE, (_FEW_FILES, _FEW_FILES))
    command = after(f"import resource; resource.setrlimit{few}")
    with Server(folder, command=command) as server, contextlib.ExitStack() as s:
        table = server.table()
        player = s.enter_context(table.socket(0))
        receive(player)
        process = psutil.Process(server.process.pid)
        for _ in range(2 * _FEW_FILES):
            s.enter_context(dial(server))
            # A full backlog would make the next one wait a second.
            time.sleep(0.001)
        until(lambda: len(process.net_connections()) <= _FEW_FILES // 2 + 1)
        assert table.move(0, "flip 0").status_code == 200
        assert receive(player)["version"] == 3
