"""How long deleting and pruning hold up play at another table.

The store has about 92 MB: a teacher's two decks of 200 photos, 20 games by
each of 30 pupils with each deck, and thousands of other finished tables. One
table keeps moving meanwhile, and its slowest answer is the stall.
"""

import argparse
import contextlib
import io
import random
import shutil
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from benchmarks.figures import show, spread
from parlour.services.tokens import new_code
from parlour.storage.database import FILE_NAME
from tests.support.decks import add_deck, alone_with, as_player, share
from tests.support.server import UNLIMITED, Server, database, mismatch, parlour

TARGET_MS = 100
STORE_BYTES = 92_000_000
PHOTOS = 200
PUPILS = 30
GAMES_EACH = 20
# Noise of this size makes a JPEG of 50 kB, as a photo does.
NOISE_PIXELS = (280, 280)
MOVE_PAUSE_SECONDS = 0.01
# The store is tidied after the answer, which must not hold up play either.
AFTERWARDS_SECONDS = 2


class School(NamedTuple):
    """Who and what a store holds, to be deleted."""

    teacher: str
    decks: list[str]


def add_photo(server: Server, teacher: str, number: int) -> dict[str, str]:
    """Return a side that is a photo."""
    noise = random.randbytes(3 * NOISE_PIXELS[0] * NOISE_PIXELS[1])
    jpeg = io.BytesIO()
    Image.frombytes("RGB", NOISE_PIXELS, noise).save(jpeg, "JPEG")
    sent = as_player(server, teacher, "pictures", content=jpeg.getvalue())
    return sent.json() | {"description": f"Photo {number}"}


def copy_table(db, code: str) -> None:
    """Store a finished table again under a new code, with all its rows."""
    copy = new_code()
    tables = "SELECT name FROM sqlite_master WHERE type = 'table'"
    for (table,) in db.execute(tables).fetchall():
        query = f"SELECT name FROM pragma_table_info('{table}')"
        columns = [name for (name,) in db.execute(query) if name != "id"]
        if "code" in columns:
            listed = ", ".join(columns)
            values = ", ".join("?" if c == "code" else c for c in columns)
            db.execute(
                f"INSERT INTO {table} ({listed}) SELECT {values} FROM {table} "
                "WHERE code = ?",
                [copy, code],
            )


def fill(folder: Path) -> School:
    """Play one of each kind of game on a server, and copy its rows."""
    with Server(folder, *UNLIMITED) as server:
        school = School(server.player("Teacher"), [])
        pupils = [server.player(f"Pupil {n}") for n in range(PUPILS)]
        lessons = []
        for _ in range(2):
            photos = [
                add_photo(server, school.teacher, n) for n in range(PHOTOS)
            ]
            pairs = [[photo, f"Word {n}"] for n, photo in enumerate(photos)]
            school.decks.append(add_deck(server, school.teacher, pairs))
            link = share(server, school.teacher, school.decks[-1])
            lessons += [alone_with(server, link, pupil) for pupil in pupils]
        other = server.table("qwirkle")
        for table in (*lessons, other):
            table.play()
    with database(folder) as db:
        db.execute("BEGIN")
        results = db.execute("SELECT * FROM deck_results").fetchall()
        for _ in range(GAMES_EACH - 1):
            marks = ", ".join("?" * len(results[0]))
            db.executemany(
                f"INSERT INTO deck_results VALUES ({marks})", results
            )
            for table in lessons:
                copy_table(db, table.code)
        size = (
            "SELECT page_count * page_size "
            "FROM pragma_page_count, pragma_page_size"
        )
        while db.execute(size).fetchone()[0] < STORE_BYTES:
            copy_table(db, other.code)
        db.execute("COMMIT")
    return school


def nothing(server: Server, school: School) -> None:
    """Leave the store alone, to show the machine's own noise."""


def remove_photos(server: Server, school: School) -> None:
    """Save a deck without all but one of its photos."""
    path = f"decks/{school.decks[0]}"
    deck = as_player(server, school.teacher, path).json()
    body = {"title": "Less", "pairs": deck["pairs"][:1]}
    body["version"] = deck["version"]
    as_player(server, school.teacher, path, body).raise_for_status()


def delete_deck(server: Server, school: School) -> None:
    """Delete a deck that the class has played."""
    path = f"decks/{school.decks[0]}/delete"
    as_player(server, school.teacher, path, {}).raise_for_status()


def forget_teacher(server: Server, school: School) -> None:
    """Forget the owner of both decks."""
    server.me(school.teacher, "/forget", {}).raise_for_status()


def prune(server: Server, school: School) -> None:
    """Prune every finished table, from another process."""
    parlour("prune", "--days=0", "--data-dir", server.folder).check_returncode()


def keep_moving(server: Server, stop: threading.Event, waits: list) -> None:
    """Miss a pair again and again, and note how long each answer takes."""
    while not stop.is_set():
        table = server.table(guests=[], seats=["human"], rules="base")
        move = "flip {} {}".format(*mismatch(table.truth()))
        # A table takes only so many moves.
        for version in range(1, 1000):
            start = time.perf_counter()
            table.move(0, move, version).raise_for_status()
            waits.append(time.perf_counter() - start)
            if stop.wait(MOVE_PAUSE_SECONDS):
                break


def stall_ms(
    full: Path, school: School, upkeep: Callable[[Server, School], None]
) -> float:
    """Return the slowest move while `upkeep` is done to a copy of a store."""
    stop, waits = threading.Event(), []
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        shutil.copy(full / FILE_NAME, folder)
        server = stack.enter_context(Server(folder, *UNLIMITED))
        player = threading.Thread(
            target=keep_moving, args=[server, stop, waits]
        )
        player.start()
        stack.callback(player.join)
        stack.callback(stop.set)
        time.sleep(AFTERWARDS_SECONDS)
        waits.clear()
        upkeep(server, school)
        time.sleep(AFTERWARDS_SECONDS)
        assert player.is_alive(), "A move was refused."
    return 1000 * max(waits)


def main() -> None:
    """Print each kind of upkeep's stalls, and fail if one is too long."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    runs, met = parser.parse_args().runs, True
    with tempfile.TemporaryDirectory() as name:
        full = Path(name)
        school = fill(full)
        for upkeep in (
            nothing,
            remove_photos,
            delete_deck,
            forget_teacher,
            prune,
        ):
            stalls = [stall_ms(full, school, upkeep) for _ in range(runs)]
            met &= show(
                f"Slowest move, ms, with {upkeep.__name__.replace('_', ' ')}",
                f"{spread(stalls, 0)}, worst {max(stalls):.0f}",
                f"under {TARGET_MS}",
                max(stalls) < TARGET_MS,
            )
    sys.exit(not met)


if __name__ == "__main__":
    main()
