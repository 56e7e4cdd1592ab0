"""Whom the server answers, and its stated limits."""

import asyncio
from dataclasses import replace

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from parlour.core.errors import BadInput
from parlour.server.limits import Meter
from parlour.services import limits
from parlour.services.tokens import new_code, read_code
from tests.support.faults.server_fuzz import Request, app_on_a_lan, call
from tests.support.server import Server, Table, parlour, receive
from tests.support.tables import seated


def test_a_strange_host_or_origin_is_refused(server):
    def status(**headers):
        return server.http.get("/healthz", headers=headers).status_code

    assert status(Host="elsewhere.example") == 400
    assert status(Origin=server.url) == 200
    for origin in ("http://elsewhere.example", "null", "http://127.0.0.1:1"):
        assert status(Origin=origin) == 403
        with pytest.raises(InvalidStatus):
            server.table().socket(origin=origin)


def test_every_answer_carries_a_strict_policy(server):
    for path in ("/", "/static/app/main.js", "/api/tables/X", "/nowhere"):
        policy = server.http.get(path).headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy
        assert "unsafe" not in policy
    kind = server.http.get("/static/app/main.js").headers["Content-Type"]
    assert kind.startswith("text/javascript")


def test_a_token_can_come_beside_a_proxy_s_password(server):
    password = {"Authorization": "Basic YTpi"}
    own = {"Parlour-Token": server.player("Ann")}
    me = server.http.get("/api/me", headers=password | own)
    assert me.json()["name"] == "Ann"
    watched = f"/api/tables/{server.table().code}"
    for headers in (password, password | {"Parlour-Token": ""}):
        assert server.http.get(watched, headers=headers).json()["seat"] is None
    # After a 401, a browser would forget the password.
    bad = server.http.get(watched, headers=password | {"Parlour-Token": "x"})
    assert (bad.status_code, bad.json()["code"]) == (403, "bad_token")


def test_codes_have_40_bits_and_forgive_typing(server):
    codes = [new_code() for _ in range(500)]
    assert {len(code) for code in codes} == {8}
    assert len(set("".join(codes))) == 32
    assert read_code("oil2-abcd") == "0112ABCD"
    code = server.table().code
    typed = Table(server, f"{code[:4]}-{code[4:]}".lower())
    assert typed.look()["code"] == code


@pytest.mark.parametrize(
    ("fields", "status", "limit"),
    [
        ({"name": "n" * 25}, 422, "24 characters"),
        ({"name": "a\x1b[2J"}, 422, "control character"),
        ({"words": ["cat", "dog"]}, 422, "Make a deck"),
        ({"seats": ["human"] * 9}, 422, "limit on 'seats' is 8."),
        ({"seats": ["human", "cmd:true"]}, 422, "easy, medium, hard or expert"),
        ({"seats": ["human", "py:a:b"]}, 422, "easy, medium, hard or expert"),
        ({"options": {"cards": 10_000}}, 422, "100"),
        ({"pause_ms": 5001}, 422, "5,000 ms"),
        ({"padding": "p" * 20_000}, 413, "16,384 bytes"),
    ],
)
def test_a_refusal_names_its_limit(server, fields, status, limit):
    response = server.create(**fields)
    assert response.status_code == status
    assert limit in response.json()["error"]


def test_a_body_of_unstated_length_has_the_same_limit(server):
    chunks = iter([b" " * 9000] * 2)
    assert server.http.post("/api/tables", content=chunks).status_code == 413


def test_request_ids_and_moves_have_limits(server):
    refused = server.table().move(0, "flip 0", request_id="r" * 65)
    assert "64 characters" in refused.json()["error"]
    with pytest.raises(BadInput, match="2,000 moves"):
        replace(seated("pairs"), moves=limits.MAX_MOVES).play(0, "flip 0")


@pytest.mark.parametrize(
    ("greeting", "code"),
    [("{", 4422), (b"\0", 4422), ('{"token": 1}', 4422), ("x" * 20_000, 1009)],
    ids=["broken", "binary", "number", "huge"],
)
def test_a_bad_greeting_closes_the_socket(server, greeting, code):
    url = f"ws://127.0.0.1:{server.port}/api/tables/{server.table().code}/live"
    with connect(url, proxy=None) as client:
        client.send(greeting)
        with pytest.raises(ConnectionClosed) as closed:
            receive(client)
    assert closed.value.rcvd.code == code


def test_the_meter_allows_a_burst_and_then_a_rate():
    now = [0.0]
    meter = Meter(500, 5, lambda: now[0])
    assert sum(meter.spend("a") for _ in range(600)) == 500
    assert meter.spend("b")
    now[0] += 1
    assert sum(meter.spend("a") for _ in range(600)) == 100


def test_guessing_codes_is_stopped_but_players_play_on(tmp_path):
    with Server(tmp_path, "--max-tables", "1", "--max-misses", "1") as server:
        table = server.table()
        refusal = server.create().json()["error"]
        assert "another table. This server is at its limit of 1." in refusal
        guesses = [Table(server, f"GUESS{n}").call() for n in range(11)]
        assert [guess.status_code for guess in guesses] == [404] * 10 + [429]
        assert "1 unknown code a minute" in guesses[-1].json()["error"]
        assert table.call().status_code == 429
        assert table.move(0, "flip 0", version=2).status_code == 200


def test_too_many_requests_are_refused(tmp_path):
    with Server(tmp_path, "--max-rate", "1") as server:
        answers = [server.http.get("/healthz") for _ in range(60)]
    assert [answer.status_code for answer in answers[:20]] == [200] * 20
    refusals = [a.json()["error"] for a in answers if a.status_code == 429]
    assert "1 request a second" in refusals[0]


def test_what_stops_a_start_gets_one_plain_sentence(server, tmp_path):
    (tmp_path / "file").touch()
    for flags, words in (
        (["--port", server.port, "--data-dir", tmp_path], "another program"),
        (["--port", 0, "--data-dir", tmp_path / "file/x"], "cannot be kept in"),
        (["--port", 0, "--data-dir", server.folder], "Another Parlour server"),
        (["--public-url", "nonsense", "--data-dir", tmp_path], "no public URL"),
    ):
        ended = parlour("serve", *flags)
        assert ended.returncode == 1
        assert words in ended.stderr
        assert len(ended.stderr.splitlines()) == 1


def test_a_host_too_long_for_a_qr_code_is_refused(tmp_path):
    async def status(host):
        request = Request("GET", "/healthz", [("host", host)], b"")
        return (await call(app, request))[0]

    with app_on_a_lan(tmp_path) as (app, _, _):
        assert asyncio.run(status("a" * 253)) == 200
        assert asyncio.run(status("a" * 3_000)) == 400
