"""Deleting and pruning go in short commits, and a crash loses none of it."""

import asyncio
import contextlib
import math
import shutil

import pytest

from parlour.storage import decks, players, prune, tidying
from parlour.storage.database import FILE_NAME, Database
from parlour.storage.store import Store
from tests.support.decks import add_deck, add_photo, alone_with, share
from tests.support.server import UNLIMITED, Server, on_disk
from tests.support.tables import missing_for, services_in

GAMES = 12
TEACHER = 1
SECRETS = ["Aunt Quilla", "Quokka"]


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """Return a store in which pupils played a teacher's deck, and its id."""
    folder = tmp_path_factory.mktemp("played")
    with Server(folder, *UNLIMITED) as server:
        teacher = server.player("Teacher")
        photo = add_photo(server, teacher, size=(16, 16))
        side = photo | {"description": SECRETS[0]}
        deck = add_deck(server, teacher, [[side, SECRETS[1]]])
        link = share(server, teacher, deck)
        # One pupil's older games would make way for the newer ones.
        for _ in range(GAMES):
            alone_with(server, link, server.player("Pupil")).play()
    return folder / FILE_NAME, deck


@pytest.fixture
def deck(played, tmp_path, monkeypatch):
    """Copy that store, have each step do one thing, and return the deck."""
    monkeypatch.setattr(tidying, "STEP_SECONDS", 0)
    monkeypatch.setattr(prune, "STEP_SECONDS", 0)
    shutil.copy(played[0], tmp_path)
    return played[1]


def games_with_the_deck(store):
    query = "SELECT count(DISTINCT code) FROM changes WHERE instr(data, ?)"
    return store.number(query, SECRETS[1])


def delete_deck(store, deck):
    decks.delete(store, decks.find(store, deck), [])


def forget_teacher(store, deck):
    assert store.forget(TEACHER, [], players.tables_of(store, TEACHER))


@pytest.mark.parametrize("delete", [delete_deck, forget_teacher])
def test_a_deletion_that_a_crash_cut_short_is_finished_before_play(
    tmp_path, deck, delete
):
    async def start(services, store):
        async with services.running():
            assert not on_disk(tmp_path, *SECRETS)
        assert store.number("SELECT count(*) FROM jpegs") == 0
        assert store.count() == GAMES

    with contextlib.closing(Store(tmp_path)) as store:
        delete(store, deck)
        assert decks.find(store, deck) is None
        assert store.tidy()
        assert games_with_the_deck(store) == GAMES - 1
    with services_in(tmp_path) as restarted:
        asyncio.run(start(*restarted))


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE erasures SET arguments = '[' WHERE rowid = 1",
        "UPDATE erasures SET arguments = CAST(x'ff' AS TEXT) WHERE rowid = 1",
        "UPDATE erasures SET kind = 'dock' WHERE rowid = 1",
        """UPDATE changes SET data = replace(data, '"seats"', '"seals"')""",
    ],
)
def test_a_damaged_row_stops_neither_the_start_nor_other_erasures(
    tmp_path, deck, damage
):
    with contextlib.closing(Store(tmp_path)) as store:
        delete_deck(store, deck)
        with store.writing() as db:
            db.execute(damage)
        store.tidy_at_once()
        assert store.number("SELECT count(*) FROM erasures") == 0
        assert games_with_the_deck(store) == (1 if "erasures" in damage else 0)


def test_a_move_is_stored_between_the_steps_of_a_deletion(tmp_path, deck):
    async def move_meanwhile(services):
        writer = services.writer
        async with services.running():
            deleting = services.decks.delete(deck, TEACHER, [])
            deleted = asyncio.create_task(deleting)
            while await writer.call(games_with_the_deck) == GAMES:
                pass
            await writer.append(*missing_for(1)[1])
            assert await writer.call(games_with_the_deck) > 0
            await deleted
            assert await writer.call(games_with_the_deck) == 0

    with services_in(tmp_path) as (services, _):
        asyncio.run(move_meanwhile(services))


def test_a_server_can_write_between_the_steps_of_pruning(tmp_path, deck):
    with (
        contextlib.closing(Store(tmp_path)) as store,
        contextlib.closing(Database(tmp_path)) as pruner,
    ):
        old = prune.old_tables(pruner, math.inf, ["over"])
        steps = []
        for removed in prune.remove_tables(pruner, old):
            steps.append(removed)
            store.append(missing_for(1)[1])
        assert (steps, store.count()) == ([1] * GAMES, GAMES)
