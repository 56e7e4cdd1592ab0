"""A real server on loopback, and the plain calls that tests make to it."""

import itertools
import json
import os
import re
import sqlite3
import subprocess
import sys
import threading
import time
from contextlib import chdir, closing, suppress
from pathlib import Path

import httpx
import psutil
from websockets.sync.client import connect

from parlour import catalog
from parlour.services.tables import journal
from parlour.storage.database import FILE_NAME
from parlour.storage.store import Store
from tests.support import forks

PARLOUR = [sys.executable, "-c", "from parlour.cli.main import *; parlour()"]
UNLIMITED = ["--max-rate=100000", "--max-misses=100000", "--max-share=100"]
# A name for loopback that browsers do not treat as secure, as on a LAN.
HOME_NAME = "parlour.test"
# Generous, since the machine may be busy and the engine not yet compiled.
PATIENCE = 150
_FIRST_PAUSE, _LONGEST_PAUSE = 0.02, 0.2
_ROUTINE = re.compile(
    r"Others can join|\S+ (INFO|WARNING (Refused|Dropped|Other entries)) "
)


def _may_fork(popen):
    """Say whether a fork will do: soak runs and benchmarks get none."""
    is_test = "PYTEST_CURRENT_TEST" in os.environ
    return is_test and os.name == "posix" and not popen


def parlour(*arguments, cwd=".", **popen):
    """Run the command to its end."""
    if _may_fork(popen):
        with chdir(cwd):
            return forks.run([*map(str, arguments)], PATIENCE)
    return subprocess.run(
        [*PARLOUR, *map(str, arguments)],
        cwd=cwd,
        capture_output=True,
        text=True,
        timeout=PATIENCE,
        **popen,
    )


def after(code):
    """Return the command, with some Python that runs before it."""
    return [*PARLOUR[:-1], f"{code}; {PARLOUR[-1]}"]


def database(folder):
    """Open a server's store as another program would."""
    return closing(sqlite3.connect(folder / FILE_NAME, isolation_level=None))


def spoil(folder, table):
    """Overwrite the first page of one of the store's SQL tables."""
    query = "SELECT rootpage FROM sqlite_master WHERE name = ?"
    with database(folder) as db:
        (page,) = db.execute(query, [table]).fetchone()
        (size,) = db.execute("PRAGMA page_size").fetchone()
    with (folder / FILE_NAME).open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)


def on_disk(folder, *secrets):
    """Return those of some texts or bytes that a file in `folder` holds."""
    # Closing SQLite's file of locks would drop this process's own locks.
    names = (f for f in folder.iterdir() if not f.name.endswith("-shm"))
    # The copy from before an upgrade is in a subfolder, and goes in its time.
    files = filter(Path.is_file, names)
    # The log is read first, since a running server moves pages out of it.
    stored = b"".join(file.read_bytes() for file in sorted(files, reverse=True))
    return [
        secret
        for secret in secrets
        if (secret.encode() if isinstance(secret, str) else secret) in stored
    ]


def until(condition):
    """Return the first true value of `condition()`."""
    start = time.monotonic()
    while not (value := condition()):
        waited = time.monotonic() - start
        assert waited < PATIENCE, "Waited too long."
        # Asking often all through a long wait slows the work that is awaited.
        time.sleep(min(_FIRST_PAUSE + waited / 10, _LONGEST_PAUSE))
    return value


class Server:
    """`parlour serve` in a process of its own.

    In a test, the server and its workers are forks. A test of their memory or
    of the workers themselves gives a `command`, which starts a new program.
    `before` is Python that runs first, though a fork has done its imports.
    """

    is_site = False

    def __init__(
        self, folder, *flags, port=0, command=None, before="", **popen
    ):
        self.folder, self.port = folder, port
        self._arguments = ["serve", "--data-dir", *map(str, (folder, *flags))]
        self._is_fork = command is None and _may_fork(popen)
        self._command = command or (after(before) if before else PARLOUR)
        self._before, self._popen = before, popen
        self.log = []
        self.start()

    def start(self):
        """Start, on the same port as before if there was a before."""
        arguments = [*self._arguments, "--port", str(self.port)]
        if self._is_fork:
            self.process = forks.start(arguments, self._before)
        else:
            self.process = subprocess.Popen(
                [*self._command, *arguments],
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
                **self._popen,
            )
        first = self.process.stdout.readline()
        found = re.search(r"http://\S+:(\d+)", first)
        assert found, first + self.process.stdout.read()
        self.url, self.port = found[0], int(found[1])
        self._reader = threading.Thread(
            target=self._read, args=[self.process.stdout], daemon=True
        )
        self._reader.start()
        self.http = httpx.Client(
            base_url=self.url, timeout=PATIENCE, trust_env=False, verify=False
        )

    def _read(self, output):
        with output:
            for line in output:
                self.log.append(line)

    def kill(self):
        """End it as `kill -9` does."""
        self.process.kill()
        self.process.wait()
        self.http.close()

    def memory(self):
        """Return the bytes that the server's own process holds."""
        return self._program().memory_info().rss

    def workers(self):
        """Return the processes that think for the server."""
        found = []
        for child in self._program().children():
            with suppress(psutil.NoSuchProcess):
                found += [child] * ("spawn_main" in " ".join(child.cmdline()))
        return found

    def _program(self):
        assert not self._is_fork, "Start this server with command=PARLOUR."
        return psutil.Process(self.process.pid)

    def said(self, words):
        """Return how many lines of the server's output hold `words`."""
        return sum(words in line for line in self.log)

    def complaints(self):
        """Return the lines of output, less refusals and news of its work."""
        return [line for line in self.log if not _ROUTINE.match(line)]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.http.close()
        self.process.terminate()
        self.process.wait(PATIENCE)
        self._reader.join(5)
        assert "Traceback" not in "".join(self.log), "".join(self.log)

    def create(self, **fields):
        """Ask for a table, and return the response."""
        usual = {"game": "pairs", "name": "A", "seats": ["human"] * 2}
        return self.http.post("/api/tables", json=usual | fields)

    def player(self, name):
        """Make a player, and return their token."""
        response = self.http.post("/api/players", json={"name": name})
        assert response.status_code == 200, response.text
        return response.json()["token"]

    def me(self, token, path="", body=None):
        """Call a route under /api/me: GET, or POST if there is a body."""
        return self.http.request(
            "GET" if body is None else "POST",
            f"/api/me{path}",
            headers={"Authorization": f"Bearer {token}"},
            json=body,
        )

    def table(self, game="pairs", guests=("B",), **fields):
        """Open a table, and seat its guests."""
        response = self.create(game=game, **fields)
        assert response.status_code == 200, response.text
        ticket = response.json()
        table = Table(self, ticket["code"], [ticket["token"]])
        for name in guests:
            table.join(name)
        return table


