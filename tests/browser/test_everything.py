"""Saving all that a device holds as one file, and opening it on another."""

import asyncio
import gzip
import json
import random
import sqlite3
from contextlib import closing

import pytest

from parlour.browser import everything
from parlour.core.errors import BadFile
from tests.support.browser_host import Device
from tests.support.server import FROZEN

GARBLINGS = 30
VALUES = {"players": [{"token": "t", "name": "Søren"}]}


def changed(file, script):
    with closing(sqlite3.connect(":memory:")) as db:
        db.deserialize(gzip.decompress(file))
        db.executescript(script)
        return gzip.compress(db.serialize())


async def saved_by(name, folder):
    """Return a device with one player and their game, a token and its file."""
    device = await Device(folder).start()
    token = (await device.call("players", {"name": name}))["token"]
    table = {"game": "pairs", "name": name, "seats": ["human"]}
    await device.call("tables", table | {"player": token})
    return device, token, (await device.send("everything/save", VALUES))[1]


def test_a_file_takes_the_place_of_the_store_whole_or_not_at_all(tmp_path):
    async def scenario():
        first, token, file = await saved_by("Søren", tmp_path / "a")
        for fault in "QuotaExceededError", "":
            other, own, _ = await saved_by("Bo", tmp_path / f"b{fault}")
            found = await other.call("everything/check", file)
            assert found["values"] == VALUES
            held = found["contents"]
            assert (held["players"], held["games"]) == (["Søren"], 1)
            other.disk.fault = fault
            if fault:
                assert (await other.refusal("everything/open", file))[0] == 503
            else:
                await other.call("everything/open", file)
            _, error = await other.refusal("everything/contents")
            assert error == "Parlour is starting again on this device."
            again = await Device(
                tmp_path / f"c{fault}", other.disk.kept
            ).start()
            if fault:
                assert (await again.call("me", token=own))["name"] == "Bo"
            else:
                me = await again.call("me", token=token)
                assert me == await first.call("me", token=token)
                assert (await again.send("everything/save", {}))[0] == 200

    asyncio.run(scenario())


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda file: b"", "not made by"),
        (lambda file: (FROZEN / "deck-1.zip").read_bytes(), "not made by"),
        (lambda file: changed(file, "DROP TABLE page_values"), "not made by"),
        (lambda file: gzip.compress(b"words"), "not made by"),
        (lambda file: file[:-100], "cut short"),
        (lambda file: file[:-50] + bytes(10) + file[-40:], "damaged"),
        (lambda file: changed(file, "DROP TABLE messages"), "damaged"),
        (lambda file: changed(file, "DELETE FROM page_values"), "damaged"),
        (lambda file: changed(file, "PRAGMA user_version=999"), "later"),
    ],
)
def test_a_wrong_file_is_refused_and_changes_nothing(tmp_path, spoil, words):
    async def scenario():
        device, token, file = await saved_by("Ann", tmp_path / "a")
        for route in "check", "open":
            path = f"everything/{route}"
            status, error = await device.refusal(path, spoil(file))
            assert (status, words in error) == (422, True), error
        assert len((await device.call("me", token=token))["tables"]) == 1

    asyncio.run(scenario())


def test_a_garbled_store_in_a_sound_file_opens_or_is_refused():
    file = (FROZEN / "everything-12.parlour").read_bytes()
    sound, chance, refused = gzip.decompress(file), random.Random(0), 0
    used = [at for at, byte in enumerate(sound) if byte]
    for _ in range(GARBLINGS):
        garbled = bytearray(sound)
        for at in chance.sample(used, 3):
            garbled[at] = chance.randrange(256)
        try:
            found, values = everything.look_into(gzip.compress(garbled, 1))
        except BadFile:
            refused += 1
        else:
            json.dumps([found, values])
    assert 0 < refused < GARBLINGS
