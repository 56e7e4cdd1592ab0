"""A school at one address starts to play, on a server with default limits.

Chromium starts one pupil's game from an empty cache, and every request that it
makes is noted. Then 120 pupils repeat those requests, each over six connections
as a browser does, and play a card a second: by socket, and then by polling.
"""

import argparse
import asyncio
import contextlib
import json
import random
import re
import resource
import sys
import tempfile
import time
import uuid
from collections import Counter
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import psutil
from playwright.sync_api import sync_playwright
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus

from benchmarks.figures import show, spread
from parlour import catalog
from parlour.core.files import PAGE_FOLDER
from tests.support import chromium
from tests.support.classes import Class
from tests.support.decks import add_deck, share
from tests.support.screens import Screen, new_tab
from tests.support.server import Server

CLASS_SIZE = 30
CONNECTIONS = 6
CARD_SECONDS = 1
WORDS = [[f"word {n}", f"sana {n}"] for n in range(30)]
TOO_MANY = 429
# Chromium does not keep an answer that the page has read as a blob.
KEEP_ANSWERS = """{
    const send = fetch;
    window.answers = {};
    window.fetch = async (path, call) => {
        const answer = await send(path, call);
        if (call.body) {
            answers[answer.url + call.body] = await answer.clone().text();
        }
        return answer;
    };
}"""


class Call(NamedTuple):
    """A request that the page made, and the JSON that it got, if any."""

    method: str
    path: str
    headers: dict
    body: str = ""
    answer: object = None


class Start(NamedTuple):
    """How one pupil started, and the texts that differ for each other pupil."""

    calls: list
    pupils: list


@dataclass
class Tally:
    """What all the pupils met."""

    statuses: Counter = field(default_factory=Counter)
    start_seconds: list = field(default_factory=list)
    move_ms: list = field(default_factory=list)
    # The requests that were made after each pupil's start.
    in_play: int = 0


class Refused(Exception):
    """A pupil got a 429, and goes no further."""


def page_seconds(name):
    """Return one of the times by which the page follows a table."""
    source = (PAGE_FOLDER / "net" / "live.js").read_text(encoding="utf-8")
    return int(re.search(rf"const {name} = (\d+)", source)[1]) / 1000


@contextlib.contextmanager
def noting(server, calls):
    """Lend a new phone, and add its requests to `calls` once it is in play."""
    with sync_playwright() as driver:
        page, requests = new_tab(chromium.launch(driver), phone=True), []
        page.on("request", lambda request: requests.append(request))
        page.add_init_script(KEEP_ANSWERS)
        pupil = Screen(page, f"{server.url}/", phone=True)
        yield pupil
        pupil.has_turn()
        page.wait_for_load_state("networkidle")
        answers = page.evaluate("answers")
        for request in requests:
            path = request.url.removeprefix(server.url)
            headers, body = request.all_headers(), request.post_data or ""
            answer = json.loads(answers.get(request.url + body) or "null")
            calls.append(Call(request.method, path, headers, body, answer))


def by_link(server, count):
    """Start by a deck's link, against the computer."""
    teacher, calls = server.player("Teacher"), []
    link = share(server, teacher, add_deck(server, teacher, WORDS))
    with noting(server, calls) as pupil:
        pupil.open(f"decks/{link}")
        pupil.page.get_by_label("Your name").fill("Pupil")
        pupil.page.get_by_label("Computer").click()
        pupil.use(pupil.button("Play"))
    return Start(calls, [{'"Pupil"': f'"Pupil {n}"'} for n in range(count)])