class Table:
    """One table. `who` is an index into `tokens`, a token, or None."""

    def __init__(self, server, code, tokens=()):
        self.server, self.code, self.tokens = server, code, list(tokens)
        self._requests = itertools.count()

    def _token(self, who):
        return self.tokens[who] if isinstance(who, int) else who

    def call(self, path="", who=None, body=None):
        """GET, or POST if there is a body."""
        token = self._token(who)
        return self.server.http.request(
            "GET" if body is None else "POST",
            f"/api/tables/{self.code}{path}",
            headers={"Authorization": f"Bearer {token}"} if token else {},
            content=None if body is None else json.dumps(body),
        )

    def look(self, who=None):
        response = self.call("", who)
        assert response.status_code == 200, response.text
        return response.json()

    def join(self, name, **fields):
        ticket = self.call("/seats", body={"name": name, **fields}).json()
        self.tokens.append(ticket["token"])
        return ticket

    def move(self, who, move, version=None, request_id=None):
        body = {
            "move": move,
            "version": self.look()["version"] if version is None else version,
            "request_id": request_id or f"r{next(self._requests)}",
        }
        return self.call("/moves", who, body)

    def socket(self, who=None, greeting=(), **options):
        """Return a socket that has sent its greeting."""
        url = f"ws://127.0.0.1:{self.server.port}/api/tables/{self.code}/live"
        socket = connect(
            url, proxy=None, **({"max_queue": None} | options)
        ).__enter__()
        socket.send(json.dumps({"token": self._token(who)} | dict(greeting)))
        return socket

    def truth(self):
        """Return the whole game, secrets included, from the server's disk."""
        with closing(Store(self.server.folder)) as store:
            return journal.rebuild(self.code, store.changes(self.code))[0].game

    def go_round(self):
        """Have each seat at Pairs miss once, so that the game can count."""
        game = self.truth()
        for _ in game.names:
            for card in mismatch(game):
                response = self.move(game.turn, f"flip {card}")
                assert response.status_code == 200, response.text
                game = game.play(f"flip {card}")
        return self

    def play(self, moves=10_000):
        """Play good moves for every seat, and return the game after them."""
        game, version = self.truth(), self.look()["version"]
        for number in range(moves):
            if game.is_over:
                break
            move = good_move(game)
            response = self.move(game.turn, move, version + number)
            assert response.status_code == 200, response.text
            game = game.play(move)
        return game


def receive(socket):
    return json.loads(socket.recv(PATIENCE))


def good_move(game):
    """Return a move that brings the end nearer, knowing every secret."""
    if game.name == "pairs":
        return f"flip {' '.join(map(str, next_pair(game)[: a_move(game)]))}"
    view = game.view(game.turn)
    moves = view.legal_moves()
    return str(max(moves, key=lambda m: (len(str(m).split("@")), str(m))))


def a_move(game):
    return catalog.spec(game.name).guide(game.view(0))["cards_a_move"]


def next_pair(game):
    """Return the face-down cards of the pair that is begun, or of another."""
    lying = game.view(None).cards
    hidden = [n for n, card in enumerate(lying) if card == "#"]
    wanted = game.cards[hidden[0] if game.up is None else game.up]
    return [n for n in hidden if game.cards[n] == wanted]


def mismatch(game):
    """Return two face-down cards that differ."""
    first, twin = next_pair(game)
    lying = enumerate(game.view(None).cards)
    return first, next(
        n for n, c in lying if c == "#" and n not in (first, twin)
    )


FROZEN = Path(__file__).parents[1] / "data" / "frozen"


def holds(found, frozen):
    """Say whether `found` has all of `frozen`; later fields may be added."""
    if isinstance(frozen, dict):
        return all(holds(found[name], frozen[name]) for name in frozen)
    if isinstance(frozen, list):
        return len(found) == len(frozen) and all(map(holds, found, frozen))
    return found == frozen


def faceless(state):
    """Return a state less any faces of Pairs, which a resent answer hides."""
    view = state["view"]
    if state["game"] != "pairs":
        return state
    cards = [card if card == "." else "#" for card in view["cards"]]
    history = [step | {"faces": []} for step in view["history"]]
    return state | {"view": view | {"cards": cards, "history": history}}
