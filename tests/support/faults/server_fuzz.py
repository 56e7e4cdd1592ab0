"""Fuzzing the server's bodies, paths, headers and socket messages.

Each input must get a result or a 4xx: no 5xx, traceback or hang. Most go
straight to the application, which must refuse in the reader's language; a
sample goes as bytes to a real server.
"""

import asyncio
import contextlib
import functools
import json
import random
import socket
from collections import Counter
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from parlour import catalog, pairs
from parlour.core.record import Record
from parlour.server.app import build_app, openapi
from parlour.server.guard import Guard
from parlour.server.site import Site
from parlour.services.journals.journal import Caller
from parlour.services.journals.service import Attempt
from parlour.services.qwirkle.sheets.journal import SheetJournal
from parlour.services.tables import journal
from parlour.services.tables.service import TableService
from parlour.services.tokens import hash_token
from tests.support import languages
from tests.support.faults.server_clients import (
    PONG,
    TEXT,
    dial,
    frame,
    is_answered,
    upgrade,
)
from tests.support.server import (
    PATIENCE,
    UNLIMITED,
    Server,
    database,
    good_move,
)
from tests.support.tables import ADDRESS, NO_LIMITS, services_in

_INPUTS_A_TABLE = 100
# Half a request gets no answer, so the client soon hangs up.
_ANSWER_SECONDS = 0.02
_POLL_SECONDS = 0.05
_TEXTS = (
    *" \t\n\0\x1b\x7f\x85/\\%?#:@,;-.\"'{[\xe9\xdf\ufeff\u202e\u0663\U0001f600",
    *("", "\ud800", "..", "%00", "%ff", "-1", "0", "1", "7", "1e9", "9" * 5000),
    *("a" * 65, "a" * 3000, "flip 0", "flip 0 1", "pass", "place R1@0:0"),
    *("replace R1", "human", "easy", "cmd:true", "base", "pairs", "qwirkle"),
)
_VALUES = (
    *(None, True, False, -1, 0, 1, 2, 3, 100, 101, 2**70, 2.0, 1.5, 1e999),
    *(float("nan"), [], [[]], [None], ["human"], {}, {"": {}}),
)
_HEADERS = (
    ("host", "kitchen"),
    ("host", "[::1]:80"),
    ("origin", "http://localhost"),
    ("authorization", "Bearer x"),
    ("accept-encoding", "gzip"),
    ("accept", "text/html"),
    ("range", "bytes=0-9,20-"),
    ("if-range", '"a"'),
    ("if-none-match", '"a"'),
    ("if-modified-since", "Fri, 25 Dec 2026 10:00:00 GMT"),
    ("x-forwarded-for", "127.0.0.1"),
    ("expect", "100-continue"),
)
_FILES = (
    "/",
    "/healthz",
    "/static/app/main.js",
    "/static/",
    "/static/../app.py",
)
_METHODS = ("GET", "POST", "HEAD", "PUT", "OPTIONS")
_SETUPS = (
    {"game": "pairs", "rules": "classic", "options": {"cards": 4}},
    {"game": "pairs", "rules": "base", "options": {"cards": 4}},
    {"game": "qwirkle", "rules": "official", "options": {"finish_bonus": True}},
    {"game": "qwirkle", "rules": "base", "options": {"finish_bonus": False}},
)
# A bot that is seated by chance waits its longest, and so costs little.
_OPENING = {"name": "A", "seats": ["human"] * 2, "pause_ms": 5000}
_DRESS = {"hints": False, "theme": "letters", "show_unseen": True}
# The routes that make something, and so need a secret id.
_MAKING = ("/players", "/tables", "/seats", "/sheets", "/decks", "/classes")
# The parts of a class's paths, whose usual values lie among the body's.
_CLASS_PARTS = ("id", "pupil", "assignment")
# They are few, so that many requests are repeats.
_SECRET_IDS = [f"0123456789abcdef-{number:04}" for number in range(3)]
_RECORD = catalog.to_json(
    Record(pairs.new_game(["A", "B"], 6, seed=1).play("flip 0").play("flip 1"))
)
_KINDS = {kind.kind: kind for kind in (journal.TableJournal, SheetJournal)}
_document = functools.cache(openapi)


class Request(NamedTuple):
    """One call. The method of a socket is 'WS', and its body the greeting."""

    method: str
    path: str
    headers: list[tuple[str, str]]
    body: bytes


