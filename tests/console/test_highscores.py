"""The store of high scores."""

import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from threading import Barrier

import pytest

from parlour import pairs
from parlour.console import highscores
from parlour.core.files import data_folder
from parlour.core.record import Record
from parlour.pairs.cards import Player
from tests.support.console import DATA, ending, run


def result(*players, bots=()):
    game = pairs.new_game(["A"] * len(players))
    return Record(replace(game, players=[Player(*p) for p in players]), bots)


def store():
    data_folder().mkdir(parents=True, exist_ok=True)
    return data_folder() / highscores.FILE_NAME


def test_the_frozen_sample_opens_whole_and_takes_more():
    shutil.copy(DATA / "frozen" / "scores-1.sqlite3", store())
    assert run("scores").out.splitlines() == [
        "Pairs, classic rules",
        "     Score  Moves  Players  Date        Name",
        "  1      3     26        2  2026-12-25  A",
        "",
        "Qwirkle, official rules",
        "     Score  Moves  Players  Date        Name",
        "  1    105     25        2  2026-12-25  B",
        "  2    103     26        2  2026-12-25  Zoë",
    ]
    assert highscores.add(data_folder(), result(("C", 9)))[0].place == 1
    assert len(highscores.best(data_folder())) == 4


def test_only_people_and_only_the_best_ten_are_listed():
    for score in range(1, 13):
        both = result(("A", score), ("Hard", 99), bots=(None, "hard"))
        highscores.add(Path(), both)
    assert highscores.add(Path(), result(("Late", 3))) == []
    assert [e.score for e in highscores.best(Path())] == [*range(12, 2, -1)]


def test_games_that_end_at_once_lose_no_entry():
    gate = Barrier(highscores.PLACES)

    def end(number):
        gate.wait()
        highscores.add(Path(), result((f"P{number}'); --", number)))

    with ThreadPoolExecutor(gate.parties) as pool:
        list(pool.map(end, range(gate.parties)))
    assert len({e.name for e in highscores.best(Path())}) == gate.parties


def test_a_piped_game_writes_none():
    out, _, _ = run("qwirkle --high-scores", [*ending(), "place R2 at A1"])
    assert "Player A won!" in out
    assert not data_folder().exists()


@pytest.mark.parametrize("cause", ["not a database", "newer Parlour"])
def test_a_store_that_cannot_be_read_is_named_and_left_alone(cause):
    if cause == "not a database":
        store().write_bytes(b"damaged " * 100)
    else:
        with closing(sqlite3.connect(store())) as newer:
            newer.execute("PRAGMA user_version = 2")
    before = store().read_bytes()
    _, err, status = run("scores")
    assert status == 1
    assert cause in err
    assert str(store()) in err
    with pytest.raises(OSError, match=cause):
        highscores.add(data_folder(), result(("A", 1)))
    assert store().read_bytes() == before
