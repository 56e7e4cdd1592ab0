"""An address is never stored, and its mark is kept only for a while."""

import os
import time

import pytest

from parlour.storage import marks, pictures, players, uploads
from parlour.storage.store import Change
from tests.support.decks import add_deck, add_photo
from tests.support.people import table_for
from tests.support.reviews import as_file, missed_pair, upload
from tests.support.server import Server, database, on_disk
from tests.support.sheets import Sheet
from tests.support.tables import services_in

ADDRESS = "203.0.113.9"


def test_no_file_holds_an_address(tmp_path):
    with Server(tmp_path, "--public-url", "http://example.org") as server:
        server.http.headers["X-Forwarded-For"] = ADDRESS
        ann = server.player("Annabel")
        add_deck(server, ann, [[add_photo(server, ann), "a"]])
        table_for(server, ann)
        Sheet(server)
        assert upload(server, as_file(missed_pair())).is_success
        assert on_disk(tmp_path, ADDRESS, "Annabel") == ["Annabel"]
    assert not server.said(ADDRESS)


def test_forgetting_drops_the_marks_but_frees_no_share(tmp_path):
    with Server(tmp_path, "--max-tables", "4") as server:
        ann = server.player("Ann")
        server.table(player=ann)
        assert server.me(ann, "/forget", {}).is_success
        with database(tmp_path) as store:
            assert not store.execute("SELECT * FROM table_addresses").fetchall()
        assert server.create().json()["code"] == "too_many_tables"


def test_a_mark_is_dropped_when_it_is_old(tmp_path):
    with services_in(tmp_path) as (_, store):
        store.append([Change("CODE", 1, "waiting", False, "{}", ADDRESS)])
        uploads.add(store, "upload", "{}", ADDRESS)
        players.add(store, "hash", "Ann", ADDRESS)
        pictures.add(store, 1, {"picture": b""}, ADDRESS)

        def usages():
            return {
                store.table_usage(ADDRESS),
                uploads.usage(store, ADDRESS),
                players.usage(store, ADDRESS),
                pictures.usage(store, ADDRESS),
            }

        store.drop_old_marks(time.time() + marks.KEPT_SECONDS / 2)
        assert usages() == {(1, 1)}
        store.drop_old_marks(time.time() + marks.KEPT_SECONDS + 1)
        assert usages() == {(1, 0)}


@pytest.mark.skipif(os.name != "posix", reason="It reads a file's mode.")
def test_the_key_is_private_and_outlasts_a_restart(tmp_path):
    key = marks.read_key(tmp_path)
    assert marks.read_key(tmp_path) == key
    assert (tmp_path / marks.KEY_FILE_NAME).stat().st_mode & 0o077 == 0
