"""The server's log: times and refusals, with no secrets and no floods."""

import asyncio
import contextlib
import io
import logging
import re
import threading
from types import SimpleNamespace

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from parlour.cli import server_log
from parlour.cli.server_log import MOST_ENTRIES, ServerLog
from parlour.server.log import logging_faults
from tests.support.faults.server_fuzz import exchange
from tests.support.server import Server, Table, database, receive, until

TIME = r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d[+-]\d{4} "
SECRET = "Sesame"
VISITOR = "192.0.2.77"
ours = logging.getLogger("parlour.example")


@contextlib.contextmanager
def logging_to(stream):
    log = ServerLog(stream)
    logging.root.addHandler(log)
    log.begin()
    try:
        yield
    finally:
        logging.root.removeHandler(log)
        log.finish()


def entries(stream):
    return re.sub(TIME, "", stream.getvalue().decode()).splitlines()


def test_refusals_are_logged_with_times_and_without_secrets(tmp_path):
    with Server(tmp_path, "--public-url=https://example.org") as server:
        server.http.headers["X-Forwarded-For"] = VISITOR
        table = server.table(name=SECRET)
        for _ in range(3):
            table.call(f"?{SECRET}", who=SECRET)
        table.move(1, SECRET)
        server.http.get(f"/{SECRET}%0AERROR")
        server.http.get(f"/static/{SECRET}")
        server.http.get("/", headers={"Host": f"{SECRET}.example"})
        exchange(server, f"{SECRET}\r\n\r\n".encode())
        with pytest.raises(InvalidStatus):
            table.socket(origin=f"https://{SECRET}.example")
        with pytest.raises(InvalidStatus):
            connect(f"ws://127.0.0.1:{server.port}/{SECRET}", proxy=None)
        with table.socket(SECRET) as socket, pytest.raises(ConnectionClosed):
            receive(socket)
        with database(tmp_path) as store:
            store.execute(
                "INSERT INTO changes VALUES ('HURT22', 9, 'over', 0, '', 0)"
            )
        assert Table(server, "HURT22").call().status_code == 503
    _, *lines = server.log
    assert all(re.match(TIME, line) for line in lines), lines
    said = re.sub(TIME, "", "".join(lines))
    for secret in (SECRET, VISITOR, "127.0", "HURT", table.code, *table.tokens):
        assert secret.lower() not in said.lower()
    assert said.startswith("INFO Started Parlour")
    for entry in (
        "INFO Refused GET /api/tables/{code}: 401 bad_token\n",
        "{code}: 401 bad_token (2 more in the last minute)\n",
        "INFO Refused POST /api/tables/{code}/moves: 422 ",
        "INFO Refused a request: 404 no_route\n",
        "WARNING Refused a request: 400 bad_host\n",
        "WARNING Dropped a connection: its request is not HTTP",
        "WARNING Refused a socket: 403 bad_origin\n",
        "INFO Refused a socket: 404 no_route\n",
        "INFO Refused socket /api/tables/{code}/live: 401 bad_token\n",
        "WARNING Refused GET /api/tables/{code}: 503 store\n",
        "ERROR Table HUR... is damaged",
        "INFO Stopped.\n",
    ):
        assert entry in said


def test_a_fault_shows_its_route_and_its_place_but_no_values():
    async def app(scope, receive, send):
        try:
            raise KeyError(SECRET)
        except KeyError as error:
            raise ExceptionGroup(SECRET, [error]) from None

    route = SimpleNamespace(path_format="/{code}")
    scope = {"type": "http", "method": "GET", "path": SECRET, "route": route}
    with logging_to(stream := io.BytesIO()), pytest.raises(ExceptionGroup):
        asyncio.run(logging_faults(app)(scope, None, None))
    first, *rest = entries(stream)
    assert first == "ERROR Failed in GET /{code}."
    assert {"  ExceptionGroup", "  KeyError"} <= set(rest)
    assert any(__file__ in line for line in rest)
    assert SECRET not in "".join(rest)


def test_what_a_library_quotes_is_left_out():
    with logging_to(stream := io.BytesIO()):
        logging.getLogger("asyncio").error(f"Task failed\nfuture: {SECRET}")
        logging.getLogger("aiohttp.client").warning(f"Lost {SECRET}")
    task, other = entries(stream)
    assert re.fullmatch(r"ERROR asyncio \(\S+\): Task failed", task)
    assert re.fullmatch(r"WARNING aiohttp.client \(\S+\)", other)


def test_no_text_can_start_a_line_or_steer_a_terminal():
    # Pytest would put a logged record in its report, which must be Unicode.
    text = "a\nb\x1b[2J\N{LINE SEPARATOR}\ud800"
    fields = {"name": ours.name, "levelname": "WARNING", "msg": text}
    log = ServerLog(stream := io.BytesIO())
    log.handle(logging.makeLogRecord(fields))
    log.finish()
    assert entries(stream) == [r"WARNING a\nb\x1b[2J\u2028\ud800"]


def test_a_flood_is_counted_and_hides_no_error():
    with logging_to(stream := io.BytesIO()):
        for number in range(MOST_ENTRIES + 5):
            ours.warning("Number %d.", number)
        for _ in range(7):
            ours.warning("Number 0.")
        ours.error("Broken.")
    assert entries(stream)[MOST_ENTRIES:] == [
        "ERROR Broken.",
        "WARNING Number 0. (7 more in the last minute)",
        "WARNING Other entries were left out. (5 more in the last minute)",
    ]


def test_an_entry_is_written_again_in_a_later_period(monkeypatch):
    def has_come_again():
        ours.warning("Again.")
        return entries(stream).count("WARNING Again.") > 1

    monkeypatch.setattr(server_log, "PERIOD_SECONDS", 0.01)
    with logging_to(stream := io.BytesIO()):
        assert until(has_come_again)


def test_a_reader_that_has_stopped_holds_nobody_up():
    class Stuck(io.BytesIO):
        def write(self, data):
            is_reading.wait()
            return super().write(data)

    is_reading = threading.Event()
    with logging_to(stream := Stuck()):
        for _ in range(3):
            ours.warning("Refused.")
        assert entries(stream) == []
        is_reading.set()
    assert entries(stream) == [
        "WARNING Refused.",
        "WARNING Refused. (2 more in the last minute)",
    ]
