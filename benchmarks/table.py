"""How fast a move reaches the other seat, with many tables on loopback.

Half the tables play Qwirkle and half Pairs. Each seat holds a socket, and
asks for its guide as the page does. Moves start on a fixed timetable, and
delays count from the timetable, so a stalled server cannot hide its stall.

With `--push`, each seat has a player. If it is `hanging`, each player also has
alerts at a push service that takes connections and never answers.
"""

import argparse
import asyncio
import gc
import itertools
import json
import re
import resource
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import psutil
from websockets.asyncio.client import connect

from parlour import catalog
from parlour.services.tables import journal
from parlour.storage.store import Store
from tests.support.push import subscription_at

TARGET_MS = 25
TARGET_MB = 500
# The run ends with its last answer, a little after its last move starts.
KEPT_UP = 0.97
PARLOUR = "from parlour.cli.main import parlour; parlour()"
# The most moves that a table has behind it when the timing starts.
HEAD_START = 30


class Timing(NamedTuple):
    """The seconds from when a move was due until each thing happened."""

    started: float
    pushed: float
    guided: float | None


class Client:
    """The least HTTP that will do, so that the server gets the processor."""

    def __init__(self, port):
        self.port, self._idle = port, []

    async def call(self, path, token="", body=None, under="tables"):
        """Return the JSON answer to a GET, or to a POST of `body`."""
        if not self._idle:
            line = await asyncio.open_connection("127.0.0.1", self.port)
        else:
            line = self._idle.pop()
            if line[0].at_eof():
                return await self.call(path, token, body, under)
        reader, writer = line
        content = json.dumps(body) if body else ""
        writer.write(
            f"{'POST' if body else 'GET'} /api/{under}{path} HTTP/1.1\r\n"
            f"Host: 127.0.0.1\r\nContent-Length: {len(content)}\r\n".encode()
            + (f"Authorization: Bearer {token}\r\n".encode() if token else b"")
            + f"\r\n{content}".encode()
        )
        head = await reader.readuntil(b"\r\n\r\n")
        if head.startswith(b"HTTP/1.1 204"):
            self._idle.append(line)
            return None
        size = int(re.search(rb"content-length: (\d+)", head)[1])
        answer = await reader.readexactly(size)
        self._idle.append(line)
        if not head.startswith(b"HTTP/1.1 200"):
            raise RuntimeError(answer.decode())
        return json.loads(answer)


@dataclass
class Table:
    """Two seats, and the moves that they are going to make."""

    game: str
    code: str
    tokens: list
    version: int = 2
    plan: list = field(default_factory=list)
    sockets: list = field(default_factory=list)
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def post(self, client):
        """Send the next planned move."""
        seat, move = self.plan.pop(0)
        version, self.version = self.version, self.version + 1
        body = {"move": move, "version": version, "request_id": str(version)}
        await client.call(f"/{self.code}/moves", self.tokens[seat], body)

    async def timed_move(self, client, due):
        """Play a move, and return its Timing."""
        late = time.perf_counter() - due
        async with self.lock:
            seat = self.plan[0][0]
            posting = asyncio.create_task(self.post(client))
            pushed = await self.sockets[1 - seat].recv()
            delay = time.perf_counter() - due
            await asyncio.gather(posting, self.sockets[seat].recv())
            assert json.loads(pushed)["version"] == self.version
        if self.game != "qwirkle":
            return Timing(late, delay, None)
        await client.call(f"/{self.code}/guide", self.tokens[1 - seat])
        return Timing(late, delay, time.perf_counter() - due)


async def new_player(client, name, options):
    """Return the fields that seat a person, as a player if that is asked."""
    if not options.push:
        return {"name": name}
    made = await client.call("", body={"name": name}, under="players")
    if options.push == "hanging":
        wanted = subscription_at(f"{options.service}/{made['token']}")
        await client.call("/push", made["token"], wanted, under="me")
    return {"name": name, "player": made["token"]}


async def open_table(client, store, number, moves, options):
    """Return a table that is under way, with `moves` more planned."""
    name = list(catalog.GAMES)[number % len(catalog.GAMES)]
    first, second = [await new_player(client, n, options) for n in "AB"]
    body = {"game": name, "seats": ["human", "human"], **first}
    host = await client.call("", body=body)
    code = host["code"]
    guest = await client.call(f"/{code}/seats", body=second)
    table = Table(name, code, [host["token"], guest["token"]])
    game = journal.rebuild(code, store.changes(code))[0].game
    while (
        len(table.plan) < number // 2 % HEAD_START + moves and not game.is_over
    ):
        move = str(catalog.spec(name).stand_in(game.view(game.turn)))
        table.plan.append((game.turn, move))
        game = game.play(move)
    if len(table.plan) < moves:
        sys.exit("A game is too short for that; use more tables.")
    while len(table.plan) > moves:
        await table.post(client)
    return table


