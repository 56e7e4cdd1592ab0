"""Accepting connections, and the limit on how many stay open."""

import asyncio
import socket
import struct

import pytest

from parlour.server import loop
from parlour.server.connections.limit import ConnectionLimit


def test_the_largest_group_gives_up_its_oldest_connection():
    class Connection:
        def abort(self):
            dropped.append(self)

    limit = ConnectionLimit(3)
    dropped = []
    player, first, second, guest, later = (Connection() for _ in range(5))
    limit.add("player", player)
    limit.add("greedy", first)
    limit.add("greedy", second)
    limit.add("guest", guest)
    limit.discard("greedy", first)
    limit.discard("guest", guest)
    limit.add("greedy", later)
    assert dropped == [first]


def windows_error(code):
    error = OSError("A call failed.")
    error.winerror = code
    return error


NETWORK_NAME_DELETED = windows_error(64)
NO_BUFFER_SPACE = windows_error(10055)


@pytest.mark.parametrize(
    "error", [NETWORK_NAME_DELETED, ConnectionResetError(), NO_BUFFER_SPACE]
)
def test_a_failed_accept_is_tried_again(error):
    failures = [error, error]

    async def accept(_):
        if failures:
            raise failures.pop()
        return "connection"

    with socket.socket() as listener:
        accepting = loop.accept_with_retries(accept, listener)
        assert asyncio.run(accepting) == "connection"


def test_accepting_ends_when_the_listener_is_closed():
    async def accept(listener):
        listener.close()
        raise ConnectionAbortedError

    with pytest.raises(ConnectionAbortedError):
        asyncio.run(loop.accept_with_retries(accept, socket.socket()))


def test_a_lost_client_is_not_logged_but_other_errors_are(caplog):
    with asyncio.Runner() as runner:
        for error in (NETWORK_NAME_DELETED, NO_BUFFER_SPACE):
            context = {"message": "Failed.", "exception": error}
            loop.report_unless_client_gone(runner.get_loop(), context)
    assert [line.exc_info[1] for line in caplog.records] == [NO_BUFFER_SPACE]


def test_the_server_listens_on_after_connections_are_reset(server):
    no_linger = struct.pack("ii", 1, 0)
    for _ in range(20):
        with socket.create_connection(("127.0.0.1", server.port)) as client:
            client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, no_linger)
    answer = server.http.get("/healthz", headers={"Connection": "close"})
    assert answer.status_code == 200
    assert server.http.get("/healthz").status_code == 200
