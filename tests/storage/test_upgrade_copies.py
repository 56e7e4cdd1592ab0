"""An upgrade keeps a copy of the store first, and removes it in time."""

import asyncio
import json
import os
import shutil
import stat
import time
from contextlib import closing

import pytest

from parlour.storage import upgrade_copies
from parlour.storage.database import FILE_NAME, Database
from parlour.storage.errors import StoreError
from parlour.storage.store import Store
from tests.support.decks import as_player
from tests.support.inline_host import InlineHost
from tests.support.server import FROZEN, Server, Table, holds, spoil, until
from tests.support.tables import services_in

RELEASED = FROZEN / "table-11.db"
DAY_SECONDS = 86_400


@pytest.fixture
def copy(tmp_path):
    """Put the released store in `tmp_path`, and return where its copy goes."""
    shutil.copy(RELEASED, tmp_path / FILE_NAME)
    return tmp_path / "before-upgrade" / "tables-11.db"


def content(file, scratch):
    """Return a store's version and all its rows."""
    scratch.mkdir(exist_ok=True)
    shutil.copy(file, scratch / FILE_NAME)
    with closing(Database(scratch)) as database, database.reading() as db:
        return database.version, list(db.iterdump())


def test_the_released_store_opens_whole_and_leaves_a_copy(tmp_path, copy):
    known = json.loads(RELEASED.with_suffix(".json").read_bytes())
    with Server(tmp_path) as server:
        for each in known["answers"]:
            answer = as_player(server, each["token"], each["path"]).json()
            assert holds(answer, each["answer"]), each["path"]
        playing = Table(server, known["playing"], [known["ann"], known["ben"]])
        assert len(playing.play(2).history) == 6
        until(lambda: server.said(f"{copy} holds the store"))
    scratch = tmp_path / "scratch"
    assert content(copy, scratch) == content(RELEASED, scratch)
    modes = [stat.S_IMODE(path.stat().st_mode) for path in (copy.parent, copy)]
    assert modes == [0o700, 0o600]


def test_a_store_that_cannot_be_copied_is_not_upgraded(tmp_path, copy):
    copy.parent.write_text("in the way")
    with pytest.raises(StoreError, match=r"not upgraded.*cannot be written"):
        Store(tmp_path)
    with closing(Database(tmp_path)) as database:
        assert database.version == 11


def test_failing_starts_keep_one_sound_copy(tmp_path, copy):
    with closing(Database(tmp_path)) as database, database.writing() as db:
        db.execute("CREATE TABLE orders (in_the_way)")
    for _ in range(2):
        with pytest.raises(StoreError):
            Store(tmp_path)
        (copy.parent / ".parlour-backup-killed.tmp").touch()
    sound = copy.read_bytes()
    spoil(tmp_path, "changes")
    with pytest.raises(StoreError, match=r"not upgraded.*damaged"):
        Store(tmp_path)
    assert (list(copy.parent.iterdir()), copy.read_bytes()) == ([copy], sound)


def test_the_copy_goes_after_two_weeks(tmp_path, copy):
    async def run(services):
        async with services.running():
            while copy.parent.exists():
                await asyncio.sleep(0.01)

    with services_in(tmp_path, host=InlineHost()) as (services, store):
        upgrade_copies.remove_old(store, time.time() + 13 * DAY_SECONDS)
        os.utime(copy, (0, time.time() - 14 * DAY_SECONDS))
        asyncio.run(asyncio.wait_for(run(services), 100))