def _text(text: str, chance: random.Random) -> str:
    at = chance.randint(0, len(text))
    end = at + chance.choice([0, 0, 1, 3, len(text)])
    return text[:at] + chance.choice(_TEXTS) + text[end:]


def _value(value: object, chance: random.Random) -> object:
    if value and isinstance(value, dict | list) and chance.random() < 0.9:
        copy = type(value)(value)
        key = chance.choice(
            list(copy) if isinstance(copy, dict) else range(len(copy))
        )
        old, luck = copy[key], chance.random()
        copy[key] = _value(old, chance)
        if luck < 0.1:
            del copy[key]
        elif luck < 0.2 and isinstance(copy, dict):
            copy[_text(key, chance)] = old
        return copy
    if isinstance(value, str) and chance.random() < 0.7:
        return _text(value, chance)
    return chance.choice(chance.choice([_VALUES, _VALUES, _TEXTS]))


def _bytes(data: bytes, chance: random.Random) -> bytes:
    at = chance.randint(0, len(data))
    piece = chance.choice(
        [b"", b"\r\n", b"[" * 9000, b" " * 17_000, data, chance.randbytes(2)]
    )
    return data[:at] + piece + data[at + chance.choice([0, 1, 1, 9]) :]


@functools.cache
def _fields(path: str) -> list[str]:
    """Return the fields of a route's body, since any other is refused."""
    document = _document()
    route = document["paths"].get(path, {}).get("post", {})
    content = route.get("requestBody", {}).get("content", {})
    schema = content.get("application/json", {}).get("schema", {})
    name = schema.get("$ref", "").rpartition("/")[2]
    model = document["components"]["schemas"].get(name, {})
    return list(model.get("properties", ()))


def _mutated(
    routes: list, code: str, token: str, body: dict, chance: random.Random
) -> Request:
    method, path = chance.choice(routes)
    named = {name: body.get(name, 1) for name in _CLASS_PARTS}
    body = {name: body[name] for name in _fields(path) if name in body}
    number = chance.choice("0112")
    game = chance.choice([*catalog.GAMES])
    named |= {"seat": number, "number": number, "link": number, "game": game}
    path = path.format(code=code, **named)
    headers = {"host": "localhost", "authorization": f"Bearer {token}"}
    headers["accept-language"] = languages.CODE
    if path.endswith("/tables"):
        body = chance.choice(_SETUPS) | _OPENING | _DRESS
    elif path.endswith("/reviews"):
        body = _RECORD
    elif path.endswith("/try"):
        body = {
            "moves": [f"flip {card}" for card in chance.sample(range(6), 2)]
        }
    elif method == "WS":
        body = {"token": chance.choice([token, None]), "pulse": True}
    elif chance.random() < 0.1:
        del headers["authorization"]
    if path.endswith(_MAKING):
        body = body | {"request_id": chance.choice([*_SECRET_IDS, None])}
    aims = ["value"] * 4 + ["bytes"] if method != "GET" else []
    aim = chance.choice([*aims, "path", "header", "header", "method", "none"])
    data = json.dumps(_value(body, chance) if aim == "value" else body).encode()
    if aim == "bytes":
        data = _bytes(data, chance)
    elif aim == "path":
        path = _text(path, chance).encode(errors="replace").decode()
    elif aim == "header":
        name, usual = chance.choice(_HEADERS)
        headers[name] = _text(headers.get(name, usual), chance)
        if chance.random() < 0.5:
            headers[name] = _text(usual, chance)
    elif aim == "method":
        method = chance.choice([*_METHODS, "WS"])
    return Request(method, path, list(headers.items()), data)


def _routes(review: str) -> list[tuple[str, str]]:
    # Read from the application, so that a new route is fuzzed unasked.
    routes = [
        (
            method.upper(),
            path if "/classes/" in path else path.replace("{id}", review),
        )
        for path, methods in _document()["paths"].items()
        for method in methods
    ]
    routes += [
        ("POST", "/api/tables"),
        ("POST", "/api/tables/{code}/moves"),
    ] * 3
    routes += [("WS", "/api/tables/{code}/live")] * 3
    routes += [("GET", path) for path in _FILES]
    # Drawing a QR code costs as much as thirty other calls.
    dear = "/invite", "/link", "/cards"
    cheap = [r for r in routes if not r[1].endswith(dear)]
    return routes + cheap * 4


