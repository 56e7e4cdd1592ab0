"""HTTP and WebSocket as odd clients speak them, which fuzzing rarely does."""

import re
from functools import partial

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.support.faults.server_clients import (
    CLOSE,
    CONTINUATION,
    TEXT,
    dial,
    frame,
    head,
    upgrade,
)
from tests.support.faults.server_fuzz import (
    exchange,
)
from tests.support.server import PATIENCE, Server, receive

CHUNKED = "Transfer-Encoding: chunked"


@pytest.fixture(scope="module")
def strict(tmp_path_factory):
    """Return a server that must log no error."""
    with Server(tmp_path_factory.mktemp("tables")) as server:
        yield server
    assert server.complaints() == []


def test_broken_framing_is_refused_without_a_traceback(strict):
    for method in ("GET", "HEAD", "POST"):
        start = head(method, "/nowhere", CHUNKED)
        assert exchange(strict, start + b"junk\r\n") == 400
        assert exchange(strict, start, b"junk\r\n") == 404
    opening, junk = upgrade(strict.table().code), frame(TEXT, b"\xff")
    for frames in (junk, junk + frame(CLOSE)):
        assert exchange(strict, opening, frames) == 101


def posted(*lines, zeros=0):
    body = b'{"game": "pairs", "seats": ["human"]}'
    length = f"Content-Length: {'0' * zeros}{len(body)}"
    return head("POST", "/api/tables", length, *lines) + body


def test_an_offer_of_another_protocol_loses_no_body(strict):
    offer = "Connection: Upgrade, HTTP2-Settings", "Upgrade: h2c"
    assert statuses(strict, posted(*offer)) == [200]


def test_a_length_of_very_many_digits_is_read(strict):
    assert statuses(strict, posted(zeros=5_000)) == [200]


def test_heads_and_trailers_have_a_limit(strict):
    many = ["A: b"] * 4_000
    assert exchange(strict, head("GET", "/healthz", *many)) == 400
    trailers = "\r\n".join(["0", *many]).encode()
    start = head("POST", "/api/tables", CHUNKED)
    assert exchange(strict, start + trailers) == 400


def statuses(server, requests):
    """Send requests all at once, and return the status of each answer."""
    with dial(server) as client:
        client.settimeout(PATIENCE)
        client.sendall(requests + head("GET", "/healthz", "Connection: close"))
        answers = b"".join(iter(partial(client.recv, 65_536), b""))
    return [*map(int, re.findall(rb"HTTP/1.1 (\d+)", answers))][:-1]


def test_requests_sent_together_are_answered_in_order(strict):
    both = posted() + head("GET", "/nowhere")
    assert statuses(strict, both * 20) == [200, 404] * 20


def test_a_socket_waits_for_the_answer_before_it(strict):
    assert exchange(strict, posted() + upgrade(strict.table().code), b"") == 200


def test_a_socket_that_sends_too_much_is_told_so(strict):
    with strict.table().socket() as client:
        receive(client)
        client.socket.sendall(frame(TEXT, last=False))
        client.socket.sendall(frame(CONTINUATION, last=False) * 6_000)
        with pytest.raises(ConnectionClosed) as closed:
            receive(client)
    assert (closed.value.rcvd.code, closed.value.rcvd.reason) == (
        4429,
        "too_fast",
    )


def test_a_refused_handshake_says_why(strict):
    with pytest.raises(InvalidStatus) as refused:
        strict.table().socket(origin="null")
    assert b"bad_origin" in refused.value.response.body


def test_stopping_in_the_middle_of_a_request_is_quiet(tmp_path):
    lines = "Content-Length: 9", "Expect: 100-continue"
    with Server(tmp_path) as server, dial(server) as client:
        client.sendall(head("POST", "/api/tables", *lines))
        assert b"100 Continue" in client.recv(4096)
        server.process.terminate()
        assert server.process.wait() == 0
    assert server.complaints() == []


def test_a_wrong_path_or_method_gets_an_error_like_any_other(strict):
    assert strict.http.get("/api/table").json()["code"] == "no_route"
    answer = strict.http.get("/api/tables")
    assert (answer.status_code, answer.json()["code"]) == (405, "no_route")
    assert answer.headers["Allow"] == "POST"