async def measure(server, port, folder, options):
    """Return the timings, the rate, and each side's CPU seconds a move."""
    client, total = Client(port), options.rate * options.seconds
    each = -(-total // options.tables)
    with closing(Store(folder)) as store:
        tables = [
            await open_table(client, store, number, each, options)
            for number in range(options.tables)
        ]
    for table, seat in itertools.product(tables, (0, 1)):
        url = f"ws://127.0.0.1:{port}/api/tables/{table.code}/live"
        line = await connect(url, proxy=None, ping_interval=None)
        await line.send(json.dumps({"token": table.tokens[seat]}))
        await line.recv()
        table.sockets.append(line)
    # This process's own pauses are not the server's.
    gc.disable()
    moves, sides = [], (server, psutil.Process())
    before, start = list(map(cpu_seconds, sides)), time.perf_counter()
    for number, table in zip(range(total), itertools.cycle(tables)):
        due = start + number / options.rate
        # Even a sleep of nothing would let only one overdue move start in
        # each turn of the loop.
        if (wait := due - time.perf_counter()) > 0:
            await asyncio.sleep(wait)
        moves.append(asyncio.create_task(table.timed_move(client, due)))
    timings = await asyncio.gather(*moves)
    rate = total / (time.perf_counter() - start)
    used = zip(map(cpu_seconds, sides), before, strict=True)
    return timings, rate, [(now - then) / total for now, then in used]


def cpu_seconds(process):
    """Return the processor time that a process has used."""
    return sum(process.cpu_times()[:2])


def percentiles(seconds):
    """Return the median and the 99th percentile, in milliseconds."""
    cuts = statistics.quantiles([s for s in seconds if s is not None], n=100)
    return 1000 * cuts[49], 1000 * cuts[98]


def main():
    """Run the benchmark, and fail if it misses a target."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=1000)
    parser.add_argument("--rate", type=int, default=200, help="moves a second")
    parser.add_argument("--seconds", type=int, default=30)
    parser.add_argument("--push", choices=["unused", "hanging"])
    options = parser.parse_args()
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = max(soft, 4 * options.tables)
    resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
    with (
        tempfile.TemporaryDirectory() as folder,
        socket.create_server(("127.0.0.1", 0), backlog=1024) as hanging,
    ):
        options.service = f"http://127.0.0.1:{hanging.getsockname()[1]}"
        flags = ["--port", "0", "--data-dir", folder, "--max-rate", "1000000"]
        flags += ["--max-share", "100", "--push-service", options.service]
        command = [sys.executable, "-c", PARLOUR, "serve", *flags]
        with psutil.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                port = int(re.search(r":(\d+)", server.stdout.readline())[1])
                timings, rate, (serving, asking) = asyncio.run(
                    measure(server, port, Path(folder), options)
                )
                family = [server, *server.children()]
                megabytes = sum(p.memory_info().rss for p in family) / 1e6
            finally:
                server.kill()
    started, pushed, guided = zip(*timings, strict=True)
    median, slow = percentiles(pushed)
    print(
        f"{options.tables:,} tables, {2 * options.tables:,} sockets, "
        f"{len(timings):,} moves at {rate:.0f} a second\n"
        f"To the other seat: median {median:.1f} ms, 99th percentile "
        f"{slow:.1f} ms (target {TARGET_MS}), "
        f"worst {1000 * max(pushed):.0f} ms\n"
        f"Until it has its guide too: 99th percentile "
        f"{percentiles(guided)[1]:.1f} ms\n"
        f"Memory, workers included: {megabytes:.0f} MB (target {TARGET_MB})\n"
        f"The server used {1000 * serving:.2f} ms a move, "
        f"{serving * rate:.0%} of a core\n"
        f"The clients used {asking * rate:.0%} of a core, and started 99% of "
        f"moves within {percentiles(started)[1]:.1f} ms"
    )
    kept_up = rate >= KEPT_UP * options.rate
    sys.exit(slow >= TARGET_MS or megabytes >= TARGET_MB or not kept_up)


if __name__ == "__main__":
    main()