async def call(app, request: Request) -> tuple[int, bytes]:
    """Return the status and body; a socket's are its close code and state."""
    is_socket, sent, done = request.method == "WS", [], asyncio.Event()
    given = [{"type": "http.request", "body": request.body}]
    if is_socket:
        text = request.body.decode(errors="replace")
        given = [{"type": "websocket.receive", "text": text}]
        given.append({"type": "websocket.connect"})
    scope = {
        "type": "websocket" if is_socket else "http",
        "method": request.method,
        "path": request.path,
        "query_string": b"",
        "client": ("127.0.0.1", 1),
        "headers": [
            (name.encode(), value.encode(errors="replace"))
            for name, value in request.headers
        ],
    }

    async def receive() -> dict:
        if given:
            return given.pop()
        await done.wait()
        return {"type": f"{scope['type']}.disconnect", "code": 1000}

    async def send(message: dict) -> None:
        sent.append(message)
        if message["type"] == "websocket.send":
            done.set()

    async with asyncio.timeout(PATIENCE):
        await app(scope, receive, send)
    if "status" in sent[0]:
        return sent[0]["status"], b"".join(m["body"] for m in sent[1:])
    if done.is_set():
        return 200, sent[1]["text"].encode()
    # A close before the handshake is a 403.
    return (403 if len(sent) == 1 else sent[-1]["code"] - 4000), b""


async def _ask(app, path: str, body: dict | None = None, token="") -> dict:
    method, data = "POST" if body else "GET", json.dumps(body).encode()
    headers = [("host", "localhost")]
    headers += [("authorization", f"Bearer {token}")] if token else []
    request = Request(method, path, headers, data)
    status, answer = await call(app, request)
    assert status == 200, answer
    return json.loads(answer)


async def _reviewed(app) -> str:
    name = (await _ask(app, "/api/reviews", _RECORD))["id"]
    while not (await _ask(app, f"/api/reviews/{name}"))["review"]:
        await asyncio.sleep(_POLL_SECONDS)
    return name


async def _new_table(
    app, service: TableService, chance: random.Random
) -> tuple:
    """Return a table, and its tokens, that waits, plays or is over."""
    player = (await _ask(app, "/api/players", {"name": "A"}))["token"]
    opening = chance.choice(_SETUPS) | _OPENING | {"player": player}
    host = await _ask(app, "/api/tables", opening)
    live = await service.find(host["code"], ADDRESS)
    tokens = [host["token"]]
    if chance.random() < 0.8:
        path = f"/api/tables/{host['code']}/seats"
        tokens.append((await _ask(app, path, {"name": "B"}))["token"])
        for number in range(chance.choice([0, 0, 1, 4])):
            game, version = live.latest.game, live.latest.version
            if not game.is_over:
                caller = Caller(hash_token(tokens[game.turn]))
                attempt = Attempt(caller, f"{number}", version)
                await service.move(live, attempt, good_move(game), ADDRESS)
    return live, [*tokens, player]


async def _new_class(app, teacher: str) -> tuple[dict, str]:
    """Return the usual values of a class's routes, and its pupil's token."""
    body = {"title": "5B", "names": ["Ann"]}
    taught = (await _ask(app, "/api/classes", body, teacher))["id"]
    path = f"/api/classes/{taught}"
    usual = {"deck": "letters", "rows": "1-3", "cards": 4}
    work = await _ask(app, f"{path}/assignments", usual, teacher)
    (card,) = (await _ask(app, f"{path}/cards", token=teacher))["cards"]
    pupil = await _ask(app, "/api/pupil/sign-in", {"code": card["code"]})
    parts = {"id": taught, "pupil": card["id"], "assignment": work["id"]}
    return usual | parts | {"code": card["code"], "open": False}, pupil["token"]


def _usual_body(live, player: str, chance: random.Random) -> dict:
    game = live.latest.game
    return {
        "move": "pass" if not game or game.is_over else good_move(game),
        "version": live.latest.version,
        "request_id": str(chance.randrange(9)),
        "name": "C",
        "level": "easy",
        "take_backs": 0,
        "player": chance.choice([player, None]),
        "tokens": [player],
        "names": ["A", "B"],
        "title": "Pets",
        "pairs": [["cat", "kissa"], ["dog", "koira"]],
    }


def _check(request: Request, status: int, answer: bytes) -> None:
    assert 200 <= status < 500, (status, answer)
    is_api = request.path.startswith("/api/") and request.method != "WS"
    if status >= 400 and is_api:
        assert {"error", "code"} <= json.loads(answer).keys()
        assert languages.is_translated(json.loads(answer)["error"]), answer


