"""The server's limits are refused at once, and stored tables cost little.

The server runs under a cap on memory, so a limit that is checked late fails.
"""

import contextlib
import json
import resource
import statistics
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import repeat
from pathlib import Path

import httpx
from websockets.exceptions import ConnectionClosed

from parlour import catalog, pairs
from parlour.core.record import Record
from parlour.services import limits
from tests.support.faults.server_clients import dial, head, is_answered
from tests.support.faults.server_faults import stock
from tests.support.reviews import huge_bag_file, missed_pair
from tests.support.server import (
    PATIENCE,
    UNLIMITED,
    Server,
    Table,
    after,
    database,
    receive,
)
from tests.support.tables import missing_for, stored_in

MEMORY_CAP = 300 * 2**20
Refused = Callable[[], str]


def _words(call: Callable[..., httpx.Response], *args, **fields) -> Refused:
    def refused() -> str:
        answer = call(*args, **fields)
        return f"{answer.status_code} {answer.text}"

    return refused


def _endless(server: Server, start: bytes, piece: bytes) -> str:
    """Send until the server answers, or until more than it could hold."""
    with dial(server) as client:
        client.settimeout(PATIENCE)
        with contextlib.suppress(ConnectionError):
            client.sendall(start)
            for data in repeat(piece, 2 * MEMORY_CAP // len(piece)):
                if is_answered(client, 0):
                    break
                client.sendall(data)
        answer = b""
        while not answer.endswith((b"}", b".")):
            more = client.recv(4096)
            assert more, answer
            answer += more
    return answer.decode().removeprefix("HTTP/1.1 ")


def _closing(table: Table, **greeting) -> str:
    with table.socket(greeting=greeting) as client:
        try:
            return str(receive(client))
        except ConnectionClosed as closed:
            return f"{closed.rcvd.code} {closed.rcvd.reason}"


def _sizes(server: Server) -> Iterator[tuple[int, str, Refused]]:
    create, table = partial(_words, server.create), server.table()
    yield 422, "24 characters", create(name="n" * 16_000)
    yield 422, "24 characters", create(theme="w" * 25)
    yield 422, "'seats' is 8.", create(seats=["easy"] * 2_000)
    yield 422, "is 100", create(options={"cards": 10**15})
    yield 422, "5,000 ms", create(pause_ms=10**15)
    yield 422, "64 characters", _words(table.move, 0, "flip 0", 2, "r" * 65)
    for request_id in ("1", "0123456789" * 7):
        yield 422, "from 16 to 64", create(request_id=request_id)
    yield 1009, "", partial(_closing, table, padding="p" * 16_384)
    chunk = b"1000\r\n" + bytes(0x1000) + b"\r\n"
    for path, most in (("tables", "16,384"), ("reviews", "250,000")):
        for line in ("Transfer-Encoding: chunked", f"Content-Length: {10**12}"):
            start = head("POST", f"/api/{path}", line)
            yield 413, f"{most} bytes", partial(_endless, server, start, chunk)
    yield 400, "", partial(_endless, server, b"GET /", b"a" * 4096)


def _counts(server: Server) -> Iterator[tuple[int, str, Refused]]:
    def upload(record: Record) -> httpx.Response:
        text = json.dumps(catalog.to_json(record))
        return server.http.post("/api/reviews", content=text)

    ended, changes, move = missing_for(limits.MAX_MOVES)
    long, longer = stored_in(server, changes), Record(ended.game.play(move))
    yield 422, "2,000 moves", _words(long.move, 0, move)
    yield 422, "2,000 moves", _words(upload, longer)
    wide = Record(pairs.new_game(["A"], 9_000))
    yield 422, "100 cards", _words(upload, wide)
    post = server.http.post
    huge = huge_bag_file()
    yield 422, "300 tiles", _words(post, "/api/reviews", content=huge)
    with database(server.folder) as store:
        rows = [[str(number)] for number in range(limits.MAX_UPLOADS)]
        store.execute("BEGIN")
        store.executemany(
            "INSERT INTO reviews VALUES (?, NULL, 0, '', '')", rows
        )
        store.execute("COMMIT")
    full = "another uploaded game. This server is at its limit of 1,000."
    yield 429, full, _words(upload, Record(missed_pair()))
    table = server.table()
    for _ in range(limits.MAX_SEAT_CHANGES):
        assert table.call("/seats/1/bot", 0, {"level": "easy"}).is_success
    yield 422, "100 seat changes", _words(table.call, "/seats/1/link", 0, {})
    with contextlib.ExitStack() as watchers:
        for _ in range(limits.MAX_SOCKETS):
            receive(watchers.enter_context(table.socket()))
        yield 4429, "too_many_sockets", partial(_closing, table)
    stock(server.folder, server.table().code, limits.Limits.tables)
    full = "another table. This server is at its limit of 10,000."
    yield 429, full, _words(server.create)


def _flood(server: Server, path: str, tries: int, words: str) -> float:
    """Return the seconds that each of too many requests took."""
    start = time.monotonic()
    with dial(server) as client:
        client.settimeout(PATIENCE)
        last = head("GET", path, "Connection: close")
        client.sendall(head("GET", path) * tries + last)
        answers = b"".join(iter(partial(client.recv, 65_536), b"")).decode()
    assert "HTTP/1.1 429 " in answers
    assert words in answers
    return (time.monotonic() - start) / tries


def refusals(folder: Path) -> list[float]:
    """Go past each limit; return the seconds that each refusal took."""
    cap = (resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
    # A busy machine can answer more slowly than an allowance refills, so the
    # guard's clock stands still.
    setup = (
        f"import functools, resource; resource.setrlimit{cap}; "
        "from parlour.server import process as p; "
        "p.Guard = functools.partial(p.Guard, clock=lambda: 0.0)"
    )
    command, times = after(setup), []
    with Server(folder, command=command) as server:
        for cases in (_sizes, _counts):
            for status, words, refused in cases(server):
                start, answer = time.monotonic(), refused()
                times.append(time.monotonic() - start)
                assert answer.startswith(f"{status} "), (words, answer[:500])
                assert words in answer, (words, answer[:500])
        times.append(_flood(server, "/api/tables/X", 400, "30 unknown codes"))
        times.append(_flood(server, "/x", 2_001, "100 requests a second"))
    return times


def _seconds(call: Callable[[], object]) -> float:
    start = time.perf_counter()
    call()
    return time.perf_counter() - start


def costs(folder: Path, tables: int, samples: int) -> dict[str, float]:
    """Measure a server that has this many finished games of Qwirkle."""
    flags = [*UNLIMITED, "--max-tables", "999999"]
    with Server(folder, *flags) as server:
        played = server.table("qwirkle")
        played.play()
    codes = stock(folder, played.code, tables)
    start = time.perf_counter()
    with Server(folder, *flags) as server:
        assert Table(server, played.code).look()["status"] == "over"
        found = {"start-up": time.perf_counter() - start}
        found["memory"] = server.memory()
        cold = [
            Table(server, code).look for code in codes[:: tables // samples]
        ]
        found["look"] = statistics.median(map(_seconds, cold))
        opening = [partial(server.table, guests=[])] * samples
        found["open"] = statistics.median(map(_seconds, opening))
    return found