def by_class(server, count):
    """Start by a class's link and a card's code, at a game that was set."""
    teacher, calls, cards = server.player("Teacher"), [], []
    deck = add_deck(server, teacher, WORDS)
    # The first pupil is Chromium's.
    names = [f"Pupil {number}" for number in range(count + 1)]
    for first in range(0, len(names), CLASS_SIZE):
        group = Class(server, teacher, names[first : first + CLASS_SIZE])
        work = group.set(deck, cards=24)
        cards += [(group.id, work, c["code"]) for c in group.cards().values()]
    noted, *others = cards
    class_id, _, code = noted
    with noting(server, calls) as pupil:
        pupil.open(f"class/{class_id}")
        pupil.page.get_by_label("The code on your card").fill(code)
        pupil.use(pupil.button("Sign in"))
        pupil.use(pupil.page.get_by_role("button", name="Play", exact=True))
    return Start(calls, [dict(zip(noted, own, strict=True)) for own in others])


WAYS = {"link": by_link, "class": by_class}


class Pupil:
    """One browser. It speaks the least HTTP, to leave the server a core."""

    def __init__(self, port, own, tally):
        self._port, self._tally = port, tally
        # This pupil's texts, by those that the noted pupil had in their place.
        self._own = dict(own)
        self._idle, self._free = [], asyncio.Semaphore(CONNECTIONS)
        self._state = None

    async def start(self, calls):
        """Make the page's requests: files side by side, and calls in turn."""
        began = time.monotonic()
        for is_file, run in groupby(calls, lambda c: "/api/" not in c.path):
            if is_file:
                await asyncio.gather(*map(self._send, run))
            else:
                for call in run:
                    await self._repeat(call)
        self._tally.start_seconds.append(time.monotonic() - began)

    async def play(self, seconds, polls):
        """Follow the table, and turn a card a second on each own turn."""
        following = asyncio.create_task(
            self._poll() if polls else self._listen()
        )
        try:
            for _ in range(round(seconds / CARD_SECONDS)):
                await asyncio.sleep(CARD_SECONDS)
                if following.done():
                    following.result()
                if self._has_turn():
                    await self._move()
        finally:
            following.cancel()

    def close(self):
        """Close the connections."""
        for _, writer in self._idle:
            writer.close()

    async def _repeat(self, call):
        text = json.dumps([call.path, call.headers])
        body = re.sub(r'(?<="request_id":")\w+', uuid.uuid4().hex, call.body)
        for noted, own in self._own.items():
            text, body = text.replace(noted, own), body.replace(noted, own)
        path, headers = json.loads(text)
        answer = await self._send(Call(call.method, path, headers, body))
        for name in {"token", "code"} & set(call.answer or {}):
            self._own[call.answer[name]] = answer[name]
        if isinstance(answer, dict) and "view" in answer:
            self._state, self._headers = answer, headers
            self._table = f"/api/tables/{answer['code']}"

    async def _send(self, call):
        body = call.body.encode()
        headers = call.headers | {"content-length": len(body)}
        head = "".join(f"{name}: {text}\r\n" for name, text in headers.items())
        request = f"{call.method} {call.path} HTTP/1.1\r\n{head}\r\n".encode()
        async with self._free:
            self._idle = [line for line in self._idle if not line[0].at_eof()]
            if not self._idle:
                line = await asyncio.open_connection("127.0.0.1", self._port)
                self._idle.append(line)
            reader, writer = line = self._idle.pop()
            writer.write(request + body)
            head = await reader.readuntil(b"\r\n\r\n")
            size = re.search(rb"content-length: (\d+)", head)
            content = await reader.readexactly(int(size[1]) if size else 0)
            self._idle.append(line)
        self._note(int(head.split()[1]))
        is_plain_json = b"application/json" in head and b"gzip" not in head
        return json.loads(content) if content and is_plain_json else None

    def _note(self, status):
        self._tally.statuses[status] += 1
        if status == TOO_MANY:
            raise Refused

    async def _ask(self, path, body=None):
        self._tally.in_play += 1
        method, text = ("POST", json.dumps(body)) if body else ("GET", "")
        return await self._send(
            Call(method, self._table + path, self._headers, text)
        )

    def _take(self, state):
        if "view" in state and state["version"] > self._state["version"]:
            self._state = state

    def _has_turn(self):
        is_on = self._state["status"] == "playing"
        return is_on and self._state["view"]["turn"] == self._state["seat"]

    async def _move(self):
        cards = enumerate(self._state["view"]["cards"])
        card = random.choice([n for n, face in cards if face == "#"])
        version, began = self._state["version"], time.monotonic()
        move = {"move": f"flip {card}", "version": version}
        move["request_id"] = uuid.uuid4().hex
        self._take(await self._ask("/moves?brief=true", move))
        self._tally.move_ms.append(1000 * (time.monotonic() - began))

    async def _dial(self):
        self._tally.in_play += 1
        url = f"ws://127.0.0.1:{self._port}{self._table}/live"
        try:
            return await connect(url, proxy=None, open_timeout=None)
        except InvalidStatus as refusal:
            self._note(refusal.response.status_code)
            raise

    async def _listen(self):
        token = self._headers["parlour-token"]
        async with await self._dial() as socket:
            greeting = {"token": token, "pulse": True, "brief": True}
            await socket.send(json.dumps(greeting))
            async for message in socket:
                self._take(json.loads(message))

    async def _poll(self):
        tick, idle, redial = map(
            page_seconds, ("TICK_MS", "IDLE_POLL_MS", "RECONNECT_MS")
        )
        polled = dialled = 0
        while True:
            # At worst, each new socket reaches the server before it is cut.
            if time.monotonic() - dialled > redial:
                dialled = time.monotonic()
                await (await self._dial()).close()
            if not self._has_turn() or time.monotonic() - polled > idle:
                polled = time.monotonic()
                pulse = await self._ask("/pulse")
                if pulse["version"] != self._state["version"]:
                    self._take(await self._ask("?brief=true"))
            await asyncio.sleep(tick)


