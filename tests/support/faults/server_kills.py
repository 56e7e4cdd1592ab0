"""Killing the server at random moments while people and bots play.

Clients see only what HTTP shows them, and send again what was not answered.
"""

import contextlib
import os
import random
import signal
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx

from parlour import catalog
from tests.support.server import (
    UNLIMITED,
    Server,
    Table,
    database,
    faceless,
    until,
)

_LONGEST_LIFE = 0.25
# A bot's process is slow to start, so some lives wait for its first move.
_WAIT_FOR_BOTS_EVERY = 5
_THINKING_SECONDS = 0.01
_SMALL = {"game": "pairs", "options": {"cards": 8}}
_SETUPS = (
    _SMALL | {"seats": ["human"] * 2},
    _SMALL | {"seats": ["human", "easy"], "rules": "base"},
    {"game": "qwirkle", "seats": ["human"] * 3},
    {"game": "qwirkle", "seats": ["human"] * 2, "rules": "base"},
)
_QWIRKLE_BOT = {"game": "qwirkle", "seats": ["human", "medium"]}


class Client:
    """Plays table after table, and remembers all that it was told."""

    def __init__(self, server: Server, setup: dict, seed: float) -> None:
        self.server, self.setup = server, setup
        self.chance = random.Random(seed)
        self.tally = Counter()
        # Each table's accepted requests, with the answer to each.
        self.ledger: dict[Table, list[tuple[tuple, dict]]] = {}
        self.table = self.seen = self.unanswered = None

    def play(self) -> None:
        """Play until the server dies."""
        with contextlib.suppress(httpx.TransportError):
            self.resume()
            while True:
                self.step()
                time.sleep(_THINKING_SECONDS)

    def resume(self) -> None:
        """Send again the move that a kill left in doubt."""
        if self.unanswered:
            stored = self.table.look()["version"] > self.unanswered[2]
            self._send()
            self.tally["resent"] += 1
            self.tally["resent and already stored"] += stored

    def step(self) -> None:
        """Open a table, play a move, or see whether a bot has."""
        people = self.setup["seats"].count("human")
        if not self.table or (self.seen and self.seen["status"] == "over"):
            # A table whose seating is cut short is left as it is.
            self.table = self.seen = None
            self.table = self.server.table(
                guests="BC"[: people - 1], **self.setup
            )
            self.ledger[self.table] = []
        turn = self.seen["view"]["turn"] if self.seen else 0
        state = self.table.look(turn if turn < people else 0)
        self._see(state)
        view = state["view"]
        if state["status"] == "playing" and view["turn"] == state["seat"]:
            moves = catalog.spec(state["game"]).read_view(view).legal_moves()
            move, version = str(self.chance.choice(moves)), state["version"]
            self.unanswered = state["seat"], move, version, f"tap {version}"
            self._send()

    def audit(self) -> None:
        """Check that people's stored moves are exactly those acknowledged."""
        people = self.setup["seats"].count("human")
        for table, told in self.ledger.items():
            steps = [s for s in table.truth().history if s.seat < people]
            kept = [(step.seat, str(step.move)) for step in steps]
            assert kept == [request[:2] for request, _ in told], table.code
            for request, answer in told[:1] + told[-1:]:
                assert faceless(table.move(*request).json()) == faceless(answer)

    def _send(self) -> None:
        response = self.table.move(*self.unanswered)
        assert response.status_code == 200, response.text
        state = response.json()
        assert state["version"] == self.unanswered[2] + 1
        self.ledger[self.table].append((self.unanswered, state))
        self.unanswered = None
        self.tally["moves"] += 1
        self._see(state)

    def _see(self, state: dict) -> None:
        if self.seen:
            assert state["version"] >= self.seen["version"]
            old, new = _moves(self.seen), _moves(state)
            assert new[: len(old)] == old
            bots = [
                state["players"][seat]["bot"] for seat, _ in new[len(old) :]
            ]
            self.tally[f"{state['game']} bot moves"] += sum(map(bool, bots))
        self.seen = state


def _moves(state: dict) -> list[tuple[int, str]]:
    return [(step["seat"], step["move"]) for step in state["view"]["history"]]


def _await_bot(client: Client, playing: list) -> None:
    name = f"{client.setup['game']} bot moves"
    before = client.tally[name]
    until(lambda: client.tally[name] > before or any(p.done() for p in playing))


def run(folder: Path, kills: int, qwirkle_lives: int, seed: int) -> Counter:
    """Kill a server `kills` times, check every table, and count what ran."""
    chance = random.Random(seed)
    with (
        Server(folder, *UNLIMITED, start_new_session=True) as server,
        ThreadPoolExecutor(len(_SETUPS) + 1) as pool,
    ):
        clients = [Client(server, each, chance.random()) for each in _SETUPS]
        with_bot = clients[1]
        for left in range(kills, 0, -1):
            if left == qwirkle_lives:
                with_bot = Client(server, _QWIRKLE_BOT, chance.random())
                clients.append(with_bot)
            playing = [pool.submit(client.play) for client in clients]
            try:
                if left % _WAIT_FOR_BOTS_EVERY == 1:
                    _await_bot(with_bot, playing)
                time.sleep(chance.uniform(0, _LONGEST_LIFE))
                assert server.process.poll() is None, server.log
            finally:
                # Its workers too, which would otherwise finish loading.
                os.killpg(server.process.pid, signal.SIGKILL)
            for job in playing:
                job.result()
            server.kill()
            server.start()
        for client in clients:
            client.resume()
            moves = client.tally["moves"]
            until(lambda c=client, n=moves: c.step() or c.tally["moves"] > n)
            client.audit()
        with database(folder) as store:
            assert store.execute("PRAGMA integrity_check").fetchone() == ("ok",)
            codes = [
                code for (code,) in store.execute("SELECT code FROM tables")
            ]
        for code in codes:
            Table(server, code).look()
        assert not server.said("A bot failed"), server.log
    return sum((c.tally for c in clients), Counter(tables=len(codes)))