@contextlib.contextmanager
def app_on_a_lan(folder: Path):
    """Yield an application with no limit on rates, its services and store."""
    with services_in(folder) as (services, store):
        # The address is only shown in links; nothing listens or connects.
        guard = Guard(Site(80, "192.0.2.1"), NO_LIMITS)
        yield build_app(services, guard), services, store


async def _in_process(folder: Path, count: int, seed: int) -> Counter[int]:
    chance, tally = random.Random(seed), Counter()
    with app_on_a_lan(folder) as (app, services, store):
        async with services.running():
            routes = _routes(await _reviewed(app))
            while tally.total() < count:
                live, tokens = await _new_table(app, services.tables, chance)
                code = live.latest.code
                of_class, pupil = await _new_class(app, tokens[-1])
                body = of_class | _usual_body(live, tokens[-1], chance)
                for _ in range(_INPUTS_A_TABLE):
                    token = chance.choice([*tokens, pupil])
                    request = _mutated(routes, code, token, body, chance)
                    try:
                        status, answer = await call(app, request)
                        _check(request, status, answer)
                    except Exception as error:
                        error.add_note(f"The input was {request!r:.2000}")
                        raise
                    tally[status] += 1
                # Whatever was accepted must read back as it stands.
                async with live.lock:
                    changes = store.changes(code)
                    # A table goes when its only player is forgotten.
                    assert live.is_gone == (not changes)
                    if changes:
                        assert journal.rebuild(code, changes)[0] == live.latest
        with database(folder) as opened:
            for (code,) in opened.execute("SELECT code FROM tables"):
                stored = store.journal(code)
                _KINDS[stored.kind].replay(stored)
    return tally


def in_process(folder: Path, count: int, seed: int) -> Counter[int]:
    """Give the application `count` inputs; return how many got each status."""
    with languages.bracketed_in(folder / "locale"):
        return asyncio.run(_in_process(folder, count, seed))


def _written(request: Request, chance: random.Random) -> bytes:
    body, framing = request.body, ("content-length", len(request.body))
    if chance.random() < 0.3:
        body = b"%x\r\n%b\r\n0\r\n\r\n" % (len(body), body)
        framing = ("transfer-encoding", "chunked")
    lines = [f"{request.method} {quote(request.path)} HTTP/1.1"]
    lines += [f"{name}: {value}" for name, value in [*request.headers, framing]]
    return "\r\n".join([*lines, "", ""]).encode(errors="replace") + body


def _frames(greeting: bytes, chance: random.Random) -> bytes:
    frames = [frame(TEXT, greeting)] * chance.choice([0, 1, 1])
    for _ in range(chance.randrange(4)):
        data = chance.choice([b"", b"\xff", b"\x03\xe8", greeting])
        kind = chance.randint(0, PONG)
        frames.append(frame(kind, data, last=chance.random() < 0.8))
    return b"".join(frames)


def exchange(server: Server, *parts: bytes) -> int:
    """Send each part once the last is answered; return the first status."""
    answer = b""
    with dial(server) as client, contextlib.suppress(ConnectionError):
        client.settimeout(PATIENCE)
        for part in parts[:-1]:
            client.sendall(part)
            answer += client.recv(4096)
        client.sendall(parts[-1])
        is_answered(client, _ANSWER_SECONDS)
        with contextlib.suppress(OSError):
            client.shutdown(socket.SHUT_WR)
        while more := client.recv(65_536):
            answer += more
    return int(answer[9:12] or 0)


def on_the_wire(folder: Path, count: int, seed: int) -> Counter[int]:
    """Do the same to a real server, and damage the framing too."""
    chance, tally = random.Random(seed), Counter()
    body = {"move": "flip 0", "version": 2, "request_id": "1", "name": "C"}
    with Server(folder, *UNLIMITED, "--public-url", "http://kitchen") as server:
        review = server.http.post("/api/reviews", json=_RECORD).json()["id"]
        routes = _routes(review)
        for number in range(count):
            if not number % _INPUTS_A_TABLE:
                table = server.table()
            request = _mutated(
                routes, table.code, table.tokens[0], body, chance
            )
            parts = [_written(request, chance)]
            if request.method == "WS":
                parts = [upgrade(table.code), _frames(request.body, chance)]
            if chance.random() < 0.4:
                at = chance.randrange(len(parts))
                parts[at:] = [_bytes(b"".join(parts[at:]), chance)]
            status = exchange(server, *parts)
            assert status < 500, f"{status} for {parts!r:.2000}"
            tally[status] += 1
        assert server.http.get("/healthz").status_code == 200
    assert not server.complaints(), "".join(server.complaints())
    return tally