async def lesson(port, start, polls, options):
    """Have every pupil start and play, and return the Tally."""
    tally = Tally()

    async def attend(number, own):
        await asyncio.sleep(options.within * number / len(start.pupils))
        pupil = Pupil(port, own, tally)
        with contextlib.closing(pupil), contextlib.suppress(Refused):
            await pupil.start(start.calls)
            await pupil.play(options.seconds, polls)

    await asyncio.gather(*(attend(*each) for each in enumerate(start.pupils)))
    return tally


def measure(way, polls, options):
    """Print one lesson's figures; say whether every request succeeded."""
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder)) as server,
    ):
        start = WAYS[way](server, options.pupils)
        process = psutil.Process(server.process.pid)
        before = sum(process.cpu_times()[:2])
        tally = asyncio.run(lesson(server.port, start, polls, options))
        spent = sum(process.cpu_times()[:2]) - before
    calls = sum("/api/" in call.path for call in start.calls)
    failed = {s: n for s, n in tally.statuses.items() if s >= 400}
    met = show(
        f"By {way}, {'polling' if polls else 'on sockets'}",
        f"{len(tally.start_seconds)} of {options.pupils} started; "
        f"{tally.statuses.total():,} requests; refused: {failed or 'none'}",
        "none refused",
        not failed,
    )
    print(f"  A start: {len(start.calls) - calls} files and {calls} calls")
    print(f"  In play: {tally.in_play / options.seconds:.0f} requests a second")
    print(f"  The server's CPU time: {spent:.1f} s")
    if met:
        slowest = f"slowest {max(tally.start_seconds):.2f}"
        print(f"  Seconds to start: {spread(tally.start_seconds)}, {slowest}")
        print(f"  Milliseconds for a move: {spread(tally.move_ms, 0)}")
    return met


def main():
    """Hold each kind of lesson on a new server."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--by", choices=WAYS, nargs="+", default=list(WAYS))
    parser.add_argument("--pupils", type=int, default=120)
    parser.add_argument(
        "--within", type=float, default=10, help="seconds in which all come"
    )
    parser.add_argument(
        "--seconds", type=float, default=30, help="how long each one plays"
    )
    options = parser.parse_args()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    # Otherwise each server would compile the engine during its lesson.
    catalog.spec("qwirkle").engine.prepare()
    met = [
        measure(way, polls, options)
        for way in options.by
        for polls in (False, True)
    ]
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
