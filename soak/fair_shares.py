"""One client's legal but heavy use slows nobody else, nor a shutdown."""

import statistics
import tempfile
import time
from pathlib import Path

from parlour import catalog
from parlour.services.limits import MAX_MOVES
from tests.support.reviews import (
    as_file,
    awaited,
    huge_bag_file,
    missed_pair,
    upload,
)
from tests.support.server import PATIENCE, Server, good_move, receive
from tests.support.tables import missing_for

_REPLIES = 9
_BOT_TABLES = 200
_MOST_SLOWDOWN = 3
_REFUSAL_SECONDS = 1
_STOP_SECONDS = 5


def _reply_seconds(server: Server) -> float:
    """Return how long the expert takes to answer a person, as a median."""
    table = server.table("qwirkle", [], seats=["human", "expert"])
    times = []
    with table.socket(0) as socket:
        state = receive(socket)
        for number in range(_REPLIES + 1):
            while state["view"]["turn"] != 0:
                state = receive(socket)
            move = good_move(table.truth())
            start = time.monotonic()
            table.move(0, move, state["version"])
            receive(socket)
            state = receive(socket)
            # The first may include loading the engine.
            if number:
                times.append(time.monotonic() - start)
    return statistics.median(times)


def _bot_tables(server: Server) -> None:
    quiet = _reply_seconds(server)
    for _ in range(_BOT_TABLES):
        server.table("qwirkle", [], name=None, seats=["expert"] * 2)
    busy = _reply_seconds(server)
    print(
        f"The expert's reply: {quiet:.2f} s when quiet, {busy:.2f} s beside "
        f"{_BOT_TABLES} tables of experts."
    )
    assert busy < _MOST_SLOWDOWN * quiet


def _uploads(server: Server) -> None:
    start = time.monotonic()
    assert upload(server, huge_bag_file()).status_code == 422
    refusal = time.monotonic() - start
    table, _, _ = missing_for(MAX_MOVES)
    long = upload(server, as_file(table.game)).json()["id"]
    start = time.monotonic()
    awaited(server, upload(server, as_file(missed_pair())))
    short = time.monotonic() - start
    done = server.http.get(f"/api/reviews/{long}").json()["progress"]
    start = time.monotonic()
    server.process.terminate()
    server.process.wait(PATIENCE)
    stop = time.monotonic() - start
    print(
        f"A huge bag was refused in {refusal:.2f} s. A short review took "
        f"{short:.2f} s, with a long one {done:.0%} done. SIGTERM took "
        f"{stop:.2f} s."
    )
    assert refusal < _REFUSAL_SECONDS
    assert done < 1
    assert stop < _STOP_SECONDS


def main() -> None:
    """Make each kind of heavy use, on a new server with the default limits."""
    catalog.spec("qwirkle").engine.prepare()
    for use in (_bot_tables, _uploads):
        with (
            tempfile.TemporaryDirectory() as folder,
            Server(Path(folder)) as server,
        ):
            use(server)


if __name__ == "__main__":
    main()
